package org.elmrt.detect;

/**
 * The test of a signal r for a jump from one row to the next. One thread; no allocation after creation.
 *
 * <pre>
 *   error = r - step - Σ aₖ (r - step)[-k]   the step is a jump that has not been taken back
 * </pre>
 */
final class JumpTest {
    private final Baseline baseline;
    final double[] lags = new double[Baseline.LAGS];
    double step;
    double stepMean;
    double error;
    // Rows that only prime the lags.
    int blindRows = Baseline.LAGS;

    JumpTest(Baseline baseline) {
        this.baseline = baseline;
    }

    /**
     * Returns the score of the next value.
     *
     * @param tolerance the factor by which the threshold is widened
     * @param alarmed whether the row before had an alarm, on any channel
     * @param settling whether a declared state is being learned, in which no jump is a step
     */
    double judge(double r, double tolerance, boolean alarmed, boolean settling) {
        double predicted = 0;
        for (int k = 0; k < lags.length; k++) {
            predicted += baseline.lagWeights()[k] * lags[k];
        }
        double limit = baseline.jumpLimit() * tolerance;
        double jump = r - predicted;
        if (blindRows > 0) {
            blindRows--;
            shiftLags(jump - step);
            jump = step;
        } else if (Math.abs(jump - step) >= limit) {
            // A jump within the signal's usual spread cannot be told from it later, and one during an alarm may be its
            // end.
            boolean lasts = (step != 0 || !alarmed)
                    && !settling
                    && Math.abs(jump) > Math.max(SignalTests.CERTAIN * limit, baseline.deviation() * tolerance);
            step = lasts ? jump : 0;
            stepMean = step;
        }
        error = jump - step;
        System.arraycopy(lags, 0, lags, 1, lags.length - 1);
        lags[0] = r - step;
        if (step != 0) {
            // A step may also fade away, which only a mean can show.
            stepMean += (r - stepMean) * baseline.evidenceRate(step);
            if (stepMean / step < SignalTests.GONE) {
                shiftLags(step);
                step = 0;
            }
        }
        return Math.abs(step == 0 ? error : step) / limit;
    }

    void shiftLags(double by) {
        for (int k = 0; k < lags.length; k++) {
            lags[k] += by;
        }
    }
}
