package org.elmrt.offline.train;

import java.util.List;
import java.util.Random;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;

/** A plant from neither paper: y's gain on a swings through a full cycle, while b's effect bends and fades. */
public final class Drifting {
    public static final double NOISE = 0.02;

    private Drifting() {}

    /** Columns a, b, y, a second target z, and y's sign as 0 or 1. */
    public static Table table(int rows, long seed) {
        Random random = new Random(seed);
        double[][] values = new double[rows][];
        for (int i = 0; i < rows; i++) {
            double t = i / (rows - 1.0);
            double a = random.nextDouble(-1, 1);
            double b = random.nextDouble(-1, 1);
            double y = Math.sin(2 * Math.PI * t) * a + (1 - t) * b * b + NOISE * random.nextGaussian();
            values[i] = new double[] {a, b, y, 100 + 10 * Math.tanh(a + b), y > 0.2 ? 1 : 0};
        }
        return Table.of(List.of("a", "b", "y", "z", "sign"), values);
    }

    public static TrainingSet set(int rows, String... targets) {
        return Task.of(List.of("a", "b"), List.of(targets)).on(table(rows, 1));
    }

    /** Of the frozen model, from the first row's time. */
    public static Score score(Estimator model, Table table) {
        Estimator frozen = model.copy();
        frozen.setLearning(false);
        frozen.startAt(0);
        Score score = new Score(model.model().targets());
        Replay.run(frozen, table, score);
        return score;
    }
}
