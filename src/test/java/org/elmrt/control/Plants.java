package org.elmrt.control;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.elmrt.api.ElmController;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.DefaultModels;
import org.elmrt.offline.simulate.Plant;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.plant.ControlTrainer;

/**
 * Plants of the kinds that the four of the benchmark leave out, and each plant's model, trained once. Their PIDs were
 * tuned as the benchmark's were: for least error by differential evolution, on the unworn plant and other setpoints.
 */
public final class Plants {
    /** Advances the state by a sample and returns the output. */
    private interface Equations {
        double step(double[] x, double u, double wear);
    }

    /** A suction fan: more command, less pressure, and units far from 1. */
    public static final Benchmark NEGATIVE = plant(
            "negative gain",
            1,
            new Span(0, 4095),
            8,
            new Span(98_400, 99_800),
            100,
            new PidGains(-3.988, -0.1735, -5.058, 0.5549, 1.022, 0.03328),
            (x, u, wear) -> {
                x[0] += (u - x[0]) / 4;
                x[1] += (-(1 - 0.25 * wear) * Math.sqrt(x[0] / 4095) - x[1]) / 12;
                return 101_000 + 4000 * x[1] + 200 * wear;
            });

    public static final Benchmark DEAD_TIME = plant(
            "long dead time",
            25,
            new Span(0, 1),
            4e-9,
            new Span(0.35e-6, 0.8e-6),
            150,
            new PidGains(3.267e+05, 1.058e+04, 2.425e+06, 0.08473, 3, 0.00489),
            (x, u, wear) -> {
                x[0] += ((1 + 0.3 * wear) * u - x[0]) / 10;
                return 1e-6 * x[0];
            });

    public static final Benchmark INTEGRATING = plant(
            "integrating",
            1,
            new Span(-1, 1),
            0.02,
            new Span(-2, 2),
            100,
            new PidGains(1.241, 0.04034, 0.5956, 0.8708, 0.7757, 0.03983),
            (x, u, wear) -> {
                x[0] += (u - x[0]) / 3;
                x[1] += 0.15 * ((1 - 0.2 * wear) * x[0] - 0.1 * wear);
                return x[1];
            });

    /** A mass on a stiffening spring, with a damping ratio of 0.1. */
    public static final Benchmark UNDERDAMPED = plant(
            "underdamped",
            0,
            new Span(-1, 1),
            0.01,
            new Span(-0.6, 0.6),
            100,
            new PidGains(0.3316, 0.09102, 3.507, 0.4453, 3, 0.1218),
            (x, u, wear) -> {
                for (int i = 0; i < 20; i++) {
                    double force = (1 + 0.2 * wear) * u - x[0] * (1 + 0.2 * x[0] * x[0]);
                    x[1] += 0.05 * (0.09 * force - 0.06 * (1 - 0.3 * wear) * x[1]);
                    x[0] += 0.05 * x[1];
                }
                return x[0];
            });

    public static final Benchmark INVERSE = plant(
            "inverse response",
            0,
            new Span(-1, 1),
            0.005,
            new Span(-0.5, 0.5),
            120,
            new PidGains(1.295, 0.0331, 3.036, 0.4188, 1.494, 0.01631),
            (x, u, wear) -> {
                x[0] += (u - x[0]) / 12;
                x[1] += (u - x[1]) / 4;
                return (1 - 0.2 * wear) * (2 * x[0] - x[1]);
            });

    public static final Benchmark THREE_LAGS = plant(
            "three lags",
            0,
            new Span(0, 10),
            0.03,
            new Span(3, 8),
            100,
            new PidGains(1.823, 0.05534, 4.671, 0.5778, 1.336, 0.02102),
            (x, u, wear) -> {
                x[0] += ((1 + 0.3 * wear) * u - x[0]) / 5;
                x[1] += (x[0] - x[1]) / 5;
                x[2] += (x[1] - x[2]) / 5;
                return x[2];
            });

    public static final List<Benchmark> OTHERS =
            List.of(NEGATIVE, DEAD_TIME, INTEGRATING, UNDERDAMPED, INVERSE, THREE_LAGS);

    private static final Map<String, Estimator> MODELS = new ConcurrentHashMap<>();

    private Plants() {}

    /** A copy of what the default trainer makes of the plant's training log. */
    public static Estimator model(Benchmark plant) {
        return MODELS.computeIfAbsent(plant.name(), name -> DefaultModels.of(plant))
                .copy();
    }

    /** The model of a log whose first column is the output y, and whose others hold the command u. */
    public static Estimator model(List<String> columns, double[][] log) {
        try (Table table = Table.of(columns, log)) {
            Task task = task(columns.subList(1, columns.size()), List.of("y"), List.of("u"));
            return new ControlTrainer(OptionalInt.empty())
                    .train(task.on(table), Settings.NONE)
                    .estimator();
        }
    }

    public static StepResponse response(Estimator model) {
        return PlantModel.of(model).get(0).paths().get(0);
    }

    /** The derived gains, for a command from 0 to 100. */
    public static PidGains pid(Estimator model) {
        return new ElmController(model, ControlSettings.of(RandomLoop.LIMITS)).pidGains();
    }

    /** The plant's whole range, with its rest command as the safe one. */
    public static CommandLimits limits(Benchmark plant) {
        return new CommandLimits(plant.limits().low(), plant.limits().high(), plant.restCommand());
    }

    private static Benchmark plant(
            String name,
            int deadTime,
            Span limits,
            double noise,
            Span setpoints,
            int hold,
            PidGains pid,
            Equations equations) {
        double rest = limits.low() + limits.width() / 2;
        return new Benchmark(
                name, () -> new Delayed(deadTime, rest, equations), 1, limits, rest, noise, setpoints, hold, pid);
    }

    private static final class Delayed implements Plant {
        private final Equations equations;
        private final double[] state = new double[3];
        private final double[] underway;
        private int next;
        private double output;

        Delayed(int deadTime, double rest, Equations equations) {
            this.equations = equations;
            underway = new double[deadTime + 1];
            Arrays.fill(underway, rest);
        }

        @Override
        public double output() {
            return output;
        }

        @Override
        public void advance(double command, double wear) {
            underway[next] = command;
            next = (next + 1) % underway.length;
            output = equations.step(state, underway[next], wear);
        }
    }

    /** As {@code train --command} sets it. */
    public static Task task(List<String> inputs, List<String> targets, List<String> commands) {
        return new Task(inputs, targets, commands, 1, 1, 0, Scaling.STANDARD);
    }
}
