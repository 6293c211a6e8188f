package org.elmrt.offline.reproduce;

import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.bench.StepTiming;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.fit.ModelShape;

/** One experiment, run with seeds 1, 2, and so on, and its figures as they are printed. */
record Repetitions(List<Trial> all) {
    /** The papers' network: sigmoid nodes with weights in [-1, 1], and no linear terms. */
    static final Settings PLAIN = Settings.NONE.with(Settings.NO_LINEAR, true).with(ModelShape.WEIGHT_RANGE, 1.0);

    // A small test set varies far more than the nodes do.
    private static final int SPLITS_PER_SEED = 3;

    /** One model, with its errors as {@link DataSet#error} gives them and the time that training took. */
    record Trial(Estimator model, double trainError, double testError, double seconds) {
        /** Unless the settings hold a ridge, there is none. */
        static Trial of(Trainer method, Settings settings, long seed, DataSet train, DataSet test) {
            TrainingSet data = train.forTraining();
            Settings seeded = settings.with(Settings.SEED, seed);
            Settings full =
                    method.settings().contains(Settings.RIDGE) ? seeded.withDefault(Settings.RIDGE, 0.0) : seeded;
            long start = System.nanoTime();
            Estimator model = method.train(data, full).estimator();
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Trial(model, train.error(model), test.error(model), seconds);
        }

        int nodes() {
            return model.model().hidden().nodes();
        }

        int coefficients() {
            return model.model().coefficients();
        }
    }

    /** One after another, so that each has all the cores and its time means something. */
    static Repetitions of(int seeds, LongFunction<Trial> experiment) {
        return new Repetitions(
                LongStream.rangeClosed(1, seeds).mapToObj(experiment).toList());
    }

    /** Shuffles the rows, trains on the first {@code fitted} and tests on the rest; three times for each seed. */
    static Repetitions onSplits(int seeds, Trainer method, Settings settings, DataSet rows, int fitted) {
        return of(SPLITS_PER_SEED * seeds, seed -> {
            DataSet shuffled = rows.shuffled(seed);
            return Trial.of(method, settings, seed, shuffled.range(0, fitted), shuffled.range(fitted, rows.count()));
        });
    }

    /** The time of one prediction and update on the device's path. */
    static double stepMicros(Estimator model) {
        return StepTiming.of(model, 0.3).best() / 1e3;
    }

    /** Ye's "RMSE (dB)". With 20 log10, the load task would lie over 10 dB from the paper. */
    static double decibels(double rmse) {
        return 10 * Math.log10(rmse);
    }

    static double rmse(double decibels) {
        return Math.pow(10, decibels / 10);
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    double mean(ToDoubleFunction<Trial> figure) {
        return all.stream().mapToDouble(figure).average().orElseThrow();
    }

    double median(ToDoubleFunction<Trial> figure) {
        double[] sorted = all.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    /** The mean and the standard deviation over the seeds. */
    String spread(int decimals, ToDoubleFunction<Trial> figure) {
        String number = "%." + decimals + "f";
        double mean = mean(figure);
        if (all.size() == 1) {
            return format(number, mean);
        }
        double variance =
                mean(trial -> Math.pow(figure.applyAsDouble(trial) - mean, 2)) * all.size() / (all.size() - 1);
        return format(number + " +- " + number, mean, Math.sqrt(variance));
    }

    String trainDecibels() {
        return spread(1, trial -> decibels(trial.trainError()));
    }

    String testDecibels() {
        return spread(1, trial -> decibels(trial.testError()));
    }

    /** The RMSE that the mean in decibels stands for. */
    String testRmse() {
        return format("%.2g", rmse(mean(trial -> decibels(trial.testError()))));
    }

    /** The median, which leaves out the first run's compilation. */
    String seconds() {
        return format("%.2g", median(Trial::seconds));
    }

    /** How many trials have an error within the bound, out of how many. */
    String reached(ToDoubleFunction<Trial> error, double bound) {
        return all.stream().filter(trial -> error.applyAsDouble(trial) <= bound).count() + "/" + all.size();
    }
}
