package org.elmrt.service;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.ControlState;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Reason;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Schema;

/**
 * Turns rising counters into warnings. Each kind is reported at once, then after ten seconds, and then ever more rarely,
 * down to once an hour. It allocates only to warn.
 */
final class Warnings {
    private static final double FIRST_PAUSE_SECONDS = 10;
    private static final double LONGEST_PAUSE_SECONDS = 3600;
    private static final double SILENT_START_SECONDS = 10;
    private static final Counter[] WATCHED = {
        Counter.OVERRIDDEN,
        Counter.BAD,
        Counter.MISMATCHED,
        Counter.WRONG_RATE,
        Counter.DROPPED,
        Counter.LOST,
        Counter.REBOOTS,
        Counter.SKIPPED,
        Counter.INPUTS_HELD,
        Counter.OUT_OF_RANGE,
        Counter.REJECTED,
        Counter.UNUSED,
        Counter.NEW_LABELS,
        Counter.LIMITS_EXCEEDED,
        Counter.MODEL_FAULTS
    };

    private final Consumer<String> log;
    private final long[] reported = new long[WATCHED.length];
    private final double[] pauseSeconds = new double[WATCHED.length];
    private final double[] nextSeconds = new double[WATCHED.length];
    private double firstCheckSeconds = Double.NaN;
    private boolean reportedSilence;
    private final Set<Reason> reportedReasons = EnumSet.noneOf(Reason.class);
    private boolean awaitsReturn;

    Warnings(Consumer<String> log) {
        this.log = log;
        Arrays.fill(pauseSeconds, FIRST_PAUSE_SECONDS);
    }

    void check(Telemetry now, Schema schema) {
        double seconds = now.uptimeSeconds();
        for (int i = 0; i < WATCHED.length; i++) {
            long count = now.count(WATCHED[i]);
            boolean override = WATCHED[i] == Counter.OVERRIDDEN;
            boolean newReason = override && count > reported[i] && noteReasons(now, schema);
            if (count > reported[i] && (seconds >= nextSeconds[i] || newReason)) {

                awaitsReturn |= override;
                log.accept("warning: " + describe(WATCHED[i], now, schema) + " (" + count + " so far)");
                reported[i] = count;
                nextSeconds[i] = seconds + pauseSeconds[i];
                pauseSeconds[i] = Math.min(2 * pauseSeconds[i], LONGEST_PAUSE_SECONDS);
            }
        }
        if (awaitsReturn && (now.status() & ControlStatus.NOT_THE_MODEL) == 0) {
            awaitsReturn = false;
            log.accept("the model is in control again");
        }
        firstCheckSeconds = Double.isNaN(firstCheckSeconds) ? seconds : firstCheckSeconds;
        if (!reportedSilence && now.count(Counter.SAMPLES) == 0 && seconds > firstCheckSeconds + SILENT_START_SECONDS) {
            reportedSilence = true;
            log.accept("warning: no frame yet; check --baud, and that the sketch ends each frame with println");
        }
    }

    /** Returns whether a loop has a reason that it has not had before. */
    private boolean noteReasons(Telemetry now, Schema schema) {
        boolean fresh = false;
        for (int loop = 0; loop < schema.commands().size(); loop++) {
            fresh |= reportedReasons.add(now.lastOverride(loop).reason());
        }
        return fresh;
    }

    private static String describe(Counter counter, Telemetry now, Schema schema) {
        String needed = String.join(", ", schema.required());
        return switch (counter) {
            case OVERRIDDEN ->
                (IntStream.range(0, schema.commands().size())
                                        .allMatch(loop -> now.lastOverride(loop).state() == ControlState.MODEL)
                                ? ""
                                : "the model is not in control: ")
                        + IntStream.range(0, schema.commands().size())
                                .filter(loop -> now.lastOverride(loop).reason() != Reason.NONE)
                                .mapToObj(loop -> (schema.commands().size() > 1
                                                ? "'" + schema.commands().get(loop) + "': "
                                                : "")
                                        + now.lastOverride(loop)
                                                .explain(schema.estimates()
                                                        .get(now.lastOverride(loop)
                                                                .output())))
                                .collect(Collectors.joining("; "));
            case BAD -> "skipped a message that is no frame: '" + shorten(now.excerpt(counter)) + "'";
            case MISMATCHED ->
                "the board sends '" + now.excerpt(counter) + "' but the model needs " + needed
                        + "; bare values need a header line or --columns";
            case WRONG_RATE ->
                String.format(
                        Locale.ROOT,
                        "frames come at the wrong rate: every %.3g s, but the model's sample period is %.4g s%s",
                        now.observedPeriodSeconds(),
                        now.storedPeriodSeconds(),
                        now.observedPeriodSeconds() < now.storedPeriodSeconds()
                                ? "; --average brings them down to it"
                                : "");
            case DROPPED -> "the board is not reading, so replies are dropped; learning goes on";
            case LOST -> "samples were lost on the link";
            case REBOOTS -> "the board restarted";
            case SKIPPED -> "frames piled up, and only the newest was answered";
            case INPUTS_HELD -> "frames with a missing or absurd input are not learned; the model needs " + needed;
            case OUT_OF_RANGE -> "an input lies far outside the range that the model has learned";
            case REJECTED -> "an implausible reference was left out";
            case UNUSED -> "a reference was not learned: its frame is too old, unknown, incomplete or far out of range";
            case NEW_LABELS -> "a label that was not in training is now a class; the labels are " + labels(schema);
            case LIMITS_EXCEEDED -> "an output is outside its --keep range";
            default -> counter.meaning();
        };
    }

    private static String labels(Schema schema) {
        return schema.fields().stream()
                .flatMap(field ->
                        Stream.ofNullable(field.classes()).map(classes -> field.name() + " " + classes.names()))
                .collect(Collectors.joining("; "));
    }

    private static String shorten(String text) {
        return text.length() > 60 ? text.substring(0, 60) + "..." : text;
    }
}
