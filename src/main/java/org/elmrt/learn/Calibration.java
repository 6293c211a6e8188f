package org.elmrt.learn;

import java.nio.ByteBuffer;
import org.elmrt.kernel.StateBuffers;

/**
 * How often a classifier is right at each margin between its two best scores: a broken line through knots, each the
 * running share of right answers near it. There is one line for rows like recent ones, and one for novel rows.
 */
public final class Calibration {
    /** They lie evenly in the square root of the margin, since the share changes fastest near a tie. */
    public static final int KNOTS = 9;

    /** A knot remembers this many answers, which fixes its share to about 3 %. */
    public static final double MEMORY = 300;

    private final double[] shares = new double[2 * KNOTS];
    private final double[] counts = new double[2 * KNOTS];

    /** Starts from one answer's worth of the guess that scores are probabilities. */
    Calibration() {
        for (int knot = 0; knot < shares.length; knot++) {
            shares[knot] = (1 + Math.pow((double) (knot % KNOTS) / (KNOTS - 1), 2)) / 2;
            counts[knot] = 1;
        }
    }

    /** The knots for novel rows follow the others. */
    public double share(int knot) {
        return shares[knot];
    }

    public double count(int knot) {
        return counts[knot];
    }

    /** The lead of the best score over the second, which counts for less where the weights are uncertain. */
    public static double margin(double best, double second, double spread) {
        return Math.min(1, (best - second) / spread);
    }

    /** The probability that an answer with this margin is right. */
    double confidence(double margin, double novelty) {
        double place = place(margin);
        int knot = Math.min((int) place, KNOTS - 2);
        return (1 - novelty) * between(knot, place - knot) + novelty * between(KNOTS + knot, place - knot);
    }

    /** Counts an answer from training, which speaks for both kinds of row. */
    public void add(double margin, boolean right) {
        add(margin, right, 0);
        add(margin, right, 1);
    }

    void add(double margin, boolean right, double novelty) {
        double place = place(margin);
        int knot = Math.min((int) place, KNOTS - 2);
        for (int line = 0; line < 2; line++) {
            double weight = line == 0 ? 1 - novelty : novelty;
            add(line * KNOTS + knot, weight * (knot + 1 - place), right);
            add(line * KNOTS + knot + 1, weight * (place - knot), right);
        }
    }

    private double between(int knot, double part) {
        return shares[knot] + part * (shares[knot + 1] - shares[knot]);
    }

    private void add(int knot, double weight, boolean right) {
        counts[knot] = Math.min(MEMORY, counts[knot] + weight);
        shares[knot] += weight / counts[knot] * ((right ? 1 : 0) - shares[knot]);
    }

    private static double place(double margin) {
        return (KNOTS - 1) * Math.sqrt(margin);
    }

    static int stateBytes() {
        return 4 * Double.BYTES * KNOTS;
    }

    void save(ByteBuffer state) {
        StateBuffers.put(state, shares, 0, 2 * KNOTS);
        StateBuffers.put(state, counts, 0, 2 * KNOTS);
    }

    void restore(ByteBuffer state) {
        StateBuffers.get(state, shares, 0, 2 * KNOTS);
        StateBuffers.get(state, counts, 0, 2 * KNOTS);
    }
}
