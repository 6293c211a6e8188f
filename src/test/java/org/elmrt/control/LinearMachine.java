package org.elmrt.control;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.api.ElmController;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.plant.ControlTrainer;

/** A linear plant of several commands and outputs, whose every path has a gain, two lags and a dead time. Commands go from -1 to 1. */
public final class LinearMachine {
    /** A path without gain is none. */
    public record Path(double gain, double slow, double fast, int delay) {
        public static final Path NONE = new Path(0, 1, 0, 0);
    }

    /** The commands for the readings, the setpoints and the commands that have acted until now. */
    public interface Driver {
        double[] commands(double[] readings, double[] setpoints, double[] applied);
    }

    /** The mean distance of the true outputs from their setpoints, and the commands' mean move. */
    public record Outcome(double error, double move) {}

    public final Path[][] paths;
    public final int outputs;
    public final int commands;
    public final double noise;
    /** The samples in which it settles. */
    public final int hold;

    public LinearMachine(double noise, Path[]... paths) {
        this.paths = paths;
        this.noise = noise;
        outputs = paths.length;
        commands = paths[0].length;
        hold = (int) Arrays.stream(paths)
                .flatMap(Arrays::stream)
                .mapToDouble(path -> 6 * (path.slow + path.fast + path.delay))
                .max()
                .orElseThrow();
    }

    /** Square, with each command's own path the strongest or nearly so, and cross paths of either sign. */
    public static LinearMachine random(int size, long seed) {
        SplittableRandom random = new SplittableRandom(seed * 5 + size);
        double scale = Math.pow(10, random.nextDouble(0.8, 1.6));
        Path[][] paths = new Path[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                double gain = i == j ? random.nextDouble(1, 2) : random.nextDouble(-1.4, 1.4) / Math.sqrt(size - 1.0);
                double slow = scale * random.nextDouble(0.5, 1.5);
                double fast = random.nextBoolean() ? 0 : slow * random.nextDouble(0.3);
                paths[i][j] = i != j && random.nextInt(5) == 0
                        ? Path.NONE
                        : new Path(gain, slow, fast, (int) (slow * random.nextDouble(0.5)));
            }
        }
        return new LinearMachine(Math.pow(10, random.nextDouble(-2.7, -1.7)), paths);
    }

    /** The process, at rest under commands of 0. */
    public final class Process {
        /** Multiplies every gain. */
        public double wear = 1;

        public final double[] loads = new double[outputs];
        private final List<double[]> past = new ArrayList<>();
        private final double[][][] states = new double[outputs][commands][2];

        public double[] outputs() {
            return Arrays.stream(states)
                    .mapToDouble(row ->
                            Arrays.stream(row).mapToDouble(state -> state[1]).sum())
                    .toArray();
        }

        public double[] read(RandomGenerator random) {
            return Arrays.stream(outputs())
                    .map(output -> output + noise * random.nextGaussian())
                    .toArray();
        }

        public void advance(double[] applied) {
            past.add(applied.clone());
            for (int i = 0; i < outputs; i++) {
                for (int j = 0; j < commands; j++) {
                    Path path = paths[i][j];
                    int row = past.size() - 1 - path.delay;
                    double flow =
                            wear * path.gain * (row < 0 ? 0 : past.get(row)[j]) + (j == i % commands ? loads[i] : 0);
                    double[] state = states[i][j];
                    state[0] += -Math.expm1(-1 / path.slow) * (flow - state[0]);
                    state[1] += -Math.expm1(-1 / path.fast) * (state[0] - state[1]);
                }
            }
        }
    }

    public static List<String> names(String stem, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> stem + i).toList();
    }

    /** Rows of the outputs and the commands, under random steps. */
    public double[][] log(int rows) {
        return log(rows, random -> random.nextDouble(-1, 1));
    }

    public double[][] log(int rows, ToDoubleFunction<SplittableRandom> level) {
        SplittableRandom random = new SplittableRandom(7);
        Process process = new Process();
        double[] applied = new double[commands];
        double[][] log = new double[rows][];
        for (int k = 0; k < rows; k++) {
            Arrays.setAll(
                    applied,
                    j -> random.nextInt(Math.max(4, hold / 8)) == 0 ? level.applyAsDouble(random) : applied[j]);
            log[k] = DoubleStream.concat(Arrays.stream(process.read(random)), Arrays.stream(applied))
                    .toArray();
            process.advance(applied);
        }
        return log;
    }

    public Estimator model() {
        return model(log(2000));
    }

    public Estimator model(double[][] log) {
        return model(log, Settings.NONE);
    }

    public Estimator model(double[][] log, Settings settings) {
        List<String> inputs = names("u", commands);
        try (Table table = Table.of(
                Stream.concat(names("y", outputs).stream(), inputs.stream()).toList(), log)) {
            Task task = Plants.task(inputs, names("y", outputs), inputs);
            return new ControlTrainer(OptionalInt.empty())
                    .train(task.on(table), settings)
                    .estimator();
        }
    }

    public ControlSettings settings() {
        return ControlSettings.of(names("u", commands).stream()
                .collect(Collectors.toMap(name -> name, name -> new CommandLimits(-1, 1, 0))));
    }

    public static Driver driver(ElmController controller) {
        return (readings, setpoints, applied) -> {
            double[] next = new double[applied.length];
            controller.applied(applied);
            controller.step(readings, setpoints, new double[0], next);
            return next;
        };
    }

    /** Setpoints that commands within ±0.6 hold, changed one at a time. With {@code drift} the gains rise by half and loads step. */
    public Outcome run(Driver driver, boolean drift) {
        SplittableRandom random = new SplittableRandom(11);
        Process process = new Process();
        double[] applied = new double[commands];
        double[] setpoints = new double[outputs];
        int samples = 8 * hold;
        double error = 0;
        double move = 0;
        for (int k = 0; k < samples; k++) {
            if (k % hold == 0) {
                double[] holding = random.doubles(commands, -0.6, 0.6).toArray();
                Arrays.setAll(
                        setpoints,
                        i -> IntStream.range(0, commands)
                                .mapToDouble(j -> paths[i][j].gain * holding[j])
                                .sum());
            } else if (drift && k % hold == hold / 2) {
                process.loads[random.nextInt(outputs)] = random.nextDouble(-0.1, 0.1);
            }
            process.wear = drift ? 1 + 0.5 * k / samples : 1;
            double[] next = driver.commands(process.read(random), setpoints, applied);
            double[] actual = process.outputs();
            for (int i = 0; i < outputs; i++) {
                error += Math.abs(actual[i] - setpoints[i]) / (outputs * samples);
            }
            for (int j = 0; j < commands; j++) {
                move += Math.abs(next[j] - applied[j]) / (commands * samples);
            }
            applied = next;
            process.advance(applied);
        }
        return new Outcome(error, move);
    }
}
