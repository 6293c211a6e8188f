package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs with glitches, odd names and missing parts, through train and predict. */
class AwkwardLogTest {
    @TempDir
    Path folder;

    private static double a(int row) {
        return 20 + Math.sin(row * 1.7);
    }

    private static double y(int row) {
        return 100 + Math.cos(2 * a(row)) + 0.01 * Math.sin(row * 12.3);
    }

    private Path log(String name, String header, IntFunction<String> row) throws IOException {
        List<String> lines = new ArrayList<>(header.isEmpty() ? List.of() : List.of(header));
        IntStream.range(0, 200).mapToObj(row).forEach(lines::add);
        return Files.write(folder.resolve(name), lines);
    }

    private Cli.Result train(Path log, String... flags) {
        Cli.Result result = Cli.run(Stream.concat(
                        Stream.of("train", log, "-o", folder.resolve("model"), "--method", "relm"), Stream.of(flags))
                .toArray());
        result.ok();
        return result;
    }

    private Cli.Result predict(Path log) {
        return Cli.run("predict", folder.resolve("model"), log);
    }

    @ParameterizedTest
    @CsvSource({"a, 9999, 200", "y, 9999, 200", "y, -999, 20", "y, 0, 200", "a, 1e30, 200"})
    void aGlitchTrainsAsABlankDoes(String column, String glitch, int every) throws IOException {
        Path clean = log("clean.csv", "a,y", row -> a(row) + "," + y(row));
        List<String> predictions = new ArrayList<>();
        for (String cell : List.of("", glitch)) {
            Path log = log(
                    "log.csv",
                    "a,y",
                    row -> row % every != 7
                            ? a(row) + "," + y(row)
                            : column.equals("a") ? cell + "," + y(row) : a(row) + "," + cell);
            assertThat(train(log, "--target", "y").err().matches("(?s).*(sensor faults|no value).*"))
                    .isEqualTo(!cell.isEmpty());
            predictions.add(predict(clean).ok());
        }
        assertThat(predictions.get(1)).isEqualTo(predictions.get(0));
    }

    @Test
    void pulsesAndTheSpikeOfARareClassAreNoGlitches() throws IOException {
        Path pulse = log("pulse.csv", "a,u,y", row -> a(row) + "," + (row == 50 ? 80 : 0) + "," + y(row));
        assertThat(train(pulse, "--target", "y").err()).doesNotContain("sensor faults");
        Path rare = log("rare.csv", "a,state", row -> row == 50 ? "500,fault" : a(row) + ",fine");
        assertThat(train(rare, "--target", "state").err()).doesNotContain("sensor faults");
    }

    @Test
    void namesMayHoldCommas() throws IOException {
        Path log = log("log.csv", "\"Flow, l/min\",Flow,\"Mode, set\"", row -> a(row) + "," + y(row) + "," + row % 2);
        train(log, "--target", "Mode, set", "--classify", "--inputs", "Flow, l/min,Flow");
        assertThat(predict(log).ok()).startsWith("\"Mode, set\",");
        assertThat(predict(log).err()).contains("accuracy");
    }

    @Test
    void aFileWithoutAHeaderMayLackItsFirstColumnTheTarget() throws IOException {
        Path whole = log("whole.csv", "", row -> y(row) + ",5," + a(row) + "," + a(3 * row));
        train(whole, "--target", "c1");
        String expected = predict(whole).ok();
        Cli.Result noTarget = predict(log("less.csv", "", row -> "5," + a(row) + "," + a(3 * row)));
        assertThat(noTarget.ok()).isEqualTo(expected);
        assertThat(noTarget.err()).contains("read them as c2, c3, c4");
        assertThat(predict(log("inputs.csv", "", row -> a(row) + "," + a(3 * row)))
                        .ok())
                .isEqualTo(expected);
        assertThat(predict(log("one.csv", "", row -> "" + a(row))).refusal()).contains("the columns are c1");
    }

    @Test
    void aFileWithoutAHeaderIsRefusedWhenEitherEndMayHaveGone() throws IOException {
        Path whole = log("whole.csv", "", row -> y(row) + "," + a(row) + "," + a(3 * row) + ",5");
        train(whole, "--target", "c1");
        Path noTarget = log("less.csv", "", row -> a(row) + "," + a(3 * row) + ",5");
        assertThat(predict(noTarget).refusal()).contains("unclear whether c1 is still there");
        Path named = log("named.csv", "c2,c3,c4", row -> a(row) + "," + a(3 * row) + ",5");
        assertThat(predict(named).ok()).isEqualTo(predict(whole).ok());
    }

    @Test
    void referencesSpeltOtherwiseThanInTrainingAreNamed() throws IOException {
        train(log("words.csv", "a,ok", row -> a(row) + (a(row) > 20 ? ",TRUE" : ",FALSE")), "--target", "ok");
        Path digits = log("digits.csv", "a,ok", row -> a(row) + (a(row) > 20 ? ",1" : ",0"));
        assertThat(predict(digits).err()).contains("never saw: 0, 1; it knows FALSE, TRUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--target y --lags 2 --method relm", "--target y --ahead 2", "--anomaly"})
    void aLogWithTheNewestRowFirstTrainsAndReplaysAsTheCleanOne(String flags) throws IOException {
        List<List<String>> replies = new ArrayList<>();
        for (IntUnaryOperator order : List.<IntUnaryOperator>of(row -> row, row -> 199 - row)) {
            Path log = log("log.csv", "time_s,a,y", row -> {
                int at = order.applyAsInt(row);
                return at + "," + a(at) + "," + y(at);
            });
            Cli.run(Stream.concat(Stream.of("train", log, "-o", folder.resolve("model")), Stream.of(flags.split(" ")))
                            .toArray())
                    .ok();
            List<String> lines = Cli.run("replay", folder.resolve("model"), log)
                    .ok()
                    .lines()
                    .skip(1)
                    .toList();
            replies.add(IntStream.range(0, lines.size())
                    .map(order)
                    .mapToObj(lines::get)
                    .toList());
        }
        assertThat(replies.get(1)).hasSize(200).isEqualTo(replies.get(0));
    }

    @Test
    void anUnclearOrderIsRefusedOnlyWhereItMatters() throws IOException {
        Path log = log("log.csv", "t,a,y", row -> (199 - row) + "," + a(199 - row) + "," + y(199 - row));
        train(log, "--target", "y");
        predict(log).ok();
        assertThat(Cli.run("train", log, "--target", "y", "--lags", 1, "-o", folder.resolve("model"))
                        .refusal())
                .contains("'t' falls evenly", "--first-row");
        assertThat(train(log, "--target", "y", "--lags", "1", "--first-row", "newest")
                        .err())
                .contains("t (time)");
        assertThat(predict(log).refusal()).contains("--first-row");
    }

    @Test
    void rowsAtAnotherPeriodAreRefusedOnlyByAModelWithLags() throws IOException {
        Path log = log("log.csv", "time_s,a,y", row -> 4 * row + "," + a(row) + "," + y(row));
        Path fast = log("fast.csv", "time_s,a,y", row -> row + "," + a(row) + "," + y(row));
        train(log, "--target", "y");
        assertThat(predict(fast).ok()).isEqualTo(predict(log).ok());
        train(log, "--target", "y", "--lags", "1");
        assertThat(predict(fast).refusal()).contains("--resample 4");
        Path uneven = log("uneven.csv", "time_s,a,y", row -> (24 * row + row * row % 23) + "," + a(row) + "," + y(row));
        assertThat(predict(uneven).refusal()).contains("the model's period is 4 s");
        assertThat(Cli.run("predict", folder.resolve("model"), fast, "--period", 4)
                        .ok())
                .isEqualTo(predict(log).ok());
    }

    @Test
    void aCodeFoundInTrainingIsMissingInFramesToo() throws IOException {
        train(
                log("log.csv", "a,y", row -> 100 * (a(row) - 19) + "," + (row % 4 == 0 ? -200 : y(row))),
                "--target",
                "y");
        assertThat(Cli.runWithInput("a:-200\n", "run", folder.resolve("model"), "--port", "-")
                        .ok())
                .endsWith("status:1\n");
    }

    @Test
    void aReplaysReportHasTheAlarmsAndTheNewClasses() throws IOException {
        Path report = folder.resolve("report.html");
        Path log = log("log.csv", "a,state", row -> a(row) + (a(row) > 20 ? ",up" : ",down"));
        Path later = log("later.csv", "a,state", row -> row < 150 ? a(row) + ",up" : 5 + a(row) + ",over");
        train(log, "--target", "state");
        Cli.run("replay", folder.resolve("model"), later, "--report", report).ok();
        assertThat(report).content().contains("has new classes: over");
        Cli.run("train", log, "--anomaly", "--inputs", "a", "-o", folder.resolve("model"))
                .ok();
        Cli.run("replay", folder.resolve("model"), later, "--report", report).ok();
        assertThat(report).content().contains("of 200 rows, the first at row 151");
    }

    @Test
    void aLoneClassAndAMistypedLabelColumnArePointedOut() throws IOException {
        Path log = log("log.csv", "a,state", row -> a(row) + ",fine");
        assertThat(train(log, "--target", "state").err()).contains("'state' is always 'fine'");
        assertThat(Cli.run("describe", log, "--labels", "stat").refusal()).contains("did you mean 'state'?");
    }
}
