package org.elmrt.offline.train.auto;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.TrainingSet;

/** Made-up logs with the inputs a and b and the target y. */
final class Logs {
    static final double NOISE = 0.05;
    static final Task TASK = Task.of(List.of("a", "b"), List.of("y"));

    private Logs() {}

    /** Uniform inputs from -1 to 1, and this function of them with {@link #NOISE}. */
    static double[][] rows(int count, long seed, DoubleBinaryOperator function) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] rows = new double[count][];
        for (int i = 0; i < count; i++) {
            double a = random.nextDouble(-1, 1);
            double b = random.nextDouble(-1, 1);
            rows[i] = new double[] {a, b, function.applyAsDouble(a, b) + NOISE * random.nextGaussian()};
        }
        return rows;
    }

    static Table table(double[][] rows) {
        return Table.of(List.of("a", "b", "y"), rows);
    }

    static TrainingSet set(double[][] rows) {
        return TASK.on(table(rows));
    }

    /** The RMSE of a copy of the model on these rows. */
    static double error(Estimator model, double[][] rows, boolean learning) {
        Estimator copy = model.copy();
        copy.setLearning(learning);
        Score score = new Score(copy.model().targets());
        Replay.run(copy, table(rows), score);
        return score.rmse(0);
    }
}
