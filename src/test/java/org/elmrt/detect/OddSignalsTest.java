package org.elmrt.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.elmrt.model.Channel;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Single channels that are nothing like Gaussian noise. */
class OddSignalsTest {
    private static DoubleSupplier signal(String kind, Random random) {
        double[] state = {0, 0};
        return () -> {
            double t = state[0]++;
            return switch (kind) {
                case "white" -> random.nextGaussian();
                case "sine" -> Math.sin(t / 40) + 0.03 * random.nextGaussian();
                case "walk" -> state[1] += random.nextGaussian();
                case "heavy" -> random.nextGaussian() * Math.exp(0.5 * random.nextGaussian());
                case "coarse" -> Math.rint(20 + 0.2 * random.nextGaussian());
                case "switch" -> state[1] = random.nextInt(40) == 0 ? 1 - state[1] : state[1];
                case "batches" -> (t % 200 < 120 ? 10 : 0) + 0.1 * random.nextGaussian();
                case "patchy" -> random.nextInt(3) == 0 ? Double.NaN : Math.sin(t / 40) + 0.03 * random.nextGaussian();
                default -> 7;
            };
        };
    }

    private static Detector train(DoubleSupplier signal, double falseAlarms) {
        return RandomSensors.train(
                List.of("x"),
                Stream.generate(() -> new double[] {signal.getAsDouble()})
                        .limit(2000)
                        .toArray(double[][]::new),
                falseAlarms);
    }

    private static double alarms(Detector detector, int rows, DoubleSupplier signal) {
        int alarms = 0;
        for (int row = 0; row < rows; row++) {
            detector.judge(new double[] {signal.getAsDouble()});
            alarms += detector.alarm() ? 1 : 0;
        }
        return 100.0 * alarms / rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"white", "sine", "walk", "heavy", "coarse", "switch", "batches", "patchy", "constant"})
    void areQuietWhileHealthyAndRaiseTheAlarmFarOutside(String kind) {
        for (int seed = 0; seed < 5; seed++) {
            DoubleSupplier signal = signal(kind, new Random(seed));
            Detector detector = train(signal, DetectorTrainer.USUAL_FALSE_ALARMS);
            Channel channel = detector.inputs().get(0);

            assertThat(alarms(detector, 20_000, signal)).as("seed %d", seed).isLessThan(0.5);
            assertThat(alarms(detector, 2000, () -> signal.getAsDouble() + 5 * (channel.high() - channel.low()) + 1))
                    .isGreaterThan(99);
        }
    }

    @Test
    void aStepWithinTheRangeOfASmoothChannelKeepsItsAlarmUntilItIsTakenBack() {
        DoubleSupplier signal = signal("sine", new Random(1));
        Detector detector = train(signal, DetectorTrainer.USUAL_FALSE_ALARMS);
        alarms(detector, 100, signal);
        assertThat(alarms(detector, 100_000, () -> signal.getAsDouble() + 1)).isEqualTo(100);
        assertThat(alarms(detector, 1000, signal)).isLessThan(0.5);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 2.5})
    void lessNoiseIsAFaultAsMoreIs(double factor) {
        DoubleSupplier signal = signal("white", new Random(2));
        assertThat(alarms(train(signal, DetectorTrainer.USUAL_FALSE_ALARMS), 5000, () -> factor * signal.getAsDouble()))
                .isGreaterThan(90);
    }

    @Test
    void aDeclarationInAnyPhaseOfADutyCycleLeavesASoundChannelQuiet() {
        for (int phase = 0; phase < 300; phase += 20) {
            Random random = new Random(phase);
            int[] row = {0};
            DoubleSupplier current = () -> row[0]++ % 300 < 160 ? 12 + 0.3 * random.nextGaussian() : 0;
            Detector detector = train(current, DetectorTrainer.USUAL_FALSE_ALARMS);
            alarms(detector, 300 + phase, current);
            detector.declareNormal();
            assertThat(alarms(detector, 3000, current)).as("phase %d", phase).isLessThan(0.5);
        }
    }

    @Test
    void aDeclarationHoldsThoughItsLastRowsAreMissing() {
        DoubleSupplier signal = signal("white", new Random(2));
        Detector detector = train(signal, DetectorTrainer.USUAL_FALSE_ALARMS);
        DoubleSupplier shifted = () -> signal.getAsDouble() + 4;
        detector.declareNormal();
        alarms(detector, DeclaredState.SETTLING_ROWS - 3, shifted);
        alarms(detector, 3, () -> Double.NaN);
        assertThat(alarms(detector, 2000, shifted)).isLessThan(0.5);
    }

    @Test
    void lessNoiseCanBeDeclaredNormal() {
        DoubleSupplier signal = signal("white", new Random(2));
        Detector detector = train(signal, DetectorTrainer.USUAL_FALSE_ALARMS);
        assertThat(alarms(detector, 500, () -> 0.3 * signal.getAsDouble())).isGreaterThan(80);
        detector.declareNormal();
        assertThat(alarms(detector, 5000, () -> 0.3 * signal.getAsDouble())).isLessThan(0.5);
    }

    @Test
    void moreFalseAlarmsBuyLowerThresholds() {
        double[] rates = new double[2];
        double[] limits = new double[2];
        for (int i = 0; i < 2; i++) {
            DoubleSupplier signal = signal("white", new Random(3));
            Detector detector = train(signal, i == 0 ? 1e-5 : 0.05);
            limits[i] = detector.jumpLimit(detector.tests().get(0));
            rates[i] = alarms(detector, 50_000, signal);
        }
        assertThat(limits[1]).isLessThan(0.8 * limits[0]);
        assertThat(rates[0]).isLessThan(0.01);
        assertThat(rates[1]).isBetween(0.1, 5.0);
    }
}
