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
    /** The rows in which a state that is declared normal is learned. */
    public static final int SETTLING_ROWS = 150;

    /** The last of them are measured, once the relations have caught up. Measuring goes on in later rows without an alarm. */
    public static final int MEASURED_ROWS = 100;

    /** The numbers that {@link #transfer} moves. */
    static final int STATE_NUMBERS = Baseline.LAGS + Baseline.LEVEL_ROWS.size() + 18;

    private static final int LEVELS = Baseline.LEVEL_ROWS.size();
    private static final int SLOWEST = LEVELS - 1;
    public static final double NOISE_ROWS = 32;

    /** One row counts for at most this many times the noise, so that a spike is not taken for noise. */
    public static final double NOISE_CLIP = 5;

    /** A score this high does not come by chance. */
    public static final double CERTAIN = 1.5;

    /** A score this low shows that a fault has gone. */
    public static final double GONE = 0.5;

    /** An alarm of the slowest mean lasts until that is below this part of its threshold. */
    public static final double DEADBAND = 0.6;

    /** The level follows again once a fault has been gone for so long. */
    public static final int CALM_ROWS = 32;

    /** A mean over this many times (deviation / step)² independent values knows half a step to five standard errors. */
    public static final double STEP_EVIDENCE = 50;

    /** About the threshold of single values of normal noise, in its deviations. */
    public static final double LIMIT_DEVIATIONS = 6;

    /** So many independent values give a level to a fifth of its deviation. */
    public static final double KNOWN_VALUES = 25;

    private final Baseline baseline;
    private final double[] lags = new double[Baseline.LAGS];
    private final double[] levels = new double[LEVELS];
    private double offset;
    // The offset as trained, or as last accepted.
    private double anchor;
    // The signal less the anchor, as a running mean.
    private double fromAnchor;
    private double usualNoise;
    private double widening = 1;
    private boolean lasting;
    private double step;
    private double stepMean;
    private double error;
    private double noise;
    private double score;
    // Rows that only prime the lags; calm rows still needed after a fault.
    private int blindRows = Baseline.LAGS;
    private int heldRows;

    private int settlingRows;
    // What has been measured of a declared state; -1 rows once that is complete.
    private int measuredRows = -1;
    private double measuredMean;
    private double measuredVariance;
    private double measuredNoise;

    public SignalTests(Baseline baseline) {
        this.baseline = baseline;
        usualNoise = baseline.noise();
        noise = usualNoise;
    }

    /**
     * Judges the next value, and returns the highest score. For NaN, the last one stands.
     *
     * @param doubt the factor by which an uncertain prediction widens the thresholds
     * @param alarmed whether the row before had an alarm, on any channel
     */
    public double judge(double signal, double doubt, boolean alarmed) {
        if (Double.isNaN(signal)) {
            blindRows = Math.max(blindRows, 1);
            if (settlingRows > 0 && --settlingRows == 0) {
                adoptMeasured();
            }
            return score;
        }
        double r = signal - offset;
        fromAnchor += (signal - anchor - fromAnchor) * evidenceRate(offset - anchor);
        double before = error;
        boolean primed = blindRows == 0;
        double jump = jumpScore(r, doubt * widening, alarmed);
        double change = primed ? Math.abs(error - before) + baseline.resolution() : noise;

        if (settlingRows > 0) {
            if (settlingRows-- <= MEASURED_ROWS) {
                measure(offset + r / doubt, change);
            }
            return score;
        }
        // The level and spread of few independent values are themselves in doubt.
        double fewValues = measuredRows < 0 ? 1 : 1 + declaredCorrelationRows() / Math.max(MEASURED_ROWS, measuredRows);
        score = Math.max(
                jump, Math.max(levelScore((r - step) / (doubt * widening * fewValues)), noiseScore(change, doubt)));
        if (measuredRows >= 0 && score < 1) {
            measure(offset + r / doubt, change);
        }
        return score;
    }

    private double jumpScore(double r, double tolerance, boolean alarmed) {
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
            stepMean += (r - stepMean) * evidenceRate(step);
            if (stepMean / step < GONE) {
                shiftLags(step);
                step = 0;
            }
        }
        return Math.abs(step == 0 ? error : step) / limit;
    }

    /** The rate of a running mean that can tell a shift of this size from chance. */
    private double evidenceRate(double shift) {
        double size = shift / baseline.deviation();
        return Math.min(0.25, size * size / (STEP_EVIDENCE * baseline.correlationRows()));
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
        // A deadband, so that a fault near the threshold gives one alarm and not many.
        lasting = Math.abs(levels[SLOWEST]) >= (lasting ? DEADBAND : 1) * limits[SLOWEST];
        means = Math.max(means, lasting ? 1 : 0);
        if (means >= 1 || (heldRows > 0 && Math.abs(levels[SLOWEST]) > GONE * limits[SLOWEST])) {
            heldRows = CALM_ROWS;
        } else if (heldRows > 0) {
            heldRows--;
        }
        return Math.max(means, Math.abs(r) / limits[0]);
    }

    private double noiseScore(double change, double doubt) {
        double bound = Math.exp(CERTAIN * baseline.noiseLimit());
        noise += (Math.min(change, NOISE_CLIP * noise) - noise) / (NOISE_ROWS * doubt * doubt);
        noise = clamp(noise, leastUsualNoise() / bound, mostUsualNoise() * bound);
        return noiseScore();
    }

    /** Any noise from the trained to the present usual one is normal. */
    private double noiseScore() {
        double less = baseline.rests() ? 1 : Math.max(1, leastUsualNoise() / noise);
        return Math.log(Math.max(less, noise / mostUsualNoise())) / baseline.noiseLimit();
    }

    private double leastUsualNoise() {
        return Math.min(usualNoise, baseline.noise());
    }

    private double mostUsualNoise() {
        return Math.max(usualNoise, baseline.noise());
    }

    /** Lets the normal level follow the value just judged, if that is allowed and the value belongs to no fault.
     * Returns how much of the level has turned out to be a fault, which is now mended. */
    double followLevel(boolean allowed) {
        if (settlingRows > 0 || blindRows > 0) {
            return 0;
        }
        if (allowed && score < 1 && heldRows == 0 && step == 0) {
            offset += lags[0] / baseline.seasonRows();
        } else if (wasFault(offset - anchor, Math.abs(fromAnchor))) {
            double fault = offset - anchor;
            takeBack(fault);
            Arrays.fill(levels, 0);
            return fault;
        }
        return 0;
    }

    /** Whether a shift that was followed has turned out to be a fault, now that the signal is {@code left} from where it began. */
    boolean wasFault(double followed, double left) {
        boolean undone =
                step != 0 ? step * followed < 0 : score >= 1 && Math.abs(followed) > DEADBAND * baseline.shiftLimit();
        return undone && left < GONE * Math.min(baseline.shiftLimit(), Math.abs(followed));
    }

    /** Starts afresh from a normal level of 0, as a relation's residual does when its weights are put back. */
    void revert() {
        suspend(false);
        offset = 0;
        anchor = 0;
        fromAnchor = 0;
    }

    /** Moves the normal level back toward the anchor, by as much of a fault as it has followed. */
    void takeBack(double fault) {
        double followed = clamp(fault, Math.min(0, offset - anchor), Math.max(0, offset - anchor));
        offset -= followed;
        shiftLags(followed);
        if (step * fault < 0) {
            // That step was the repair.
            step = 0;
            restart();
        }
    }

    /** Lets the usual noise follow, as it must while a season or a relation changes. */
    void followNoise() {
        if (settlingRows == 0) {
            usualNoise += (noise - usualNoise) / MEASURED_ROWS;
            widening = Math.max(widening, usualNoise / (CERTAIN * baseline.noise()));
        }
    }

    /** Takes the next {@link #SETTLING_ROWS} values as normal. */
    void declareNormal() {
        noise = usualNoise;
        offset += step;
        anchor = offset;
        step = 0;
        score = 0;
        heldRows = 0;
        lasting = false;
        Arrays.fill(levels, 0);
        settlingRows = SETTLING_ROWS;
        measuredRows = 0;
    }

    /**
     * Adds a value of a declared state. The settling rows hold few independent values, so this goes on after them.
     */
    private void measure(double signal, double change) {
        measuredRows++;
        double surprise = signal - measuredMean;
        measuredMean += surprise / measuredRows;
        measuredVariance += (surprise * (signal - measuredMean) - measuredVariance) / measuredRows;
        measuredNoise += (change - measuredNoise) / measuredRows;
        if (settlingRows == 0) {
            adoptMeasured();
        }
    }

    /** What was measured replaces what is known only where they differ by more than chance. */
    private void adoptMeasured() {
        if (measuredRows < MEASURED_ROWS / 4) {
            return;
        }
        double chance = GONE * Math.sqrt((double) MEASURED_ROWS / Math.max(MEASURED_ROWS, measuredRows));
        if (Math.abs(Math.log(measuredNoise / usualNoise)) > chance * baseline.noiseLimit()) {
            usualNoise = measuredNoise;
            noise = usualNoise;
        }
        if (isMeasuringLevel()) {
            double standardError = baseline.deviation() * Math.sqrt(baseline.correlationRows() / measuredRows);
            if (Math.abs(measuredMean - offset) > Math.min(chance * baseline.shiftLimit(), 3 * standardError)) {
                shiftLags(offset - measuredMean);
                offset = measuredMean;
            }
            anchor = offset;
            fromAnchor = 0;
            // A threshold that was set far above the signal's spread has room for more of it.
            widening = Math.sqrt(measuredVariance)
                    / Math.max(baseline.deviation(), baseline.levelLimits()[0] / LIMIT_DEVIATIONS);
        }
        widening = Math.max(widening, mostUsualNoise() / baseline.noise());
        measuredRows = measuredRows < baseline.seasonRows() || isMeasuringLevel() ? measuredRows : -1;
    }

    /** No lag reaches back across this point. */
    public void restart() {
        blindRows = Baseline.LAGS;
    }

    /** Drops the last score, while the signal is away for long. */
    void suspend(boolean keepStep) {
        restart();
        step = keepStep ? step : 0;
        score = 0;
        noise = usualNoise;
        Arrays.fill(levels, 0);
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

    /** Accepts the present normal level for good. */
    void moveAnchor() {
        fromAnchor -= offset - anchor;
        anchor = offset;
    }

    /** How far the normal level has followed the signal since it was last accepted. */
    double drift() {
        return Math.abs(offset - anchor);
    }

    /** Four standard errors of the offset. */
    double offsetNoise() {
        return 4 * baseline.deviation() * Math.sqrt(baseline.correlationRows() / baseline.seasonRows());
    }

    double score() {
        return score;
    }

    /** Whether more than the last value speaks for a fault. */
    boolean hasLastingFault() {
        return lasting || (step != 0 && error != 0) || noiseScore() >= 1;
    }

    boolean hasStep() {
        return step != 0;
    }

    /** Whether the last value was the first of a jump that may last. */
    boolean hasJustJumped() {
        return step != 0 && error == 0 && blindRows == 0;
    }

    /** Whether the level of a declared state is still being measured. After that, more rows could only teach a fault. */
    boolean isMeasuringLevel() {
        return measuredRows >= 0 && measuredRows <= Math.max(MEASURED_ROWS, KNOWN_VALUES * declaredCorrelationRows());
    }

    /** A relation that is relearned from far noisier channels leaves slow errors, which the log says nothing of. */
    private double declaredCorrelationRows() {
        return Math.max(
                baseline.correlationRows(), usualNoise > CERTAIN * CERTAIN * baseline.noise() ? MEASURED_ROWS : 0);
    }

    /** The threshold of the slowest mean, as a declaration or a season has widened it. */
    double shiftLimit() {
        return widening * baseline.shiftLimit();
    }

    boolean isSettling() {
        return settlingRows > 0;
    }

    /** The evidence by which channels are compared: the score, or the shift in deviations, which no floor has widened. */
    double evidence(double doubt, double moreShift) {
        return Math.max(
                score,
                (Math.abs(levels[SLOWEST] + step / (doubt * widening)) + moreShift / doubt) / baseline.deviation());
    }

    void transfer(StateTransfer state) {
        state.numbers(lags);
        state.numbers(levels);
        offset = state.number(offset);
        anchor = state.number(anchor);
        fromAnchor = state.number(fromAnchor);
        usualNoise = state.number(usualNoise);
        widening = state.number(widening);
        lasting = state.flag(lasting);
        step = state.number(step);
        stepMean = state.number(stepMean);
        error = state.number(error);
        noise = state.number(noise);
        score = state.number(score);
        blindRows = state.count(blindRows);
        heldRows = state.count(heldRows);

        settlingRows = state.count(settlingRows);
        measuredRows = state.count(measuredRows);
        measuredMean = state.number(measuredMean);
        measuredVariance = state.number(measuredVariance);
        measuredNoise = state.number(measuredNoise);
    }
}
