package org.elmrt.forecast;

import java.util.Arrays;

/**
 * The mean square of one horizon's recent errors. A learner keeps this itself, but only while it learns; a frozen one
 * would state its old deviation however far the series has moved on. Not saved. One thread; no allocation after creation.
 */
public final class FrozenErrors {
    /** The time constant in rows, as that of a learner's own deviation. */
    public static final double ROWS = 100;

    /** One error counts for at most this many variances, so that a glitch widens little. */
    public static final double MOST_VARIANCES = 16;

    // The predicted changes that are not yet due, the oldest next; NaN for those that are not to be judged.
    private final double[] pending;
    private int oldest;
    private double variance;

    FrozenErrors(int horizonRows) {
        pending = new double[horizonRows];
        drop();
    }

    /** Judges the forecast that is due by the change that came, and returns the variance to state: at least the learner's. */
    double variance(double change, double learnersVariance) {
        double error = change - pending[oldest];
        double stated = Math.max(variance, learnersVariance);
        variance += Double.isNaN(error) ? 0 : (Math.min(error * error, MOST_VARIANCES * stated) - variance) / ROWS;
        return Math.max(variance, learnersVariance);
    }

    void add(double predictedChange) {
        pending[oldest] = predictedChange;
        oldest = (oldest + 1) % pending.length;
    }

    void drop() {
        Arrays.fill(pending, Double.NaN);
    }
}
