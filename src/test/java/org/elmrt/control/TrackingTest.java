package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.elmrt.api.ElmController;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Activation;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.random.BatchElm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How well the default rules control. Prints the figures that docs/measurements.md quotes. */
class TrackingTest {
    private static final int TROUBLE = ControlStatus.SAFE | ControlStatus.FALLBACK;

    static Stream<Benchmark> plants() {
        return Stream.concat(Benchmark.ALL.stream(), Plants.OTHERS.stream());
    }

    private static ElmController controller(Benchmark plant) {
        return new ElmController(Plants.model(plant), ControlSettings.of(Plants.limits(plant)));
    }

    private static DoubleBinaryOperator untroubled(ElmController controller) {
        return (measured, setpoint) -> {
            double command = controller.step(measured, setpoint);
            if ((controller.status() & TROUBLE) != 0 || controller.failure() != null) {
                throw new AssertionError("a false alarm: status " + controller.status(), controller.failure());
            }
            return command;
        };
    }

    private static double pidError(Benchmark plant) {
        return new Bench(plant).track(plant.pid()::step).error();
    }

    @ParameterizedTest
    @MethodSource("plants")
    void beatsTheTunedPidUnderDriftWithLittleMovement(Benchmark plant) {
        Bench.Score learning = new Bench(plant).track(untroubled(controller(plant)));
        ElmController frozen = controller(plant);
        frozen.setLearning(false);
        double frozenError = new Bench(plant).track(frozen::step).error();
        double pid = pidError(plant);
        System.out.printf(
                Locale.ROOT,
                "%s: error / PID's %.2f, frozen %.2f, move %.1f %%%n",
                plant,
                learning.error() / pid,
                frozenError / pid,
                100 * learning.move());
        assertThat(learning.error()).isLessThan(pid).isLessThan(frozenError);
        assertThat(learning.move()).isLessThan(0.022);
    }

    @Test
    void theBenchmarksErrorIsAQuarterBelowThePids() {
        double product = 1;
        for (Benchmark plant : Benchmark.ALL) {
            product *= new Bench(plant).track(controller(plant)::step).error() / pidError(plant);
        }
        assertThat(Math.pow(product, 0.25)).isLessThan(0.75);
    }

    @ParameterizedTest
    @MethodSource("plants")
    void aLongQuietSpellCausesNoBurstAndCostsNothingAfterwards(Benchmark plant) {
        Bench bench = new Bench(plant);
        DoubleBinaryOperator controller = untroubled(controller(plant));
        double middle = plant.setpoints().low() + plant.setpoints().width() / 2;
        bench.hold(controller, middle, 300);
        double before = bench.run(controller, plant.schedule(1000), false).error();
        bench.hold(controller, middle, 300);
        double peak = bench.hold(controller, middle, 30_000).worstError() / plant.noise();
        double after = bench.run(controller, plant.schedule(1000), false).error();
        System.out.printf(Locale.ROOT, "%s: quiet peak %.1f, after / before %.2f%n", plant, peak, after / before);
        assertThat(peak).isLessThan(4);
        assertThat(after).isLessThan(1.1 * before);
    }

    @ParameterizedTest
    @MethodSource("plants")
    void anUnmeasuredLoadLeavesNoOffsetEvenWhenFrozen(Benchmark plant) {
        Bench bench = new Bench(plant);
        ElmController controller = controller(plant);
        controller.setLearning(false);
        double setpoint = plant.setpoints().low() + 0.7 * plant.setpoints().width();
        bench.hold(controller::step, setpoint, 300);
        bench.actuator = command -> command + 0.08 * plant.limits().width();
        bench.hold(controller::step, setpoint, 700);
        assertThat(bench.hold(controller::step, setpoint, 500).error()).isLessThan(plant.noise());
    }

    @ParameterizedTest
    @MethodSource("plants")
    void aSlowActuatorKeepsItsRateLimitAndStillArrives(Benchmark plant) {
        double step = 0.01 * plant.limits().width();
        CommandLimits limits =
                new CommandLimits(plant.limits().low(), plant.limits().high(), plant.restCommand(), step);
        DoubleBinaryOperator controller =
                untroubled(new ElmController(Plants.model(plant), ControlSettings.of(limits)));
        Bench bench = new Bench(plant);
        assertThat(bench.run(controller, plant.schedule(4000), true).greatestMove())
                .isCloseTo(step, within(1e-9 * step));
        double setpoint = plant.setpoints().low() + 0.8 * plant.setpoints().width();
        bench.hold(controller, setpoint, 800);
        assertThat(bench.hold(controller, setpoint, 200).error()).isLessThan(plant.noise());
    }

    @Test
    void smoothnessTradesSpeedForMovement() {
        Bench.Score last = new Bench.Score(0, Double.POSITIVE_INFINITY, 0, 0);
        for (double smoothness : new double[] {0.3, 1, 3, 10}) {
            ControlSettings settings =
                    ControlSettings.of(Plants.limits(Benchmark.TANKS)).withSmoothness(smoothness);
            Bench.Score score =
                    new Bench(Benchmark.TANKS).track(new ElmController(Plants.model(Benchmark.TANKS), settings)::step);
            System.out.printf(
                    Locale.ROOT,
                    "tanks at smoothness %s: error / PID's %.2f, move %.1f %%%n",
                    smoothness,
                    score.error() / pidError(Benchmark.TANKS),
                    100 * score.move());
            // Below 1 the noise costs as much as the speed gains.
            assertThat(score.error()).isGreaterThan(smoothness > 1 ? last.error() : 0);
            assertThat(score.move()).isLessThan(last.move());
            last = score;
        }
    }

    @Test
    void anUnreachableSetpointSaturatesWithoutWindingUp() {
        Bench bench = new Bench(Benchmark.HEATER);
        DoubleBinaryOperator controller = untroubled(controller(Benchmark.HEATER));
        bench.hold(controller, 95, 500);
        double reached = bench.output();
        assertThat(bench.hold(controller, 95, 2000).worstError())
                .as("through the tests of the sensor")
                .isLessThan(95 - reached + 5);
        assertThat(bench.lastCommand()).isCloseTo(100, within(1e-6));
        bench.hold(controller, 45, 2);
        assertThat(bench.lastCommand()).isCloseTo(0, within(1e-6));
    }

    @Test
    void aLogOfOneNarrowStepServesTheWholeRange() {
        Bench logged = new Bench(Benchmark.HEATER);
        double[][] log = new double[300][];
        Arrays.setAll(log, row -> new double[] {logged.read(), logged.apply(row < 50 ? 40 : 45)});
        ElmController controller =
                new ElmController(Plants.model(Benchmark.LOG_COLUMNS, log), ControlSettings.of(RandomLoop.LIMITS));
        assertThat(new Bench(Benchmark.HEATER).track(untroubled(controller)).error())
                .isLessThan(1.25 * pidError(Benchmark.HEATER));
        assertThat(controller.status()).isZero();
    }

    /** A bath with a lag of 2,000 frames. The room's temperature is measured, and one frame in 50 is lost. */
    @Test
    void aSlowPlantSampledFastIsCalmAndMeetsItsDisturbance() {
        Random random = new Random(1);
        double[] state = {0, 0};
        DoubleBinaryOperator bath = (u, room) -> {
            state[0] += (u + 2 * room - state[0]) / 2000;
            state[1] += (state[0] - state[1]) / 100;
            return state[1] + 0.05 * random.nextGaussian();
        };
        double[][] log = new double[20_000][];
        double reading = 0;
        for (int k = 0; k < log.length; k++) {
            double room = k % 1700 == 0 ? random.nextDouble(-5, 5) : log[k - 1][1];
            log[k] = new double[] {reading, room, k % 900 == 0 ? random.nextDouble(100) : log[k - 1][2]};
            reading = bath.applyAsDouble(log[k][2], room);
        }
        Estimator model = Plants.model(List.of("y", "room", "u"), log);
        assertThat(PlantModel.of(model).get(0).stride()).isBetween(5, 50);
        ElmController controller = new ElmController(model, ControlSettings.of(RandomLoop.LIMITS));
        double command = 0;
        double moved = 0;
        for (int k = 0; k < 20_000; k++) {
            double room = k / 3000 % 2 == 0 ? -5 : 5;
            if (random.nextInt(50) == 0) {
                controller.gap(1);
            } else {
                double next = controller.step(reading, 50, new double[] {room});
                moved += Math.abs(next - command);
                command = next;
            }
            reading = bath.applyAsDouble(command, room);
            assertThat(controller.status() & TROUBLE).isZero();
            assertThat(k < 3000 ? 50 : state[1]).isCloseTo(50, within(0.3));
        }
        assertThat(moved / 20_000).isLessThan(0.2);
    }

    @Test
    void aMeasuredDisturbanceIsMetBeforeItShows() {
        // The disturbance acts on the output three samples after it is measured, and the command after one.
        Random random = new Random(1);
        double[][] log = new double[2000][];
        double y = 0;
        for (int k = 0; k < log.length; k++) {
            double u = k % 13 == 0 ? random.nextDouble(-1, 1) : log[k - 1][2];
            double d = k % 29 == 0 ? random.nextDouble(-0.5, 0.5) : log[k - 1][1];
            log[k] = new double[] {y + 0.005 * random.nextGaussian(), d, u};
            y += (u + log[Math.max(0, k - 2)][1] - y) / 5;
        }
        Estimator model = Plants.model(List.of("y", "d", "u"), log);
        ElmController controller = new ElmController(model, ControlSettings.of(new CommandLimits(-1, 1, 0)));
        y = 0;
        double worst = 0;
        for (int k = 0; k < 1000; k++) {
            double u = controller.step(y + 0.005 * random.nextGaussian(), 0, new double[] {log[k][1]});
            y += (u + log[Math.max(0, k - 2)][1] - y) / 5;
            worst = k < 50 ? 0 : Math.max(worst, Math.abs(y));
        }
        // Feedback alone would see up to 0.2 in the first sample after a step.
        assertThat(worst).isLessThan(0.04);
    }

    @ParameterizedTest
    @EnumSource(Activation.class)
    void thePapersTimeVaryingModelsControlToo(Activation activation) {
        Benchmark plant = Plants.THREE_LAGS;
        Estimator model;
        try (Table table = Table.of(Benchmark.LOG_COLUMNS, plant.trainingLog(2000, 1))) {
            Task task = Plants.task(List.of("u"), List.of("y"), List.of("u")).withLags(4);
            Settings settings = Settings.NONE
                    .with(Settings.NODES, 3)
                    .with(Settings.ACTIVATION, activation)
                    .with(Settings.RIDGE, 0.1);
            model = BatchElm.ELM_TV.train(task.on(table), settings).estimator();
        }
        DoubleBinaryOperator controller = new ElmController(model, ControlSettings.of(Plants.limits(plant)))::step;
        Bench bench = new Bench(plant);
        bench.hold(controller, 7, 300);
        assertThat(bench.hold(controller, 7, 300).error()).isLessThan(2 * plant.noise());
    }
}
