package org.elmrt.hil;

import java.util.Locale;
import java.util.OptionalDouble;

/**
 * Something that goes wrong for {@code length} samples from the sample {@code at} on.
 *
 * @param channel the place of the output or the command that it strikes; 0 for a fault of the link
 * @param amount as its kind says; 0 for a kind that has none
 * @param lag a loose sensor's time constant, in samples
 * @param timeToSafe the most samples that may pass before the controller goes to safe or fallback mode
 */
public record Fault(Kind kind, int channel, int at, int length, double amount, int lag, OptionalDouble timeToSafe) {
    public enum Kind {
        /** More sensor noise, with the amount as its standard deviation. */
        NOISE,
        /** The sensor repeats its last reading. */
        STUCK,
        /** The sensor reads the amount, which may be NaN. */
        MISREAD,
        /** The sensor has come off the plant, and its reading drifts toward the amount. */
        LOOSE,
        /** A disturbance that acts as if the amount were added to the command. */
        LOAD,
        /** The actuator acts as if it were given the command nearest to zero. */
        DEAD_ACTUATOR,
        /** The actuator stays where it was. */
        STUCK_ACTUATOR,
        /** The actuator moves the other way, about the middle of its range. */
        REVERSED_ACTUATOR,
        /** The amount is the share of frames that are lost on the way. */
        DROP,
        /** The amount is the share of frames in which one bit flips. */
        CORRUPT,
        /** Frames arrive late by the amount, in samples. Later ones queue behind them. */
        DELAY,
        /** The board makes no frames, but still takes commands. */
        SILENCE,
        /** The board is silent with the actuators at their safe values, then prints a banner and starts afresh. */
        REBOOT;

        public boolean strikesSensor() {
            return this == NOISE || this == STUCK || this == MISREAD || this == LOOSE;
        }

        public boolean strikesActuator() {
            return this == LOAD || this == DEAD_ACTUATOR || this == STUCK_ACTUATOR || this == REVERSED_ACTUATOR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The first sample after it. */
    int end() {
        return at + length;
    }

    boolean covers(int sample) {
        return sample >= at && sample < end();
    }
}
