package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.elmrt.offline.report.Browser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    @TempDir
    private Path folder;

    @Test
    void aBrowserDrawsEveryChartAndShowsHostileNamesAsText() throws IOException {
        String input = "<script>document.title=666</script>";
        String target = "\"\"><img src=x onerror=document.title=666>";
        Path log = log(input + ",b,\"" + target.replace("\"", "\"\"") + "\"", 400, (a, b) -> a * b);
        Path page = folder.resolve("page.html");
        Cli.run("train", log, "--target", target, "-o", model(), "--report", page)
                .ok();

        try (Browser browser = Browser.chromium(folder).open(page.toUri())) {
            assertThat(browser.eval("document.title").asText()).isEqualTo("Training report");
            assertThat(browser.text("main"))
                    .contains(
                            input,
                            target,
                            "Prediction against reference",
                            "Error over time",
                            "Error against node count");
            assertThat(browser.eval("document.querySelectorAll('canvas').length")
                            .asInt())
                    .isEqualTo(4);
            assertThat(browser.eval("document.images.length").asInt()).isZero();
        }
        assertThat(Files.readString(page)).doesNotContainPattern("(src|href)=\"");
    }

    @Test
    void classesRecordedInStretchesGetNoWarningOfTheLastLabel() throws IOException {
        int[] row = {0};
        Path log = log("a,b,y", 300, (a, b) -> "class " + row[0]++ / 50 % 3);

        Cli.Result result = Cli.run("train", log, "--target", "y", "--nodes", 0, "-o", model());

        assertThat(result.ok()).contains("; last reference 98");
        assertThat(result.err()).doesNotContain("last reference");
    }

    @Test
    void theChartOfSizesReachesAModelWithSpareNodes() throws IOException {
        Path page = folder.resolve("page.html");
        Path log = log("a,b,y", 200, (a, b) -> a > 0 ? "up" : "down");

        String summary = Cli.run("train", log, "--target", "y", "-o", model(), "--report", page)
                .ok();

        assertThat(matches(Files.readString(page), "&quot;nodes&quot;.*?&quot;x&quot;:\\[([^]]*)")
                        .get(0)
                        .split(","))
                .contains(matches(summary, "(\\d+) nodes on").get(0));
    }

    @Test
    void theFiguresAreThoseOfReplayAndPredict() throws IOException {
        train(log("a,b,y", 300, (a, b) -> a + b));
        Path drifted = log("a,b,y", 600, (a, b) -> 1.3 * a + b);

        String page = replay(drifted);
        List<String> figures = matches(page, "</dt><dd>([^<]*)</dd>");

        assertThat(Double.parseDouble(figures.get(0))).isCloseTo(rmse("replay", drifted), withinPercentage(0.1));
        assertThat(Double.parseDouble(figures.get(1))).isCloseTo(rmse("predict", drifted), withinPercentage(0.1));
        assertThat(page).contains("over 600 references");
    }

    @Test
    void anInputCountsByHowFarItMovesThePrediction() throws IOException {
        Path log = log("a,b,y", 1000, (a, b) -> a + 3 * b);
        train(log);

        String page = replay(log);

        assertThat(matches(page, "<tr><th>(\\w)</th><td><div")).containsExactly("b", "a");
        // Two independent values of unit variance differ by the square root of 2.
        List<String> moves = matches(page, "</div></td><td>([^<]*)</td>");
        assertThat(Double.parseDouble(moves.get(0))).isCloseTo(3 * Math.sqrt(2), withinPercentage(10));
        assertThat(Double.parseDouble(moves.get(1))).isCloseTo(Math.sqrt(2), withinPercentage(10));
    }

    @Test
    void theConfusionMatrixHasARowForEachTrueClass() throws IOException {
        train(log("a,b,y", 600, (a, b) -> a > 0 ? "<up>" : "down"));
        Path few = Files.writeString(
                folder.resolve("few.csv"), "a,b,y\n2,0,<up>\n2,0,<up>\n2,0,<up>\n-2,0,<up>\n-2,0,down\n-2,0,down\n");

        String page = replay(few);

        assertThat(page).contains("y: accuracy 66.67 %").doesNotContain("<up>");
        assertThat(matrix(page)).containsExactly("&lt;up> 3 1 4 75.0 %", "down 1 1 2 50.0 %", "All 4 2 6 66.7 %");
    }

    @Test
    void aLongLogGivesASmallPageThatKeepsItsOneSpike() throws IOException {
        train(log("a,b,y", 300, (a, b) -> a + b));
        int[] row = {0};

        String page = replay(log("a,b,y", 100_000, (a, b) -> ++row[0] == 54_321 ? 777.25 : a + b));

        assertThat(page).hasSizeLessThan(1_500_000).contains(",54321,", ",777.25,");
    }

    @Test
    void aLogWithoutReferencesStillShowsItsPredictions() throws IOException {
        train(log("a,b,y", 300, (a, b) -> a + b));

        assertThat(replay(log("a,b,other", 1, (a, b) -> 0)))
                .contains("Prediction against reference")
                .doesNotContain("RMSE");
    }

    @Test
    void theFileOnStandardInputIsAnInputToo() throws IOException, InterruptedException {
        Path log = log("a,b,y", 50, (a, b) -> a + b);
        train(log);
        String contents = Files.readString(log);
        Process replay = Cli.process("replay", model(), "-", "--report", log, "--force")
                .redirectInput(log.toFile())
                .start();
        assertThat(replay.waitFor()).isEqualTo(2);
        assertThat(log).hasContent(contents);
    }

    @Test
    void theReportNeverReplacesAnotherFileOfTheCommand() throws IOException {
        Path log = log("a,b,y", 50, (a, b) -> a + b);
        train(log);
        Path saved = folder.resolve("saved.elm");

        assertThat(Cli.run("replay", model(), log, "--report", log).refusal()).contains("replace the input");
        assertThat(Cli.run("replay", model(), log, "--report", model()).refusal())
                .contains("replace the input");
        assertThat(Cli.run("replay", model(), log, "--report", saved, "--save", saved)
                        .refusal())
                .contains("other output");
    }

    @Test
    void numericLabelsAreSortedAndAnUnseenOneHasItsRow() throws IOException {
        Cli.run(
                        "train",
                        log("a,b,y", 600, (a, b) -> a > 0 ? 10 : 9),
                        "--target",
                        "y",
                        "--classify",
                        "--method",
                        "relm",
                        "--nodes",
                        5,
                        "-o",
                        model())
                .ok();
        Path few = Files.writeString(folder.resolve("few.csv"), "a,b,y\n2,0,10\n-2,0,9\n2,0,2\n");

        assertThat(matrix(replay(few)))
                .containsExactly("2 0 0 1 1 0.0 %", "9 0 1 0 1 100.0 %", "10 0 0 1 1 100.0 %", "All 0 1 2 3 66.7 %");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "relm"})
    void aLogSortedByClassShowsEveryClassWithTheSummarysAccuracy(String method) throws IOException {
        int[] row = {0};
        Path log = log("a,b,y", 600, (a, b) -> "class " + row[0]++ / 200);
        Path page = folder.resolve("page.html");
        String summary = Cli.run(
                        "train",
                        log,
                        "--target",
                        "y",
                        "--method",
                        method,
                        "--nodes",
                        2,
                        "-o",
                        model(),
                        "--report",
                        page)
                .ok();

        List<String> matrix = matrix(Files.readString(page));
        assertThat(Files.readString(page)).doesNotContain("Last reference", "; last reference", "repeating the last");
        assertThat(matrix).hasSize(4).allMatch(line -> !line.endsWith("-"));
        assertThat(matrix.get(3))
                .endsWith(matches(summary, "accuracy ([^;]*)").get(0))
                .doesNotEndWith("100.0 %");
    }

    private static List<String> matrix(String page) {
        return matches(page, "<th scope=\"row\">(.*?)</tr>").stream()
                .map(row -> row.replaceAll("(<[^>]*>)+", " ").strip())
                .toList();
    }

    private Path log(String header, int rows, BiFunction<Double, Double, Object> target) throws IOException {
        Path file = folder.resolve(rows + ".csv");
        Random random = new Random(rows);
        try (Writer csv = Files.newBufferedWriter(file)) {
            csv.write(header + "\n");
            for (int row = 0; row < rows; row++) {
                double a = random.nextGaussian();
                double b = random.nextGaussian();
                csv.write((float) a + "," + (float) b + "," + target.apply(a, b) + "\n");
            }
        }
        return file;
    }

    private Path model() {
        return folder.resolve("model.elm");
    }

    private void train(Path log) {
        Cli.run("train", log, "--target", "y", "--method", "relm", "--nodes", 5, "-o", model())
                .ok();
    }

    private String replay(Path log) throws IOException {
        Path page = folder.resolve("page.html");
        Cli.run("replay", model(), log, "--report", page).ok();
        return Files.readString(page);
    }

    private double rmse(String command, Path log) {
        return Double.parseDouble(
                matches(Cli.run(command, model(), log).err(), "RMSE ([^,]*),").get(0));
    }

    private static List<String> matches(String text, String regex) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
