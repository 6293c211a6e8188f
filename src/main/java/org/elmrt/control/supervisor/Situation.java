package org.elmrt.control.supervisor;

/** What one output's {@link Supervisor} needs to know of the whole plant. Commands are by their place among the plant's. */
final class Situation {
    /** The commands that acted since the last frame. */
    final double[] applied;
    /** The last ones that were wanted. */
    final double[] commands;
    /** Whether the plant has several commands or outputs. */
    final boolean shared;
    /** Whether an output's test is under way. One runs at a time. */
    boolean testing;

    private final OutputLoop[] outputs;

    /** The outputs are filled in later, as they need this. */
    Situation(int count, OutputLoop[] outputs) {
        this.outputs = outputs;
        shared = count > 1 || outputs.length > 1;
        applied = new double[count];
        commands = new double[count];
    }

    /** A test of a limit begins. */
    void clearFits() {
        for (OutputLoop output : outputs) {
            output.residual.fit.clear();
        }
    }

    /**
     * The least share of a move that a sensor has shown since. A worn actuator is no fault of the sensor's, but only another output that
     * the command moves can tell the two apart.
     */
    double sensorGain(Residual tested, int command) {
        double effect = 1;
        for (OutputLoop output : outputs) {
            if (output.residual != tested && output.response.isMovedBy(command)) {
                effect = Math.min(effect, output.residual.effectLeft());
            }
        }
        return tested.fit.least() / effect;
    }

    /** The most periods that a pulse of this height may last, if it is to take no output past a limit that the model has it within. */
    double longestPulse(int command, double move) {
        double longest = Double.POSITIVE_INFINITY;
        for (OutputLoop output : outputs) {
            for (PathResponse path : output.response.paths) {
                double side = Math.signum(move) * path.sign;
                double room = side * ((side > 0 ? output.keep.high() : output.keep.low()) - output.expected());
                if (path.command == command && room > 0 && room < Math.abs(move * path.gain())) {
                    longest = Math.min(longest, Math.max(1, Math.floor(room / (Math.abs(move) * path.steepest()))));
                }
            }
        }
        return longest;
    }

    /** How many times this move of a command fits into the room that the outputs have: 1 or more if a test may make it. */
    double roomFor(int command, double move) {
        double times = Double.POSITIVE_INFINITY;
        for (OutputLoop output : outputs) {
            for (PathResponse path : output.response.paths) {
                double effect = move * path.sign * path.after(2 * output.response.window);
                if (path.command == command && effect != 0) {
                    times = Math.min(times, output.room(effect > 0) / Math.abs(effect));
                }
            }
        }
        return times;
    }
}
