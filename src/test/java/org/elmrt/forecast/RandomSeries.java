package org.elmrt.forecast;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.data.ReadOptions;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.forecast.ForecastTrainer;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.auto.Auto;

/**
 * A series drawn at random, whose best possible forecasts are known: a cycle, perhaps a weekly dip and a trend, and a
 * disturbance x[t] = φ x[t-1] + noise. Half of them are dated, and then the cycle is a day.
 */
public final class RandomSeries {
    /** Monday, 5 January 2026, at midnight. */
    public static final long START_SECONDS = 1_767_571_200;

    public final boolean dated;
    public final int cycle;
    public final long periodSeconds;
    public final int trainingRows;

    private final double persistence;
    private final double level;
    private final double unit;
    private final double[] known;
    private final double[] disturbance;

    public RandomSeries(long seed) {
        this(seed, (seed & 1) == 0);
    }

    public RandomSeries(long seed, boolean dated) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        this.dated = dated;
        cycle = dated ? new int[] {12, 24, 48, 96}[random.nextInt(4)] : 5 + random.nextInt(70);
        periodSeconds = 86_400 / cycle;
        trainingRows = cycle * (35 + random.nextInt(30));
        persistence = new double[] {0, 0.6, 0.9, 0.98, 1}[random.nextInt(5)];
        unit = Math.pow(10, random.nextInt(5) - 2);
        level = unit * 100 * random.nextGaussian();
        double strength = (2 + 8 * random.nextDouble()) / Math.sqrt(1.05 - persistence);
        double[] harmonics = random.doubles(6, -1, 1).toArray();
        double weekend = random.nextBoolean() ? strength * random.nextDouble() / 2 : 0;
        double trend = random.nextInt(3) == 0 ? strength * random.nextGaussian() / trainingRows : 0;
        known = new double[4 * trainingRows];
        disturbance = new double[known.length];
        for (int row = 0; row < known.length; row++) {
            double angle = 2 * Math.PI * row / cycle;
            known[row] = strength * Math.sin(angle + harmonics[0]) + trend * row - (row / cycle % 7 >= 5 ? weekend : 0);
            for (int k = 2; k <= 3; k++) {
                known[row] += strength / k * harmonics[k] * Math.sin(k * angle + 3 * harmonics[k + 2]);
            }
            disturbance[row] = (row == 0 ? 0 : persistence * disturbance[row - 1]) + random.nextGaussian();
        }
    }

    @Override
    public String toString() {
        return "cycle " + cycle + (dated ? ", dated" : "") + ", persistence " + persistence;
    }

    public double value(int row) {
        return level + unit * (known[row] + disturbance[row]);
    }

    /** The forecast of one who knows how the series is made. */
    public double best(int row, int ahead) {
        return level + unit * (known[row + ahead] + Math.pow(persistence, ahead) * disturbance[row]);
    }

    public long millis(int row) {
        return 1000 * (START_SECONDS + row * periodSeconds);
    }

    /** Its rows as a log with the column y, and with their times in UTC if it is dated. */
    public Path log(Path file, IntStream rows) throws IOException {
        return Files.write(
                file,
                Stream.concat(
                                Stream.of(dated ? "time,y" : "y"),
                                rows.mapToObj(
                                        row -> (dated ? Instant.ofEpochMilli(millis(row)) + "," : "") + value(row)))
                        .toList());
    }

    /** Trained on its first {@link #trainingRows}. */
    public Forecaster train(Path folder, Settings settings, Integer... ahead) throws IOException {
        try (Table table = Table.read(
                List.of(log(folder.resolve("series.csv"), IntStream.range(0, trainingRows))), ReadOptions.DEFAULT)) {
            return new ForecastTrainer(List.of(ahead), OptionalInt.empty(), Auto.METHOD, settings)
                    .train(Task.of(List.of(), List.of("y")).withLags(1).on(table), Progress.SILENT)
                    .forecaster();
        }
    }

    /** Gives a forecaster this row at its time, and returns the status. */
    public int feed(Forecaster forecaster, int row) {
        forecaster.setTime(millis(row));
        return forecaster.forecast(new double[] {value(row)});
    }
}
