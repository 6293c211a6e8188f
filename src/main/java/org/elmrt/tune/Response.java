package org.elmrt.tune;

/**
 * How an output first answered a command.
 *
 * @param sign 1 if more command raised the output, else -1
 * @param lateness the samples that the move would have taken to show under the proven command from the start
 * @param proven the command that moved it
 * @param strength the size of the answer, for each sample of the whole command
 * @param band how far from its setpoint the output should swing
 * @param noise the deviation of a reading
 */
record Response(
        int command,
        int output,
        int sign,
        double lateness,
        double proven,
        double strength,
        double band,
        double noise) {}
