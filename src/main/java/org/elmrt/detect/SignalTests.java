package org.elmrt.detect;

import java.util.Arrays;

/**
 * The tests of one signal against its {@link Baseline}: for a jump, a changed level and a changed noise. Each gives a score
 * that is 1 at its threshold. One thread; no allocation after creation.
 *
 * <p>They judge r = signal - offset, where the offset follows the seasons.
 */
public final class SignalTests {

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

    private final Baseline baseline;
    private final JumpTest jump;
    private final DeclaredState declared;
    private final double[] levels = new double[LEVELS];
    private double offset;
    // The offset as trained, or as last accepted.
    private double anchor;
    // The signal less the anchor, as a running mean.
    private double fromAnchor;
    private double usualNoise;
    private double widening = 1;
    private boolean lasting;

    private double noise;
    private double score;
    // Calm rows still needed after a fault.
    private int heldRows;

    public SignalTests(Baseline baseline) {
        this.baseline = baseline;
        jump = new JumpTest(baseline);
        declared = new DeclaredState(baseline);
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
            jump.blindRows = Math.max(jump.blindRows, 1);
            if (declared.isSettling() && declared.settle() == 0) {
                adoptMeasured();
            }
            return score;
        }
        double r = signal - offset;
        fromAnchor += (signal - anchor - fromAnchor) * baseline.evidenceRate(offset - anchor);
        double before = jump.error;
        boolean primed = jump.blindRows == 0;
        double jumpScore = jump.judge(r, doubt * widening, alarmed, declared.isSettling());
        double change = primed ? Math.abs(jump.error - before) + baseline.resolution() : noise;

        if (declared.isSettling()) {
            if (declared.settle() < DeclaredState.MEASURED_ROWS) {
                measure(offset + r / doubt, change);
            }
            return score;
        }
        double fewValues = declared.doubt(usualNoise);
        score = Math.max(
                jumpScore,
                Math.max(levelScore((r - jump.step) / (doubt * widening * fewValues)), noiseScore(change, doubt)));
        if (declared.isMeasuring() && score < 1) {
            measure(offset + r / doubt, change);
        }
        return score;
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
        if (declared.isSettling() || jump.blindRows > 0) {
            return 0;
        }
        if (allowed && score < 1 && heldRows == 0 && jump.step == 0) {
            offset += jump.lags[0] / baseline.seasonRows();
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
        boolean undone = jump.step != 0
                ? jump.step * followed < 0
                : score >= 1 && Math.abs(followed) > DEADBAND * baseline.shiftLimit();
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
        jump.shiftLags(followed);
        if (jump.step * fault < 0) {
            // That step was the repair.
            jump.step = 0;
            restart();
        }
    }

    /** Lets the usual noise follow, as it must while a season or a relation changes. */
    void followNoise() {
        if (!declared.isSettling()) {
            usualNoise += (noise - usualNoise) / DeclaredState.MEASURED_ROWS;
            widening = Math.max(widening, usualNoise / (CERTAIN * baseline.noise()));
        }
    }

    /** Takes the next {@link DeclaredState#SETTLING_ROWS} values as normal. */
    void declareNormal() {
        noise = usualNoise;
        offset += jump.step;
        anchor = offset;
        jump.step = 0;
        score = 0;
        heldRows = 0;
        lasting = false;
        Arrays.fill(levels, 0);
        declared.begin();
    }

    private void measure(double signal, double change) {
        declared.add(signal, change);
        if (!declared.isSettling()) {
            adoptMeasured();
        }
    }

    /** What was measured replaces what is known only where they differ by more than chance. */
    private void adoptMeasured() {
        if (!declared.hasEnoughRows()) {
            return;
        }
        if (declared.noiseDiffersFrom(usualNoise)) {
            usualNoise = declared.noise();
            noise = usualNoise;
        }
        if (isMeasuringLevel()) {
            if (declared.levelDiffersFrom(offset)) {
                jump.shiftLags(offset - declared.level());
                offset = declared.level();
            }
            anchor = offset;
            fromAnchor = 0;
            widening = declared.widening();
        }
        widening = Math.max(widening, mostUsualNoise() / baseline.noise());
        declared.endIfComplete(usualNoise);
    }

    /** No lag reaches back across this point. */
    public void restart() {
        jump.blindRows = Baseline.LAGS;
    }

    /** Drops the last score, while the signal is away for long. */
    void suspend(boolean keepStep) {
        restart();
        jump.step = keepStep ? jump.step : 0;
        score = 0;
        noise = usualNoise;
        Arrays.fill(levels, 0);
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
        return jump.error;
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

    /** The {@link #drift}, with what the normal level has yet to follow of a creep that goes on. */
    double creep() {
        return Math.max(drift(), Math.abs(offset - anchor + levels[SLOWEST]));
    }

    /** The standard error of the offset. */
    double offsetError() {
        return baseline.deviation() * Math.sqrt(baseline.correlationRows() / baseline.seasonRows());
    }

    double score() {
        return score;
    }

    /** Whether more than the last value speaks for a fault. */
    boolean hasLastingFault() {
        return lasting || (jump.step != 0 && jump.error != 0) || noiseScore() >= 1;
    }

    boolean hasStep() {
        return jump.step != 0;
    }

    /** Whether the last value was the first of a jump that may last. */
    boolean hasJustJumped() {
        return jump.step != 0 && jump.error == 0 && jump.blindRows == 0;
    }

    boolean isMeasuringLevel() {
        return declared.isMeasuringLevel(usualNoise);
    }

    /** The threshold of the slowest mean, as a declaration or a season has widened it. */
    double shiftLimit() {
        return widening * baseline.shiftLimit();
    }

    boolean isSettling() {
        return declared.isSettling();
    }

    /** The evidence by which channels are compared: the score, or the shift in deviations, which no floor has widened. */
    double evidence(double doubt, double moreShift) {
        return Math.max(
                score,
                (Math.abs(levels[SLOWEST] + jump.step / (doubt * widening)) + moreShift / doubt)
                        / baseline.deviation());
    }

    void transfer(StateTransfer state) {
        state.numbers(jump.lags);
        state.numbers(levels);
        offset = state.number(offset);
        anchor = state.number(anchor);
        fromAnchor = state.number(fromAnchor);
        usualNoise = state.number(usualNoise);
        widening = state.number(widening);
        lasting = state.flag(lasting);
        jump.step = state.number(jump.step);
        jump.stepMean = state.number(jump.stepMean);
        jump.error = state.number(jump.error);
        noise = state.number(noise);
        score = state.number(score);
        jump.blindRows = state.count(jump.blindRows);
        heldRows = state.count(heldRows);

        declared.transfer(state);
    }
}
