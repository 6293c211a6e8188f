package org.elmrt.offline.train.anomaly;

import java.util.Arrays;

/** The highest score of each row of the healthy log when it was held out, and the input that gave it. */
public final class HeldOutScores {
    private final double[] scores;
    private final int[] causes;

    HeldOutScores(int rows) {
        scores = new double[rows];
        causes = new int[rows];
    }

    void add(int input, double[] its) {
        for (int row = 0; row < its.length; row++) {
            if (its[row] > scores[row]) {
                scores[row] = its[row];
                causes[row] = input;
            }
        }
    }

    public double score(int row) {
        return scores[row];
    }

    public int cause(int row) {
        return causes[row];
    }

    int alarms() {
        return (int) Arrays.stream(scores).filter(score -> score >= 1).count();
    }
}
