package org.elmrt.detect;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** All the tests of one numeric channel. Values are scaled. One thread; no allocation after creation. */
public final class ChannelTests {
    /** The most that a still channel scores, so that the score stays a measure. */
    public static final double MOST_STILL_SCORE = 10;

    /** The rows for which a relation keeps its score while a channel of it is away. */
    public static final int STALE_ROWS = 8;

    /**
     * A related channel may leave the others by this much, plus {@link #SEASON_SHARE} times their own season. Their levels
     * show a season late, so with less its start raises the alarm.
     */
    public static final double FREE_DRIFT = 0.5;

    public static final double SEASON_SHARE = 3;

    private static final double LEAST_SEASON = 0.25;

    /** Such a change is taken to go on for this many of the level's time constants. */
    public static final double SEASON_LENGTH = 2;

    /** The standard deviation by which a declaration puts each weight of a relation in doubt. */
    private static final double WEIGHT_DOUBT = 1;

    /** The weights of evidence in the blame, that of the channel's own relation being 1. A still channel is beyond doubt. */
    public static final double OWN_BLAME = 1.5;

    public static final double PARTNER_BLAME = 0.5;
    public static final double STILL_BLAME = 1000;

    /**
     * How the channel follows the others.
     *
     * @param tests of the relation's residual
     * @param usualLeverage rows with more are new to the relation: it is less sure of them, and learns them
     */
    public record Related(Relation relation, SignalTests tests, double usualLeverage) {
        /** The variance of each weight after a declaration, over the noise's. */
        public double declaredVariance() {
            Baseline baseline = tests.baseline();
            return Math.pow(WEIGHT_DOUBT / baseline.deviation(), 2) / baseline.correlationRows();
        }
    }

    private final int input;
    private final int stillLimit;
    private final double restValue;
    private final SignalTests own;
    private final @Nullable Related related;
    private final double[] regressors;
    private final int[] partners;
    private double last = Double.NaN;
    // Rows without a new value, or -1 once that is declared normal: the channel is then left out until it moves.
    private int stillRows;
    private int restRows;
    // The normal level at the last change of season, and the rows for which that change goes on.
    private double seasonOffset;
    private int movingRows;
    private double value;
    private int unrelatedRows;
    private double residual;
    private double doubt = 1;
    private double relatedScore;
    private double wearScore;
    // The mean square of the residual against the accepted weights: lately, and over a longer time.
    private double acceptedSquare;
    private double earlierSquare;

    /**
     * @param stillLimit the rows without a new value that are a fault; with 0, no number is
     * @param restValue what the channel reads in a stop, for however long; NaN if no relation would show a sensor stuck there
     */
    public ChannelTests(int input, int stillLimit, double restValue, SignalTests own, @Nullable Related related) {
        this.input = input;
        this.stillLimit = stillLimit;
        this.restValue = restValue;
        this.own = own;
        this.related = related;

        int[] sources = related == null ? new int[0] : related.relation.sources();
        regressors = new double[sources.length];
        partners = Arrays.stream(sources)
                .map(source -> source / Views.COUNT)
                .distinct()
                .toArray();
    }

    /** The channel's index among the detector's inputs. */
    public int input() {
        return input;
    }

    public int stillLimit() {
        return stillLimit;
    }

    public double restValue() {
        return restValue;
    }

    public SignalTests own() {
        return own;
    }

    public @Nullable Related related() {
        return related;
    }

    /** Judges a value against the channel's past. Returns what the other channels may be predicted from, or NaN. */
    double judgeAlone(double next, boolean alarmed) {
        boolean rests = Math.abs(next - restValue) <= own.baseline().resolution();
        restRows = rests ? Math.min(restRows + 1, stillLimit) : Double.isNaN(next) ? restRows : 0;
        if (rests || (!Double.isNaN(next) && next != last)) {
            last = next;
            stillRows = 0;
        } else if (stillRows >= 0 && stillRows < Integer.MAX_VALUE) {
            stillRows++;
        }
        value = next;
        if (stillScore() >= 1 || stillRows < 0) {
            value = Double.NaN;
            // The jump to a stuck value ends with it, but a step goes on through an outage.
            own.suspend(Double.isNaN(next));
        }
        own.judge(value, 1, alarmed);
        return own.hasJustJumped() ? Double.NaN : value;
    }

    /**
     * Judges the same value against the others.
     *
     * @param season the greatest {@link #season} of another channel
     * @param shift the furthest that another channel's normal level has moved in all
     */
    void judgeAmong(Views[] views, double season, double shift, boolean alarmed) {
        if (related == null) {
            return;
        }
        SignalTests tests = related.tests;

        related.relation.gather(views, regressors);
        residual = related.relation.residual(value, regressors);
        if (Double.isNaN(residual) && tests.isSettling() && hasAllChannels(views)) {
            // A declaration waits for the means, which settle after a break.
            relatedScore = 0;
            return;
        }
        // While the means only settle after a break, nothing has shown that a fault is over.
        boolean stale = Double.isNaN(residual) && !(tests.hasLastingFault() && hasAllChannels(views));
        unrelatedRows = stale ? Math.min(unrelatedRows + 1, STALE_ROWS) : 0;
        if (unrelatedRows == STALE_ROWS) {
            tests.suspend(false);
        }
        double novelty = Math.max(0, related.relation.leverage() - related.usualLeverage);

        doubt = Math.sqrt(1 + tests.baseline().correlationRows() * novelty);
        double score = tests.judge(residual, doubt, alarmed);
        if (!Double.isNaN(residual)) {
            addAcceptedResidual(residual + related.relation.learned(), tests.shiftLimit());
        }
        // A season moves several channels. One that leaves the others alone is at fault, however slowly it goes.
        double apart = tests.creep() / residualDriftLimit(tests, season);
        // The others' levels also move by chance, and the relation then learns a little of the drift. The sum still
        // shows.
        double alone = own.drift() / loneDriftLimit(shift);
        relatedScore = Math.max(score, Math.max(apart, alone));
    }

    private static double residualDriftLimit(SignalTests tests, double season) {
        return tests.baseline().shiftLimit() + FREE_DRIFT + SEASON_SHARE * season;
    }

    private double loneDriftLimit(double shift) {
        return leastSeason() + FREE_DRIFT + SEASON_SHARE * shift;
    }

    private double wearLimit(double shift) {
        return own.baseline().wanders() ? Double.POSITIVE_INFINITY : own.shiftLimit() + SEASON_SHARE * shift;
    }

    /** The slow creep that raises the alarm when another channel's normal level is {@code shift} off; infinite if none does. */
    double creepLimit(double shift, boolean showsSeason) {
        double wear = wearLimit(showsSeason ? shift : 0);
        return related == null
                ? wear
                : Math.min(wear, Math.min(residualDriftLimit(related.tests, shift), loneDriftLimit(shift)));
    }

    /** Clipped, so that the end of a large fault shows as soon as that of a small one. */
    private void addAcceptedResidual(double error, double limit) {
        double size = Math.min(Math.abs(error), 2 * limit);
        acceptedSquare += (size * size - acceptedSquare) / Baseline.LEVEL_ROWS.get(Baseline.LEVEL_ROWS.size() - 1);
        earlierSquare += (size * size - earlierSquare) / DeclaredState.MEASURED_ROWS;
    }

    /**
     * Tests how far the normal level has crept. Nothing tells a season of one channel alone from wear, so that has an
     * alarm. A channel that only wandered in the log has no level to keep.
     *
     * @param shift the furthest that a channel has moved which would show a season
     */
    void judgeWear(double shift) {
        wearScore = own.drift() / wearLimit(shift);
    }

    /** Whether the channel has read its rest value for longer than any stop of the log. */
    boolean isStopped() {
        return restRows > 0 && restRows == stillLimit;
    }

    /** Whether the relation, if any, would hold with the weights that were trained or declared. */
    boolean holdsAsAccepted() {
        return related == null || Math.sqrt(acceptedSquare) < related.tests.shiftLimit();
    }

    /**
     * Unlearns a slow fault that was taken for a season, if that is why the relation now fails. For when every relation
     * {@link #holdsAsAccepted}.
     */
    void noteRepair() {
        if (related == null || Double.isNaN(residual)) {
            return;
        }
        double fault = related.relation.learned() + related.tests.offset();
        // A season can carry a fault through the accepted relation too, but slowly.
        boolean quick = acceptedSquare < SignalTests.GONE * SignalTests.GONE * earlierSquare;
        double deviation = related.tests.baseline().deviation();
        if (quick && related.tests.wasFault(fault, Math.sqrt(Math.max(0, acceptedSquare - deviation * deviation)))) {
            related.relation.revert();
            related.tests.revert();
            own.takeBack(fault);
            residual = Double.NaN;
        }
    }

    private boolean hasAllChannels(Views[] views) {
        double sum = value;
        for (int partner : partners) {
            sum += views[partner].get(0);
        }
        return !Double.isNaN(sum);
    }

    /** Marks the encoded inputs that a failed test of this channel, which is at {@code column}, puts in doubt. */
    void markUnsteady(int column, boolean[] unsteady) {
        unsteady[column] |= !isSteady();
        for (int partner : partners) {
            unsteady[partner] |= related != null && related.tests.score() >= 1;
        }
    }

    /** Whether neither this channel nor any that it follows is marked. */
    boolean isSound(int column, boolean[] unsteady) {
        boolean sound = !unsteady[column];
        for (int partner : partners) {
            sound &= !unsteady[partner];
        }
        return sound;
    }

    /** How far the normal level has moved since it last counted as a change of season. */
    double season() {
        return Math.abs(own.offset() - seasonOffset) + (isMoving() ? leastSeason() : 0);
    }

    /** The least move of the normal level that counts as a change of season. */
    public double leastSeason() {
        return Math.max(LEAST_SEASON, 4 * own.offsetError());
    }

    /** Whether the normal level has lately moved by more than chance would. */
    boolean isMoving() {
        return movingRows > 0;
    }

    /**
     * Learns from the row just judged.
     *
     * @param sound whether it {@link #isSound is sound}
     * @param seasonal whether several channels are {@link #isMoving moving}
     * @param blamed whether this channel is the cause of an alarm
     * @param learning if not, only a state that was declared normal is learned
     */
    void learn(boolean sound, boolean seasonal, boolean blamed, boolean learning) {
        // One channel that moves alone may be at fault.
        boolean inSeason = learning && seasonal && isMoving();
        if (learning) {
            // A channel that wanders has no level that a step could be the return to.
            if (!(own.hasStep() && own.baseline().wanders())) {
                own.followLevel(!blamed || isSteady());
            }
            movingRows = Math.max(0, movingRows - 1);
            if (Math.abs(own.offset() - seasonOffset) > leastSeason()) {
                seasonOffset = own.offset();
                movingRows = (int) (SEASON_LENGTH * own.baseline().seasonRows());
            }
        }
        if (inSeason && sound) {
            own.followNoise();
        }
        if (related == null || Double.isNaN(residual)) {
            return;
        }
        // Outside a season, familiar rows could teach nothing but a slow fault.
        boolean novel = related.relation.leverage() > related.usualLeverage;
        if (related.tests.isSettling() || (sound && learning && (inSeason || novel))) {
            related.relation.learn(residual - related.tests.offset(), inSeason);
            related.tests.followNoise();
        }
        // A step that seems to undo a season is judged by noteRepair, which looks at all relations.
        if (learning && !related.tests.hasStep()) {
            own.takeBack(related.tests.followLevel(sound));
        }
        if (inSeason) {
            related.tests.moveAnchor();
        }
        if (related.tests.isMeasuringLevel()) {
            related.relation.accept(related.tests.offset());
        }
    }

    /** Whether every test passes but that for a slow drift, which needs the levels to go on following. */
    private boolean isSteady() {
        return own.score() < 1 && (related == null || related.tests.score() < 1);
    }

    double score() {
        return Math.max(Math.max(stillScore(), wearScore), Math.max(own.score(), relatedScore));
    }

    /**
     * Adds to the blame of each encoded input, this channel's being at {@code column}. A fault upsets its channel's own past
     * and every relation that the channel is part of, while a relation that holds speaks for all its channels.
     *
     * @param shift the furthest that another channel's normal level has moved in all
     * @param certain whether the row's score is far beyond its threshold
     */
    void addBlame(int column, double shift, boolean certain, double[] blame, boolean[] suspect) {
        double alone = ownEvidence(shift);
        suspect[column] |= score() >= 1;
        // A stop that the other channels flatly contradict is a sensor that only reads as if at rest.
        blame[column] +=
                stillScore() >= 1 || (certain && isStopped()) ? STILL_BLAME : OWN_BLAME * Math.log1p(alone * alone / 4);
        if (related == null) {
            return;
        }
        double evidence = related.tests.evidence(doubt, related.tests.drift());
        blame[column] += Math.log1p(evidence);
        for (int partner : partners) {
            suspect[partner] |= relatedScore >= 1;
            blame[partner] += PARTNER_BLAME * (Math.log1p(evidence * doubt) - 1);
        }
    }

    double least(ToDoubleFunction<Baseline> limit) {
        return Math.min(
                limit.applyAsDouble(own.baseline()),
                limit.applyAsDouble((related == null ? own : related.tests).baseline()));
    }

    /**
     * In standard errors, of which a threshold and the least season are about four. A level that has moved along with the
     * others shows a season, not a fault.
     */
    private double ownEvidence(double shift) {
        double seasonal = leastSeason() + SEASON_SHARE * Math.max(0, shift - leastSeason());
        return Math.max(own.evidence(1, 0), 4 * Math.max(own.score(), own.drift() / seasonal));
    }

    private double stillScore() {
        return stillLimit == 0 || stillRows < 0 ? 0 : Math.min(MOST_STILL_SCORE, (double) stillRows / stillLimit);
    }

    void declareNormal() {
        stillRows = stillLimit > 0 && 2L * stillRows > stillLimit ? -1 : stillRows;
        own.declareNormal();
        if (related != null) {
            related.relation.doubt(related.declaredVariance());
            related.tests.declareNormal();
        }
    }

    boolean isSettling() {
        return own.isSettling() || (related != null && related.tests.isSettling());
    }

    void restart() {
        own.restart();
        if (related != null) {
            related.tests.restart();
        }
    }

    void transfer(StateTransfer state) {
        last = state.number(last);
        stillRows = state.count(stillRows);
        restRows = state.count(restRows);
        acceptedSquare = state.number(acceptedSquare);
        earlierSquare = state.number(earlierSquare);
        seasonOffset = state.number(seasonOffset);
        movingRows = state.count(movingRows);
        unrelatedRows = state.count(unrelatedRows);
        own.transfer(state);
    }
}
