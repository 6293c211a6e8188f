package org.elmrt.learn;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.elmrt.kernel.StateBuffers;

/**
 * How well some experts have predicted one target of late. A score S is a discounted sum of squared errors, and gives
 * the expert a weight in proportion to S⁻⁶: 6 % more error halves it.
 */
public final class ExpertScores {
    /** An expert carries at most this many times the best score, so that it is soon heard again when it is right. */
    public static final double MOST_BEHIND = 4;

    /** For a class, this share of the rest stays too: an expert that lacks one class is flawless on the others. */
    public static final double CLASS_CARRY = 0.5;

    /** Every expert starts as if it had erred by the noise on this many references. */
    public static final double FIRST_REFERENCES = 10;

    /** The least ratio of scores that counts. Its sixth power is still a normal float. */
    public static final double LEAST_RATIO = 1e-5;

    private final double discount;
    private final double carry;
    private final double[] scores;
    private final double[] weights;
    private double least;
    private double count;

    /** Each reference discounts this share of the scores. */
    ExpertScores(int experts, double discount, boolean ofClass) {
        carry = ofClass ? CLASS_CARRY : 0;
        this.discount = discount;
        scores = new double[experts];
        weights = new double[experts];
    }

    public double score(int expert) {
        return scores[expert];
    }

    /** The references that the scores hold, each by its weight. */
    public double count() {
        return count;
    }

    /** They sum to 1. Not to be changed. */
    double[] weights() {
        return weights;
    }

    /** The best expert's mean squared error. */
    double meanSquare() {
        return least / count;
    }

    void start(double noise) {
        count = FIRST_REFERENCES;
        Arrays.fill(scores, count * noise + Estimator.LEAST_NOISE);
        weigh(scores[0]);
    }

    /**
     * Takes off the part of a surprise that all experts share, which would drown their differences for a long time.
     * Returns the share that is left: 1 for a row that surprised no more than noise can.
     */
    double forgiveSurprise(double[] squares) {
        double limit = ReferenceGuard.SURPRISE_DEVIATIONS * ReferenceGuard.SURPRISE_DEVIATIONS * meanSquare();
        double smallest = squares[0];
        for (int i = 1; smallest > limit && i < squares.length; i++) {
            smallest = Math.min(smallest, squares[i]);
        }
        if (!(smallest > limit)) {
            return 1;
        }
        for (int i = 0; i < squares.length; i++) {
            squares[i] = squares[i] - smallest + limit;
        }
        return limit / smallest;
    }

    /** Counts a row's squared errors as this share of a reference. */
    void add(double[] squares, double share) {
        double most = MOST_BEHIND * least;
        double kept = 1 - discount * share;
        count = kept * count + share;
        double best = Double.MAX_VALUE;
        for (int i = 0; i < scores.length; i++) {
            double score = kept * (scores[i] < most ? scores[i] : most + carry * (scores[i] - most))
                    + share * squares[i]
                    + Estimator.LEAST_NOISE;
            scores[i] = score;
            best = score < best ? score : best;
        }
        weigh(best);
    }

    private void weigh(double best) {
        least = best;
        double sum = 0;
        for (int i = 0; i < scores.length; i++) {
            double ratio = best / scores[i];
            double cube = ratio > LEAST_RATIO ? ratio * ratio * ratio : 0;
            weights[i] = cube * cube;
            sum += weights[i];
        }
        double scale = 1 / sum;
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= scale;
        }
    }

    int stateBytes() {
        return Double.BYTES * (1 + scores.length);
    }

    void save(ByteBuffer state) {
        StateBuffers.put(state.putDouble(count), scores, 0, scores.length);
    }

    void restore(ByteBuffer state) {
        count = state.getDouble();
        StateBuffers.get(state, scores, 0, scores.length);
        double best = Double.MAX_VALUE;
        for (double score : scores) {
            best = Math.min(best, score);
        }
        weigh(best);
    }
}
