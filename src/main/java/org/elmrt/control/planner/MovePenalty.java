package org.elmrt.control.planner;

import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;

/** What a move of one command costs, in scaled units. It follows from the noise, and rises while the command is restless. */
final class MovePenalty {
    /** A move of this share of the range costs as much as an error of one deviation of the noise. */
    private static final double NOISE_MOVE = 0.07;

    /** The penalty on a move without noise, relative to the square of the change in the outputs that it causes. */
    private static final double LEAST_WEIGHT = 2e-4;

    /**
     * The same for a command that shares an output. Large moves that all but cancel gain little, and rest on small
     * differences between paths, which the model knows least. Up to this, the error on random plants does not rise.
     */
    private static final double SHARED_WEIGHT = 0.06;

    /** A stepped command's pulse is only a way to measure what is owed, so it costs just enough to have one best size. */
    private static final double PULSE_WEIGHT = 1e-6;

    /** The mean move per sample, as a share of the range, beyond which the penalty rises. */
    private static final double MOVEMENT = 0.02;

    /** The pace, per sample, of that mean and of the penalty. */
    private static final double PACE = 0.01;

    private static final double GREATEST_FACTOR = 50;

    /** A spare command has come two thirds of its way to rest after this many samples. The offset that this leaves is far below the noise. */
    private static final double RESTING_SAMPLES = 50;

    private final double least;
    private final double pull;
    private final double allowedMovement;
    private double movement;
    private double factor = 1;

    /** With the outputs' noise variance and squared gain, each summed over those that the command moves. */
    MovePenalty(
            CommandLimits limits,
            double noise,
            double squaredGain,
            boolean shared,
            int stride,
            ControlSettings settings) {
        double smoothness = settings.smoothness();
        // Below 1 the penalty falls slowly, since the default is near to where the noise drives the actuator.
        least = limits.isStepped()
                ? PULSE_WEIGHT * squaredGain + 1e-14
                : smoothness
                        * Math.max(1, smoothness)
                        * (noise / Math.pow(NOISE_MOVE * limits.range(), 2)
                                + (shared ? SHARED_WEIGHT : LEAST_WEIGHT) * squaredGain
                                + 1e-14);
        pull = (shared && limits.isStepped() ? SHARED_WEIGHT * squaredGain : least) / RESTING_SAMPLES;
        // A shadow's commands move nothing.
        allowedMovement = settings.shadow() || limits.isStepped()
                ? Double.MAX_VALUE
                : MOVEMENT * limits.range() * Math.sqrt(stride / smoothness);
    }

    /** What it costs a command that the setpoints leave free to stay away from rest. */
    double pull() {
        return pull;
    }

    double value() {
        return least * factor;
    }

    /** Noise and a model that has gone wrong both show as movement, and both call for a gentler loop. */
    void note(double move) {
        movement += PACE * (Math.abs(move) - movement);
        double excess = Math.min(movement / allowedMovement - 1, 10);
        factor = CommandLimits.clamp(factor * (1 + PACE * excess), 1, GREATEST_FACTOR);
    }
}
