package org.elmrt.monitor;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Answers requests. A response is written out only after the watch is released, so a slow reader holds no lock. */
final class Site implements HttpHandler {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final String PLAIN = "text/plain; charset=utf-8";
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|[0-9.]+|\\[[0-9a-f:.]+])(:[0-9]+)?");

    private record Asset(
            String type,
            @SuppressWarnings("ArrayRecordComponent") byte[] bytes) {
        static Asset of(String type, String resource) throws IOException {
            try (InputStream in = Objects.requireNonNull(Site.class.getResourceAsStream(resource), resource)) {
                return new Asset(type + "; charset=utf-8", in.readAllBytes());
            }
        }
    }

    private final Watch watch;
    private final Metrics metrics;
    private final PageData pageData;
    private final boolean loopback;
    private final Map<String, Asset> assets;

    @SuppressWarnings("ThreadLocalUsage") // A process has one site.
    private final ThreadLocal<Body> bodies = ThreadLocal.withInitial(Body::new);

    Site(Watch watch, String title, boolean loopback) throws IOException {
        this.watch = watch;
        this.loopback = loopback;
        metrics = new Metrics(watch);
        pageData = new PageData(watch, title);
        assets = Map.of(
                "/", Asset.of("text/html", "index.html"),
                "/monitor.css", Asset.of("text/css", "monitor.css"),
                "/monitor.js", Asset.of("text/javascript", "monitor.js"),
                "/uplot.css", Asset.of("text/css", UPLOT + "uPlot.min.css"),
                "/uplot.js", Asset.of("text/javascript", UPLOT + "uPlot.iife.min.js"));
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", PLAIN);
            headers.set("Cache-Control", "no-store");
            headers.set("X-Content-Type-Options", "nosniff");
            Body body = bodies.get().clear();
            int status = answer(exchange, headers, body);
            boolean bodiless = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, bodiless ? -1 : body.length());
            if (!bodiless) {
                body.writeTo(exchange.getResponseBody());
            }
        }
    }

    private int answer(HttpExchange exchange, Headers headers, Body body) {
        String method = exchange.getRequestMethod();
        if (!method.equals("GET") && !method.equals("HEAD")) {
            headers.set("Allow", "GET, HEAD");
            body.add("The monitor is read-only.\n");
            return HttpURLConnection.HTTP_BAD_METHOD;
        }
        // Any web site can point its own name at 127.0.0.1, and would then be allowed to read this one.
        String host = exchange.getRequestHeaders().getFirst("Host");
        if (loopback && host != null && !LOCAL_HOST.matcher(host).matches()) {
            body.add("On loopback the monitor answers only to localhost or a numeric address.\n");
            return HttpURLConnection.HTTP_FORBIDDEN;
        }
        String path = exchange.getRequestURI().getPath();
        Asset asset = assets.get(path);
        if (asset != null) {
            headers.set("Content-Type", asset.type);
            headers.set("Content-Security-Policy", "default-src 'self'; img-src data:");
            body.add(asset.bytes);
            return HttpURLConnection.HTTP_OK;
        }
        synchronized (watch) {
            return report(path, headers, body);
        }
    }

    private int report(String path, Headers headers, Body body) {
        switch (path) {
            case "/metrics" -> {
                headers.set("Content-Type", Metrics.CONTENT_TYPE);
                metrics.write(body);
            }
            case "/state.json" -> {
                headers.set("Content-Type", "application/json");
                pageData.write(body);
            }
            case "/healthz" -> {
                return health(body);
            }
            default -> {
                body.add("There are /, /metrics and /healthz.\n");
                return HttpURLConnection.HTTP_NOT_FOUND;
            }
        }
        return HttpURLConnection.HTTP_OK;
    }

    private int health(Body body) {
        boolean healthy = watch.isHealthy();
        body.add(healthy ? "ok\n" : "failing\n");
        for (Alarm alarm : Alarm.ALL) {
            if (watch.isRaised(alarm)) {
                body.add(alarm.key).add(": ").add(alarm.meaning).add("\n");
            }
        }
        return healthy ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE;
    }
}
