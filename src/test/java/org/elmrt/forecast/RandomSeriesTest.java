package org.elmrt.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.elmrt.learn.Status;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.forecast.ForecastReplay;
import org.elmrt.offline.forecast.ForecastScore;
import org.elmrt.offline.forecast.ForecastTrainer;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.auto.Auto;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forecasts of series drawn at random, against the best possible. It prints the figures of docs/measurements.md. */
class RandomSeriesTest {
    private static final int SERIES = Integer.getInteger("elmrt.series", 16);
    private static final long SEED = Long.getLong("elmrt.seed", 0);
    private static final Settings SETTINGS =
            Boolean.getBoolean("elmrt.nodes") ? Settings.NONE : Settings.NONE.with(Settings.NODES, 0);

    @TempDir
    private Path folder;

    /** Squared errors over those of the best forecasts, and how many lay in their interval. */
    private static final class Errors {
        double squares;
        double bestSquares;
        int hits;
        int count;

        void add(RandomSeries series, Forecaster forecaster, int row, int horizon) {
            int ahead = forecaster.model().horizons().get(horizon).rows();
            double error = forecaster.value(horizon) - series.value(row + ahead);
            squares += error * error;
            bestSquares += Math.pow(series.best(row, ahead) - series.value(row + ahead), 2);
            hits += Math.abs(error) <= 1.96 * forecaster.deviation(horizon) ? 1 : 0;
            count++;
        }

        double ratio() {
            return Math.sqrt(squares / bestSquares);
        }

        double percentWithin() {
            return 100.0 * hits / count;
        }
    }

    @Test
    void comeNearTheBestPossibleWithHonestIntervals() throws IOException {
        DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
        DoubleSummaryStatistics within = new DoubleSummaryStatistics();
        int found = 0;
        for (long seed = SEED; seed < SEED + SERIES; seed++) {
            RandomSeries series = new RandomSeries(seed);
            Forecaster forecaster = series.train(folder, SETTINGS, 1, 2 + series.cycle / 4, series.cycle);
            found += forecaster.model().cycles().stream().anyMatch(cycle -> cycle % series.cycle == 0) ? 1 : 0;
            Errors[] errors = {new Errors(), new Errors(), new Errors()};
            for (int row = series.trainingRows; row < 3 * series.trainingRows; row++) {
                boolean filled = (series.feed(forecaster, row) & Status.HISTORY_FILLING) == 0;
                for (int h = 0; filled && h < errors.length; h++) {
                    errors[h].add(series, forecaster, row, h);
                }
            }
            for (Errors some : errors) {
                ratios.accept(some.ratio());
                within.accept(some.percentWithin());
            }
        }
        System.out.println(
                "RMSE over the best: " + ratios + "\n% within the interval: " + within + "\ncycles found: " + found);

        assertThat(ratios.getAverage()).isBetween(1.0, 1.2);
        assertThat(ratios.getMax()).isLessThan(1.7);
        assertThat(within.getAverage()).isBetween(93.5, 96.5);
        assertThat(within.getMin()).isGreaterThan(88);
        assertThat(found).isGreaterThanOrEqualTo(SERIES * 9 / 10);
    }

    /** Over a season the swings and the noise grow threefold, which a frozen model cannot learn. */
    @Test
    void stateTheErrorThatTheyMakeWhileFrozen() throws IOException {
        DoubleSummaryStatistics within = new DoubleSummaryStatistics();
        for (long seed = SEED; seed < SEED + SERIES / 2; seed++) {
            RandomSeries series = new RandomSeries(seed);
            Forecaster forecaster = series.train(folder, SETTINGS, 1, series.cycle);
            forecaster.setLearning(false);
            int start = series.trainingRows;
            IntToDoubleFunction value =
                    row -> series.value(start) + (series.value(row) - series.value(start)) * row / start;
            for (int h = 0; h < 2; h++) {
                Forecaster frozen = forecaster.copy();
                int ahead = frozen.model().horizons().get(h).rows();
                int hits = 0;
                for (int row = start; row < 3 * start; row++) {
                    frozen.setTime(series.millis(row));
                    frozen.forecast(new double[] {value.applyAsDouble(row)});
                    hits += Math.abs(frozen.value(h) - value.applyAsDouble(row + ahead)) <= 1.96 * frozen.deviation(h)
                            ? 1
                            : 0;
                }
                within.accept(100.0 * hits / (2 * start));
            }
        }
        System.out.println("% within the interval, frozen under a season: " + within);
        assertThat(within.getAverage()).isBetween(91.0, 97.0);
        assertThat(within.getMin()).isGreaterThan(85);
    }

    /** A dated model loses readings, rows and whole weeks, and is read back from its file after each outage. */
    @Test
    void stayRightAcrossGapsAndRestarts() throws IOException {
        DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
        DoubleSummaryStatistics within = new DoubleSummaryStatistics();
        for (long seed = SEED; seed < SEED + SERIES / 2; seed++) {
            RandomSeries series = new RandomSeries(seed, true);
            Random random = new Random(seed);
            Forecaster unbroken = series.train(folder, SETTINGS, 1, series.cycle / 2);
            Forecaster broken = unbroken.copy();
            Errors[] errors = {new Errors(), new Errors(), new Errors(), new Errors()};
            for (int row = series.trainingRows, back = 0; row < 3 * series.trainingRows; row++) {
                series.feed(unbroken, row);
                if (row >= back && random.nextInt(3 * series.cycle) == 0) {
                    back = row + (int) Math.pow(20 * series.cycle, random.nextDouble());
                    ModelFile.write(folder.resolve("checkpoint"), broken);
                    broken = (Forecaster) ModelFile.open(folder.resolve("checkpoint"));
                }
                if (row >= back && random.nextInt(30) == 0) {
                    broken.setTime(series.millis(row));
                    assertThat(broken.forecast(new double[] {Double.NaN}) & Status.INPUT_HELD)
                            .isNotZero();
                } else if (row >= back) {
                    series.feed(broken, row);
                    for (int h = 0; h < 2; h++) {
                        errors[h].add(series, broken, row, h);
                        errors[2 + h].add(series, unbroken, row, h);
                    }
                }
            }
            for (int h = 0; h < 2; h++) {
                ratios.accept(errors[h].ratio() / errors[2 + h].ratio());
                within.accept(errors[h].percentWithin());
            }
        }
        System.out.println("RMSE with gaps over that without: " + ratios + "\n% within the interval: " + within);

        assertThat(ratios.getAverage()).isLessThan(1.1);
        assertThat(ratios.getMax()).isLessThan(1.4);
        assertThat(within.getMin()).isGreaterThan(88);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    void findNothingInNoiseOrARandomWalk(double persistence) {
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            double[][] rows = new double[3000][1];
            for (int row = 1; row < rows.length; row++) {
                rows[row][0] = persistence * rows[row - 1][0] + random.nextGaussian();
            }
            Table table = Table.of(List.of("y"), rows);
            ForecastTrainer.Result result = new ForecastTrainer(
                            List.of(1, 10), OptionalInt.empty(), Auto.METHOD, SETTINGS)
                    .train(Task.of(List.of(), List.of("y")).withLags(1).on(table), Progress.SILENT);
            ForecastScore score = new ForecastScore(result.unseen().model());
            ForecastReplay.run(result.unseen(), table, result.from(), score);

            for (int h = 0; h < 2; h++) {
                // A figure much under the best possible would show that the held-out rows had leaked into the fit.
                assertThat(score.rmse(h) / score.lastValueRmse(h) * Math.sqrt(2 - persistence))
                        .isBetween(0.93, 1.08);
            }
        }
    }
}
