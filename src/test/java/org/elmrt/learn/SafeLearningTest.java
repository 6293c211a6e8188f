package org.elmrt.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.learn.Sensor.NOISE;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.model.Channel;
import org.elmrt.model.Clock;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.auto.Auto;
import org.elmrt.offline.train.random.BatchElm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users have met in other online learners, under default settings. */
class SafeLearningTest {
    private static final Settings TEN_NODES = Settings.NONE.with(Settings.NODES, 10);
    private final Sensor sensor = new Sensor(1);

    static Stream<String> methods() {
        return Methods.ALL.stream().map(Trainer::name);
    }

    @ParameterizedTest
    @CsvSource({
        "relm,FIXED,0,0",
        "elm,FIXED,0.3,1e-6",
        "elm-tv,FIXED,0,0",
        "os-elm-tv,SLIDING,0.3,0",
        "elm-tv,SLIDING,0,1e-4",
        "os-elm-tv,PERIODIC,0.3,1e-6"
    })
    void aLongQuietSpellCausesNoBlowUp(String method, Clock clock, double level, double jitter) {
        Settings settings = method.endsWith("tv")
                ? TEN_NODES.with(Settings.CLOCK, clock).with(Settings.OUTPUT_BASES, 3)
                : TEN_NODES;
        Estimator estimator = sensor.train(Methods.named(method), Sensor.TASK, settings);
        double before = sensor.run(estimator, 1000);
        Random random = new Random(2);
        for (int i = 0; i < 200_000; i++) {
            Sensor.step(estimator, sensor.rowAt(level + jitter * random.nextGaussian(), level, level));
        }
        for (int i = 0; i < 300; i++) {
            assertThat(Math.abs(Sensor.step(estimator, sensor.row()))).isLessThan(1.5);
        }
        assertThat(sensor.run(estimator, 500)).isLessThan(1.3 * before);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void everyMethodsModelTracksDrift(String method) {
        Table log = Table.of(Sensor.COLUMNS, sensor.rows(120));
        Estimator estimator =
                Methods.named(method).train(Sensor.TASK.on(log), Settings.NONE).estimator();
        Estimator frozen = estimator.copy();
        frozen.setLearning(false);
        sensor.gain = 1.6;
        sensor.offset = 0.7;
        sensor.run(estimator, 6000);
        assertThat(estimator.adaptation().memories()).isEqualTo(3);
        assertThat(sensor.run(estimator, 300)).isLessThan(0.4 * sensor.run(frozen, 300));
    }

    @ParameterizedTest
    @CsvSource({"9999,1", "9999,500", "-1e300,100", "8,4", "8,500", "-8,500"})
    void absurdReferencesLeaveTheModelAndItsLagsUnharmed(double absurd, int times) {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK.withLags(2), TEN_NODES);
        sensor.run(estimator, 100);
        Estimator untouched = estimator.copy();
        for (int i = 0; i < times; i++) {
            double[] row = sensor.row();
            untouched.predict(row);
            estimator.predict(row);
            assertThat(estimator.learn(0, new double[] {absurd})).isEqualTo(Status.REFERENCE_REJECTED);
        }
        for (double[] row : sensor.rows(50)) {
            assertThat(Sensor.step(estimator, row)).isEqualTo(Sensor.step(untouched, row));
        }
    }

    @Property(seed = "1", tries = 30)
    void aCodeAtAnEndOfTheRangeOrJustBeyondIsNotLearned(@ForAll long seed) {
        Random random = new Random(seed);
        Sensor own = new Sensor(seed);
        Estimator estimator = own.train(BatchElm.RELM, Sensor.TASK, TEN_NODES);
        Channel y = estimator.model().targets().get(0);
        double beyond = random.nextDouble(0, 0.6);
        double code = random.nextBoolean() ? y.floor(beyond) : y.ceiling(beyond);
        double before = own.run(estimator, 300);
        for (double[] row : own.rows(2000)) {
            estimator.predict(row);
            estimator.learn(0, new double[] {code});
        }
        estimator.setLearning(false);
        assertThat(own.run(estimator, 300)).isLessThan(1.5 * before);
    }

    @ParameterizedTest
    @CsvSource({"0,0.9", "0.2,0.9", "-0.2,0.9", "0.2,0.98"})
    void aZeroStandardIsLearnedThoughTheSensorSettlesSlowlyAndHasDrifted(double drift, double settling) {
        Random random = new Random(4);
        DoubleFunction<double[]> atGas = ppm -> new double[] {ppm + 0.005 * random.nextGaussian(), ppm};
        Table log = Table.of(
                List.of("adc", "ppm"),
                random.doubles(500, 0.05, 1).mapToObj(atGas).toArray(double[][]::new));
        Estimator estimator = BatchElm.RELM
                .train(Task.of(List.of("adc"), List.of("ppm")).on(log), TEN_NODES)
                .estimator();
        double felt = 0.8;
        for (int i = 0; i < 600; i++) {
            felt *= settling;
            estimator.predict(atGas.apply(felt + drift));
            estimator.learn(0, new double[] {0});
        }
        assertThat(estimator.estimate(0)).isBetween(-0.02, 0.02);
    }

    @Test
    void aConstantStandardBeyondTheTrainingRangeIsLearned() {
        Random random = new Random(3);
        DoubleFunction<double[]> atGas = ppm -> new double[] {1000 * ppm / (ppm + 60) + random.nextGaussian(), ppm};
        Table log = Table.of(
                List.of("adc", "ppm"),
                random.doubles(500, 0, 40).mapToObj(atGas).toArray(double[][]::new));
        Estimator estimator = Auto.METHOD
                .train(Task.of(List.of("adc"), List.of("ppm")).on(log), Settings.NONE)
                .estimator();
        for (int i = 0; i < 400; i++) {
            estimator.predict(atGas.apply(80));
            estimator.learn(0, new double[] {80});
        }
        assertThat(estimator.estimate(0)).isBetween(79.0, 81.0);
    }

    @ParameterizedTest
    @CsvSource({"0.5,0", "5,0", "5,2", "-500,0", "500,2"})
    void aLastingStepIsLearned(double step, int lags) {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK.withLags(lags), TEN_NODES);
        sensor.run(estimator, 100);
        sensor.offset = step;
        sensor.run(estimator, 300);
        assertThat(sensor.run(estimator, 100)).isLessThan(0.05 * Math.abs(step) + 2 * NOISE);
        sensor.run(estimator, 5000);
        assertThat(sensor.run(estimator, 500)).isLessThan(3 * NOISE);
    }

    @ParameterizedTest
    @CsvSource({"5,10", "1e6,1000", "-1e308,3"})
    void farInputsAreFlaggedAndLeaveNoTrace(double far, int times) {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK.withLags(2), TEN_NODES);
        double before = sensor.run(estimator, 300);
        long samples = estimator.samples();
        for (double[] row : sensor.rows(times)) {
            row[1] = far;
            assertThat(estimator.predict(row) & Status.OUT_OF_RANGE).isNotZero();
            estimator.learn(0, new double[] {row[3]});
        }
        assertThat(estimator.samples()).isEqualTo(samples);
        sensor.run(estimator, 3);
        assertThat(sensor.run(estimator, 100)).isLessThan(1.3 * before);
    }

    @Test
    void aNewOperatingPointIsLearnedAndSoIsTheWayBack() {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK, TEN_NODES);
        double error = 0;
        for (double[] row : sensor.rows(1500)) {
            error += 0.01 * (Math.abs(Sensor.step(estimator, sensor.rowAt(row[0], row[1], 6 + row[2]))) - error);
        }
        assertThat(error).isLessThan(3 * NOISE);
        sensor.run(estimator, 1500);
        assertThat(sensor.run(estimator, 300)).isLessThan(2 * NOISE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void aMissingValueTeachesNothing(double missing) {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK, TEN_NODES);
        double[] probe = sensor.row();
        estimator.predict(probe);
        double[] answer = {estimator.estimate(0), estimator.deviation(0)};
        for (double[] row : sensor.rows(50)) {
            estimator.predict(row);
            assertThat(estimator.learn(0, new double[] {missing})).isZero();
            double held = estimator.estimate(0);
            row[0] = missing;
            assertThat(estimator.predict(row)).isEqualTo(Status.INPUT_HELD);
            assertThat(estimator.estimate(0)).isEqualTo(held);
            assertThat(estimator.learn(0, new double[] {row[3]})).isEqualTo(Status.REFERENCE_UNUSED);
        }
        estimator.predict(probe);
        assertThat(new double[] {estimator.estimate(0), estimator.deviation(0)}).containsExactly(answer);
    }

    @Property(seed = "1", tries = 20)
    void noStreamMakesAnAnswerNonFinite(@ForAll long seed) {
        double[] wild = {Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE, -1e150, 1e8, 19, 0, Double.MIN_VALUE};
        Random random = new Random(seed);
        Estimator estimator = sensor.train(BatchElm.ELM, Sensor.TASK.withLags(1), TEN_NODES);
        double share = random.nextDouble();
        for (double[] row : sensor.rows(2000)) {
            Arrays.setAll(
                    row,
                    i -> random.nextDouble() < share
                            ? wild[random.nextInt(wild.length)] * random.nextDouble()
                            : row[i]);
            assertThat(estimator.predict(row) & Status.MODEL_FAULT).isZero();
            assertThat(estimator.estimate(0) + estimator.deviation(0)).isFinite();
            estimator.learn(random.nextInt(-1, 3), new double[] {row[3]});
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0", "24,0", "24,0.002"})
    void theIntervalCoversAboutNinetyFivePercent(int delay, double driftPerRow) {
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK.withLabelDelay(delay), Settings.NONE);
        int covered = 0;
        for (int i = 0; i < 10_000; i++) {
            sensor.offset = 100 * driftPerRow * Math.sin(i / 100.0);
            covered += Math.abs(Sensor.step(estimator, sensor.row())) <= 1.96 * estimator.deviation(0) ? 1 : 0;
        }
        assertThat(covered).isBetween(9350, 9750);
    }

    @ParameterizedTest
    @ValueSource(strings = {"elm", "relm", "elm-tv", "os-elm", "os-elm-tv", "cpso-compact"})
    void awkwardLogsTrain(String name) {
        Trainer method = Methods.named(name);
        Task task = Task.of(List.of("pressure", "strain", "c", "constant"), List.of("y"));
        List<String> columns = List.of("pressure", "strain", "c", "constant", "y");
        double[][] rows = Arrays.stream(sensor.rows(300))
                .map(r -> new double[] {101_325 + r[0], 0.001 + 1e-5 * r[1], r[2], 7, 101_325 + r[3]})
                .toArray(double[][]::new);
        double[][] doubled = Stream.of(rows).flatMap(row -> Stream.of(row, row)).toArray(double[][]::new);
        for (double[][] log : List.of(doubled, Arrays.copyOf(rows, 8))) {
            Estimator estimator =
                    method.train(task.on(Table.of(columns, log)), Settings.NONE).estimator();
            double[] last = log[log.length - 1];
            assertThat(estimator.predict(last)).isZero();
            assertThat(Math.abs(estimator.estimate(0) - last[4])).isLessThan(6 * NOISE);
        }
    }
}
