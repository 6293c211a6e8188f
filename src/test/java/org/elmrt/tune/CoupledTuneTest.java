package org.elmrt.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.elmrt.control.ControlSettings;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.plant.ControlTrainer;
import org.elmrt.recording.Guard;
import org.elmrt.recording.StepTest;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tuning of machines drawn at random, judged by a controller that has the model of a long step test. */
class CoupledTuneTest {
    private static final int FIRST = Integer.getInteger("family.first", 2);
    private static final int COUNT = Integer.getInteger("family.count", 1);

    /** Returns the most that an output has used of its room. */
    private static double tune(RandomMachine machine, LockStep rig, UnaryOperator<double[]> sensors) {
        RandomMachine.Process process = machine.new Process();
        double used = 0;
        while (!rig.responder.isDone()) {
            process.advance(rig.answer(sensors.apply(process.read())));
            used = Math.max(used, process.roomUsed());
        }
        assertThat(rig.answer(process.read())).containsOnly(0);
        return used;
    }

    private static Estimator train(TuneLog log) {
        return log.use(log.size(), data -> new ControlTrainer(OptionalInt.empty()).train(data, Settings.NONE))
                .estimator();
    }

    /** Random steps over the whole range, with no regard for any bound. */
    private static TuneLog stepTest(RandomMachine machine) {
        TuneLog log = new TuneLog(machine.settings);
        StepTest steps = new StepTest(machine.settings.actuators(), (int) (2 * machine.rise), 1, List.of());
        RandomMachine.Process process = machine.new Process();
        double[] commands = new double[machine.kind.commands];
        while (log.size() < 60 * machine.rise) {
            steps.next(commands);
            log.add(
                    DoubleStream.concat(Arrays.stream(process.read()), Arrays.stream(commands))
                            .toArray(),
                    Double.NaN);
            process.advance(commands);
        }
        return log;
    }

    /** The mean distance from setpoints that step about the working point. */
    private static double error(RandomMachine machine, Estimator model) {
        ControlSettings settings = ControlSettings.of(machine.settings.actuators());
        for (TuneSettings.Output output : machine.settings.outputs()) {
            settings = output.hasSetpoint()
                    ? settings
                    : settings.withKeep(
                            output.name(),
                            output.bounds().low(),
                            output.bounds().high());
        }
        ClosedLoop loop = new ClosedLoop(model, settings);
        Frame frame = new Frame(loop.schema());
        Reply reply = new Reply(loop.schema());
        RandomMachine.Process process = machine.new Process();
        Random random = new Random(1);
        int hold = (int) (5 * machine.rise);
        double[] setpoints = {};
        double error = 0;
        for (int k = 0; k < 6 * hold; k++) {
            if (k % hold == 0) {
                setpoints = machine.steady(Arrays.stream(machine.working)
                        .map(u -> u + random.nextDouble(-10, 10))
                        .toArray());
            }
            System.arraycopy(process.read(), 0, frame.values, 0, machine.kind.outputs);
            for (int i = 0; i < machine.kind.setpoints; i++) {
                frame.values[loop.schema().indexOf(ClosedLoop.setpointOf("y" + i))] = setpoints[i];
                error += k < hold ? 0 : Math.abs(process.output(i) - setpoints[i]) / machine.unit[i];
            }
            loop.answer(frame, reply);
            process.advance(reply.commands);
        }
        return error;
    }

    /** Each plant takes some fits, so the larger kinds run only in a survey. */
    static List<RandomMachine.Kind> kinds() {
        return COUNT > 1
                ? List.of(RandomMachine.Kind.values())
                : List.of(RandomMachine.Kind.TWO, RandomMachine.Kind.RELAY_AND_STEPS);
    }

    @ParameterizedTest
    @EnumSource
    void nearlyAllSwingToTheEndWithinTheirBounds(RandomMachine.Kind kind) {
        int plants = 40 * Math.min(COUNT, 5);
        int finished = 0;
        int outside = 0;
        DoubleSummaryStatistics room = new DoubleSummaryStatistics();
        for (int seed = FIRST; seed < FIRST + plants; seed++) {
            RandomMachine machine = new RandomMachine(kind, seed);
            RandomMachine.Process process = machine.new Process();
            TuneExperiment experiment = new TuneExperiment(machine.settings);
            double[] commands = new double[kind.commands];
            double used = 0;
            while (experiment.objection() == null && experiment.swings() < 12) {
                if (experiment.observe(process.read(), commands)) {
                    experiment.drive(commands);
                } else {
                    experiment.goSafe(commands);
                }
                process.advance(commands);
                used = Math.max(used, process.roomUsed());
            }
            finished += experiment.objection() == null ? 1 : 0;
            outside += used > 1 ? 1 : 0;
            room.accept(used);
        }
        System.out.printf(
                Locale.ROOT,
                "swung %s, %d plants: %d to the end, %d past a bound; room used %.2f, worst %.2f%n",
                kind,
                plants,
                finished,
                outside,
                room.getAverage(),
                room.getMax());
        assertThat((double) finished).isGreaterThan(0.85 * plants);
        assertThat((double) outside).isLessThan(0.06 * plants);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void theModelControlsAboutAsWellAsThatOfALongStepTest(RandomMachine.Kind kind) {
        DoubleSummaryStatistics logErrors = new DoubleSummaryStatistics();
        DoubleSummaryStatistics rises = new DoubleSummaryStatistics();
        DoubleSummaryStatistics room = new DoubleSummaryStatistics();
        for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
            RandomMachine machine = new RandomMachine(kind, seed);
            LockStep rig = new LockStep(machine.settings);
            room.accept(tune(machine, rig, UnaryOperator.identity()));
            if (rig.responder.objection() == null) {
                double ratio = error(machine, train(rig.log)) / error(machine, train(stepTest(machine)));

                logErrors.accept(Math.log(ratio));
                rises.accept(rig.log.size() / machine.rise);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "tuned %s, %d of %d plants: error / step test's %.2f, worst %.2f; length %.0f rises, longest %.0f; room used %.2f, worst %.2f%n",
                kind,
                logErrors.getCount(),
                COUNT,
                Math.exp(logErrors.getAverage()),
                Math.exp(logErrors.getMax()),
                rises.getAverage(),
                rises.getMax(),
                room.getAverage(),
                room.getMax());
        assertThat((double) logErrors.getCount()).isGreaterThan(0.7 * COUNT);
        assertThat(room.getAverage()).isLessThan(0.8);
        assertThat(Math.exp(logErrors.getAverage())).isLessThan(1.3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.02})
    void aSensorThatComesLooseEndsIt(double cooling) {
        DoubleSummaryStatistics room = new DoubleSummaryStatistics();
        for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
            RandomMachine machine = new RandomMachine(RandomMachine.Kind.TWO, seed);
            LockStep rig = new LockStep(machine.settings);
            double[] loose = {Double.NaN};
            double used = tune(machine, rig, readings -> {
                loose[0] = rig.responder.swings() < 3 ? readings[1] : loose[0] + cooling * (20 - loose[0]);
                return new double[] {readings[0], loose[0]};
            });
            assertThat(rig.responder.objection()).contains("'y1'", "sensor");
            room.accept(used);
        }
        assertThat(room.getAverage()).isLessThan(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"TWO", "WALL", "SPARE_COMMAND"})
    void aSensorThatFallsOffEndsItBeforeItsOutputPassesABound(RandomMachine.Kind kind) {
        int plants = 20 * Math.min(COUNT, 5);
        int outside = 0;
        int stopped = 0;
        int last = kind.outputs - 1;
        for (int seed = FIRST; seed < FIRST + plants; seed++) {
            RandomMachine machine = new RandomMachine(kind, seed);
            RandomMachine.Process process = machine.new Process();
            TuneExperiment experiment = new TuneExperiment(machine.settings);
            double[] commands = new double[kind.commands];
            double loose = 20;
            double used = 0;
            while (experiment.objection() == null && experiment.swings() < 30) {
                double[] readings = process.read();
                loose = experiment.swings() <= seed % 4 ? process.output(last) : loose + (20 - loose) / machine.rise;
                readings[last] += loose - process.output(last);
                if (experiment.observe(readings, commands)) {
                    experiment.drive(commands);
                } else {
                    experiment.goSafe(commands);
                }
                process.advance(commands);
                used = Math.max(used, process.roomUsed());
            }
            stopped += experiment.objection() != null && experiment.objection().contains("sensor") ? 1 : 0;
            outside += used > 1 ? 1 : 0;
        }
        System.out.printf(
                Locale.ROOT, "loose %s, %d plants: %d stopped, %d past a bound%n", kind, plants, stopped, outside);
        assertThat((double) stopped).isGreaterThanOrEqualTo(0.9 * plants);
        assertThat((double) outside).isLessThanOrEqualTo(0.1 * plants);
    }

    @Test
    void aWallThatWouldPassItsBoundKeepsTheOutputShortOfItsSetpoint() {
        RandomMachine machine = new RandomMachine(RandomMachine.Kind.WALL, 0);
        double wall = machine.steady(machine.working)[1];
        double bound = 20 + 0.7 * (wall - 20);
        Guard tight = wall > 20
                ? new Guard("y1", Double.NEGATIVE_INFINITY, bound)
                : new Guard("y1", bound, Double.POSITIVE_INFINITY);
        LockStep rig = new LockStep(new TuneSettings(
                List.of(machine.settings.outputs().get(0), new TuneSettings.Output(tight, Double.NaN)),
                machine.settings.actuators(),
                List.of(),
                300));
        tune(machine, rig, readings -> {
            assertThat(tight.excludes(readings[1])).isFalse();
            return readings;
        });
        assertThat(rig.responder.objection()).isNull();
        assertThat(rig.responder.shortfalls()).singleElement().asString().contains("'y0' was tuned about");
    }

    @Test
    void steppedActuatorsKeepToTheirLevelsAndHolds() {
        RandomMachine machine = new RandomMachine(RandomMachine.Kind.RELAY_AND_STEPS, 1);
        RandomMachine.Process process = machine.new Process();
        LockStep rig = new LockStep(machine.settings);
        double[] last = new double[2];
        int[] changedAt = {-100, -100};
        for (int k = 0; rig.responder.swings() < 7; k++) {
            double[] commands = rig.answer(process.read());
            for (int j = 0; j < 2; j++) {
                assertThat(commands[j]).isIn(machine.settings.limits(j).levels());
                if (commands[j] != last[j]) {
                    assertThat(k - changedAt[j])
                            .isGreaterThanOrEqualTo(machine.settings.limits(j).minHold());
                    changedAt[j] = k;
                }
            }
            process.advance(commands);
            last = commands;
        }
    }
}
