package org.elmrt.offline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.elmrt.charts.Assets;
import org.elmrt.store.AtomicFile;

/** One HTML file with its styles, scripts and data inside. Every string that it is given is shown as text. */
public final class Page {
    private static final String TEMPLATE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
            <title>%s</title>
            <style>%s%s</style>
            <main>
            %s<footer>Drag across a chart to zoom, and click a name to hide its line.</footer>
            </main>
            <script>%s</script>
            <script>%s</script>
            </html>
            """;

    public enum Width {
        FULL,
        HALF
    }

    public enum Tone {
        PLAIN,
        GOOD,
        BAD
    }

    public record Figure(String label, String value, String note) {}

    /** The last cell takes the tone. */
    public record Row(List<String> cells, Tone tone) {}

    record Bar(String label, double length, String value) {}

    private final String title;
    private final StringBuilder body = new StringBuilder();

    public Page(String title, String subtitle) {
        this.title = title;
        body.append("<header>" + tag("h1", title) + tag("p", subtitle) + "</header>\n");
    }

    void heading(String text) {
        body.append(tag("h2", text)).append('\n');
    }

    public void figures(List<Figure> figures) {
        body.append("<dl class=\"figures\">");
        for (Figure figure : figures) {
            body.append("<div>" + tag("dt", figure.label()) + tag("dd", figure.value()) + tag("dd", figure.note())
                    + "</div>");
        }
        body.append("</dl>\n");
    }

    public void chart(Width width, String heading, String caption, Chart chart) {
        section(width, heading, caption, "<div data-chart=\"" + escape(chart.json()) + "\"></div>");
    }

    void lines(String heading, List<String> lines) {
        if (!lines.isEmpty()) {
            section(Width.FULL, heading, "", tag("pre", String.join("\n", lines)));
        }
    }

    public void table(Width width, String heading, String caption, List<String> columns, List<Row> rows) {
        StringBuilder html = new StringBuilder(headerRow(columns));
        for (Row row : rows) {
            html.append("<tr>");
            int last = row.cells().size() - 1;
            row.cells().subList(0, last).forEach(cell -> html.append(tag("td", cell)));
            String tone =
                    switch (row.tone()) {
                        case PLAIN -> "<td>";
                        case GOOD -> "<td class=\"good\">";
                        case BAD -> "<td class=\"bad\">";
                    };
            html.append(tone).append(escape(row.cells().get(last))).append("</td></tr>");
        }
        section(width, heading, caption, scrolling("list", html));
    }

    void bars(Width width, String heading, String caption, List<Bar> bars) {
        double longest = bars.stream().mapToDouble(Bar::length).max().orElse(0);
        StringBuilder html = new StringBuilder();
        for (Bar bar : bars) {
            html.append("<tr>" + tag("th", bar.label()) + "<td><div" + share(bar.length(), longest) + "></div></td>");
            html.append(tag("td", bar.value())).append("</tr>");
        }
        section(width, heading, caption, scrolling("bars", html));
    }

    /** A square of counts, each shaded by its share of its row, with the totals and the share on the diagonal. */
    void matrix(String heading, String caption, List<String> rows, List<String> columns, long[][] counts) {
        StringBuilder html = new StringBuilder(headerRow(Stream.of(List.of(""), columns, List.of("All", "Right"))
                .flatMap(List::stream)
                .toList()));
        long[] sums = new long[counts.length];
        long right = 0;
        for (int row = 0; row < counts.length; row++) {
            html.append(rowHeader(rows.get(row)));
            long total = LongStream.of(counts[row]).sum();
            for (int column = 0; column < counts.length; column++) {
                html.append(row == column ? "<td class=\"right\"" : "<td");
                html.append(share((double) counts[row][column], (double) total));
                html.append(">" + Digits.count(counts[row][column]) + "</td>");
                sums[column] += counts[row][column];
            }
            right += counts[row][row];
            html.append(rowTotals(counts[row][row], total));
        }
        html.append(rowHeader("All"));
        LongStream.of(sums).forEach(sum -> html.append(total(Digits.count(sum))));
        html.append(rowTotals(right, LongStream.of(sums).sum()));
        section(counts.length > 4 ? Width.FULL : Width.HALF, heading, caption, scrolling("matrix", html));
    }

    private static String rowHeader(String text) {
        return "<tr><th scope=\"row\">" + escape(text) + "</th>";
    }

    private static String rowTotals(long right, long all) {
        return total(Digits.count(all)) + total(Digits.percent((double) right / (double) all)) + "</tr>";
    }

    private static String total(String text) {
        return "<td class=\"total\">" + text + "</td>";
    }

    /** Replaces the file atomically. */
    public void write(Path file) throws IOException {
        String html = TEMPLATE.formatted(
                escape(title),
                Assets.styles(),
                Assets.read(Page.class, "report.css"),
                body,
                Assets.script(),
                Assets.read(Page.class, "report.js"));
        AtomicFile.write(file, UTF_8.encode(html));
    }

    private void section(Width width, String heading, String caption, String html) {
        body.append(width == Width.HALF ? "<section class=\"half\">" : "<section>");
        body.append(tag("h3", heading) + tag("p", caption) + html + "</section>\n");
    }

    private static String headerRow(List<String> columns) {
        StringBuilder html = new StringBuilder("<tr>");
        columns.forEach(column -> html.append(tag("th", column)));
        return html.append("</tr>").toString();
    }

    private static String scrolling(String kind, CharSequence rows) {
        return "<div class=\"scroll\"><table class=\"" + kind + "\">" + rows + "</table></div>";
    }

    private static String share(double part, double whole) {
        return part > 0 ? " style=\"--share:" + Digits.of(part / whole, 3) + "\"" : "";
    }

    private static String tag(String name, String text) {
        return "<" + name + ">" + escape(text) + "</" + name + ">";
    }

    /** Enough for an element's content and for an attribute in double quotes. */
    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
