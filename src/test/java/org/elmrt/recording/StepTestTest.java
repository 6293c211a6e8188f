package org.elmrt.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.junit.jupiter.api.Test;

class StepTestTest {
    private static final CommandLimits VALVE = new CommandLimits(0, 1, 0);

    private static double[][] commands(CommandLimits first, CommandLimits second, int hold) {
        StepTest steps = new StepTest(new TreeMap<>(Map.of("a", first, "b", second)), hold, 1, List.of());
        double[][] rows = new double[20_000][2];
        Arrays.stream(rows).forEach(steps::next);
        return rows;
    }

    @Test
    void twoCommandsStepApartFromEachOther() {
        double[][] rows = commands(VALVE, VALVE, 10);
        double correlation = 12
                * Arrays.stream(rows)
                        .mapToDouble(u -> (u[0] - 0.5) * (u[1] - 0.5))
                        .average()
                        .orElseThrow();
        assertThat(correlation).isBetween(-0.06, 0.06);
        assertThat(Arrays.stream(rows).mapToDouble(u -> u[1]).distinct().count())
                .isGreaterThan(3000);
    }

    @Test
    void aSteppedActuatorTakesEachLevelAndHoldsIt() {
        double[][] rows = commands(VALVE, VALVE.withLevels(0, 0.2, 1).withMinHold(7), 3);
        int[] changes = IntStream.range(1, rows.length)
                .filter(k -> rows[k][1] != rows[k - 1][1])
                .toArray();
        assertThat(Arrays.stream(rows).map(u -> u[1]).distinct()).containsOnly(0.0, 0.2, 1.0);
        assertThat(IntStream.range(1, changes.length)
                        .map(i -> changes[i] - changes[i - 1])
                        .min())
                .hasValue(7);
    }

    @Test
    void eachGuardCanEndTheTest() {
        StepTest steps = new StepTest(
                Map.of("u", VALVE),
                5,
                1,
                List.of(new Guard("y", 0, 50), new Guard("wall", Double.NEGATIVE_INFINITY, 70)));
        assertThat(steps.objection(Map.of("y", "20", "wall", "-300"))).isNull();
        assertThat(steps.canSee(Map.of("y", "20", "wall", ""))).isFalse();
        assertThat(steps.objection(Map.of("y", "", "wall", "71"))).isEqualTo("wall reached 71, outside :70");
    }
}
