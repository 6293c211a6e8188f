package org.elmrt.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.elmrt.api.ElmController;
import org.elmrt.control.Bench;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.RandomLoop;
import org.elmrt.control.RandomLoop.Kind;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.plant.ControlTrainer;
import org.elmrt.recording.Guard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TuneTest {
    private static final int FIRST = Integer.getInteger("family.first", 0);
    private static final int COUNT = Integer.getInteger("family.count", 4);

    private static final class OneLoop extends LockStep {
        OneLoop(CommandLimits limits, double setpoint, double oneBound, double otherBound) {
            super(settings(limits, setpoint, Math.min(oneBound, otherBound), Math.max(oneBound, otherBound)));
        }

        double answer(double reading) {
            return answer(new double[] {reading})[0];
        }
    }

    private static TuneSettings settings(CommandLimits limits, double setpoint, double low, double high) {
        return new TuneSettings(
                List.of(new TuneSettings.Output(new Guard("y", low, high), setpoint)),
                Map.of("u", limits),
                List.of(),
                300);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAGS", "INTEGRATING", "UNDERDAMPED", "STICKY_VALVE"})
    void fromRestToAModelThatBeatsATunedPid(Kind kind) {
        DoubleSummaryStatistics logErrors = new DoubleSummaryStatistics();
        DoubleSummaryStatistics holds = new DoubleSummaryStatistics();
        DoubleSummaryStatistics peaks = new DoubleSummaryStatistics();
        for (int seed = FIRST; seed < FIRST + (kind == Kind.LAGS ? 3 : 1) * COUNT; seed++) {
            RandomLoop loop = new RandomLoop(kind, seed);
            // An integrator rests at 50, whatever its output.
            double rest = kind == Kind.INTEGRATING ? 50 : 0;
            double wanted = rest + 50;
            RandomLoop.Process process = loop.new Process(rest);
            OneLoop rig = new OneLoop(
                    new CommandLimits(0, 100, rest),
                    loop.level(wanted),
                    loop.level(rest - 30),
                    loop.level(wanted + 30));
            Random random = new Random(seed);
            double peak = 0;
            while (!rig.responder.isDone()) {
                process.advance(rig.answer(process.read(random.nextGaussian())), 0);
                peak = Math.max(peak, (process.output() - loop.level(wanted)) / loop.gain);
            }
            if (kind == Kind.UNDERDAMPED && rig.responder.objection() != null) {
                assertThat(rig.responder.objection())
                        .as("a plant that rings may leave the bounds")
                        .contains("outside");
                continue;
            }
            assertThat(rig.responder.objection()).as(loop.toString()).isNull();
            Trained trained = rig.log.use(
                    rig.log.size(), data -> new ControlTrainer(OptionalInt.empty()).train(data, Settings.NONE));
            ElmController controller = new ElmController(trained.estimator(), ControlSettings.of(RandomLoop.LIMITS));
            RandomLoop.Outcome ours = loop.run(
                    (reading, setpoint, applied) -> {
                        controller.applied(applied);
                        return controller.step(reading, setpoint);
                    },
                    0);
            logErrors.accept(Math.log(ours.error() / loop.tunedPid().error()));
            holds.accept(5.0 * rig.log.size() / loop.hold);
            peaks.accept(2 * peak);
        }
        System.out.printf(
                Locale.ROOT,
                "tuned %s, %d plants: error / PID's %.2f, worst %.2f; length %.0f rises, longest %.0f; overshoot %.0f %%, worst %.0f %%%n",
                kind,
                logErrors.getCount(),
                Math.exp(logErrors.getAverage()),
                Math.exp(logErrors.getMax()),
                holds.getAverage(),
                holds.getMax(),
                peaks.getAverage(),
                peaks.getMax());
        assertThat(peaks.getAverage()).isLessThan(30);
        assertThat(peaks.getCount()).isGreaterThanOrEqualTo(3 * COUNT / 4);
        assertThat(Math.exp(logErrors.getAverage())).isLessThan(1);
        assertThat(Math.exp(logErrors.getMax())).isLessThan(1.5);
    }

    /** Runs the heater from cold with a sensor that may lie, and returns the objection. */
    private static String objection(double setpoint, int from, DoubleUnaryOperator sensor) {
        Bench bench = new Bench(Benchmark.HEATER);
        bench.hold((reading, wanted) -> 0, 0, 500);
        OneLoop rig = new OneLoop(RandomLoop.LIMITS, setpoint, 10, 95);
        while (!rig.responder.isDone()) {
            bench.apply(rig.answer(rig.log.size() < from ? bench.read() : sensor.applyAsDouble(bench.read())));
        }
        assertThat(rig.answer(20)).isZero();
        return rig.responder.objection();
    }

    @Test
    void itGivesUpAtTheSafeCommandAndSaysWhy() {
        assertThat(objection(45, 0, reading -> 23)).contains("stayed at 23", "--wait");
        assertThat(objection(45, 200, reading -> 30)).contains("no further than 30", "sensor");
        assertThat(objection(90, 0, reading -> reading)).contains("'u' at 100", "--limits");
        assertThat(objection(45, 200, reading -> -127)).contains("-127", "outside 10:95");
        assertThat(objection(45, 200, reading -> Double.NaN)).contains("no value");
    }

    @ParameterizedTest
    @ValueSource(doubles = {35, 45, 55})
    void aPlantThatIsStillWarmDoesNotMisleadIt(double setpoint) {
        Bench bench = new Bench(Benchmark.HEATER);
        OneLoop rig = new OneLoop(RandomLoop.LIMITS, setpoint, 10, setpoint + 15);
        while (!rig.responder.isDone()) {
            bench.apply(rig.answer(bench.read()));
        }
        assertThat(rig.responder.objection()).isNull();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.03})
    void aSensorThatComesLooseEndsItLongBeforeFullHeat(double cooling) {
        Bench bench = new Bench(Benchmark.HEATER);
        bench.hold((reading, wanted) -> 0, 0, 500);
        double room = bench.output();
        OneLoop rig = new OneLoop(RandomLoop.LIMITS, room + 10, room - 10, room + 40);
        double loose = room + 8;
        double greatest = 0;
        while (!rig.responder.isDone()) {
            boolean sound = rig.responder.swings() < 4;
            loose += sound ? 0 : cooling * (room - loose);
            double command = bench.apply(rig.answer(bench.read() + (sound ? 0 : loose - bench.output())));
            greatest = sound ? 0 : Math.max(greatest, command);
        }
        assertThat(rig.responder.objection()).contains("when the command rose", "sensor");
        assertThat(greatest).isLessThan(70);
    }

    @Test
    void oneFalseReadingIsNotTakenForTheFirstResponse() {
        FirstResponse first = new FirstResponse(settings(RandomLoop.LIMITS, 4, -10, 90), 0, List.of(0), false);
        Random random = new Random(1);
        for (int k = 0; k < 60; k++) {
            assertThat(first.observe(new double[] {k == 40 ? 85 : 20 + 0.05 * random.nextGaussian()}))
                    .isFalse();
        }
        first.observe(new double[] {18});
        assertThat(first.observe(new double[] {17})).isTrue();
        assertThat(first.responses().get(0).sign()).isEqualTo(-1);
    }

    @Test
    void aFewFalseReadingsDoNotEndIt() {
        Random random = new Random(1);
        assertThat(objection(45, 0, reading -> random.nextInt(100) > 0 ? reading : random.nextBoolean() ? -127 : 85))
                .isNull();
    }
}
