package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.learn.Status;
import org.elmrt.link.Pty;
import org.elmrt.offline.report.Browser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The live page and the metrics of a real process, against what went over its wire. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LivePageTest {
    @TempDir
    private static Path folder;

    private static Browser browser;
    private static Path heater;

    private Pty board;
    private RunProcess run;
    private URI page;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.chromium(folder);
        // Without a time column the model has no period, so the test may take its time between frames.
        StringBuilder log = new StringBuilder("u,y\n");
        Random random = new Random(1);
        double u = 0;
        double y = 20;
        for (int k = 0; k < 600; k++) {
            u = k % 40 == 0 ? random.nextInt(100) : u;
            log.append(u)
                    .append(',')
                    .append((float) (y + 0.1 * random.nextGaussian()))
                    .append('\n');
            y += (20 + 0.6 * u - y) / 10;
        }
        heater = train(log, "--target", "y", "--command", "u");
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void end() {
        run.close();
        board.close();
    }

    private static Path train(CharSequence log, Object... options) throws IOException {
        Path data = Files.writeString(Files.createTempFile(folder, "log", ".csv"), log);
        Path model = Path.of(data + ".elm");
        Cli.run(Stream.concat(Stream.of("train", data, "-o", model), Stream.of(options))
                        .toArray())
                .ok();
        return model;
    }

    private void run(Path model, Object... options) throws IOException {
        board = new Pty();
        run = new RunProcess(Stream.concat(Stream.of(model, "--port", board.port(), "--monitor", 0), Stream.of(options))
                .toArray());
        page = URI.create(run.await("monitor: http").replaceAll(".*monitor: ", ""));
        // On a loaded machine, opening the port may take longer than the start is given.
        assertThat(get("metrics")).containsPattern("alarm=\"port_away\"} 0|\nelmrt_uptime_seconds ([5-9]|\\d\\d)");
        run.await("ready");
        board.send("\n");
        browser.open(page);
    }

    private String get(String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) page.resolve(path).toURL().openConnection();
        try (InputStream body =
                connection.getResponseCode() == 200 ? connection.getInputStream() : connection.getErrorStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static double field(String reply, String name) {
        return Double.parseDouble(reply.replaceAll("(?s)(?:.*,)?" + name + ":([^,\\s]*).*", "$1"));
    }

    private static double figure(String name) {
        return Double.parseDouble(browser.figures().get(name));
    }

    /** Sends frames near one reading, and returns the last reply once the page has counted it. */
    private String settle(String more) {
        String reply = "";
        for (int k = 0; k < 12; k++) {
            reply = board.exchange("y:" + (50 + 0.125 * (k % 3)) + more);
        }
        awaitSamples(12);
        return reply;
    }

    private static void awaitSamples(int count) {
        browser.await("document.querySelector('#counters dd').innerText === '" + count + "'");
    }

    @Test
    void aLoopShowsItsMeasurementAndNamesEachFault() throws IOException {
        run(
                heater,
                "--limits",
                "u=0:100",
                "--safe",
                "u=0",
                "--setpoint",
                52,
                "--stale-after",
                600,
                "--plausible",
                "y=0:200");
        String reply = settle("");
        assertThat(browser.text("#states")).contains("The model drives");
        assertThat(figure("y, measured")).isEqualTo(50.25);
        assertThat(figure("u, sent")).isPositive().isCloseTo(field(reply, "u"), within(0.05));

        board.exchange("y:nan");
        browser.awaitText("#states", "The frame has no present value of 'y'");
        board.exchange("y:850");
        browser.awaitText("#states", "'y' reads 850");
        assertThat(browser.eval(Browser.plot("y") + ".scales.y.max").asDouble()).isLessThan(100);
        assertThat(get("healthz")).contains("loop u: safe command: 'y' reads 850");
        board.exchange("y:50,setpoint:9000");
        browser.awaitText("#states", "The setpoint is 9000");
        assertThat(get("metrics"))
                .contains(
                        "elmrt_control_state{channel=\"u\",state=\"safe\"} 1\n",
                        "elmrt_control_reason{channel=\"u\",reason=\"bad_setpoint\"} 1\n",
                        "elmrt_control_reason{channel=\"u\",reason=\"implausible\"} 0\n");
    }

    @Test
    void aFaultCodeThatNoGuardJudgesStaysOffTheScaleAndARealRiseDoesNot() throws IOException {
        run(
                train(PageLogs.machine(), "--target", "p", "--command", "a", "--inputs", "a", "--period", 3600),
                "--limits",
                "a=0:100",
                "--safe",
                "a=0",
                "--setpoint",
                50);
        IntStream.range(0, 40).forEach(k -> board.exchange("p:" + (50 + 0.125 * (k % 3))));
        assertThat((int) field(board.exchange("p:850"), "status") & Status.WRONG_RATE)
                .isNotZero();
        awaitSamples(41);
        String top = Browser.plot("p") + ".scales.y.max";
        assertThat(browser.eval(top).asDouble()).isLessThan(100);
        assertThat(browser.marks("p")).anyMatch(mark -> mark.contains("reading off the scale"));

        IntStream.range(0, 30).forEach(k -> board.exchange("p:" + (60 + 10 * k)));
        awaitSamples(71);
        assertThat(browser.eval(top).asDouble()).isBetween(350.0, 500.0);
    }

    @Test
    void afterASilenceAllShowTheSafeCommand() throws IOException {
        run(heater, "--limits", "u=0:100", "--safe", "u=7", "--setpoint", 52, "--stale-after", 1);
        settle("");
        browser.awaitText("#states", "Stale").awaitText("#figures", "none for");

        assertThat(browser.figures()).containsEntry("u, sent", "7").containsEntry("Frames a second", "0");
        assertThat(browser.line("Command u", "sent")).endsWith(7, 7);
        double[] band = browser.line("y", "95 % interval");
        assertThat(band[band.length - 2])
                .as("the band, where there is no prediction")
                .isNaN();
        assertThat(browser.marks("Command u")).anyMatch(mark -> mark.startsWith("safe command"));
        assertThat(get("metrics")).contains("elmrt_command{channel=\"u\"} 7\n", "elmrt_sample_period_seconds NaN\n");
    }

    @Test
    void theRateFallsToZeroAfterFramesThatCameFasterThanTheModels() throws IOException {
        run(train(PageLogs.cycle(), "--target", "y", "--lags", 1, "--nodes", 0, "--period", 3600));
        IntStream.range(0, 40).forEach(i -> board.exchange("y:" + i % 3));

        browser.awaitText("#alarms", "different rate").awaitText("#figures", "none for");

        assertThat(browser.figures()).containsEntry("Frames a second", "0");
    }

    @Test
    void eachLoopShowsItsOwnStateLimitAndProfile() throws IOException {
        Path profile = Files.writeString(
                folder.resolve("profile.csv"),
                IntStream.rangeClosed(0, 44)
                        .mapToObj(k -> 50 + k / 4.0 + "\n")
                        .collect(Collectors.joining("", "setpoint\n", "")));
        run(
                train(PageLogs.machine(), "--target", "p,q", "--command", "a,b"),
                "--limits",
                "a=0:100",
                "--safe",
                "a=0",
                "--limits",
                "b=0:100",
                "--safe",
                "b=9",
                "--keep",
                "q=:45",
                "--profile",
                profile,
                "--stale-after",
                600);
        String reply = "";
        for (int k = 0; k < 12; k++) {
            reply = board.exchange("p:" + (50 + 0.125 * (k % 3)) + ",q:" + (48 + 0.125 * (k % 2)));
        }
        awaitSamples(12);

        assertThat(browser.text("header")).contains("a, b: the model drives", "outside its --keep range");
        assertThat(figure("b, sent")).isCloseTo(field(reply, "b"), within(0.05));
        assertThat(browser.figures()).containsEntry("Profile", "25 %");
        assertThat(browser.line("q", "keep within")).containsOnly(45);
        assertThat(browser.line("Profile of p", "setpoint")).startsWith(50).endsWith(61);
        assertThat(get("metrics"))
                .contains(
                        "elmrt_setpoint{channel=\"p\"} 52.75\n",
                        "elmrt_profile_progress_ratio 0.25\n",
                        "elmrt_measurement{channel=\"q\"} 48.125\n");

        board.exchange("p:50,q:nan");
        browser.awaitText("#states", "no present value of 'q'");
        assertThat(browser.text("#states")).contains("a: the model drives", "b: safe command");
        assertThat(browser.figures()).containsEntry("b, sent", "9");
    }

    @Test
    void anAnomalyNamesItsCauseAndOutlastsAScrape() throws IOException {
        run(train(PageLogs.pump(0, 0), "--anomaly"));
        PageLogs.pump(0, 0)
                .lines()
                .limit(21)
                .skip(1)
                .forEach(row -> board.exchange("heat:" + row.replace(",", ",flow:")));
        awaitSamples(20);
        assertThat(get("metrics"))
                .contains("elmrt_alarm{alarm=\"anomaly\"} 0\n", "elmrt_anomaly_cause{channel=\"flow\"} 0\n");

        String reply = board.exchange("heat:0.1,flow:40");
        awaitSamples(21);
        assertThat(browser.text("#states")).contains("Anomaly", "flow");
        assertThat(figure("Anomaly score")).isCloseTo(field(reply, "anomaly_score"), withinPercentage(1));
        assertThat(browser.marks("Anomaly score")).singleElement().asString().startsWith("flow");
        assertThat(get("metrics"))
                .contains(
                        "elmrt_anomaly_alarm 1\n",
                        "elmrt_anomalies_total 1\n",
                        "elmrt_anomaly_cause{channel=\"flow\"} 1\n");
        assertThat(get("healthz")).contains("anomaly: ");
    }

    @Test
    void anAnomalyInAWindowBlamesTheRawChannel() throws IOException {
        Random random = new Random(1);
        Supplier<Float> noise = () -> (float) random.nextGaussian();
        run(train(
                Stream.generate(() -> noise.get() + "," + noise.get() + "\n")
                        .limit(64 * 100)
                        .collect(Collectors.joining("", "x,z\n", "")),
                "--anomaly",
                "--window",
                64));
        IntStream.range(0, 64 * 3).forEach(i -> board.send("x:" + noise.get() + ",z:" + 100 * noise.get() + "\n"));
        awaitSamples(64 * 3);

        assertThat(browser.text("#states")).contains("'z'");
        assertThat(get("metrics")).contains("elmrt_anomaly_cause{channel=\"z\"} 1\n");
    }

    @Test
    void aForecastIsJudgedByTheRowThatItWasFor() throws IOException {
        run(train(PageLogs.cycle(), "--target", "y", "--ahead", 5, "--nodes", 0));
        double[] readings = PageLogs.cycle()
                .lines()
                .skip(1)
                .limit(60)
                .mapToDouble(Double::parseDouble)
                .toArray();
        double[] forecasts = Arrays.stream(readings)
                .map(y -> field(board.exchange("y:" + y), "y_ahead_5"))
                .toArray();
        awaitSamples(60);

        double rmse = Math.sqrt(IntStream.range(5, 60)
                .mapToDouble(k -> Math.pow(readings[k] - forecasts[k - 5], 2))
                .average()
                .orElseThrow());
        assertThat(Double.parseDouble(get("metrics").replaceAll("(?s).*\nelmrt_recent_rmse\\S* (\\S+).*", "$1")))
                .isCloseTo(rmse, withinPercentage(0.1));
        assertThat(get("healthz")).doesNotContain("drift");
        assertThat(figure("y, measured")).isCloseTo(readings[59], within(0.001));
        assertThat(Arrays.stream(browser.line("y, 5 ahead", "forecast"))
                        .filter(Double::isFinite)
                        .limit(55)
                        .toArray())
                .containsExactly(Arrays.copyOf(forecasts, 55), within(1e-4));
    }

    @Test
    void aShadowClaimsToSendNothing() throws IOException {
        run(heater, "--limits", "u=0:100", "--safe", "u=0", "--shadow", "--stale-after", 600);
        settle(",u_applied:41.5");

        assertThat(browser.text("header"))
                .contains("Shadow mode", "there is no setpoint")
                .doesNotContain("sending");
        assertThat(figure("u, applied")).isEqualTo(41.5);
        assertThat(get("metrics")).contains("elmrt_alarm{alarm=\"safe_command\"} 0\n", "elmrt_shadow 1\n");
    }

    @Test
    void aSensorShowsItsDigitsAndItsOutagesInEitherTheme() throws IOException {
        StringBuilder log = new StringBuilder("x,p,grade\n");
        IntStream.range(0, 200)
                .forEach(i -> log.append(i % 10 + "," + (101_320 + i % 10) + "," + (i % 10 < 5 ? 100 : 20) + "\n"));
        run(train(log, "--target", "p,grade", "--inputs", "x", "--labels", "grade", "--nodes", 2));
        IntStream.range(0, 30).forEach(i -> board.exchange("x:" + i % 10 + ",p:" + (101_320 + i % 10)));
        browser.awaitText("#figures", "none for");
        String reply = board.exchange("x:3");
        awaitSamples(31);

        assertThat(figure("p, predicted"))
                .isCloseTo(field(reply, "p"), within(0.5))
                .isCloseTo(101_323, within(1.0));
        assertThat(figure("grade, predicted")).isEqualTo(field(reply, "grade"));
        assertThat(browser.eval(Browser.plot("grade") + ".axes[1]._values.join()")
                        .asText())
                .isEqualTo("20,100");
        assertThat(browser.line("grade", "prediction")).startsWith(1);
        assertThat(browser.line("p", "prediction")).hasSizeGreaterThan(31);
        assertThat(browser.eval(Browser.plot("p") + ".data[3].includes(null)").asBoolean())
                .isTrue();

        String dots = Browser.plot("p") + ".series[4].points._fill";
        String light = browser.emulate(1100, false).eval(dots).asText();
        assertThat(browser.emulate(1100, true).eval(dots).asText())
                .startsWith("#")
                .isNotEqualTo(light);

        board.exchange("x:3,p:65535");
        awaitSamples(32);
        assertThat(browser.eval(Browser.plot("p") + ".scales.y.min").asDouble()).isGreaterThan(101_000);
        assertThat(browser.eval(Browser.plot("Error of p") + ".scales.y.min").asDouble())
                .isGreaterThan(-100);
    }
}
