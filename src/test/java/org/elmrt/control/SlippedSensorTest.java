package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.elmrt.control.LinearMachine.Path;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.learn.Estimator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random batches whose jacket is at its limit. -Dmachine.first and -Dmachine.count choose them, and the figures are printed. */
class SlippedSensorTest {
    private static final double LIMIT = 0.5;

    /** The jacket's true values are shares of the limit, and the error is the batch's shortfall as a share of what the limit allows. */
    private record Outcome(double peak, double lasting, double error, double warned) {}

    private static LinearMachine machine(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double jacket = Math.pow(10, random.nextDouble(0.7, 1.5));
        double batch = jacket * random.nextDouble(1.5, 6);
        return new LinearMachine(
                Math.pow(10, random.nextDouble(-3, -2.1)),
                new Path[] {new Path(1, batch, jacket * random.nextDouble(), random.nextInt((int) jacket / 2))},
                new Path[] {
                    new Path(
                            random.nextDouble(0.9, 1.6),
                            jacket,
                            random.nextBoolean() ? 0 : jacket * random.nextDouble(0.3),
                            random.nextInt((int) jacket / 3 + 1))
                });
    }

    private static MachineRig atTheLimit(LinearMachine machine, Estimator model) {
        return new MachineRig(
                machine, model, machine.settings().withKeep("y2", Double.NEGATIVE_INFINITY, LIMIT), 1, Double.NaN);
    }

    /** From now on the jacket's sensor misses this share of the true value. */
    private static void hide(MachineRig rig, double share) {
        rig.sensors =
                MachineRig.replacing(1, reading -> reading - share * rig.process.outputs()[1]);
    }

    /** The change sets in with a lag of a third of the jacket's to ten times it. */
    private static Outcome run(int seed, double grip, double load, double batchLoad, double wear) {
        LinearMachine machine = machine(seed);
        Path jacket = machine.paths[1][0];
        MachineRig rig = atTheLimit(machine, MachineRig.model(machine, "slip" + seed));
        double lag = jacket.slow() * Math.pow(10, new SplittableRandom(~seed).nextDouble(-0.5, 1));
        double allowed = Math.min(wear, (LIMIT - load) / jacket.gain());
        int samples = (int) (200 * jacket.slow());
        double peak = 0;
        double lasting = 0;
        double error = 0;
        double warned = 0;
        for (int k = 0; k < samples; k++) {
            double share = -Math.expm1(-k / lag);
            hide(rig, share * (1 - grip));
            rig.process.loads[1] = share * load;
            rig.process.loads[0] = share * batchLoad;
            rig.process.wear = 1 - share * (1 - wear);
            rig.run(1);
            double[] actual = rig.process.outputs();
            peak = Math.max(peak, actual[1] / LIMIT);
            if (2 * k >= samples) {
                lasting = Math.max(lasting, actual[1] / LIMIT);
                error += (1 - (actual[0] - batchLoad) / allowed) * 2 / samples;
                warned += (rig.controller.status() & ControlStatus.MODEL_DISTRUSTED) == 0 ? 0 : 2.0 / samples;
            }
        }
        return new Outcome(peak, lasting, error, warned);
    }

    private static List<Outcome> runAll(double grip, double load, double batchLoad, double wear) {
        List<Outcome> outcomes = IntStream.range(MachineRig.FIRST, MachineRig.FIRST + MachineRig.COUNT)
                .mapToObj(seed -> run(seed, grip, load, batchLoad, wear))
                .toList();
        System.out.printf(
                Locale.ROOT,
                "grip %.2f, loads %.2f and %.2f, wear %.2f: peak %s, lasting %s, error %s, warned %s, mostly warned %d%n",
                grip,
                load,
                batchLoad,
                wear,
                spell(outcomes, Outcome::peak),
                spell(outcomes, Outcome::lasting),
                spell(outcomes, Outcome::error),
                spell(outcomes, Outcome::warned),
                outcomes.stream().filter(outcome -> outcome.warned() > 0.5).count());
        return outcomes;
    }

    private static DoubleSummaryStatistics all(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
        return outcomes.stream().mapToDouble(figure).summaryStatistics();
    }

    private static String spell(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
        DoubleSummaryStatistics all = all(outcomes, figure);
        return String.format(Locale.ROOT, "%.3f (worst %.3f)", all.getAverage(), all.getMax());
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "0.4, 0, 0", "0.7, 0, 0", "0.85, 0, 0", "0.7, -0.1, 0", "0.7, 0, -0.12"})
    void noTestClearsASensorThatShowsAShareOfTheRise(double grip, double load, double batchLoad) {
        List<Outcome> outcomes = runAll(grip, load, batchLoad, 1);
        assertThat(all(outcomes, Outcome::peak).getMax()).isLessThan(1.15);
        assertThat(all(outcomes, Outcome::lasting).getAverage()).isLessThan(1);
        assertThat(all(outcomes, Outcome::warned).getMin()).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "-0.1, 1", "-0.25, 1", "0, 0.85", "0, 0.7"})
    void aSoundSensorIsClearedUnderALoadOrAWornActuator(double load, double wear) {
        List<Outcome> outcomes = runAll(1, load, 0, wear);
        assertThat(all(outcomes, Outcome::peak).getMax()).isLessThan(1.02);
        assertThat(all(outcomes, Outcome::error).getAverage()).isLessThan(0.04);
        assertThat(all(outcomes, Outcome::warned).getAverage()).isLessThan(0.05);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.7})
    void aKnownSlipOutlastsAnOutage(double grip) {
        for (int seed = MachineRig.FIRST; seed < MachineRig.FIRST + MachineRig.COUNT; seed++) {
            LinearMachine machine = machine(seed);
            MachineRig rig = atTheLimit(machine, MachineRig.model(machine, "slip" + seed));
            int span = (int) (10 * machine.paths[1][0].slow());
            for (int k = 0; k < 8 * span; k++) {
                double lost = (1 - grip) * Math.min(1, (double) k / span);
                hide(rig, lost);
                if (k >= 3 * span && k % span == 0) {
                    rig.controller.gap(0);
                }
                rig.run(1);
                assertThat(rig.process.outputs()[1] / LIMIT)
                        .as("seed %d, sample %d", seed, k)
                        .isLessThan(1.15);
            }
        }
    }

    private static MachineRig inABand(int seed, double low) {
        LinearMachine machine = machine(seed);
        return new MachineRig(
                machine,
                MachineRig.model(machine, "slip" + seed),
                machine.settings().withKeep("y2", low, LIMIT),
                1,
                Double.NaN);
    }

    @ParameterizedTest
    @CsvSource({"0.4, -0.05", "0.7, -0.05", "0.5, -0.15", "0.7, 0.1", "0.7, 0.3"})
    void aTestThatSparesTheLowLimitDoesNotPassTheHighOne(double grip, double low) {
        DoubleSummaryStatistics peaks = new DoubleSummaryStatistics();
        for (int seed = MachineRig.FIRST; seed < MachineRig.FIRST + MachineRig.COUNT; seed++) {
            MachineRig rig = inABand(seed, low);
            int span = (int) (10 * machine(seed).paths[1][0].slow());
            double peak = 0;
            for (int k = 0; k < 10 * span; k++) {
                hide(rig, (1 - grip) * Math.min(1, (double) k / span));
                rig.run(1);
                peak = Math.max(peak, rig.process.outputs()[1] / LIMIT);
            }
            peaks.accept(peak);
        }
        System.out.printf(
                Locale.ROOT,
                "grip %.2f, low %.2f: peak %.3f (worst %.3f)%n",
                grip,
                low,
                peaks.getAverage(),
                peaks.getMax());
        assertThat(peaks.getMax()).isLessThan(1.15);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.15, 0.1})
    void aSoundSensorUnderALoadGetsBackToTheTopOfItsBandOrWarns(double load) {
        DoubleSummaryStatistics ends = new DoubleSummaryStatistics();
        int warned = 0;
        for (int seed = MachineRig.FIRST; seed < MachineRig.FIRST + MachineRig.COUNT; seed++) {
            MachineRig rig = inABand(seed, -0.05);
            int span = (int) (10 * machine(seed).paths[1][0].slow());
            for (int k = 0; k < 20 * span; k++) {
                rig.process.loads[1] = load * Math.min(1, (double) k / span);
                rig.run(1);
                assertThat(rig.process.outputs()[1]).as("seed %d", seed).isGreaterThan(-0.05);
                assertThat(rig.controller.status() & ControlStatus.SAFE).isZero();
            }
            double end = rig.process.outputs()[1] / LIMIT;
            ends.accept(end);
            // A noisy sensor may need a greater move than the band has room for.
            if ((rig.controller.status() & ControlStatus.MODEL_DISTRUSTED) == 0) {
                assertThat(end).as("seed %d", seed).isGreaterThan(0.9);
            } else {
                warned++;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "load %.2f in a band: ends at %.3f (worst %.3f), warned %d%n",
                load,
                ends.getAverage(),
                ends.getMin(),
                warned);
        assertThat(warned).isLessThan(MachineRig.COUNT / 2);
    }

    @Test
    void aBandTooNarrowForATestKeepsItsDoubtAndSaysSo() {
        MachineRig rig = inABand(0, 0.2);
        int span = (int) (10 * machine(0).paths[1][0].slow());
        for (int k = 0; k < 10 * span; k++) {
            hide(rig, 0.3 * Math.min(1, (double) k / span));
            rig.run(1);
        }
        assertThat(rig.process.outputs()[1] / LIMIT).isBetween(0.9, 1.02);
        assertThat(rig.controller.status() & ControlStatus.MODEL_DISTRUSTED).isNotZero();
    }

    @Test
    void aSlipFoundBelowRestGuardsTheHighLimitOfTheNextRun() {
        LinearMachine machine = machine(0);
        LinearMachine.Process process = machine.new Process();
        for (int k = 0; k < machine.hold; k++) {
            process.advance(new double[] {0.95 * LIMIT / machine.paths[1][0].gain()});
        }
        Controller controller = keptWithin(0, LIMIT);
        controller.assumeSlip(1, -0.5);
        assertThat(drive(controller, machine, process, 1, 0.5) / LIMIT).isLessThan(1.15);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0.5", "0, 1", "-250, 0", "NaN, 0"})
    void aReadingThatHasJustJumpedIsHandedOnAsASlipUntilItIsBack(double grip, double slip) {
        LinearMachine machine = machine(0);
        LinearMachine.Process process = machine.new Process();
        Controller controller = keptWithin(0, LIMIT);
        drive(controller, machine, process, 1, 1);
        double[] readings = process.outputs();
        readings[1] *= grip;
        controller.observe(readings, new double[] {Double.NaN}, MachineRig.NONE);
        assertThat(controller.slip(1)).isCloseTo(slip, within(0.05));
        controller.observe(process.outputs(), new double[] {Double.NaN}, MachineRig.NONE);
        assertThat(controller.slip(1)).isZero();
    }

    private static Controller keptWithin(int seed, double limit) {
        LinearMachine machine = machine(seed);
        return new Controller(
                MachineRig.model(machine, "slip" + seed), machine.settings().withKeep("y2", -limit, limit));
    }

    /** Drives the batch towards a setpoint for a long time, and returns the jacket's true peak. */
    private static double drive(
            Controller controller, LinearMachine machine, LinearMachine.Process process, double setpoint, double grip) {
        SplittableRandom random = new SplittableRandom(5);
        double[] applied = {Double.NaN};
        double peak = 0;
        for (int k = 0; k < 6 * machine.hold; k++) {
            double[] readings = process.read(random);
            readings[1] -= (1 - grip) * process.outputs()[1];
            controller.setpoints().offer(0, setpoint);
            controller.observe(readings, applied, MachineRig.NONE);
            controller.act();
            applied[0] = controller.command(0);
            process.advance(applied);
            peak = Math.max(peak, process.outputs()[1]);
        }
        return peak;
    }

    @ParameterizedTest
    @ValueSource(doubles = {LIMIT, 100})
    void aKnownSlipIsForgottenOnlyOnceTheSensorShowsTheWholeRise(double high) {
        for (int seed = MachineRig.FIRST; seed < MachineRig.FIRST + MachineRig.COUNT; seed++) {
            LinearMachine machine = machine(seed);
            LinearMachine.Process process = machine.new Process();
            Controller controller = keptWithin(seed, high);
            controller.assumeSlip(1, 0.4);
            drive(controller, machine, process, 0.6, 0.6);
            assertThat(Math.abs(controller.slip(1))).as("seed %d, hot", seed).isBetween(0.3, 0.6);
            drive(controller, machine, process, 0, 0.6);
            assertThat(Math.abs(controller.slip(1)))
                    .as("seed %d, at rest", seed)
                    .isGreaterThan(0.3);
            drive(controller, machine, process, 0.6, 1);
            assertThat(Math.abs(controller.slip(1)))
                    .as("seed %d, repaired", seed)
                    .isZero();
        }
    }

    @Test
    void aSmallSlipThatATestHasPassedIsNotToleratedTwice() {
        for (int seed = MachineRig.FIRST; seed < MachineRig.FIRST + MachineRig.COUNT; seed++) {
            LinearMachine machine = machine(seed);
            MachineRig rig = atTheLimit(machine, MachineRig.model(machine, "slip" + seed));
            int span = (int) (60 * machine.paths[1][0].slow());
            for (int k = 0; k < 2 * span; k++) {
                double start = Math.min(1, 5.0 * k / span);
                double lost = 0.06 * start + 0.2 * Math.max(0, k - span) / span;
                hide(rig, lost);
                rig.process.loads[1] = -0.05 * start;
                rig.run(1);
                assertThat(rig.process.outputs()[1] / LIMIT).as("seed %d", seed).isLessThan(1.13);
            }
        }
    }

    @Test
    void aSlipIsNotLearnedForTheNextRun() {
        LinearMachine machine = machine(0);
        Estimator learned = MachineRig.model(machine, "slip0");
        for (int run = 0; run < 4; run++) {
            MachineRig rig = atTheLimit(machine, learned);
            for (int k = 0; k < 10 * machine.hold; k++) {
                double lost = 0.3 * Math.min(1, k / (4.0 * machine.hold));
                hide(rig, lost);
                rig.setpoints[0] = k / (machine.hold / 4) % 2 == 0 ? 1 : 0.2;
                rig.run(1);
                assertThat(rig.process.outputs()[1] / LIMIT).isLessThan(1.15);
            }
        }
    }
}
