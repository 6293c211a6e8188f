package org.elmrt.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.elmrt.control.ControlState;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Profile;
import org.elmrt.control.Reason;
import org.elmrt.detect.Detector;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.telemetry.Trace;
import org.elmrt.wire.Schema;

/** The loop's state in Prometheus's text format 0.0.4. Call with the watch's monitor held; nothing is allocated. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final List<byte[]> NO_LABEL = List.of(new byte[0]);
    private static final long[] BUCKET_MICROS = {
        10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 100_000, 1_000_000
    };

    /** One series for each of {@code labels}. */
    private record Gauge(String name, String help, List<byte[]> labels, IntToDoubleFunction value) {}

    private interface TraceCell {
        double of(Trace trace, int age, int index);
    }

    private final MonitorState watch;
    private final List<String> counterNames = MonitorState.COUNTERS.stream()
            .map(counter -> key(counter) + "_total")
            .toList();
    private final List<Gauge> gauges = new ArrayList<>();
    private Schema schema;

    Metrics(MonitorState watch) {
        this.watch = watch;
        schema = watch.service().schema();
        listGauges();
    }

    private void listGauges() {
        gauges.clear();
        List<byte[]> targets = channelLabels(schema.estimates());
        if (watch.detects()) {
            addAnomalies();
        } else {
            addEstimates(targets);
        }
        if (!schema.commands().isEmpty()) {
            List<byte[]> commands = channelLabels(schema.commands());
            newest("measurement", "The output as the last sample gave it.", targets, Trace::reading);
            newest("setpoint", "The setpoint in force.", targets.size() == 1 ? NO_LABEL : targets, Trace::setpoint);
            newest("command", "The last command, the safe one after a silence included.", commands, Trace::command);
            newest("command_applied", "The command that acted, if the board reports it.", commands, Trace::applied);
            gauges.add(new Gauge(
                    "shadow", "1 if commands are only reported.", NO_LABEL, unused -> schema.shadow() ? 1 : 0));
            gauges.add(new Gauge(
                    "profile_progress_ratio",
                    "How far the profile has come; NaN without one.",
                    NO_LABEL,
                    unused -> profileProgress()));
            oneOf("state", "1 for who drives the actuator.", ControlState.values(), Diagnosis::state);
            oneOf("reason", "1 for why the model does not.", Reason.values(), Diagnosis::reason);
        }
    }

    private void addEstimates(List<byte[]> targets) {
        newest("estimate", "The last estimate; for a class, its index.", targets, Trace::estimate);
        newest("estimate_deviation", "Its standard deviation.", targets, Trace::deviation);
        gauges.add(new Gauge(
                "recent_rmse",
                "The root mean square error over the last 100 references.",
                targets,
                t -> watch.error(t).rootMeanSquare()));
        gauges.add(new Gauge(
                "recent_miss_ratio",
                "The share of them missed by over twice the error in training.",
                targets,
                t -> watch.error(t).missShare()));
    }

    private void addAnomalies() {
        int score = Detector.OUTPUTS.indexOf(Detector.SCORE);
        int alarm = Detector.OUTPUTS.indexOf(Detector.ALARM);
        newest(
                Detector.SCORE,
                "The last score; 1 is the threshold.",
                NO_LABEL,
                (trace, age, unused) -> trace.estimate(age, score));
        newest(
                Detector.ALARM,
                "1 if the last reply raised the alarm.",
                NO_LABEL,
                (trace, age, unused) -> trace.estimate(age, alarm));
        gauges.add(new Gauge(
                Detector.CAUSE,
                "1 for the channel that the last alarm blamed, while the alarm anomaly is raised.",
                channelLabels(watch.causes()),
                input -> watch.isRaised(Alarm.ANOMALY) && watch.now().lastAnomalyCause() == input ? 1 : 0));
    }

    private double profileProgress() {
        Profile profile = watch.now().profile();
        return profile == null
                ? Double.NaN
                : profile.length() == 0 ? 1 : Math.min(1, watch.now().profilePosition() / profile.length());
    }

    private void newest(String name, String help, List<byte[]> labels, TraceCell cell) {
        gauges.add(new Gauge(
                name,
                help,
                labels,
                i -> watch.now().trace().rows() == 0
                        ? Double.NaN
                        : cell.of(watch.now().trace(), 0, i)));
    }

    /** A series for each loop and each value, so that none comes and goes between scrapes. */
    private <E extends Enum<E>> void oneOf(String name, String help, E[] values, Function<Diagnosis, E> part) {
        List<byte[]> labels = watch.service().schema().commands().stream()
                .flatMap(command ->
                        Stream.of(values).map(value -> labels(command, "," + name + "=\"" + key(value) + "\"")))
                .toList();
        gauges.add(new Gauge(
                "control_" + name,
                help,
                labels,
                i -> part.apply(watch.now().diagnosis(i / values.length)) == values[i % values.length] ? 1 : 0));
    }

    static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static List<byte[]> channelLabels(List<String> names) {
        return names.stream().map(name -> labels(name, "")).toList();
    }

    private static byte[] labels(String channel, String more) {
        return ("{channel=\""
                        + channel.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"" + more + "}")
                .getBytes(UTF_8);
    }

    @SuppressWarnings("ReferenceEquality") // A reload makes a new schema, and may bring other channels to blame.
    void write(Body out) {
        if (watch.service().schema() != schema) {
            schema = watch.service().schema();
            listGauges();
        }
        Telemetry now = watch.now();
        for (int i = 0; i < counterNames.size(); i++) {
            family(
                    out,
                    counterNames.get(i),
                    "counter",
                    MonitorState.COUNTERS.get(i).meaning());
            name(out, counterNames.get(i))
                    .add(" ")
                    .count(now.count(MonitorState.COUNTERS.get(i)))
                    .add("\n");
        }
        // A gauge, since a reload or a reset can lower it.
        family(out, "learned_references", "gauge", "References learned, in training and since.");
        name(out, "learned_references ").count(now.learned()).add("\n");
        gauge(out, "learning", "1 unless learning is frozen.", now.isLearning() ? 1 : 0);
        gauge(out, "healthy", "1 unless a fault alarm is raised.", watch.isHealthy() ? 1 : 0);
        gauge(out, "status", "The flag bits of the last reply.", now.status());
        gauge(out, "uptime_seconds", "Time since the start.", now.uptimeSeconds());
        gauge(out, "silence_seconds", "Time since the last sample.", now.silenceSeconds());
        gauge(out, "sample_period_seconds", "The mean time between samples, while they come.", watch.periodSeconds());
        gauge(
                out,
                "checkpoint_age_seconds",
                "Time since the checkpoint held all that was learned.",
                watch.service().checkpointAgeSeconds());
        family(out, "alarm", "gauge", "1 while the alarm is raised.");
        for (int i = 0; i < Alarm.ALL.size(); i++) {
            Alarm alarm = Alarm.ALL.get(i);
            value(name(out, "alarm{alarm=\"").add(alarm.key).add("\"}"), watch.isRaised(alarm) ? 1 : 0);
        }
        for (int g = 0; g < gauges.size(); g++) {
            Gauge gauge = gauges.get(g);
            family(out, gauge.name, "gauge", gauge.help);
            for (int i = 0; i < gauge.labels.size(); i++) {
                value(name(out, gauge.name).add(gauge.labels.get(i)), gauge.value.applyAsDouble(i));
            }
        }
        latency(out, now.latency());
    }

    private static void latency(Body out, Histogram nanos) {
        family(out, "latency_seconds", "histogram", "Time from reading a frame to having written its reply.");
        for (long micros : BUCKET_MICROS) {
            name(out, "latency_seconds_bucket{le=\"").number(micros / 1e6, "").add("\"} ");
            out.count(nanos.getCountBetweenValues(0, 1000 * micros)).add("\n");
        }
        name(out, "latency_seconds_bucket{le=\"+Inf\"} ")
                .count(nanos.getTotalCount())
                .add("\n");
        value(name(out, "latency_seconds_sum"), nanos.getMean() * (double) nanos.getTotalCount() / 1e9);
        name(out, "latency_seconds_count ").count(nanos.getTotalCount()).add("\n");
        gauge(out, "latency_max_seconds", "The longest such time since the start.", nanos.getMaxValue() / 1e9);
    }

    private static void gauge(Body out, String name, String help, double value) {
        family(out, name, "gauge", help);
        value(name(out, name), value);
    }

    private static void family(Body out, String name, String type, String help) {
        name(out.add("# HELP "), name).add(" ").add(help).add("\n");
        name(out.add("# TYPE "), name).add(" ").add(type).add("\n");
    }

    private static Body name(Body out, String name) {
        return out.add("elmrt_").add(name);
    }

    private static void value(Body out, double value) {
        out.add(" ").number(value, "NaN").add("\n");
    }
}
