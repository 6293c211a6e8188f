package org.elmrt.offline.train.windowing;

import java.util.List;
import org.elmrt.kernel.Kernels;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.linalg.LeastSquares;
import org.elmrt.offline.linalg.NormalEquations;
import org.elmrt.offline.train.Samples;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.TrainingSet;

/** Judges a set of features by how well a linear readout predicts windows that it was not fitted to. */
final class LinearProbe {
    private static final int FOLDS = 4;

    /** The weight of one window, against features of unit variance. */
    private static final double RIDGE = 1;

    private LinearProbe() {}

    /** The mean squared error per target. A number's variance is 1, and a class's score is 0 or 1. */
    static double error(Table windows, List<String> features, List<String> targets) {
        TrainingSet set = Task.of(features, targets).on(windows);
        double sum = 0;
        for (int t = 0; t < targets.size(); t++) {
            Samples samples = Samples.of(set.having(t), Integer.MAX_VALUE);
            sum += error(
                    samples,
                    set.signals().firstOutput(t),
                    set.signals().targets().get(t).width());
        }
        return sum / targets.size();
    }

    private static double error(Samples samples, int first, int outputs) {
        int size = samples.regressors() + 1;
        int[] folds = folds(samples, first, outputs);
        double squares = 0;
        for (int fold = 0; fold < FOLDS; fold++) {
            NormalEquations equations = new NormalEquations(size, outputs);
            double[] row = equations.newRow();
            row[size - 1] = 1;
            for (int i = 0; i < folds.length; i++) {
                if (folds[i] != fold) {
                    System.arraycopy(samples.x(), i * samples.regressors(), row, 0, size - 1);
                    System.arraycopy(samples.y(), i * samples.outputs() + first, row, size, outputs);
                    equations.add(row, 1);
                }
            }
            LeastSquares solution = equations.factor(RIDGE);
            for (int output = 0; output < outputs; output++) {
                solution.solve(output, row);
                for (int i = 0; i < folds.length; i++) {
                    if (folds[i] == fold) {
                        double predicted = row[size - 1]
                                + Kernels.active().dot(row, 0, samples.x(), i * samples.regressors(), size - 1);
                        double error = samples.y()[i * samples.outputs() + first + output] - predicted;
                        squares += error * error;
                    }
                }
            }
        }
        return squares / folds.length;
    }

    /** Each fold holds out one stretch of every class, since neighbouring windows are alike. */
    private static int[] folds(Samples samples, int first, int outputs) {
        int[] labels = new int[samples.count()];
        int[] all = new int[outputs];
        for (int i = 0; i < labels.length; i++) {
            while (labels[i] < outputs - 1 && samples.y()[i * samples.outputs() + first + labels[i]] != 1) {
                labels[i]++;
            }
            all[labels[i]]++;
        }
        int[] seen = new int[outputs];
        int[] folds = new int[labels.length];
        for (int i = 0; i < folds.length; i++) {
            folds[i] = seen[labels[i]]++ * FOLDS / all[labels[i]];
        }
        return folds;
    }
}
