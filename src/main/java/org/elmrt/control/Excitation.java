package org.elmrt.control;

/**
 * Tells whether the plant has moved lately. A loop at rest shows only noise and its own answer to that noise, and a
 * learner that forgets would trade all that it knows for it. Scaled units.
 */
final class Excitation {
    private static final double SMOOTHING = 0.1;

    /** A change that counts, in standard deviations of the training log. */
    private static final double NOTABLE = 0.2;

    private final int patience;
    // The inputs, then the output.
    private final double[] smoothed;
    private final double[] anchor;
    private int quietSamples;

    Excitation(int inputs, StepResponse response) {
        patience = 50 + 3 * (response.delay() + response.rise());
        smoothed = new double[inputs + 1];
        anchor = new double[inputs + 1];
    }

    /** Notes a sample, and returns whether it is worth learning. */
    boolean admits(double[] inputs, double output) {
        boolean moved = false;
        for (int i = 0; i < smoothed.length; i++) {
            smoothed[i] += SMOOTHING * ((i < inputs.length ? inputs[i] : output) - smoothed[i]);
            moved |= Math.abs(smoothed[i] - anchor[i]) > NOTABLE;
        }
        if (moved) {
            System.arraycopy(smoothed, 0, anchor, 0, anchor.length);
            quietSamples = 0;
        } else if (quietSamples < patience) {
            quietSamples++;
        }
        return quietSamples < patience;
    }
}
