package org.elmrt.monitor;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;
import org.elmrt.control.ControlStatus;
import org.elmrt.model.ClassLabels;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.telemetry.Trace;
import org.elmrt.wire.Schema;

/**
 * The JSON that the page asks for each second. Call with the watch's monitor held. It is written in place, since a JSON
 * library would make a string of each of its thousands of numbers.
 */
final class PageData {
    private static final double[] PERCENTILES = {50, 99, 99.9, 100};

    private static final String FLAGS = String.format(
            Locale.ROOT,
            "{\"safe\":%d,\"fallback\":%d,\"badMeasurement\":%d,\"distrusted\":%d}",
            ControlStatus.SAFE,
            ControlStatus.FALLBACK,
            ControlStatus.BAD_MEASUREMENT,
            ControlStatus.MODEL_DISTRUSTED);

    private final MonitorState watch;
    private final String title;
    // The opening of the JSON object, and what it was made for. It changes only with a reload or a new class.
    private byte[] names = {};
    private Schema schema;
    private int labels = -1;

    PageData(MonitorState watch, String title) {
        this.watch = watch;
        this.title = title;
        schema = watch.service().schema();
    }

    @SuppressWarnings("ReferenceEquality") // A reload makes a new schema.
    private byte[] names() {
        Schema running = watch.service().schema();
        int count = 0;
        for (int i = 0; i < running.fields().size(); i++) {
            ClassLabels classes = running.fields().get(i).classes();
            count += classes == null ? 0 : classes.count();
        }
        if (running != schema || count != labels) {
            schema = running;
            labels = count;
            names = ("{\"title\":" + quoted(title) + ",\"shadow\":" + schema.shadow()
                            + ",\"commands\":"
                            + schema.commands().stream().map(PageData::quoted).toList()
                            + ",\"targets\":"
                            + schema.estimates().stream().map(this::target).toList()
                            + ",\"flags\":" + FLAGS
                            + ",\"counters\":"
                            + MonitorState.COUNTERS.stream()
                                    .map(PageData::counter)
                                    .toList())
                    .getBytes(StandardCharsets.UTF_8);
        }
        return names;
    }

    /** Labels that are numbers go on the link as themselves, and so have no list. */
    private String target(String name) {
        Schema.Field field = schema.indexOf(name) < 0 ? null : schema.fields().get(schema.indexOf(name));
        ClassLabels classes = field == null || field.labels().isEmpty() ? null : field.classes();
        List<String> words = classes == null ? List.of() : classes.names();
        return "{\"name\":" + quoted(name) + ",\"isClass\":" + schema.isClass(name) + ",\"labels\":"
                + words.stream().map(PageData::quoted).toList() + "}";
    }

    private static String counter(Counter counter) {
        return "{\"name\":" + quoted(Metrics.key(counter).replace('_', ' ')) + ",\"meaning\":"
                + quoted(counter.meaning()) + "}";
    }

    static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    void write(Body out) {
        Telemetry now = watch.now();
        out.add(names()).add(",\"learning\":").add(now.isLearning() ? "true" : "false");
        out.add(",\"learned\":").count(now.learned());
        number(out, ",\"uptime\":", now.uptimeSeconds());
        number(out, ",\"period\":", watch.periodSeconds());
        number(out, ",\"silence\":", now.silenceSeconds());
        out.add(",\"paused\":").add(now.isPaused() ? "true" : "false");
        number(out, ",\"checkpointAge\":", watch.service().checkpointAgeSeconds());
        for (int i = 0; i < MonitorState.COUNTERS.size(); i++) {
            out.add(i == 0 ? ",\"counts\":[" : ",").count(now.count(MonitorState.COUNTERS.get(i)));
        }
        Histogram nanos = now.latency();
        for (int i = 0; i < PERCENTILES.length; i++) {
            number(
                    out,
                    i == 0 ? "],\"latency\":[" : ",",
                    nanos.getTotalCount() == 0 ? Double.NaN : nanos.getValueAtPercentile(PERCENTILES[i]) / 1e9);
        }
        for (int t = 0; t < schema.estimates().size(); t++) {
            RecentError error = watch.error(t);
            out.add(t == 0 ? "],\"errors\":[" : ",").add("{\"count\":").count(error.count());
            number(out, ",\"rmse\":", error.rootMeanSquare());
            number(out, ",\"tolerance\":", error.tolerance());
            number(out, ",\"misses\":", error.missShare()).add("}");
        }
        out.add("],\"loops\":[");
        for (int loop = 0; loop < now.loops(); loop++) {
            out.add(loop == 0 ? "" : ",").add(watch.loop(loop).json());
        }
        alarms(out.add("],\"alarms\":["));
        rows(out.add("],\"rows\":["), now);
        out.add("]}");
    }

    private void alarms(Body out) {
        String separator = "";
        for (int i = 0; i < Alarm.ALL.size(); i++) {
            Alarm alarm = Alarm.ALL.get(i);
            if (watch.isRaised(alarm)) {
                out.add(separator).add("{\"fault\":").add(alarm.isFault ? "true" : "false");
                out.add(",\"key\":\"")
                        .add(alarm.key)
                        .add("\",\"text\":\"")
                        .add(alarm.meaning)
                        .add("\"}");
                separator = ",";
            }
        }
    }

    /** Oldest first: seconds from now, the status, two values for each command and five for each target. */
    private void rows(Body out, Telemetry now) {
        Trace trace = now.trace();
        for (int age = trace.rows() - 1; age >= 0; age--) {
            number(out, "[", trace.seconds(age) - now.uptimeSeconds());
            out.add(",").count(trace.status(age));
            for (int c = 0; c < schema.commands().size(); c++) {
                number(out, ",", trace.command(age, c));
                number(out, ",", trace.applied(age, c));
            }
            for (int t = 0; t < schema.estimates().size(); t++) {
                number(out, ",", trace.estimate(age, t));
                number(out, ",", trace.deviation(age, t));
                number(out, ",", trace.reference(age, t));
                number(out, ",", trace.setpoint(age, t));
                number(out, ",", trace.confidence(age, t));
            }
            out.add(age > 0 ? "]," : "]");
        }
    }

    private static Body number(Body out, String before, double value) {
        return out.add(before).number(value, "null");
    }
}
