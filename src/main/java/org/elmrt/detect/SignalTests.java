package org.elmrt.detect;

import java.util.Arrays;

/**
 * The tests of one signal against its {@link Baseline}: for a jump, a changed level and a changed noise. Each gives a score
 * that is 1 at its threshold. One thread; no allocation after creation.
 *
 * <pre>
 *   r = signal - offset            the offset follows the seasons
 *   e = r - step - Σ aₖ (r - step)[-k]   the step is a jump that has not been taken back
 * </pre>
 */
public final class SignalTests {
    /** The rows from which a state that is declared normal is measured. */
    public static final int SETTLING_ROWS = 100;

    /** The numbers that {@link #transfer} moves. */
    static final int STATE_NUMBERS = Baseline.LAGS + Baseline.LEVEL_ROWS.size() + 16;

    private static final int LEVELS = Baseline.LEVEL_ROWS.size();
    private static final int SLOWEST = LEVELS - 1;
    private static final double NOISE_ROWS = 32;

    /** One row counts for at most this many times the noise, so that a spike is not taken for noise. */
    private static final double NOISE_CLIP = 5;

    /** A score this high does not come by chance. */
    private static final double CERTAIN = 1.5;

    /** A score this low shows that a fault has gone. */
    private static final double GONE = 0.5;

    private static final int CALM_ROWS = 32;

    /** A mean over this many times (deviation / step)² independent values knows half a step to five standard errors. */
    private static final double STEP_EVIDENCE = 50;

    private final Baseline baseline;
    private final double[] lags = new double[Baseline.LAGS];
    private final double[] levels = new double[LEVELS];
    private double offset;
    // The offset as trained, or as last declared normal.
    private double anchor;
    private double usualNoise;
    private double widening = 1;
    private double step;
    private double stepMean;
    private double error;
    private double noise;
    private double score;
    // Rows that only prime the lags; calm rows still needed after a fault; rows for which an alarm counts as recent.
    private int blindRows = Baseline.LAGS;
    private int heldRows;
    private int recentRows;
    private int settlingRows;
    private double settlingSum;
    private double settlingSquares;
    private double settlingNoise;

    public SignalTests(Baseline baseline) {
        this.baseline = baseline;
        usualNoise = baseline.noise();
        noise = usualNoise;
    }

    /**
     * Judges the next value, and returns the highest score. For NaN, the last one stands.
     *
     * @param doubt the factor by which an uncertain prediction widens the thresholds
     */
    public double judge(double signal, double doubt) {
        if (Double.isNaN(signal)) {
            blindRows = Math.max(blindRows, 1);
            return score;
        }
        double r = signal - offset;
        double before = error;
        boolean primed = blindRows == 0;
        double jump = jumpScore(r, doubt * widening);
        double change = primed ? Math.abs(error - before) + baseline.resolution() : noise;
        if (settlingRows > 0) {
            settle(r / doubt, change);
            return score;
        }
        score = Math.max(jump, Math.max(levelScore((r - step) / (doubt * widening)), noiseScore(change)));
        recentRows = score >= 1 ? (int) baseline.seasonRows() : Math.max(0, recentRows - 1);
        return score;
    }

    private double jumpScore(double r, double tolerance) {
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
            boolean lasts = (step != 0 || score < 1)
                    && settlingRows == 0
                    && Math.abs(jump) > Math.max(CERTAIN * limit, baseline.deviation() * tolerance);
            step = lasts ? jump : 0;
            stepMean = step;
        }
        error = jump - step;
        System.arraycopy(lags, 0, lags, 1, lags.length - 1);
        lags[0] = r - step;
        if (step != 0) {
            // A step may also fade away, which only a mean can show.
            double size = step / baseline.deviation();
            stepMean += (r - stepMean) * Math.min(0.25, size * size / (STEP_EVIDENCE * baseline.correlationRows()));
            if (stepMean / step < GONE) {
                shiftLags(step);
                step = 0;
            }
        }
        return Math.abs(step == 0 ? error : step) / limit;
    }

    private double levelScore(double r) {
        double[] limits = baseline.levelLimits();
        levels[0] = r;
        double means = 0;
        for (int k = 1; k < LEVELS; k++) {
            // Bound by the quicker mean, a slow one lets go soon after a large fault has ended.
            double bound = Math.abs(levels[k - 1]) + limits[k];
            levels[k] = clamp(levels[k] + (r - levels[k]) / Baseline.LEVEL_ROWS.get(k), -bound, bound);
            means = Math.max(means, Math.abs(levels[k]) / limits[k]);
        }
        if (means >= 1 || (heldRows > 0 && Math.abs(levels[SLOWEST]) > GONE * limits[SLOWEST])) {
            heldRows = CALM_ROWS;
        } else if (heldRows > 0) {
            heldRows--;
        }
        return Math.max(means, Math.abs(r) / limits[0]);
    }

    private double noiseScore(double change) {
        double bound = Math.exp(CERTAIN * baseline.noiseLimit());
        noise += (Math.min(change, NOISE_CLIP * noise) - noise) / NOISE_ROWS;
        noise = clamp(noise, usualNoise / bound, usualNoise * bound);
        return Math.abs(noiseChange()) / baseline.noiseLimit();
    }

    /** Lets the normal level follow the value just judged, unless that belongs to a fault. */
    void followSeason() {
        if (settlingRows > 0 || blindRows > 0) {
            return;
        }
        if (score < 1 && heldRows == 0 && step == 0) {
            offset += lags[0] / baseline.seasonRows();
        } else if (heldRows == CALM_ROWS && step == 0 && isAtAnchor()) {
            // What had been followed was the start of a fault, which is now mended.
            moveOffset(anchor - offset);
        }
    }

    private boolean isAtAnchor() {
        boolean at = Math.abs(levels[SLOWEST]) >= baseline.shiftLimit();
        for (int k = 1; k < LEVELS; k++) {
            at &= Math.abs(levels[k] + (offset - anchor) / widening) < GONE * baseline.levelLimits()[k];
        }
        return at;
    }

    /** Takes the next {@link #SETTLING_ROWS} values as normal. */
    void declareNormal() {
        offset += step;
        anchor = offset;
        step = 0;
        score = 0;
        heldRows = 0;
        recentRows = 0;
        Arrays.fill(levels, 0);
        settlingRows = SETTLING_ROWS;
        settlingSum = 0;
        settlingSquares = 0;
        settlingNoise = 0;
    }

    /** What was measured replaces what is known only where they clearly differ, since the rows are few. */
    private void settle(double r, double change) {
        settlingSum += r / SETTLING_ROWS;
        settlingSquares += r * r / SETTLING_ROWS;
        settlingNoise += change / SETTLING_ROWS;
        if (--settlingRows > 0) {
            return;
        }
        if (Math.abs(settlingSum) > GONE * baseline.shiftLimit()) {
            offset += settlingSum;
            shiftLags(-settlingSum);
        }
        if (Math.abs(Math.log(settlingNoise / usualNoise)) > GONE * baseline.noiseLimit()) {
            usualNoise = settlingNoise;
        }
        anchor = offset;
        noise = usualNoise;
        double spread = Math.sqrt(Math.max(0, settlingSquares - settlingSum * settlingSum)) / baseline.deviation();
        widening = Math.max(spread > CERTAIN ? spread : 1, usualNoise / baseline.noise());
    }

    /** No lag reaches back across this point. */
    public void restart() {
        blindRows = Baseline.LAGS;
    }

    /** Drops the last score, while another test speaks for the signal. */
    void suspend() {
        restart();
        step = 0;
        score = 0;
        noise = usualNoise;
        Arrays.fill(levels, 0);
    }

    private void moveOffset(double by) {
        offset += by;
        shiftLags(-by);
        for (int k = 0; k < LEVELS; k++) {
            levels[k] -= by / widening;
        }
    }

    private void shiftLags(double by) {
        for (int k = 0; k < lags.length; k++) {
            lags[k] += by;
        }
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    public Baseline baseline() {
        return baseline;
    }

    /** The signal's normal level. */
    public double offset() {
        return offset;
    }

    /** The last error of the prediction from the lags. */
    public double error() {
        return error;
    }

    /** The signal's mean over one of {@link Baseline#LEVEL_ROWS}. */
    public double level(int index) {
        return levels[index];
    }

    /** The logarithm of the recent noise over the usual. */
    public double noiseChange() {
        return Math.log(noise / usualNoise);
    }

    /** How far the normal level has followed the signal since training, or since it was declared normal. */
    double season() {
        return Math.abs(offset - anchor);
    }

    double score() {
        return score;
    }

    /** Whether the last value was the first of a jump that may last. */
    boolean hasJustJumped() {
        return step != 0 && error == 0 && blindRows == 0;
    }

    boolean isSettling() {
        return settlingRows > 0;
    }

    boolean alarmedRecently() {
        return recentRows > 0;
    }

    void transfer(StateTransfer state) {
        state.numbers(lags);
        state.numbers(levels);
        offset = state.number(offset);
        anchor = state.number(anchor);
        usualNoise = state.number(usualNoise);
        widening = state.number(widening);
        step = state.number(step);
        stepMean = state.number(stepMean);
        error = state.number(error);
        noise = state.number(noise);
        score = state.number(score);
        blindRows = state.count(blindRows);
        heldRows = state.count(heldRows);
        recentRows = state.count(recentRows);
        settlingRows = state.count(settlingRows);
        settlingSum = state.number(settlingSum);
        settlingSquares = state.number(settlingSquares);
        settlingNoise = state.number(settlingNoise);
    }
}
