package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.elmrt.api.ElmDetector;
import org.elmrt.api.ElmWindow;
import org.elmrt.offline.data.ReadOptions;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.anomaly.HealthyWindows;
import org.elmrt.offline.windows.WindowTable;
import org.elmrt.window.Shaker;
import org.elmrt.window.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowAnomalyTest {
    @TempDir
    private Path folder;

    /** From {@code faultAt} on, y gains a tone that adds a quarter to its power. */
    private Path log(long seed, int rows, int faultAt, int declaredAt) throws IOException {
        Shaker machine = new Shaker(seed);
        StringBuilder text = new StringBuilder("x,y,declare_normal\n");
        for (int row = 0; row < rows; row++) {
            double[] sample = machine.sample(0);
            double tone = row < faultAt ? 0 : 0.14 * Math.sin(1.9 * row);
            text.append(sample[0]).append(',').append(sample[1] + tone).append(row == declaredAt ? ",1\n" : ",0\n");
        }
        return Files.writeString(folder.resolve(seed + ".csv"), text);
    }

    @ParameterizedTest
    @ValueSource(ints = {256, 64, 400})
    void blamesTheChannelWithANewToneUntilThatIsDeclaredNormal(int hop) throws IOException {
        Path model = folder.resolve("m.elm");
        Cli.run("train", log(1, 40_000, 40_000, -1), "--anomaly", "--window", 256, "--hop", hop, "-o", model)
                .ok();
        Path service = log(2, 110_000, 30_000, 60_000);
        List<String[]> lines = Cli.run("replay", model, service)
                .ok()
                .lines()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        double falseAlarms = lines.stream()
                .filter(line -> Integer.parseInt(line[0]) <= 30_000 || Integer.parseInt(line[0]) > 60_500)
                .mapToInt(line -> Integer.parseInt(line[2]))
                .average()
                .orElseThrow();
        assertThat(falseAlarms).isLessThan(0.01);
        assertThat(lines)
                .filteredOn(line -> Math.abs(Integer.parseInt(line[0]) - 48_000) < 12_000)
                .isNotEmpty()
                .allMatch(line -> line[2].equals("1") && line[3].equals("y"));

        String replies = Cli.runWithInput(Files.readString(service), "run", model, "--port", "-")
                .ok();
        assertThat(Pattern.compile("anomaly_alarm:(\\d),anomaly_cause:(\\d+)")
                        .matcher(replies)
                        .results()
                        .map(reply -> reply.group(1) + reply.group(2)))
                .containsExactlyElementsOf(lines.stream()
                        .map(line -> line[2] + List.of("x", "y").indexOf(line[3]))
                        .toList());
    }

    /** Wear lifts all the features together, as a season does separate sensors. */
    @Test
    void vibrationThatGrowsVerySlowlyIsNoSeason() throws IOException {
        Path model = folder.resolve("m.elm");
        Cli.run("train", log(5, 20_000, 20_000, -1), "--anomaly", "--window", 64, "-o", model)
                .ok();
        ElmDetector detector = ElmDetector.load(model);
        ElmWindow window = detector.window();
        Shaker machine = new Shaker(6);
        int rows = 1_000_000;
        int lateAlarms = 0;
        for (int row = 0; row < rows; row++) {
            double[] sample = machine.sample(0);
            double growth = 1 + 0.6 * row / rows;
            if (window.add(growth * sample[0], 1 + growth * (sample[1] - 1))) {
                detector.judge(window.features());
                lateAlarms += detector.alarm() && row >= rows - 64 * 1000 ? 1 : 0;
            }
        }
        assertThat(lateAlarms).isGreaterThan(990);
    }

    @Test
    void noWindowOverlapsOneOfAnotherHeldOutStretch() throws IOException {
        try (Table log = Table.read(List.of(log(3, 7000, 7000, -1)), ReadOptions.DEFAULT);
                Table windows = HealthyWindows.of(
                        log,
                        new Window(List.of(new Window.Source("x", 1, true)), 100, 30, List.of(0, 64), 0, List.of()))) {
            List<Double> ends = new ArrayList<>();
            windows.forEach((row, startsRun) -> ends.add(row[windows.require(WindowTable.LAST_ROW)]));
            for (int i = 1; i < ends.size(); i++) {
                assertThat(ends.get(i) - ends.get(i - 1))
                        .isEqualTo(5 * i / ends.size() == 5 * (i - 1) / ends.size() ? 30 : 120);
            }
        }
    }

    @Test
    void choosesALengthThatTheLogHasPlentyOfAndRefusesOneThatItHasNot() throws IOException {
        Path log = log(4, 15_000, 15_000, -1);
        assertThat(Cli.run("train", log, "--anomaly", "--window", "auto", "-o", folder.resolve("m.elm"))
                        .ok())
                .contains("64 samples", "the level of x is taken");
        assertThat(Cli.run("train", log, "--anomaly", "--window", 1024, "-o", folder.resolve("m.elm"))
                        .refusal())
                .contains("needs at least 51200 rows", "the log has 15000");
    }
}
