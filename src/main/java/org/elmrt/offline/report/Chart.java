package org.elmrt.offline.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lines over one rising x axis, as report.js draws them. NaN leaves a gap. */
public final class Chart {
    /** A colour of report.css. */
    public enum Pen {
        TRUTH,
        MODEL,
        OTHER,
        FAINT
    }

    public enum Shape {
        LINE,
        DOTS,
        /** A line with a dot at each value. */
        MARKED,
        STEPS,
        /** Two of these in a row, the lower first, enclose a shaded band. */
        EDGE
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Line(String label, Pen pen, Shape shape, double[] values) {}

    private record Mark(String label, double from, double to) {}

    private final String xLabel;
    private final String yLabel;
    private final double[] x;
    private final List<Line> lines = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();

    public Chart(String xLabel, String yLabel, double[] x) {
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.x = x;
    }

    /** Adds a line on top of those before it. */
    public Chart line(String label, Pen pen, Shape shape, double[] values) {
        lines.add(new Line(label, pen, shape, values));
        return this;
    }

    /** Shades a stretch of the x axis. */
    public Chart mark(String label, double from, double to) {
        marks.add(new Mark(label, from, to));
        return this;
    }

    String json() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("xLabel", xLabel);
            json.writeStringField("yLabel", yLabel);
            writeNumbers(json, "x", x);
            json.writeArrayFieldStart("lines");
            for (Line line : lines) {
                json.writeStartObject();
                json.writeStringField("label", line.label());
                json.writeStringField("pen", line.pen().name().toLowerCase(Locale.ROOT));
                json.writeStringField("shape", line.shape().name().toLowerCase(Locale.ROOT));
                writeNumbers(json, "values", line.values());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("marks");
            for (Mark mark : marks) {
                json.writeStartObject();
                json.writeStringField("label", mark.label());
                json.writeNumberField("from", mark.from());
                json.writeNumberField("to", mark.to());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void writeNumbers(JsonGenerator json, String name, double[] values) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            if (Double.isFinite(value)) {
                json.writeNumber(Digits.of(value, 9));
            } else {
                json.writeNull();
            }
        }
        json.writeEndArray();
    }
}
