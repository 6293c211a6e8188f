package org.elmrt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.elmrt.link.Pty;
import org.elmrt.offline.report.Browser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The monitor of a real process, whose target has a name that would break a careless page or metric. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MonitorTest {
    private static final String TARGET = "<b>\"y\"\\é</b>";

    @TempDir
    Path folder;

    private Path model;
    private URI page;

    @BeforeEach
    void train() throws IOException {
        StringBuilder log = new StringBuilder("x," + TARGET + "\n");
        for (int i = 0; i < 100; i++) {
            log.append(i % 10).append(',').append(2 * (i % 10)).append('\n');
        }
        model = folder.resolve("pump.elm");
        Cli.run(
                        "train",
                        Files.writeString(folder.resolve("log.csv"), log),
                        "--target",
                        TARGET,
                        "--method",
                        "relm",
                        "--nodes",
                        3,
                        "-o",
                        model)
                .ok();
    }

    private RunProcess start(Pty board) throws IOException {
        RunProcess run = new RunProcess(model, "--port", board.port(), "--frozen", "--monitor", 0);
        page = URI.create(run.await("monitor: http://127.0.0.1:").replaceAll(".*monitor: ", ""));
        run.await("ready");
        board.send("\n");
        return run;
    }

    private static void send(Pty board, int frames, int offset) {
        for (int i = 0; i < frames; i++) {
            assertThat(board.exchange("x:" + i % 10 + "," + TARGET + ":" + (2 * (i % 10) + offset)))
                    .contains("status:");
        }
    }

    private Socket connect(String request) throws IOException {
        Socket socket = new Socket(page.getHost(), page.getPort());
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private String request(String method, String path, String host) throws IOException {
        try (Socket socket =
                connect(method + " " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String await(String path, String text) throws IOException {
        String response;
        do {
            response = request("GET", path, "localhost");
        } while (!response.contains(text));
        return response;
    }

    @Test
    void metricsAndHealthFollowTheLoopWhateverClientsDo() throws Exception {
        try (Pty board = new Pty();
                RunProcess run = start(board)) {
            assertThat(await("/healthz", "silent:")).startsWith("HTTP/1.1 503");
            send(board, 30, 0);
            assertThat(await("/healthz", " 200 ")).endsWith("\r\n\r\nok\n");
            assertThat(request("HEAD", "/metrics?x=1", "127.0.0.1:80"))
                    .startsWith("HTTP/1.1 200")
                    .endsWith("\r\n\r\n");
            assertThat(request("POST", "/", "localhost")).startsWith("HTTP/1.1 405");
            assertThat(request("GET", "/metrics", "rebound.example")).startsWith("HTTP/1.1 403");
            assertThat(request("GET", "/../pump.elm", "localhost")).startsWith("HTTP/1.1 404");

            List<Socket> stuck = new ArrayList<>();
            for (int i = 0; i < 40; i++) {
                stuck.add(connect(i % 2 == 0 ? "GET /metrics HT" : "GET /charts.js HTTP/1.1\r\n\r\n"));
            }
            send(board, 70, 5);
            board.exchange("x:25");
            String response = await("/metrics", "elmrt_samples_total 101\n");
            for (Socket socket : stuck) {
                socket.close();
            }
            assertThat(response)
                    .containsIgnoringCase("Content-Type: text/plain; version=0.0.4")
                    .contains("elmrt_alarm{alarm=\"drift\"} 1\n", "elmrt_alarm{alarm=\"out_of_range\"} 1\n")
                    .contains("elmrt_recent_miss_ratio{channel=\"<b>\\\"y\\\"\\\\é</b>\"} 0.7\n")
                    .contains("elmrt_latency_seconds_bucket{le=\"+Inf\"} 101\n", "elmrt_latency_seconds_count 101\n");
            requireTextFormat(response.substring(response.indexOf("\r\n\r\n") + 4));

            board.close();
            assertThat(await("/healthz", "port_away:")).startsWith("HTTP/1.1 503");
            run.terminate();
        }
    }

    /** Each family is declared once, before its samples and next to them; no series repeats; the last line is ended. */
    private static void requireTextFormat(String metrics) {
        Set<String> seen = new HashSet<>();
        String family = "";
        for (String line : metrics.split("\n")) {
            if (line.startsWith("# HELP ")) {
                family = line.split(" ")[2];
                assertThat(family).matches("[a-z_]+");
            } else if (line.startsWith("#")) {
                assertThat(line).matches("# TYPE " + family + " (counter|gauge|histogram)");
            } else {
                assertThat(line)
                        .matches(
                                family
                                        + "(_bucket|_sum|_count)?(\\{[a-z]+=\"([^\"\\\\]|\\\\[\\\\\"n])*\"})? (NaN|[-+.e0-9]+)");
            }
            assertThat(seen.add(line.startsWith("#") ? line.substring(0, 7) + family : line.replaceAll(" \\S+$", "")))
                    .as(line)
                    .isTrue();
        }
        assertThat(metrics).endsWith("\n");
    }

    @Test
    void thePageDrawsItsChartsAndShowsNamesAsText() throws Exception {
        try (Pty board = new Pty();
                RunProcess run = start(board)) {
            send(board, 50, 5);
            await("/healthz", "drift:");
            try (Browser browser = Browser.chromium(folder).open(page)) {
                assertThat(browser.text("main"))
                        .startsWith("pump.elm")
                        .contains("Recent errors are well above", "Error of " + TARGET)
                        .containsPattern("samples\\s+50");
                assertThat(browser.eval("document.querySelector('b')").isNull()).isTrue();
            }
            run.terminate();
        }
    }

    @Test
    void aWrongOrBusyPortIsNamed() throws IOException {
        assertThat(Cli.run("run", model, "--port", "-", "--monitor", "http").refusal())
                .contains("--monitor must be a port");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Cli.Result result = Cli.run("run", model, "--port", "-", "--monitor", taken.getLocalPort());
            assertThat(result.status()).isOne();
            assertThat(result.err()).contains("cannot serve the monitor on 127.0.0.1:" + taken.getLocalPort());
        }
    }
}
