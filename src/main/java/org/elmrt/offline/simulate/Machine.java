package org.elmrt.offline.simulate;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.jspecify.annotations.Nullable;

/**
 * A plant as its board knows it: the sensors, the actuators and their names.
 *
 * @param atRest makes one that has settled under the rest commands
 * @param disturbances further inputs that the board sends, each held at this value
 * @param hold about the samples that it needs to settle, which set the pace of a step test
 * @param benchmark null for a plant of the user's own
 */
public record Machine(
        String name,
        Supplier<CoupledPlant> atRest,
        double periodSeconds,
        List<Output> outputs,
        List<Command> commands,
        Map<String, Double> disturbances,
        int hold,
        @Nullable Benchmark benchmark) {
    /** The noise is the standard deviation of its sensor's. */
    public record Output(String name, double noise) {}

    public record Command(String name, Span range, double rest) {}

    public Machine {
        disturbances = Collections.unmodifiableMap(new TreeMap<>(disturbances));
    }

    public List<String> outputNames() {
        return outputs.stream().map(Output::name).toList();
    }

    public List<String> commandNames() {
        return commands.stream().map(Command::name).toList();
    }

    public double[] restCommands() {
        return commands.stream().mapToDouble(Command::rest).toArray();
    }

    /** What the sensors read of a plant. */
    public double[] read(CoupledPlant plant, Random random) {
        double[] readings = new double[outputs.size()];
        Arrays.setAll(readings, i -> plant.output(i) + outputs.get(i).noise() * random.nextGaussian());
        return readings;
    }

    /** The columns of {@link #log}: the outputs are measured first, then the commands are applied. */
    public List<String> logColumns() {
        return Stream.concat(outputNames().stream(), commandNames().stream()).toList();
    }

    /** Random steps of each command over its whole range, on a plant that wears up to {@code finalWear} meanwhile. */
    public double[][] log(int rows, long seed, double finalWear) {
        Random random = new Random(seed);
        double[][] log = new double[rows][];
        double[] levels = restCommands();
        int[] nextSteps = new int[levels.length];
        try (CoupledPlant plant = atRest.get()) {
            for (int row = 0; row < rows; row++) {
                for (int j = 0; j < levels.length; j++) {
                    if (row == nextSteps[j]) {
                        levels[j] = commands.get(j).range().at(random.nextDouble());
                        nextSteps[j] += 1 + random.nextInt(Math.max(1, hold / 3));
                    }
                }
                log[row] = DoubleStream.concat(Arrays.stream(read(plant, random)), Arrays.stream(levels))
                        .toArray();
                plant.advance(levels, finalWear * Benchmark.wear(row));
            }
        }
        return log;
    }

    @Override
    public String toString() {
        return name;
    }
}
