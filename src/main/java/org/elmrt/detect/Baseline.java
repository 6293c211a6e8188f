package org.elmrt.detect;

import java.util.List;

/**
 * How one signal behaved in the healthy log, and the thresholds that follow. The signal is a channel, or its residual
 * against the other channels; the unit is the channel's deviation in that log.
 *
 * @param lagWeights predict the signal from its last {@link #LAGS} values, newest first
 * @param deviation its root mean square
 * @param correlationRows the rows that are worth one independent value
 * @param resolution added to the noise, so that a coarse sensor may rest on one count
 * @param noise the usual size of the change in the prediction's error
 * @param jumpLimit the threshold of the prediction's error
 * @param levelLimits those of the means over {@link #LEVEL_ROWS}
 * @param noiseLimit that of the logarithm of the noise over the usual
 * @param seasonRows the time constant with which the normal level follows the signal
 * @param rests whether it was far quieter at times, as in a stop, so that less noise is no fault
 */
public record Baseline(
        double[] lagWeights,
        double deviation,
        double correlationRows,
        double resolution,
        double noise,
        double jumpLimit,
        double[] levelLimits,
        double noiseLimit,
        double seasonRows,
        boolean rests) {
    public static final int LAGS = 3;

    /** The time constants of the level tests. */
    public static final List<Integer> LEVEL_ROWS = List.of(1, 4, 16);

    /** A stretch of a random walk seems to hold up to so many independent values, so no fewer prove a normal level. */
    public static final double WANDERING_VALUES = 10;

    /** A mean over this many times (deviation / step)² independent values knows half a step to five standard errors. */
    public static final double STEP_EVIDENCE = 50;

    public Baseline {
        if (lagWeights.length != LAGS || levelLimits.length != LEVEL_ROWS.size()) {
            throw new IllegalArgumentException("a baseline has other lags or levels than the tests");
        }
    }

    /** Whether the log held too few independent values to prove a normal level. */
    public boolean wanders() {
        return seasonRows < WANDERING_VALUES * correlationRows;
    }

    /** The rate of a running mean that can tell a shift of this size from chance. */
    double evidenceRate(double shift) {
        double size = shift / deviation;
        return Math.min(0.25, size * size / (STEP_EVIDENCE * correlationRows));
    }

    /** The threshold of the slowest mean. */
    public double shiftLimit() {
        return levelLimits[levelLimits.length - 1];
    }
}
