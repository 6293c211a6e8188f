package org.elmrt.offline.train.anomaly;

import org.elmrt.model.Channel;

/**
 * How finely and how often a channel changes, in scaled units.
 *
 * @param count the least change in the log
 * @param least what the rounding of a 32-bit float could cause, on a link or in exported C
 * @param dithered whether it moves among the counts enough for a mean to show a part of one
 * @param stillLimit the rows without a new value that are a fault, or 0 for a channel that rarely changes
 * @param restValue the value of the longest rest, or NaN if that is too short to be a stop
 */
record Resolution(double count, double least, boolean dithered, int stillLimit, double restValue) {
    private static final int LEAST_CHANGES = 30;

    /** Rests have a geometric tail, so one of this many times the longest is as rare as the changes to this power. */
    private static final int LONGEST_RESTS = 4;

    static final int LEAST_STILL_ROWS = 8;

    static Resolution of(Channel channel, double[] column) {
        double count = Double.POSITIVE_INFINITY;
        double last = Double.NaN;
        int changes = 0;
        int rest = 0;
        int longest = 0;
        double restValue = Double.NaN;
        for (double value : column) {
            if (Double.isNaN(value) || value == last) {
                rest++;
            } else {
                count = Double.isNaN(last) ? count : Math.min(count, Math.abs(value - last));
                last = value;
                changes++;
                rest = 1;
            }
            restValue = rest > longest && rest >= LEAST_STILL_ROWS && value == last ? value : restValue;
            longest = Math.max(longest, rest);
        }
        count = changes > 1 ? count : 0;
        double size = Math.max(Math.abs(channel.low()), Math.abs(channel.high())) * channel.gain();
        return new Resolution(
                count,
                Math.max(1e-4, 4 * size * Math.ulp(1f)),
                // Rounding alone has a deviation of count / √12.
                count < Math.sqrt(12),
                changes < LEAST_CHANGES ? 0 : Math.max(LEAST_STILL_ROWS, LONGEST_RESTS * longest),
                restValue);
    }
}
