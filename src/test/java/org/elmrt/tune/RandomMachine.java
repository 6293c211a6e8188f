package org.elmrt.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.recording.Guard;

/** Coupled loops drawn at random. Commands go from 0 to 100, and each output is a sum of paths with two lags and a dead time. */
final class RandomMachine {
    enum Kind {
        TWO(2, 2, 2),
        THREE(3, 3, 3),
        FOUR(4, 4, 4),
        /** The cross paths may be stronger than the direct ones, and quicker. */
        TANGLED(2, 2, 2),
        /** The second output is quick, and near its bound when the first is at its setpoint. */
        WALL(1, 2, 1),
        SPARE_COMMAND(2, 1, 1),
        ONE_RELAY(1, 1, 1),
        RELAY_AND_STEPS(2, 2, 2);

        final int commands;
        final int outputs;
        final int setpoints;

        Kind(int commands, int outputs, int setpoints) {
            this.commands = commands;
            this.outputs = outputs;
            this.setpoints = setpoints;
        }
    }

    final Kind kind;
    final double[] unit;
    final double[] working;
    final TuneSettings settings;

    /** The longest dead time and lag together. */
    final double rise;

    private final double[][] gain;
    private final double[][] lag;
    private final int[][] delay;
    private final double[] noise;
    private final long seed;

    RandomMachine(Kind kind, long seed) {
        this.kind = kind;
        SplittableRandom random = new SplittableRandom(seed * Kind.values().length + kind.ordinal());
        this.seed = random.nextLong();
        gain = new double[kind.outputs][kind.commands];
        lag = new double[kind.outputs][kind.commands];
        delay = new int[kind.outputs][kind.commands];
        unit = random.doubles(kind.outputs, -1, 0.7)
                .map(power -> Math.pow(10, power))
                .toArray();
        noise = Arrays.stream(unit)
                .map(size -> size * Math.pow(10, random.nextDouble(-1.5, -0.5)))
                .toArray();
        working = random.doubles(kind.commands, 30, 60).toArray();
        double usual = Math.pow(10, random.nextDouble(1, 1.8));
        int shift = random.nextInt(kind.commands);
        double cross = kind == Kind.TANGLED ? 1.5 : 0.8 / Math.sqrt(Math.max(1, kind.commands - 1));
        double longest = 0;
        for (int i = 0; i < kind.outputs; i++) {
            double sign = random.nextInt(3) == 0 ? -1 : 1;
            double own = usual * (kind == Kind.WALL ? 1 - 0.7 * i : Math.pow(2, random.nextDouble(-1.2, 1.2)));
            for (int j = 0; j < kind.commands; j++) {
                boolean direct = j == (i + shift) % kind.commands;
                gain[i][j] = sign * unit[i] * (direct ? 1 : cross * random.nextDouble(-1, 1));
                lag[i][j] = own * Math.pow(2, random.nextDouble(-0.7, 0.7));
                delay[i][j] = (int) (lag[i][j] * random.nextDouble(0.4));
                longest = Math.max(longest, lag[i][j] + delay[i][j]);
            }
        }
        rise = longest;
        settings = new TuneSettings(
                IntStream.range(0, kind.outputs).mapToObj(this::output).toList(), actuators(), List.of(), 300);
    }

    private TuneSettings.Output output(int i) {
        double wanted = steady(working)[i];
        double room = (i < kind.setpoints ? 30 : 12) * unit[i];
        Guard bounds = new Guard("y" + i, Math.min(20, wanted) - room, Math.max(20, wanted) + room);
        return new TuneSettings.Output(bounds, i < kind.setpoints ? wanted : Double.NaN);
    }

    private Map<String, CommandLimits> actuators() {
        Map<String, CommandLimits> all = new LinkedHashMap<>();
        for (int j = 0; j < kind.commands; j++) {
            CommandLimits any = new CommandLimits(0, 100, 0);
            boolean stepped = kind == Kind.ONE_RELAY || kind == Kind.RELAY_AND_STEPS;
            all.put(
                    "u" + j,
                    !stepped
                            ? any
                            : j == 0
                                    ? any.withLevels(0, 100).withMinHold(2)
                                    : any.withLevels(0, 25, 50, 75, 100).withMinHold(3));
        }
        return all;
    }

    double[] steady(double[] commands) {
        return Arrays.stream(gain)
                .mapToDouble(row -> 20
                        + IntStream.range(0, row.length)
                                .mapToDouble(j -> row[j] * commands[j])
                                .sum())
                .toArray();
    }

    /** The machine, at rest with every command at 0. */
    final class Process {
        private final SplittableRandom random = new SplittableRandom(seed);
        private final List<double[]> past = new ArrayList<>();
        private final double[][] inner = new double[kind.outputs][kind.commands];
        private final double[][] parts = new double[kind.outputs][kind.commands];

        double output(int i) {
            return 20 + Arrays.stream(parts[i]).sum();
        }

        double[] read() {
            return IntStream.range(0, kind.outputs)
                    .mapToDouble(i -> output(i) + noise[i] * random.nextGaussian())
                    .toArray();
        }

        void advance(double[] commands) {
            past.add(commands.clone());
            for (int i = 0; i < kind.outputs; i++) {
                for (int j = 0; j < kind.commands; j++) {
                    int then = past.size() - 1 - delay[i][j];
                    inner[i][j] += (1 - Math.exp(-1 / lag[i][j]))
                            * (gain[i][j] * (then < 0 ? 0 : past.get(then)[j]) - inner[i][j]);
                    parts[i][j] += (1 - Math.exp(-5 / lag[i][j])) * (inner[i][j] - parts[i][j]);
                }
            }
        }

        /** The most that an output has used of the room between its working range and a bound. */
        double roomUsed() {
            return IntStream.range(0, kind.outputs)
                    .mapToDouble(i -> {
                        Guard bounds = settings.outputs().get(i).bounds();
                        double left = Math.min(output(i) - bounds.low(), bounds.high() - output(i));
                        return 1 - left / ((i < kind.setpoints ? 30 : 12) * unit[i]);
                    })
                    .max()
                    .orElseThrow();
        }
    }

    @Override
    public String toString() {
        return kind + " with gains " + Arrays.deepToString(gain) + " and lags " + Arrays.deepToString(lag);
    }
}
