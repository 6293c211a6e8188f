package org.elmrt.offline.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Lines over one rising x axis, as charts.js draws them. NaN leaves a gap. */
public final class Chart {
    /** A date to a tenth of a millisecond. */
    private static final int X_DIGITS = 14;

    private static final int Y_DIGITS = 9;

    /** A colour of charts.css. */
    public enum Pen {
        TRUTH,
        MODEL,
        OTHER,
        FAINT,
        GOOD,
        BAD
    }

    /** What the x axis holds. A date and a time of day are in seconds. */
    public enum Scale {
        WHOLE,
        NUMBER,
        CLOCK,
        DATE
    }

    public enum Shape {
        LINE,
        DOTS,
        /** A line with a dot at each value. */
        MARKED,
        STEPS,
        /** Dashed steps. */
        LIMIT,
        /** Two of these in a row, the lower first, enclose a shaded band. */
        EDGE
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Line(String label, Pen pen, Shape shape, double[] values) {}

    private record Mark(String label, Pen pen, double from, double to) {}

    private final String xLabel;
    private final Scale scale;
    private final String yLabel;
    private final double[] x;
    private final List<Line> lines = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();

    private boolean breaks;
    private boolean compressed;
    private List<String> classes = List.of();
    private double[] range = {};

    public Chart(String xLabel, Scale scale, String yLabel, double[] x) {
        this.scale = scale;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.x = x;
    }

    /** Leaves a gap in the lines wherever x jumps far beyond its usual step. */
    Chart withBreaks() {
        breaks = true;
        return this;
    }

    /** Makes the y axis straight from 0 to 1 and logarithmic beyond. */
    Chart compressed() {
        compressed = true;
        return this;
    }

    /** Fixes the y axis, whatever the lines hold. */
    Chart withRange(double low, double high) {
        range = new double[] {low, high};
        return this;
    }

    /** Names the whole numbers on the y axis. */
    Chart withClasses(List<String> labels) {
        classes = labels;
        return this;
    }

    /** Adds a line on top of those before it. */
    public Chart line(String label, Pen pen, Shape shape, double[] values) {
        lines.add(new Line(label, pen, shape, values));
        return this;
    }

    /** Adds a dashed line at one height, unless that is not finite. */
    public Chart level(String label, Pen pen, double value) {
        double[] values = new double[x.length];
        Arrays.fill(values, value);
        return Double.isFinite(value) ? line(label, pen, Shape.LIMIT, values) : this;
    }

    /** Shades a stretch of the x axis. */
    public Chart mark(String label, Pen pen, double from, double to) {
        marks.add(new Mark(label, pen, from, to));
        return this;
    }

    String json() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("xLabel", xLabel);
            json.writeStringField("yLabel", yLabel);
            json.writeStringField("xKind", key(scale));
            if (!classes.isEmpty()) {
                json.writeFieldName("classes");
                json.writeArray(classes.toArray(String[]::new), 0, classes.size());
            }
            json.writeBooleanField("compressed", compressed);
            if (range.length > 0) {
                writeNumbers(json, "range", range, Y_DIGITS);
            }
            if (breaks) {
                json.writeNumberField("leastGap", 0);
            }
            writeNumbers(json, "x", x, X_DIGITS);
            json.writeArrayFieldStart("lines");
            for (Line line : lines) {
                json.writeStartObject();
                json.writeStringField("label", line.label());
                json.writeStringField("pen", key(line.pen()));
                json.writeStringField("shape", key(line.shape()));
                writeNumbers(json, "values", line.values(), Y_DIGITS);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("marks");
            for (Mark mark : marks) {
                json.writeStartObject();
                json.writeStringField("label", mark.label());
                json.writeStringField("pen", key(mark.pen()));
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

    private static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static void writeNumbers(JsonGenerator json, String name, double[] values, int digits) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            if (Double.isFinite(value)) {
                json.writeNumber(Digits.of(value, digits));
            } else {
                json.writeNull();
            }
        }
        json.writeEndArray();
    }
}
