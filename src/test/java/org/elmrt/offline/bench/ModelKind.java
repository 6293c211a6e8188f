package org.elmrt.offline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;
import org.elmrt.control.LinearMachine;
import org.elmrt.detect.RandomSensors;
import org.elmrt.forecast.RandomSeries;
import org.elmrt.window.Shaker;

/** Each kind of model that {@code run} takes, small or large, with a seeded log to train it on. Every column is a number. */
public enum ModelKind {
    ESTIMATE {
        @Override
        public Recipe recipe(boolean large) {
            return network(large, sum -> sum, "");
        }
    },
    CLASS {
        @Override
        public Recipe recipe(boolean large) {
            int labels = large ? 10 : 3;
            return network(large, sum -> Math.floor(labels * (0.5 + 0.499 * Math.tanh(sum))), " --classify");
        }
    },
    WINDOW {
        @Override
        public Recipe recipe(boolean large) {
            int length = large ? 1024 : 64;
            Shaker shaker = new Shaker(1);
            return new Recipe(
                    List.of("x", "y", "state"),
                    96 * length,
                    "--target state --classify --nodes 8 --window " + length,
                    row -> joined(shaker.sample(row / (16 * length) % 3), row / (16 * length) % 3));
        }
    },
    ANOMALY {
        @Override
        public Recipe recipe(boolean large) {
            List<RandomSensors> machines = IntStream.range(0, large ? 6 : 1)
                    .mapToObj(RandomSensors::new)
                    .toList();
            return new Recipe(
                    names(
                            "s",
                            machines.stream().mapToInt(RandomSensors::channels).sum()),
                    2000,
                    "--anomaly",
                    row -> machines.stream()
                            .map(RandomSensors::next)
                            .flatMapToDouble(Arrays::stream)
                            .toArray());
        }
    },
    FORECAST {
        @Override
        public Recipe recipe(boolean large) {
            RandomSeries series = new RandomSeries(3, false);
            return new Recipe(
                    List.of("y"),
                    series.trainingRows,
                    "--target y --ahead " + (large ? "1,2,3,4,6,8,12,18,24,36,48,96" : "1,6"),
                    row -> new double[] {series.value(row % (4 * series.trainingRows))});
        }
    },
    CONTROL {
        @Override
        public Recipe recipe(boolean large) {
            int size = large ? 4 : 1;
            double[][] log = LinearMachine.random(size, 1).log(2000);
            return new Recipe(
                    Stream.concat(names("y", size).stream(), names("u", size).stream())
                            .toList(),
                    log.length,
                    "--target " + String.join(",", names("y", size)) + " --command "
                            + String.join(",", names("u", size)),
                    row -> log[row % log.length]);
        }
    };

    /** The rows are drawn in order. Their columns are the inputs and then the targets, except for a plant. */
    public record Recipe(List<String> columns, int trainingRows, String options, IntFunction<double[]> row) {
        public double[][] draw(int count) {
            return IntStream.range(0, count).mapToObj(row).toArray(double[][]::new);
        }

        public Path write(Path file, double[][] rows) throws IOException {
            return Files.write(
                    file,
                    Stream.concat(
                                    Stream.of(String.join(",", columns)),
                                    Arrays.stream(rows)
                                            .map(values -> Arrays.stream(values)
                                                    .mapToObj(Recipe::spell)
                                                    .collect(Collectors.joining(","))))
                            .toList());
        }

        static String spell(double value) {
            return value == (int) value ? String.valueOf((int) value) : String.valueOf((float) value);
        }
    }

    public abstract Recipe recipe(boolean large);

    public Path train(Path folder, boolean large, Object... more) throws IOException {
        Recipe recipe = recipe(large);
        Path log = recipe.write(folder.resolve(this + ".csv"), recipe.draw(recipe.trainingRows));
        Path model = folder.resolve(this + ".elm");
        Cli.run(Stream.of(new Object[] {"train", log, "-o", model}, recipe.options.split(" "), more)
                        .flatMap(Arrays::stream)
                        .toArray())
                .ok();
        return model;
    }

    private static Recipe network(boolean large, DoubleUnaryOperator target, String more) {
        int inputs = large ? 40 : 9;
        Random random = new Random(1);
        double[] weights = random.doubles(inputs, -3, 3).toArray();
        return new Recipe(
                Stream.concat(names("x", inputs).stream(), Stream.of("y")).toList(),
                2000,
                "--target y --method relm --nodes " + (large ? 300 : 13) + more,
                row -> {
                    double[] x = random.doubles(inputs, -1, 1).toArray();
                    double sum = IntStream.range(0, inputs)
                            .mapToDouble(i -> Math.sin(weights[i] * x[i]))
                            .sum();
                    return joined(x, target.applyAsDouble(sum / Math.sqrt(inputs) + 0.05 * random.nextGaussian()));
                });
    }

    private static List<String> names(String stem, int count) {
        return LinearMachine.names(stem, count);
    }

    private static double[] joined(double[] values, double last) {
        return DoubleStream.concat(Arrays.stream(values), DoubleStream.of(last)).toArray();
    }
}
