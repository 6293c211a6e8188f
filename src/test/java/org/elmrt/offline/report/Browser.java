package org.elmrt.offline.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.elmrt.Tools;

/**
 * A headless browser with a new profile, which resolves no names. Chromium is driven by its DevTools protocol and
 * Firefox by WebDriver BiDi, both JSON over a WebSocket.
 */
public final class Browser implements AutoCloseable, WebSocket.Listener {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PATIENCE_SECONDS = 60;

    private final boolean firefox;
    private final Process process;
    private final WebSocket socket;
    private final Map<Integer, CompletableFuture<JsonNode>> replies = new ConcurrentHashMap<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private final StringBuilder incoming = new StringBuilder();
    private String tab;

    private Browser(boolean firefox, List<String> command, Path profile) throws IOException {
        this.firefox = firefox;
        Path log = profile.resolve("browser.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("HOME", profile.toString());
        process = builder.start();
        Matcher address = Pattern.compile("listening on (ws://\\S+)\n").matcher("");
        while (!address.reset(Files.readString(log)).find()) {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            LockSupport.parkNanos(50_000_000);
        }
        URI uri = URI.create(address.group(1) + (firefox ? "/session" : ""));
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(uri, this)
                .join();
    }

    public static Browser chromium(Path scratch) throws IOException {
        Path profile = Files.createTempDirectory(scratch, "profile");
        List<String> command = new ArrayList<>(List.of(
                Tools.require("chromium", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start its sandbox as root.
            command.add("--no-sandbox");
        }
        Browser browser = new Browser(false, command, profile);
        JsonNode target = browser.call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId");
        browser.tab = browser.call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .get("sessionId")
                .asText();
        browser.call("Runtime.enable", Map.of());
        browser.call("Log.enable", Map.of());
        return browser;
    }

    public static Browser firefox(Path scratch) throws IOException {
        Path profile = Files.createTempDirectory(scratch, "profile");
        Files.writeString(profile.resolve("user.js"), "user_pref(\"network.dns.disabled\", true);\n");
        List<String> command = List.of(
                Tools.require("firefox-esr", "firefox-esr"),
                "--headless",
                "--no-remote",
                "--profile",
                profile.toString(),
                "--remote-debugging-port",
                "0");
        Browser browser = new Browser(true, command, profile);
        browser.call("session.new", Map.of("capabilities", Map.of()));
        browser.call("session.subscribe", Map.of("events", List.of("log.entryAdded")));
        browser.tab = browser.call("browsingContext.create", Map.of("type", "tab"))
                .get("context")
                .asText();
        return browser;
    }

    /** Loads a page and waits for its first chart. */
    public Browser open(URI page) {
        eval("window.left = true");
        call(
                firefox ? "browsingContext.navigate" : "Page.navigate",
                firefox ? Map.of("context", tab, "url", page, "wait", "complete") : Map.of("url", page));
        return await("!window.left && document.readyState === 'complete' && document.querySelector('canvas')");
    }

    /** The value of a JavaScript expression, after the page has drawn. Fails if any script or policy has complained. */
    public JsonNode eval(String expression) {
        String script = "new Promise(done => setTimeout(done)).then(() => (" + expression
                + ")).then(value => JSON.stringify(value ?? null))";
        JsonNode reply = firefox
                ? call(
                        "script.evaluate",
                        Map.of("expression", script, "awaitPromise", true, "target", Map.of("context", tab)))
                : call("Runtime.evaluate", Map.of("expression", script, "awaitPromise", true));
        assertThat(reply.has("exceptionDetails")).as(reply.toString()).isFalse();
        assertThat(errors).isEmpty();
        return parse(reply.at("/result/value").asText());
    }

    public Browser await(String condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!eval("Boolean(" + condition + ")").asBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as(() -> condition + " in " + text("body"))
                    .isNegative();
            LockSupport.parkNanos(100_000_000);
        }
        return this;
    }

    /** Waits until the first element that a selector finds shows these words. */
    public Browser awaitText(String selector, String words) {
        return await("document.querySelector(" + quoted(selector) + ").innerText.includes(" + quoted(words) + ")");
    }

    /** What a reader sees in the first element that a selector finds. */
    public String text(String selector) {
        return eval("document.querySelector(" + quoted(selector) + ").innerText")
                .asText();
    }

    /** The large figure of each tile, by its name. */
    public Map<String, String> figures() {
        Map<String, String> figures = new LinkedHashMap<>();
        eval("[...document.querySelectorAll('.figures > div')].map(tile => [...tile.children].map(part => part.innerText))")
                .forEach(tile -> figures.put(tile.get(0).asText(), tile.get(1).asText()));
        return figures;
    }

    /** JavaScript for the uPlot under a heading. */
    public static String plot(String heading) {
        return "[...document.querySelectorAll('section')].find(section => section.firstChild.textContent === "
                + quoted(heading) + ").querySelector('.chart').chart.plot";
    }

    /** The values that a chart draws for one name in its legend, with NaN for a gap. */
    public double[] line(String heading, String name) {
        JsonNode values = eval("(plot => plot.data[plot.series.findIndex(series => series.label === " + quoted(name)
                + ")])(" + plot(heading) + ")");
        assertThat(values.isArray()).as("a line named " + name).isTrue();
        double[] line = new double[values.size()];
        Arrays.setAll(
                line, i -> values.get(i).isNull() ? Double.NaN : values.get(i).asDouble());
        return line;
    }

    /** The shaded stretches of a chart, each as its name and where it starts. */
    public List<String> marks(String heading) {
        List<String> marks = new ArrayList<>();
        eval(plot(heading) + ".root.closest('.chart').chart.marks.map(mark => `${mark.label} ${mark.from}`)")
                .forEach(mark -> marks.add(mark.asText()));
        return marks;
    }

    /** Chromium only, as are the next two. A narrow screen is a phone's, with touch. */
    public Browser emulate(int width, boolean dark) {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", width < 600));
        call("Emulation.setTouchEmulationEnabled", Map.of("enabled", width < 600));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
        eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        return this;
    }

    /** Drags a finger between two shares of a chart's width. */
    public void swipe(String heading, double from, double to) {
        JsonNode box =
                eval("(over => (over.scrollIntoView(), over.getBoundingClientRect()))(" + plot(heading) + ".over)");
        for (int step = 0; step <= 4; step++) {
            double x = box.get("left").asDouble() + box.get("width").asDouble() * (from + (to - from) * step / 4);
            Map<String, Double> finger = Map.of("x", x, "y", box.get("top").asDouble() + 50);
            call(
                    "Input.dispatchTouchEvent",
                    Map.of("type", step == 0 ? "touchStart" : "touchMove", "touchPoints", List.of(finger)));
        }
        call("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    }

    /** The whole page, as PNG. */
    public byte[] screenshot() {
        JsonNode clip = eval("({x: 0, y: 0, width: innerWidth, height: document.body.scrollHeight, scale: 1})");
        return Base64.getDecoder()
                .decode(call("Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip))
                        .get("data")
                        .asText());
    }

    private JsonNode call(String method, Map<String, ?> parameters) {
        int id = replies.size() + 1;
        replies.put(id, new CompletableFuture<>());
        Map<String, Object> message = new LinkedHashMap<>(Map.of("id", id, "method", method, "params", parameters));
        if (!firefox && tab != null) {
            message.put("sessionId", tab);
        }
        socket.sendText(JSON.valueToTree(message).toString(), true).join();
        JsonNode reply =
                replies.get(id).orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        assertThat(reply.has("error")).as(method + ": " + reply).isFalse();
        return reply.get("result");
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        incoming.append(part);
        if (last) {
            JsonNode message = parse(incoming.toString());
            incoming.setLength(0);
            if (message.path("id").asInt() > 0) {
                replies.get(message.get("id").asInt()).complete(message);
            } else if (message.path("method").asText().equals("Runtime.exceptionThrown")
                    || message.at("/params/entry/source").asText().equals("security")
                    || message.at("/params/level").asText().equals("error")) {
                errors.add(message.toString());
            }
        }
        from.request(1);
        return null;
    }

    private static String quoted(String text) {
        return JSON.valueToTree(text).toString();
    }

    private static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        // A browser that ends in order removes its socket, and writes no more into the scratch folder.
        socket.sendText(
                JSON.valueToTree(Map.of(
                                "id", 0, "method", firefox ? "browser.close" : "Browser.close", "params", Map.of()))
                        .toString(),
                true);
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        socket.abort();
    }
}
