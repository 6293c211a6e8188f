package org.elmrt.detect;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** All the tests of one numeric channel. Values are scaled. One thread; no allocation after creation. */
public final class ChannelTests {
    /** The most that a still channel scores, so that the score stays a measure. */
    private static final double MOST_STILL_SCORE = 10;

    /** A related channel may leave the others by this much, plus {@link #SEASON_SHARE} times their own season. */
    private static final double FREE_DRIFT = 0.5;

    private static final double SEASON_SHARE = 2;

    /**
     * How the channel follows the others.
     *
     * @param tests of the relation's residual
     * @param usualLeverage rows with more are new to the relation: it is less sure of them, and learns them
     */
    public record Related(Relation relation, SignalTests tests, double usualLeverage) {}

    private final int input;
    private final int stillLimit;
    private final SignalTests own;
    private final @Nullable Related related;
    private final double[] regressors;
    private double last = Double.NaN;
    // Rows without a new value, or -1 while that is declared normal.
    private int stillRows;
    private double value;
    private double residual;
    private double relatedScore;

    /** {@code stillLimit} rows without a new value are a fault; with 0, no number is. */
    public ChannelTests(int input, int stillLimit, SignalTests own, @Nullable Related related) {
        this.input = input;
        this.stillLimit = stillLimit;
        this.own = own;
        this.related = related;
        regressors = new double[related == null ? 0 : related.relation.sources().length];
    }

    /** The channel's index among the detector's inputs. */
    public int input() {
        return input;
    }

    public int stillLimit() {
        return stillLimit;
    }

    public SignalTests own() {
        return own;
    }

    public @Nullable Related related() {
        return related;
    }

    /** Judges a value against the channel's past. Returns what the other channels may be predicted from, or NaN. */
    double judgeAlone(double next) {
        if (!Double.isNaN(next) && next != last) {
            last = next;
            stillRows = 0;
        } else if (stillRows >= 0 && stillRows < Integer.MAX_VALUE) {
            stillRows++;
        }
        value = next;
        if (stillScore() >= 1) {
            value = Double.NaN;
            own.suspend();
        }
        own.judge(value, 1);
        return own.hasJustJumped() ? Double.NaN : value;
    }

    /** Judges the same value against the others, whose normal levels have moved by up to {@code season}. */
    void judgeAmong(Views[] views, double season) {
        if (related == null) {
            return;
        }
        SignalTests tests = related.tests;
        if (stillScore() >= 1) {
            tests.suspend();
        }
        related.relation.gather(views, regressors);
        residual = related.relation.residual(value, regressors);
        double novelty = Math.max(0, related.relation.leverage() - related.usualLeverage);
        double score = tests.judge(residual, Math.sqrt(1 + tests.baseline().correlationRows() * novelty));
        // A season moves several channels. One that leaves the others alone is at fault, however slowly it goes.
        double allowed = tests.baseline().shiftLimit() + FREE_DRIFT + SEASON_SHARE * season;
        relatedScore = Math.max(score, tests.season() / allowed);
    }

    /**
     * Learns from the row just judged.
     *
     * @param sound whether no channel has an alarm
     * @param learning if not, only a state that was declared normal is learned
     */
    void learn(boolean sound, boolean learning) {
        if (learning) {
            own.followSeason();
        }
        if (related == null || Double.isNaN(residual)) {
            return;
        }
        // Familiar rows teach nothing but what may be a slow fault.
        if (related.relation.leverage() > related.usualLeverage
                && ((sound && learning) || related.tests.isSettling())) {
            related.relation.learn(residual - related.tests.offset());
        }
        if (learning) {
            related.tests.followSeason();
        }
    }

    double score() {
        return Math.max(stillScore(), Math.max(own.score(), relatedScore));
    }

    /** A fault also upsets the channels that are predicted from the faulty one, but not their own past. */
    double blame() {
        double alone = Math.max(stillScore(), own.score());
        return alone * alone + relatedScore * relatedScore;
    }

    double least(ToDoubleFunction<Baseline> limit) {
        return Math.min(
                limit.applyAsDouble(own.baseline()),
                limit.applyAsDouble((related == null ? own : related.tests).baseline()));
    }

    private double stillScore() {
        return stillLimit == 0 || stillRows < 0 ? 0 : Math.min(MOST_STILL_SCORE, (double) stillRows / stillLimit);
    }

    void declareNormal() {
        stillRows = stillRows > stillLimit / 2 ? -1 : stillRows;
        own.declareNormal();
        if (related != null) {
            if (related.tests.alarmedRecently()) {
                related.relation.doubt();
            }
            related.tests.declareNormal();
        }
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
        own.transfer(state);
        if (related != null) {
            related.tests.transfer(state);
            state.readout(related.relation.readout());
        }
    }
}
