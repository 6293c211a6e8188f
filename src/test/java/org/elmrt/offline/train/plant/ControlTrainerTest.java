package org.elmrt.offline.train.plant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.elmrt.offline.simulate.Benchmark.HEATER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.Bench;
import org.elmrt.control.Pid;
import org.elmrt.control.PidGains;
import org.elmrt.control.Plants;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Tap;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.TrainingSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControlTrainerTest {
    private static Trained train(List<String> columns, double[][] log, OptionalInt order, Settings settings) {
        try (Table table = Table.of(columns, log)) {
            Task task = Plants.task(columns.subList(1, columns.size()), List.of("y"), List.of("u"));
            return new ControlTrainer(order).train(task.on(table), settings);
        }
    }

    private static void assertRefused(double[][] log, String why) {
        assertThatThrownBy(() -> train(Benchmark.LOG_COLUMNS, log, OptionalInt.empty(), Settings.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("does not show the plant", why, "elmrt tune");
    }

    private static double[][] heaterLog(IntToDoubleFunction command) {
        Bench bench = new Bench(HEATER);
        double[][] log = new double[1000][];
        Arrays.setAll(log, row -> new double[] {bench.read(), bench.apply(command.applyAsDouble(row))});
        return log;
    }

    @Test
    void findsTheHeatersDeadTimeOrderAndNoise() {
        Estimator model = Plants.model(HEATER);
        assertThat(model.model().signals().taps()).containsExactly(new Tap(0, 4), new Tap(1, 1));
        double noise = Math.sqrt(model.readout().noise(0))
                / model.model().targets().get(0).gain();
        assertThat(noise).isCloseTo(HEATER.noise(), withinPercentage(10));
    }

    @Test
    void spendsNoTapsOnALongDeadTimeAndNoNodesOnALinearPlant() {
        Estimator model = Plants.model(Plants.DEAD_TIME);
        assertThat(model.model().signals().taps()).extracting(Tap::lag).containsExactly(25, 27, 2);
        assertThat(model.model().hidden().nodes()).isZero();
        assertThat(Plants.response(model).rise()).as("in working periods of 2").isBetween(5, 6);
    }

    @Test
    void theHeldOutRowsPlayNoPartInTheirPredictions() {
        double[][] log = HEATER.trainingLog(600, 1);
        double[][] changed = Arrays.stream(log).map(double[]::clone).toArray(double[][]::new);
        IntStream.range(520, 600).forEach(row -> changed[row][0] += 0.004 * (row - 520));

        HeldOut.Row[] firsts = Stream.of(log, changed)
                .map(rows -> train(
                        Benchmark.LOG_COLUMNS, rows, OptionalInt.empty(), Settings.NONE.with(Settings.MAX_NODES, 0)))
                .map(trained -> trained.heldOut().targets().get(0).rows().get(0))
                .toArray(HeldOut.Row[]::new);

        assertThat(firsts[0].number()).isEqualTo(450);
        assertThat(firsts[1].model()).isCloseTo(firsts[0].model(), withinPercentage(0.01));
    }

    @Test
    void refusesLogsThatCannotShowThePlant() {
        Random random = new Random(1);
        assertRefused(HEATER.trainingLog(60, 1), "60 complete rows");
        assertRefused(heaterLog(row -> 40), "never changes");

        assertRefused(heaterLog(row -> row / 10.0), "ramp");
        assertRefused(heaterLog(row -> 40 + 0.01 * random.nextGaussian()), "noise");
        assertRefused(heaterLog(row -> 50 + 40 * Math.sin(row / 1.5)), "sines");
        assertRefused(heaterLog(row -> Math.rint(50 + 25 * Math.sin(row / 25.0) + 20 * Math.sin(row / 7.0))), "sines");
    }

    /** The heater under a PI, with a load that wanders. Its columns are y, u and the setpoint. */
    private static double[][] logUnderFeedback(long seed, IntToDoubleFunction setpoint, double rounding) {
        Random random = new Random(seed);
        Bench bench = new Bench(HEATER);
        double[] load = {0};
        bench.actuator = command -> command + load[0];
        Pid pi = new Pid(new PidGains(4, 0.12, 0, 0, 1, 0.05), Plants.limits(HEATER));
        double[][] log = new double[3000][];
        for (int row = 0; row < log.length; row++) {
            load[0] = 0.99 * load[0] + 0.5 * random.nextGaussian();
            double reading = bench.read();
            double command =
                    bench.apply(Math.rint(pi.step(reading, setpoint.applyAsDouble(row)) / rounding) * rounding);
            log[row] = new double[] {reading, command, setpoint.applyAsDouble(row)};
        }
        return log;
    }

    private static void assertIsTheHeater(Estimator model, double percent) {
        PidGains truth = Plants.pid(Plants.model(HEATER));
        assertThat(Plants.pid(model).kp()).isCloseTo(truth.kp(), withinPercentage(percent));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.4, 1})
    void refusesALogInWhichAControllerHeldOneSetpoint(double rounding) {
        for (long seed = 1; seed <= 3; seed++) {
            double[][] log = logUnderFeedback(seed, row -> 43, rounding);
            assertRefused(
                    Arrays.stream(log).map(row -> Arrays.copyOf(row, 2)).toArray(double[][]::new),
                    "holds one setpoint");
        }
    }

    @Test
    void takesALogUnderFeedbackWhoseSetpointChangesAndLeavesThatColumnOutWhateverItsName() {
        double[][] log = logUnderFeedback(1, row -> 40 + 4 * (row / 300 % 3), 1e-9);
        Trained trained = train(List.of("y", "u", "wanted"), log, OptionalInt.empty(), Settings.NONE);
        assertThat(trained.notes()).anyMatch(note -> note.contains("left out 'wanted'"));
        assertIsTheHeater(trained.estimator(), 30);
    }

    @ParameterizedTest
    @ValueSource(ints = {15, 40, 300})
    void leavesOutASetpointCalledSpAlsoWhereTheOutputNeverCatchesUp(int hold) {
        double[][] log = logUnderFeedback(2, row -> 40 + 4 * (row / hold * 7 % 5), 1e-9);
        assertThat(inputsKept(log, "sp")).containsExactly("u");
    }

    @ParameterizedTest
    @CsvSource({"sp, 20", "sv, 0", "fan_setpoint, 45"})
    void keepsADisturbanceThatIsOnlyNamedLikeASetpoint(String name, double level) {
        for (long seed = 1; seed <= 20; seed++) {
            Random random = new Random(seed);
            double[][] log = HEATER.trainingLog(1000, seed);
            double disturbance = 0;
            double effect = 0;
            for (int row = 0; row < log.length; row++) {
                log[row] = new double[] {log[row][0] + effect, log[row][1], level + disturbance};
                effect += (0.5 * disturbance - effect) / 20;
                disturbance = row % 50 == 0 ? 5 * random.nextGaussian() : disturbance;
            }
            assertThat(inputsKept(log, name)).containsExactly("u", name);
        }
    }

    private static List<String> inputsKept(double[][] log, String name) {
        TrainingSet all =
                Plants.task(List.of("u", name), List.of("y"), List.of("u")).on(Table.of(List.of("y", "u", name), log));
        return Disturbances.only(all, new ArrayList<>()).signals().inputs().stream()
                .map(Channel::name)
                .toList();
    }

    @Test
    void takesASingleStepAndPrintsGains() {
        double[][] log = Arrays.copyOf(heaterLog(row -> row < 30 ? 40 : 70), 250);
        Trained trained = train(Benchmark.LOG_COLUMNS, log, OptionalInt.empty(), Settings.NONE);
        assertIsTheHeater(trained.estimator(), 30);
        assertThat(trained.notes()).anyMatch(note -> note.startsWith("PID per sample: kp="));
        assertThat(trained.heldOut().how()).startsWith("none, for lack of steps");
        assertThat(trained.heldOut().targets().get(0).rows()).hasSizeGreaterThan(200);
    }

    @Test
    void falseReadingsAndGapsChangeLittle() {
        double[][] log = HEATER.trainingLog(1000, 1);
        log[200][0] = 85;
        log[201][0] = 85;
        log[700][0] = 0;
        IntStream.concat(IntStream.of(300, 350, 351), IntStream.range(500, 540))
                .forEach(row -> log[row][0] = Double.NaN);
        Estimator model = Plants.model(Benchmark.LOG_COLUMNS, log);
        assertThat(model.model().targets().get(0).high()).isLessThan(70);
        assertIsTheHeater(model, 15);
    }

    @Test
    void takesNoLaterEdgeOfASquareWaveForTheDeadTime() {
        for (int hold : new int[] {16, 21, 25, 30}) {
            try (Table table = Table.of(Benchmark.LOG_COLUMNS, heaterLog(row -> row / hold % 2 == 0 ? 30 : 70))) {
                Task task = Plants.task(List.of("u"), List.of("y"), List.of("u"));
                assertThat(StepCheck.identify(PlantLog.ofEach(task.on(table)))
                                .get(0)
                                .model()
                                .delay())
                        .isBetween(3.5, 4.5);
            }
        }
    }

    @Test
    void aCommandThatGlidesGetsOneValueWhateverTheOrder() {
        double[][] log = heaterLog(row -> 50 + 40 * Math.sin(row * row / 8000.0));
        Trained trained = train(Benchmark.LOG_COLUMNS, log, OptionalInt.of(3), Settings.NONE.with(Settings.NODES, 0));
        assertThat(trained.estimator().model().signals().taps())
                .extracting(Tap::source)
                .containsExactly(0, 1, 1, 1);
        assertThat(Plants.response(trained.estimator()).sign()).isPositive();
        assertThat(trained.notes()).anyMatch(note -> note.contains("glides"));
    }

    @Test
    void refusesAnOutputThatWandersOnItsOwn() {
        Random random = new Random(1);
        double[][] log = HEATER.trainingLog(1000, 1);
        for (int row = 1; row < log.length; row++) {
            log[row][0] = log[row - 1][0] + random.nextGaussian();
        }
        assertRefused(log, "does not answer");
    }

    @Test
    void takesTheGivenSizeAndLeavesOutALoggedSetpoint() {
        double[][] log = Arrays.stream(HEATER.trainingLog(600, 1))
                .map(row -> new double[] {row[0], row[1], row[1] / 2})
                .toArray(double[][]::new);
        Trained trained =
                train(List.of("y", "u", "setpoint"), log, OptionalInt.of(2), Settings.NONE.with(Settings.NODES, 3));
        assertThat(trained.estimator().model().inputs())
                .extracting(Channel::name)
                .containsExactly("u");
        assertThat(trained.estimator().model().coefficients()).isEqualTo(1 + 4 + 3);
        assertThat(trained.notes()).anyMatch(note -> note.contains("left out 'setpoint'"));
    }
}
