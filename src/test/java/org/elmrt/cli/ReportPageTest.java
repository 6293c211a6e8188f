package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.report.Browser;
import org.elmrt.offline.report.Chart;
import org.elmrt.offline.report.Page;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reader sees in a report, against what the same command printed. */
class ReportPageTest {
    private static final String PREDICTIONS = "Prediction against reference";
    private static final LocalDateTime START = LocalDateTime.of(2024, 3, 1, 0, 0);

    @TempDir
    private static Path folder;

    private static Browser browser;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.chromium(folder);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    /** Hourly rows of a slow pressure, with a day's outage after row 500 and an offset in rows 541 to 560. */
    private static Path log(int glitchRow) throws IOException {
        StringBuilder log = new StringBuilder("date,x,y\n");
        Random random = new Random(1);
        double state = 0;
        for (int row = 0; row < 600; row++) {
            double x = random.nextGaussian();
            state = 0.7 * state + x;
            double y = 101_325 + state + 0.1 * random.nextGaussian() + (row >= 540 && row < 560 ? 8 * (row % 2) : 0);
            log.append(START.plusHours(row + (row >= 500 ? 24 : 0)))
                    .append(',')
                    .append((float) x)
                    .append(',')
                    .append(row == glitchRow ? "6553500" : String.format(Locale.ROOT, "%.2f", y))
                    .append('\n');
        }
        return Files.writeString(folder.resolve("log.csv"), log);
    }

    /** Runs a command with a report and opens that. Returns all that it printed. */
    private static String open(Browser in, Object... args) {
        Path page = folder.resolve("page.html");
        Cli.Result result = Cli.run(Stream.concat(Stream.of(args), Stream.of("--force", "--report", page))
                .toArray());
        String printed = result.ok() + result.err();
        in.open(page.toUri());
        return printed;
    }

    private static String after(String text, String words) {
        Matcher match =
                Pattern.compile(Pattern.quote(words) + " ([-0-9.]*[0-9]( %)?)").matcher(text);
        assertThat(match.find()).as(words + " in " + text).isTrue();
        return match.group(1);
    }

    private static double drawnError(Browser in, String heading) {
        double[] references = in.line(heading, "reference");
        double[] predictions = in.line(heading, "prediction");
        return Math.sqrt(IntStream.range(0, references.length)
                .mapToDouble(i -> Math.pow(references[i] - predictions[i], 2))
                .filter(Double::isFinite)
                .average()
                .orElseThrow());
    }

    private static Path model() {
        return folder.resolve("model.elm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--lags=2", "--free-run", "--method=relm"})
    void trainingShowsTheSummarysFiguresAndTheirPredictions(String option) throws IOException {
        String summary = open(browser, "train", log(580), "--target", "y", "--nodes", 2, option, "-o", model());

        assertThat(browser.figures())
                .containsEntry("RMSE of y", after(summary, "RMSE"))
                .containsEntry("Linear", after(summary, "; linear"))
                .containsEntry("Last reference", after(summary, "; last reference"));
        assertThat(browser.text(".figures"))
                .contains(summary.lines().findFirst().orElseThrow());
        double[] predictions = browser.line(PREDICTIONS, "prediction");
        double[] lows = browser.line(PREDICTIONS, "95 % interval");
        double[] margins = IntStream.range(0, lows.length)
                .mapToDouble(i -> predictions[i] - lows[i])
                .filter(Double::isFinite)
                .toArray();
        double usual = 1.96 * Double.parseDouble(after(summary, "RMSE"));
        double[] references = browser.line(PREDICTIONS, "reference");
        assertThat(IntStream.range(0, lows.length)
                        .filter(i -> Math.abs(references[i] - predictions[i]) <= predictions[i] - lows[i])
                        .count())
                .isGreaterThan(margins.length * 85L / 100);
        // A free run has no interval of its own.
        boolean own = !option.equals("--free-run");
        assertThat(Arrays.stream(margins).anyMatch(margin -> Math.abs(margin / usual - 1) > 0.02))
                .isEqualTo(own);
        assertThat(browser.text("main").contains("each prediction's own")).isEqualTo(own);
        assertThat(drawnError(browser, PREDICTIONS))
                .isCloseTo(Double.parseDouble(after(summary, "RMSE")), withinPercentage(0.1));
    }

    private static void requireTheReplaysFiguresAndDates(Browser in) throws IOException {
        Cli.run("train", log(-1), "--target", "y", "--nodes", 0, "--lags", 1, "--force", "-o", model())
                .ok();
        String summary = open(in, "replay", model(), log(-1));

        assertThat(in.figures())
                .containsEntry("RMSE of y", after(summary, "RMSE"))
                .containsEntry("Last reference", after(summary, "an RMS error of"))
                .containsEntry(
                        "Frozen", after(Cli.run("predict", model(), log(-1)).err(), "RMSE"));
        assertThat(drawnError(in, PREDICTIONS))
                .isCloseTo(Double.parseDouble(after(summary, "RMSE")), withinPercentage(0.1));
        assertThat(in.text("main"))
                .contains(
                        "2024-03-01 00:00 to 2024-03-26 23:00 (rows 1 to 600)",
                        "The worst period is 2024-03-24 12:00 to 2024-03-25 07:00 (rows 541 to 560)");
        assertThat(in.eval(Browser.plot(PREDICTIONS) + ".axes[0]._values").toString())
                .contains("2024-03-");
        assertThat(in.line(PREDICTIONS, "prediction")[500]).as("the outage").isNaN();
    }

    @Test
    void aReplayShowsItsFiguresAndTheLogsDates() throws IOException {
        requireTheReplaysFiguresAndDates(browser);
    }

    @Test
    void windowsStandAtTheTimeOfTheirLastRow() throws IOException {
        StringBuilder log = new StringBuilder("time_ms,acc,load\n");
        Random random = new Random(1);
        IntStream.range(0, 6400)
                .forEach(i -> log.append(
                        2 * i + "," + (float) ((1 + i / 64 % 5) * random.nextGaussian()) + "," + i / 64 % 5 + "\n"));
        Path raw = Files.writeString(folder.resolve("raw.csv"), log);
        String summary = open(browser, "train", raw, "--target", "load", "--window", 64, "--nodes", 0, "-o", model());
        assertThat(browser.figures()).containsEntry("RMSE of load", after(summary, "RMSE"));

        assertThat(browser.text("main")).contains(summary.lines().findFirst().orElseThrow(), "64 samples, hop 64");

        summary = open(browser, "replay", model(), raw);
        assertThat(browser.figures()).containsEntry("RMSE of load", after(summary, "RMSE"));
        assertThat(browser.text("main"))
                .contains("time_ms 126 to 12798 (windows that end at rows 64 to 6,400)", "acc_band_*");
        assertThat(browser.line(PREDICTIONS, "time_ms")).startsWith(126, 254).hasSize(100);
    }

    @Test
    void aControlModelShowsEachPathAndThePredictionsBehindItsError() throws IOException {
        Path log = Files.writeString(folder.resolve("machine.csv"), PageLogs.machine());
        String summary = open(browser, "train", log, "--target", "p,q", "--command", "a,b", "-o", model());

        assertThat(Double.parseDouble(after(summary, "; gain"))).isCloseTo(0.6, withinPercentage(2));
        assertThat(browser.text(".figures"))
                .containsPattern("Gain\\s+" + after(summary, "; gain") + "\\s")
                .contains(after(summary, "dead time") + " samples", after(summary, "and rise") + " samples");
        assertThat(browser.line("Step response of p to a", "response")).startsWith(0, 0, 0);
        double[] falling = browser.line("Step response of q to b", "response");
        assertThat(falling[falling.length - 1]).isCloseTo(-0.3, withinPercentage(3));
        assertThat(browser.figures()).containsEntry("RMSE of p", after(summary, "RMSE"));
        assertThat(drawnError(browser, PREDICTIONS))
                .isCloseTo(Double.parseDouble(after(summary, "RMSE")), withinPercentage(0.1))
                .isLessThan(0.2);
        double[] rows = browser.line(PREDICTIONS, "row");
        assertThat(rows).as("the last quarter").startsWith(526).endsWith(700);
        assertThat(browser.text("main")).contains("PID per sample");
        assertThat(browser.line(PREDICTIONS, "reference")[rows.length - 1])
                .isCloseTo(
                        Double.parseDouble(
                                PageLogs.machine().lines().toList().get(700).split(",")[2]),
                        withinPercentage(0.001));
    }

    @Test
    void anAnomalyModelSaysWhenAndWhy() throws IOException {
        Path log = Files.writeString(folder.resolve("pump.csv"), PageLogs.pump(0, 0));
        String summary = open(browser, "train", log, "--anomaly", "--false-alarms", 20, "-o", model());
        assertThat(browser.figures()).containsEntry("Alarms", after(summary, "as in this log;"));
        assertThat(Arrays.stream(browser.line("Anomaly score", "score"))
                        .filter(score -> score >= 1)
                        .count())
                .isPositive()
                .hasToString(after(summary, "as in this log;"));

        Cli.run("train", log, "--anomaly", "-o", model()).ok();
        summary = open(browser, "replay", model(), Files.writeString(log, PageLogs.pump(201, 260)));
        assertThat(browser.figures())
                .containsEntry("Alarms", after(summary, "alarms:"))
                .containsEntry("Most blamed", "flow");
        assertThat(browser.marks("Anomaly score")).contains("flow 201");
        assertThat(browser.text("main")).contains("rows 201 to ");
    }

    @Test
    void oneWildValueDoesNotFlattenAChannel() throws IOException {
        open(browser, "train", log(100), "--anomaly", "-o", model());

        assertThat(browser.eval(Browser.plot("y") + ".scales.y.max").asDouble()).isBetween(101_330.0, 101_350.0);
        assertThat(browser.text("main")).contains("such as 6553500, run off the chart", "not learned as healthy");
    }

    @Test
    void forecastsStandAtTheRowsThatTheyWereFor() throws IOException {
        Path log = Files.writeString(folder.resolve("cycle.csv"), PageLogs.cycle());
        String summary = open(browser, "train", log, "--target", "y", "--ahead", "5,7", "--nodes", 0, "-o", model());
        assertThat(browser.figures()).containsEntry("RMSE of y_ahead_7", after(summary, "y_ahead_7: RMSE"));
        assertThat(drawnError(browser, PREDICTIONS))
                .isCloseTo(Double.parseDouble(after(summary, "y_ahead_5: RMSE")), withinPercentage(0.1));

        summary = open(browser, "replay", model(), log);
        assertThat(browser.figures()).containsEntry("RMSE of y_ahead_5", after(summary, "y_ahead_5: RMSE"));
        assertThat(browser.line(PREDICTIONS, "row")).startsWith(6).endsWith(600);
    }

    @Test
    void firefoxShowsTheSame() throws IOException {
        try (Browser firefox = Browser.firefox(folder)) {
            requireTheReplaysFiguresAndDates(firefox);
        }
    }

    @Test
    void onAPhoneAFingerZoomsAndAValueIsReadable() throws IOException {
        open(browser.emulate(380, true), "train", log(-1), "--target", "y", "--nodes", 0, "--lags", 1, "-o", model());
        String plot = Browser.plot(PREDICTIONS);
        String span = "(({min, max}) => max - min)(" + plot + ".scales.x)";
        double whole = browser.eval(span).asDouble();
        assertThat(browser.eval("document.documentElement.scrollWidth").asInt()).isEqualTo(380);

        browser.eval(plot + ".setCursor({left: 20, top: 20})");
        assertThat(browser.text(".u-legend"))
                .containsPattern("2024-03-\\d\\d \\d\\d:00.*reference\\s*1013\\d\\d(\\.\\d\\d?)?\\D");

        browser.swipe(PREDICTIONS, 0.25, 0.75);
        assertThat(browser.eval(span).asDouble()).isCloseTo(whole / 2, withinPercentage(5));
        browser.eval("document.querySelector('.chart button').click()");
        assertThat(browser.eval(span).asDouble()).isEqualTo(whole);
        browser.emulate(1100, false);
    }

    @Test
    void aRepeatedMarkLeavesRoomForTheNamesOfOthers() throws IOException {
        Chart chart = new Chart("x", Chart.Scale.WHOLE, "y", new double[] {0, 100}).level("y", Chart.Pen.MODEL, 1);
        String wide = "a name that takes over a third of the width ".repeat(2);
        chart.mark(wide + 1, Chart.Pen.BAD, 0, 1).mark(wide + 2, Chart.Pen.BAD, 0, 1);
        chart.mark(wide + 1, Chart.Pen.BAD, 60, 61).mark(wide + 2, Chart.Pen.BAD, 60, 61);
        chart.mark("delay", Chart.Pen.OTHER, 70, 71).mark("drop", Chart.Pen.OTHER, 70, 71);
        Page page = new Page("Marks", "");
        page.chart(Page.Width.FULL, "Trace", "", chart);
        page.write(folder.resolve("marks.html"));
        browser.emulate(1100, false).open(folder.resolve("marks.html").toUri());

        browser.eval("(plot => { window.names = []; plot.ctx.fillText = name => names.push(name); plot.redraw(); })("
                + Browser.plot("Trace") + ")");

        assertThat(browser.eval("names").toString()).contains("delay", "drop");
    }
}
