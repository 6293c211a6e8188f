package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.api.Elm;
import org.elmrt.api.ElmForecaster;
import org.elmrt.forecast.RandomSeries;
import org.elmrt.wire.binary.BinaryBoard;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.BoardChannel.Role;
import org.elmrt.wire.binary.Hello;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecastCommandsTest {
    private static final RandomSeries SERIES = new RandomSeries(2, true);
    private static final int FIRST = SERIES.trainingRows;

    @TempDir
    private static Path folder;

    private static Path log;
    private static Path later;
    private static Path model;
    private static String summary;
    private static String replayed;

    @BeforeAll
    static void train() throws IOException {
        log = SERIES.log(folder.resolve("log.csv"), IntStream.range(0, FIRST));
        later = SERIES.log(folder.resolve("later.csv"), IntStream.range(FIRST, FIRST + 60));
        model = folder.resolve("m.elm");
        summary = Cli.run("train", log, "--target", "y", "--ahead", "6,1", "--max-nodes", 2, "-o", model)
                .ok();
        replayed = Cli.run("replay", model, later).ok();
    }

    private static double[] column(String csv, int column) {
        return csv.lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",")[column]))
                .toArray();
    }

    private static double[] field(String replies, String name) {
        return Pattern.compile(name + "\\W+?(-?[\\d.]+(?:[eE]-?\\d+)?)")
                .matcher(replies)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .toArray();
    }

    private static String frames(IntStream rows) {
        return rows.mapToObj(row -> "y=" + SERIES.value(row) + "\n").collect(Collectors.joining());
    }

    @Test
    void theSummaryJudgesEachHorizonBesideTheLastValue() {
        int from = FIRST - FIRST / 4;
        double lastValue = Math.sqrt(IntStream.range(from, FIRST - 6)
                .mapToDouble(row -> Math.pow(SERIES.value(row + 6) - SERIES.value(row), 2))
                .average()
                .orElseThrow());

        assertThat(summary)
                .contains(
                        "y_ahead_1: RMSE", "in UTC", "cycles:   " + SERIES.cycle, "over " + (FIRST / 4 - 6) + " rows");
        assertThat(field(summary, "last value")[1]).isCloseTo(lastValue, within(lastValue / 1000));
        assertThat(field(summary, "RMSE")[1]).isLessThan(lastValue / 2);
    }

    @Test
    void predictIsFrozenAndNoForecastDependsOnALaterRow() throws IOException {
        Cli.Result frozen = Cli.run("predict", model, later);
        String shorter = Cli.run(
                        "replay", model, SERIES.log(folder.resolve("few.csv"), IntStream.range(FIRST, FIRST + 30)))
                .ok();

        assertThat(replayed)
                .startsWith("y_ahead_1,y_ahead_1_sd,y_ahead_6,y_ahead_6_sd,status\n")
                .startsWith(shorter);
        assertThat(column(frozen.ok(), 2))
                .startsWith(Arrays.copyOf(column(replayed, 2), 6))
                .isNotEqualTo(column(replayed, 2));
        assertThat(frozen.err()).contains("y_ahead_6: RMSE", "over 54 rows");
    }

    @Test
    void runGoesOnFromItsCheckpointAsAReplayDoes() {
        Path checkpoint = folder.resolve("checkpoint.elm");
        String replies = IntStream.of(FIRST, FIRST + 30)
                .mapToObj(from -> Cli.runWithInput(
                                frames(IntStream.range(from, from + 30)),
                                "run",
                                model,
                                "--port",
                                "-",
                                "--checkpoint",
                                checkpoint)
                        .ok())
                .collect(Collectors.joining());

        assertThat(field(replies, "y_ahead_6")).containsExactly(column(replayed, 2), within(1e-6));
        assertThat(field(replies, "y_ahead_1_sd")).containsExactly(column(replayed, 1), within(1e-6));
    }

    @Test
    void framesWithTheirTimeAndTheApiBridgeGapsAsADatedLogDoes() throws IOException {
        int[] rows = IntStream.range(FIRST + 7, FIRST + 90)
                .filter(row -> row % 20 > 2)
                .toArray();
        double[] expected = column(
                Cli.run("replay", model, SERIES.log(folder.resolve("gaps.csv"), IntStream.of(rows)))
                        .ok(),
                2);
        String frames = IntStream.of(rows)
                .mapToObj(row -> "unix_time=" + SERIES.millis(row) / 1000 + " y=" + SERIES.value(row) + "\n")
                .collect(Collectors.joining());
        ElmForecaster elm = ElmForecaster.load(model);
        assertThatIllegalStateException().isThrownBy(() -> elm.forecast(0)).withMessageContaining("setTime");

        assertThat(field(Cli.runWithInput(frames, "run", model, "--port", "-").ok(), "y_ahead_6"))
                .containsExactly(expected, within(1e-6));
        for (int i = 0; i < rows.length; i++) {
            elm.setTime(SERIES.millis(rows[i]));
            elm.forecast(SERIES.value(rows[i]));
            assertThat(elm.value(elm.names().indexOf("y_ahead_6")))
                    .isCloseTo(expected[i], within(1e-4 * elm.deviation(1)));
        }
    }

    @Test
    void aBinaryBoardGetsTheForecastsThatItAsksFor() throws IOException, InterruptedException {
        BinaryBoard board = new BinaryBoard(new Hello(
                0,
                List.of(
                        new BoardChannel("y", Role.INPUT),
                        new BoardChannel("y_ahead_6", Role.OUTPUT),
                        new BoardChannel("y_ahead_6_sd", Role.OUTPUT))));
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        sent.writeBytes(board.pendingHello());
        IntStream.range(0, 60)
                .forEach(i -> sent.writeBytes(
                        board.sample(i * 1_000_000L * SERIES.periodSeconds, 0, SERIES.value(FIRST + i))));
        Process run = Cli.process("run", model, "--port", "-")
                .redirectInput(Files.write(folder.resolve("frames"), sent.toByteArray())
                        .toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        byte[] bytes = run.getInputStream().readAllBytes();
        List<BinaryBoard.Answer> answers = board.receive(bytes, 0, bytes.length);

        assertThat(run.waitFor()).isZero();
        double tolerance = column(replayed, 3)[0] / 100;
        assertThat(answers.stream().mapToDouble(answer -> answer.values()[1]).toArray())
                .containsExactly(column(replayed, 2), within(tolerance));
        assertThat(answers.stream().mapToDouble(answer -> answer.values()[2]).toArray())
                .containsExactly(column(replayed, 3), within(tolerance));
    }

    @Test
    void aLogWithoutAZoneIsOnTheWallClockAndOneWithoutDatesIsCountedOn() throws IOException {
        Path wall = Files.writeString(
                folder.resolve("wall.csv"),
                Files.readString(log).replace("Z", "").replace("T", " "));
        Cli.Result undated = Cli.run(
                "replay",
                model,
                Files.writeString(
                        folder.resolve("undated.csv"), Files.readString(later).replaceAll("(?m)^.*,", "")));

        assertThat(Cli.run("train", wall, "--target", "y", "--ahead", 1, "--nodes", 0, "-o", folder.resolve("wall.elm"))
                        .ok())
                .contains("the clock on the wall");
        assertThat(undated.ok()).isEqualTo(replayed);
        assertThat(undated.err()).contains("warning: the rows have no dates");
    }

    @Test
    void aDailyLogKeepsItsWeekdaysAcrossAnOutageAtAnyHour() throws IOException {
        LocalDate monday = LocalDate.of(2026, 1, 5);
        Random random = new Random(1);
        Path days = Files.write(
                folder.resolve("days.csv"),
                Stream.concat(
                                Stream.of("date,y"),
                                IntStream.range(0, 200)
                                        .filter(day -> day % 31 != 30)
                                        .mapToObj(day -> monday.plusDays(day) + ","
                                                + ((day % 7 >= 5 ? 50 : 100) + random.nextGaussian())))
                        .toList());
        Cli.run("train", days, "--target", "y", "--ahead", 1, "--nodes", 0, "-o", folder.resolve("days.elm"))
                .ok();
        ElmForecaster elm = ElmForecaster.load(folder.resolve("days.elm"));

        for (int day = 300; day < 310; day++) {
            elm.setTime(monday.plusDays(day)
                    .atTime(day % 2 == 0 ? 1 : 23, 0)
                    .atZone(ZoneId.systemDefault())
                    .toInstant()
                    .toEpochMilli());
            elm.forecast(day % 7 >= 5 ? 50 : 100);
            assertThat(elm.value(0)).isCloseTo((day + 1) % 7 >= 5 ? 50 : 100, within(5.0));
        }
    }

    @Test
    void inspectAndTheJsonExportShowEachHorizon() {
        assertThat(Cli.run("inspect", model, "--json").ok())
                .contains(
                        "\"y_ahead_6\"",
                        "\"calendar\"",
                        "\"cycles\"",
                        "\"next_time\"",
                        Instant.ofEpochMilli(SERIES.millis(FIRST)).toString());
        assertThat(Cli.run("export", model, "--format", "json").ok())
                .contains("\"y_ahead_6\"", "\"terms\"", "\"profiles\"", "\"readout\"");
        assertThatThrownBy(() -> Elm.load(model)).hasMessageContaining("is a forecasting model");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.h", "model.json"})
    void anExportReplacesAnEarlierOne(String name) throws IOException {
        Cli.run("export", model, "-o", folder.resolve(name)).ok();
        long learning = Files.size(folder.resolve(name));
        Cli.run("export", model, "--predict-only", "-o", folder.resolve(name)).ok();

        assertThat(Files.size(folder.resolve(name))).isLessThan(learning);
    }

    @Test
    void theRowsThatARefusalAsksForAreEnough() throws IOException {
        RandomSeries series = new RandomSeries(1);
        for (int ahead : new int[] {1, 7, 24, 100}) {
            Path few = series.log(folder.resolve("short.csv"), IntStream.range(0, 20));
            Object[] command = {"train", few, "--target", "y", "--ahead", ahead, "-o", folder.resolve("short.elm")};
            int needed = (int) field(Cli.run(command).refusal(), "needs")[0];
            series.log(few, IntStream.range(0, needed - 1));
            assertThat(Cli.run(command).refusal()).contains("needs " + needed + " rows, and it has " + (needed - 1));
            series.log(few, IntStream.range(0, needed));
            assertThat(Cli.run(command).ok()).contains("RMSE");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--ahead 0 | --ahead must be from 1",
                        "--ahead 1 --label-delay 3 | --label-delay does not go with --ahead",
                "--ahead 1 --window 64 | --window does not go with --ahead",
                        "--ahead 1 --classify | --classify does not go with --ahead"
            })
    void refuses(String options, String message) {
        assertThat(Cli.run(Stream.concat(
                                        Stream.of("train", log, "--target", "y", "-o", folder.resolve("no.elm")),
                                        Stream.of(options.split(" ")))
                                .toArray())
                        .refusal())
                .contains(message);
    }
}
