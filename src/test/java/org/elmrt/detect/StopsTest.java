package org.elmrt.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Machines drawn at random that start and stop: a current, a housing that it warms, and a channel that goes its own way. */
class StopsTest {
    private static final int MACHINES = Integer.getInteger("elmrt.machines", 6);
    private static final int FIRST_SEED = Integer.getInteger("elmrt.seed", 0);

    private static final class Motor {
        final Random random;
        final double duty;
        final double cycleRows;
        final double lag;
        final double noise;
        final double restingNoise;
        final Detector detector;
        boolean stopped;
        boolean running;
        int phaseRows;
        double warmth;

        Motor(int seed, boolean restsExactly) {
            random = new Random(new SplittableRandom(seed).nextLong());
            duty = random.nextDouble(0.3, 0.8);
            cycleRows = random.nextDouble(100, 400);
            // The log's stops let it cool most of the way. A colder machine is a state that the log lacks.
            lag = random.nextDouble(0.1, 0.5) * (1 - duty) * cycleRows;
            noise = random.nextDouble(0.01, 0.05);
            restingNoise = restsExactly ? 0 : noise / 5;
            detector = RandomSensors.train(
                    List.of("current", "housing", "other"),
                    Stream.generate(this::next).limit(3000).toArray(double[][]::new),
                    DetectorTrainer.USUAL_FALSE_ALARMS);
        }

        double[] next() {
            if (--phaseRows < 0) {
                running = !running;
                phaseRows = (int) ((running ? duty : 1 - duty) * cycleRows * random.nextDouble(0.5, 1.5));
            }
            double load = running && !stopped ? 1 : 0;
            warmth += (load - warmth) / lag;
            return new double[] {
                12 * (load + (load > 0 ? noise : restingNoise) * random.nextGaussian()),
                25 + 30 * (warmth + noise / 2 * random.nextGaussian()),
                random.nextGaussian()
            };
        }

        /** The percentage of rows with an alarm that passes a test. */
        double alarms(int rows, Consumer<double[]> fault, Predicate<Detector> counts) {
            int alarms = 0;
            for (int row = 0; row < rows; row++) {
                double[] values = next();
                fault.accept(values);
                detector.judge(values);
                alarms += detector.alarm() && counts.test(detector) ? 1 : 0;
            }
            return 100.0 * alarms / rows;
        }

        double healthy(int rows) {
            return alarms(rows, values -> {}, any -> true);
        }
    }

    private static List<Motor> motors(boolean restExactly) {
        return IntStream.range(FIRST_SEED, FIRST_SEED + MACHINES)
                .mapToObj(seed -> new Motor(seed, restExactly))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStopOfAnyLengthIsNoFaultAndNorIsTheStartAfterIt(boolean restExactly) {
        List<Motor> motors = motors(restExactly);
        for (boolean stopped : new boolean[] {true, false}) {
            motors.forEach(motor -> motor.stopped = stopped);
            DoubleSummaryStatistics alarms = FaultsTest.over(
                    (stopped ? "in" : "after") + " a long stop: alarms",
                    motors.stream().mapToDouble(motor -> motor.healthy(10_000)));
            assertThat(alarms.getMax()).isLessThan(2);
        }
    }

    @Test
    void aSensorThatOnlyReadsAsIfAtRestIsBlamedWhileTheMachineRuns() {
        DoubleStream blamed = motors(true).stream().mapToDouble(motor -> {
            motor.alarms(2000, values -> values[0] = 0, any -> true);
            return Math.min(
                    100, motor.alarms(10_000, values -> values[0] = 0, detector -> detector.cause() == 0) / motor.duty);
        });
        assertThat(FaultsTest.over("a dead sensor: alarms while running", blamed)
                        .getMin())
                .isGreaterThan(80);
    }

    /** Nothing could tell this stop from a dead sensor. */
    @Test
    void aChannelThatNoOtherChecksCountsAsFrozenInALongStop() {
        Motor motor = new Motor(FIRST_SEED, true);
        Detector detector = RandomSensors.train(
                List.of("current"),
                Stream.generate(() -> new double[] {motor.next()[0]})
                        .limit(3000)
                        .toArray(double[][]::new),
                DetectorTrainer.USUAL_FALSE_ALARMS);
        IntStream.range(0, 3000).forEach(row -> detector.judge(new double[] {0}));
        assertThat(detector.alarm()).isTrue();
    }
}
