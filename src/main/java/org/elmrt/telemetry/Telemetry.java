package org.elmrt.telemetry;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Profile;
import org.elmrt.control.Setpoints;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Status;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the loop has seen and done. The loop writes its own instance; another thread makes one, has it filled by {@code Pump.snapshot},
 * and reads that. Only {@link #excerpt} allocates. Times count from the loop's start.
 */
public final class Telemetry {
    private static final long SLOWEST_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final double PAUSE_SECONDS = 1;
    private static final double PAUSE_PERIODS = 3;
    private static final int CONTROL_FAULTS = ControlStatus.STALE
            | ControlStatus.BAD_MEASUREMENT
            | ControlStatus.MODEL_DISTRUSTED
            | ControlStatus.NO_SETPOINT
            | Status.WRONG_RATE
            | Status.MODEL_FAULT;
    private static final int COUNTERS = Counter.values().length;

    private final long[] counts = new long[COUNTERS];
    private final Trace trace;
    private final Histogram latency = new Histogram(SLOWEST_NANOS, 2);
    private final byte[][] excerpts = new byte[2][Frame.EXCERPT_BYTES];
    private final int[] excerptLengths = new int[2];
    private final Diagnosis[] diagnoses;
    private final Diagnosis[] lastOverrides;
    private final int alarmAt;
    private final int causeAt;
    private int lastAnomalyCause = -1;
    private @Nullable Profile profile;
    private double profilePosition;
    private int status;
    private int lastOverride;
    private long lastSampleNanos = -1;
    private long nowNanos;
    private long learned;
    private boolean learning;
    private double observedSeconds;
    private double storedSeconds;

    public Telemetry(Schema schema) {
        trace = new Trace(schema);
        alarmAt = schema.estimates().equals(Detector.OUTPUTS) ? Detector.OUTPUTS.indexOf(Detector.ALARM) : -1;
        causeAt = Detector.OUTPUTS.indexOf(Detector.CAUSE);
        diagnoses = new Reply(schema).diagnoses;
        lastOverrides = new Reply(schema).diagnoses;
    }

    public long count(Counter counter) {
        return counts[counter.ordinal()];
    }

    public Trace trace() {
        return trace;
    }

    /** Nanoseconds from reading a frame to having written its reply, since the start. */
    public Histogram latency() {
        return latency;
    }

    /** The flag bits of the last reply. */
    public int status() {
        return status;
    }

    /** When this copy was made. */
    public double uptimeSeconds() {
        return nowNanos * 1e-9;
    }

    /** How long ago the last sample came, or NaN before the first. */
    public double silenceSeconds() {
        return lastSampleNanos < 0 ? Double.NaN : (nowNanos - lastSampleNanos) * 1e-9;
    }

    /** The references that the model has learned, in training and since. */
    public long learned() {
        return learned;
    }

    public boolean isLearning() {
        return learning;
    }

    /** The mean time between samples lately, or NaN. */
    public double observedPeriodSeconds() {
        return observedSeconds;
    }

    /** Whether the next sample is overdue by more than a busy computer or a USB adapter explains. */
    public boolean isPaused() {
        // The model's period says nothing of a board that has been seen to keep another.
        double period = count(Counter.WRONG_RATE) > 0 && observedSeconds > 0 ? observedSeconds : periodSeconds();
        return !(silenceSeconds() <= PAUSE_SECONDS + PAUSE_PERIODS * period);
    }

    /** The longer of the observed period and the model's. */
    public double periodSeconds() {
        return observedSeconds > storedSeconds ? observedSeconds : storedSeconds;
    }

    /** The model's sample period, or 0 where it has none. */
    public double storedPeriodSeconds() {
        return storedSeconds;
    }

    /** The start of the last {@link Counter#BAD} or {@link Counter#MISMATCHED} message, safe to print on a terminal. */
    public String excerpt(Counter counter) {
        int kind = excerptKind(counter);
        return new String(excerpts[kind], 0, excerptLengths[kind], StandardCharsets.UTF_8)
                .replaceAll("[\\p{C}\ufffd]", "?");
    }

    public void add(Counter counter, long amount) {
        counts[counter.ordinal()] += amount;
    }

    public void refuse(Counter counter, Frame frame) {
        add(counter, 1);
        System.arraycopy(frame.excerpt, 0, excerpts[excerptKind(counter)], 0, frame.excerptLength);
        excerptLengths[excerptKind(counter)] = frame.excerptLength;
    }

    private static int excerptKind(Counter counter) {
        return counter == Counter.BAD ? 0 : 1;
    }

    public long lastSampleNanos() {
        return lastSampleNanos;
    }

    public void sample(long nanos) {
        add(Counter.SAMPLES, 1);
        lastSampleNanos = nanos;
    }

    /** How many loops have a {@link #diagnosis}. */
    public int loops() {
        return diagnoses.length;
    }

    /** The state of a command's loop in the last reply. */
    public Diagnosis diagnosis(int command) {
        return diagnoses[command];
    }

    private static void copy(Diagnosis[] from, Diagnosis[] to) {
        for (int i = 0; i < to.length; i++) {
            to[i].copyFrom(from[i]);
        }
    }

    public void reply(Reply reply) {
        int flags = reply.status;
        status = flags;
        copy(reply.diagnoses, diagnoses);
        add(Counter.REPLIES, 1);
        add(Counter.INPUTS_HELD, Integer.bitCount(flags & Status.INPUT_HELD));
        add(Counter.OUT_OF_RANGE, Integer.bitCount(flags & Status.OUT_OF_RANGE));
        add(Counter.REJECTED, Integer.bitCount(flags & Status.REFERENCE_REJECTED));
        add(Counter.UNUSED, Integer.bitCount(flags & Status.REFERENCE_UNUSED));
        add(Counter.NEW_LABELS, diagnoses.length > 0 ? 0 : Integer.bitCount(flags & Status.NEW_LABEL));
        add(Counter.LIMITS_EXCEEDED, diagnoses.length > 0 ? Integer.bitCount(flags & ControlStatus.LIMIT_EXCEEDED) : 0);
        add(Counter.MODEL_FAULTS, Integer.bitCount(flags & Status.MODEL_FAULT));
        add(Counter.WRONG_RATE, Integer.bitCount(flags & Status.WRONG_RATE));
        if (alarmAt >= 0 && reply.estimates[alarmAt] == 1) {
            add(Counter.ANOMALIES, 1);
            lastAnomalyCause = (int) reply.estimates[causeAt];
        }
        if (isOverride(flags)) {
            add(Counter.OVERRIDDEN, 1);
            lastOverride = flags;
            copy(reply.diagnoses, lastOverrides);
        }
    }

    /** Shutting down also calls for the safe command, but is no fault. */
    private static boolean isOverride(int flags) {
        return (flags & ControlStatus.NOT_THE_MODEL) != 0 && (flags & CONTROL_FAULTS) != 0;
    }

    /** The flag bits of the last reply counted as {@link Counter#OVERRIDDEN}. */
    public int lastOverride() {
        return lastOverride;
    }

    /** The state of a command's loop in that reply. */
    public Diagnosis lastOverride(int command) {
        return lastOverrides[command];
    }

    /** The index of the channel that the last reply counted as {@link Counter#ANOMALIES} blamed, or -1. */
    public int lastAnomalyCause() {
        return lastAnomalyCause;
    }

    /** The profile that the setpoints follow, or have followed to its end. */
    public @Nullable Profile profile() {
        return profile;
    }

    /** The samples since that profile's start. */
    public double profilePosition() {
        return profilePosition;
    }

    /** Adds a closed loop's profile to a copy. */
    public void setProfile(Setpoints setpoints) {
        profile = setpoints.profile();
        profilePosition = setpoints.position();
    }

    /** A negative time stands for no reply. */
    public void recordLatency(long nanos) {
        if (nanos >= 0) {
            latency.recordValue(Math.min(nanos, SLOWEST_NANOS));
        }
    }

    public void copyFrom(Telemetry other, long nanos, double observedPeriodSeconds, double storedPeriodSeconds) {
        System.arraycopy(other.counts, 0, counts, 0, COUNTERS);
        trace.copyFrom(other.trace);
        latency.reset();
        latency.add(other.latency);
        for (int kind = 0; kind < excerpts.length; kind++) {
            excerptLengths[kind] = other.excerptLengths[kind];
            System.arraycopy(other.excerpts[kind], 0, excerpts[kind], 0, excerptLengths[kind]);
        }
        status = other.status;
        lastOverride = other.lastOverride;
        lastAnomalyCause = other.lastAnomalyCause;
        copy(other.diagnoses, diagnoses);
        copy(other.lastOverrides, lastOverrides);
        lastSampleNanos = other.lastSampleNanos;
        nowNanos = nanos;
        observedSeconds = observedPeriodSeconds;
        storedSeconds = storedPeriodSeconds;
    }

    /** Adds what the loop does not know to a copy. */
    public void setLearning(long references, boolean on) {
        learned = references;
        learning = on;
    }
}
