package org.elmrt.monitor;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.elmrt.control.ControlState;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.telemetry.Trace;

/**
 * The JSON that the page asks for each second. Call with the watch's monitor held. It is written in place, since a JSON
 * library would make a string of each of its thousands of numbers.
 */
final class PageData {
    private static final double[] PERCENTILES = {50, 99, 99.9, 100};

    private static final Map<ControlState, String> STATES = Stream.of(ControlState.values())
            .collect(Collectors.toMap(state -> state, state -> quoted(Metrics.key(state))));

    private final MonitorState watch;
    private final PageLayout layout;
    private final int commands;
    private final int targets;

    PageData(MonitorState watch, String title) {
        this.watch = watch;
        layout = new PageLayout(watch, title);
        commands = watch.service().schema().commands().size();
        targets = watch.service().schema().estimates().size();
    }

    static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    void write(Body out) {
        Telemetry now = watch.now();
        out.add("{\"layout\":").add(layout.json()).add(",\"learning\":").add(now.isLearning() ? "true" : "false");
        out.add(",\"learned\":").count(now.learned());
        number(out, ",\"uptime\":", now.uptimeSeconds());
        number(out, ",\"period\":", watch.periodSeconds());
        number(out, ",\"silence\":", now.silenceSeconds());
        number(
                out,
                ",\"nominalPeriod\":",
                now.storedPeriodSeconds() > 0 ? now.storedPeriodSeconds() : now.observedPeriodSeconds());
        number(out, ",\"profilePosition\":", now.profilePosition());
        number(out, ",\"lastCause\":", now.lastAnomalyCause());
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
        for (int t = 0; t < targets; t++) {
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

    /** Oldest first: seconds from now, the status, then the cells of each command and of each target. */
    private void rows(Body out, Telemetry now) {
        Trace trace = now.trace();
        for (int age = trace.rows() - 1; age >= 0; age--) {
            number(out, "[", trace.seconds(age) - now.uptimeSeconds());
            out.add(",").count(trace.status(age));
            for (int c = 0; c < commands; c++) {
                number(out, ",", trace.command(age, c));
                number(out, ",", trace.applied(age, c));
                out.add(",").add(Objects.requireNonNull(STATES.get(trace.state(age, c))));
            }
            for (int t = 0; t < targets; t++) {
                number(out, ",", trace.estimate(age, t));
                number(out, ",", trace.deviation(age, t));
                number(out, ",", trace.confidence(age, t));
                number(out, ",", trace.setpoint(age, t));
                number(out, ",", trace.reading(age, t));
                number(out, ",", trace.reference(age, t));
                out.add(trace.isRefused(age, t) ? ",1" : ",0");
            }
            out.add(age > 0 ? "]," : "]");
        }
    }

    private static Body number(Body out, String before, double value) {
        return out.add(before).number(value, "null");
    }
}
