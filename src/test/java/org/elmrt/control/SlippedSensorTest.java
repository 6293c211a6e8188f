package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.elmrt.control.LinearMachine.Path;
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
