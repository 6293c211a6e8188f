package org.elmrt.offline.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.elmrt.control.Pid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BenchmarkTest {
    private static final Percentage SIX_DIGITS = withinPercentage(0.0005);

    /** From an independent implementation: the output at rest, the third setpoint, and the PID's error and move. */
    static Stream<Arguments> checkValues() {
        return Stream.of(
                arguments(Benchmark.CSTR, 0.08823159, 0.0824609, 0.000660973, 0.125676),
                arguments(Benchmark.TANKS, 10.09056, 9.36522, 0.281023, 0.0377961),
                arguments(Benchmark.NARENDRA, 1.465571, -0.380869, 0.0946371, 0.0315786),
                arguments(Benchmark.HEATER, 43.97481, 40.913, 0.827701, 0.651441));
    }

    @ParameterizedTest
    @MethodSource("checkValues")
    void theTunedPidScoresItsCheckValuesWithoutNoise(
            Benchmark benchmark, double rest, double thirdSetpoint, double meanError, double meanMove) {
        Plant plant = benchmark.atRest();
        double[] setpoints = benchmark.schedule(Benchmark.SAMPLES);
        assertThat(plant.output()).isCloseTo(rest, SIX_DIGITS);
        assertThat(setpoints[2 * benchmark.hold()]).isCloseTo(thirdSetpoint, SIX_DIGITS);

        Pid pid = benchmark.pid();
        double error = 0;
        double move = 0;
        double last = benchmark.restCommand();
        for (int k = 0; k < setpoints.length; k++) {
            double command = pid.step(plant.output(), setpoints[k]);
            error += Math.abs(setpoints[k] - plant.output());
            move += Math.abs(command - last);
            last = command;
            plant.advance(command, Benchmark.wear(k));
        }
        assertThat(error / setpoints.length).isCloseTo(meanError, SIX_DIGITS);
        assertThat(move / setpoints.length).isCloseTo(meanMove, SIX_DIGITS);
    }

    @Test
    void aTrainingLogMeasuresFirstAndThenAppliesItsCommand() {
        double[][] log = Benchmark.NARENDRA.trainingLog(500, 1);
        Plant plant = Benchmark.NARENDRA.atRest();
        for (double[] row : log) {
            assertThat(Math.abs(row[0] - plant.output())).isLessThan(5 * Benchmark.NARENDRA.noise());
            plant.advance(row[1], 0);
        }
        var commands = Arrays.stream(log).mapToDouble(row -> row[1]).summaryStatistics();
        assertThat(commands.getMin()).isBetween(-2.0, -1.5);
        assertThat(commands.getMax()).isBetween(1.5, 2.0);
    }
}
