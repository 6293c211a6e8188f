package org.elmrt.offline.train.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.elmrt.offline.data.Table;
import org.junit.jupiter.api.Test;

class DetectorSummaryTest {
    @Test
    void saysWhenALogIsTooShortToShowItsShareOfFalseAlarms() {
        assertThat(summary(999)).anyMatch(line -> line.contains("it takes 1000 rows"));
        assertThat(summary(1000)).noneMatch(line -> line.contains("it takes"));
    }

    @Test
    void aConstantChannelHasNoThresholdToState() {
        assertThat(summary(100)).contains("  mode: alarm at any change");
    }

    @Test
    void statesACreepOnlyForAChannelThatHasALevelToKeep() {
        Random random = new Random(1);
        List<String> names = List.of("current", "level");
        double[][] log = new double[1000][];
        double level = 0;
        for (int row = 0; row < log.length; row++) {
            level += 0.2 + random.nextGaussian();
            log[row] = new double[] {random.nextGaussian(), level};
        }
        List<String> lines = summary(names, log);
        assertThat(lines.get(1)).containsPattern("current: .* a slow creep of [0-9.]+ to [0-9.]+");
        assertThat(lines.get(2)).contains("level: ", "no slow creep");
    }

    private List<String> summary(int rows) {
        Random random = new Random(1);
        List<String> names = List.of("current", "mode");
        double[][] log = Stream.generate(() -> new double[] {random.nextGaussian(), 3})
                .limit(rows)
                .toArray(double[][]::new);
        return summary(names, log);
    }

    private List<String> summary(List<String> names, double[][] log) {
        try (Table table = Table.of(names, log)) {
            return DetectorSummary.lines(
                    DetectorTrainer.train(table, names, 0, DetectorTrainer.USUAL_FALSE_ALARMS, List.of()));
        }
    }
}
