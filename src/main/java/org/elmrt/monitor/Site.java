package org.elmrt.monitor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;
import org.elmrt.charts.Assets;

/** Which response each request gets. One thread uses it. */
final class Site {
    private static final String PLAIN = "text/plain; charset=utf-8";
    private static final String OK = "200 OK";
    private static final String FIXED_HEADERS = "\r\nConnection: close\r\nAllow: GET, HEAD\r\nCache-Control: no-store"
            + "\r\nX-Content-Type-Options: nosniff\r\nContent-Security-Policy: default-src 'self'; img-src data:\r\n\r\n";

    private record Page(String type, Consumer<Body> content) {
        static Page of(String type, String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return new Page(type + "; charset=utf-8", body -> body.add(bytes));
        }
    }

    private final RequestHead asked = new RequestHead();
    private final MonitorState watch;
    private final boolean loopback;
    private final Map<String, Page> pages;

    Site(MonitorState watch, String title, boolean loopback) throws IOException {
        this.watch = watch;
        this.loopback = loopback;
        pages = Map.of(
                "/",
                Page.of("text/html", Assets.read(Site.class, "index.html")),
                "/monitor.css",
                Page.of("text/css", Assets.read(Site.class, "monitor.css")),
                "/monitor.js",
                Page.of("text/javascript", Assets.read(Site.class, "monitor.js")),
                "/views.js",
                Page.of("text/javascript", Assets.read(Site.class, "views.js")),
                "/charts.css",
                Page.of("text/css", Assets.styles()),
                "/charts.js",
                Page.of("text/javascript", Assets.script()),
                "/state.json",
                new Page("application/json", new PageData(watch, title)::write),
                "/metrics",
                new Page(Metrics.CONTENT_TYPE, new Metrics(watch)::write));
    }

    /** Writes the status line and headers into {@code head}, and the content, unless HEAD asked, into {@code body}. */
    void answer(StringBuilder request, Body head, Body body) {
        if (!asked.parse(request)) {
            head(head, "400 Bad Request", PLAIN, body);
            return;
        }
        String method = asked.method();
        String path = asked.path();
        Page page = pages.get(path);
        if (!method.equals("GET") && !method.equals("HEAD")) {
            head(head, "405 Method Not Allowed", PLAIN, body.add("The monitor is read-only.\n"));
        } else if (loopback && asked.isForANamedHost()) {
            // Any web site can point its own name at 127.0.0.1, and would then be allowed to read this one.
            head(
                    head,
                    "403 Forbidden",
                    PLAIN,
                    body.add("On loopback the monitor answers only to localhost or a numeric address.\n"));
        } else if (path.equals("/healthz")) {
            head(head, health(body) ? OK : "503 Service Unavailable", PLAIN, body);
        } else if (page == null) {
            head(head, "404 Not Found", PLAIN, body.add("There are /, /metrics and /healthz.\n"));
        } else {
            synchronized (watch) {
                page.content.accept(body);
            }
            head(head, OK, page.type, body);
        }
        if (method.equals("HEAD")) {
            body.clear();
        }
    }

    private static void head(Body head, String status, String type, Body body) {
        head.add("HTTP/1.1 ").add(status).add("\r\nContent-Type: ").add(type);
        head.add("\r\nContent-Length: ").count(body.length()).add(FIXED_HEADERS);
    }

    private boolean health(Body body) {
        synchronized (watch) {
            boolean healthy = watch.isHealthy();
            body.add(healthy ? "ok\n" : "failing\n");
            for (Alarm alarm : Alarm.ALL) {
                if (watch.isRaised(alarm)) {
                    body.add(alarm.key).add(": ").add(alarm.meaning).add("\n");
                }
            }
            for (int loop = 0; loop < watch.now().loops(); loop++) {
                body.add(watch.loop(loop).line());
            }
            return healthy;
        }
    }
}
