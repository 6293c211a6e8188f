package org.elmrt.learn;

import java.util.List;
import java.util.Random;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trainer;

/** A noisy nonlinear sensor with three inputs. A row is a, b, c and the reference y. */
public final class Sensor {
    public static final double NOISE = 0.05;
    public static final List<String> COLUMNS = List.of("a", "b", "c", "y");
    public static final Task TASK = Task.of(COLUMNS.subList(0, 3), List.of("y"));

    private final Random random;
    double offset;
    double gain = 1;

    public Sensor(long seed) {
        random = new Random(seed);
    }

    public double[] row() {
        return rowAt(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }

    double[] rowAt(double a, double b, double c) {
        return new double[] {a, b, c, offset + gain * (Math.sin(a + b) + 0.5 * c) + NOISE * random.nextGaussian()};
    }

    public double[][] rows(int count) {
        double[][] rows = new double[count][];
        for (int i = 0; i < count; i++) {
            rows[i] = row();
        }
        return rows;
    }

    public Estimator train(Trainer method, Task task, Settings settings) {
        return method.train(task.on(Table.of(COLUMNS, rows(600))), settings).estimator();
    }

    /** Predicts and then learns a row; returns the error. */
    public static double step(Estimator estimator, double[] row) {
        estimator.predict(row);
        double error = estimator.estimate(0) - row[3];
        estimator.learnWhenDue(new double[] {row[3]});
        return error;
    }

    /** The root mean square error over this many steps. */
    public double run(Estimator estimator, int steps) {
        double squares = 0;
        for (int i = 0; i < steps; i++) {
            squares += Math.pow(step(estimator, row()), 2);
        }
        return Math.sqrt(squares / steps);
    }
}
