package org.elmrt.recording;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.elmrt.control.ControlStatus;
import org.elmrt.loop.Responder;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** Answers each sample with a step test's command, if there is a test, and passes it on to be logged. */
final class RecordingResponder implements Responder {
    /** A reading, with the commands that followed it, if any. */
    record Entry(Reading reading, Map<String, Double> commands) {}

    private final Schema schema;
    private final Function<Frame, Reading> readings;
    private final Consumer<Entry> log;
    private final @Nullable StepTest steps;
    private long samplesLeft;
    private boolean driving;
    private volatile boolean done;
    private volatile @Nullable String objection;

    /** {@code readings} gives the reading behind each frame in turn. */
    RecordingResponder(
            Schema schema, Recorder.Settings settings, Function<Frame, Reading> readings, Consumer<Entry> log) {
        this.schema = schema;
        this.readings = readings;
        this.log = log;
        steps = settings.steps();
        samplesLeft = settings.samples();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        take(sample, reply);
        return steps != null;
    }

    /** The board has already held the last command through a sample that gets no reply. */
    @Override
    public void note(Frame message) {
        take(message, null);
    }

    private void take(Frame frame, @Nullable Reply reply) {
        Reading reading = readings.apply(frame);
        boolean wanted = samplesLeft > 0;
        boolean isSample = !reading.values().isEmpty();
        if (wanted && isSample) {
            samplesLeft--;
            objection = objection != null || steps == null ? objection : steps.objection(reading.values());
        }
        boolean last = samplesLeft == 0 || objection != null;
        if (steps != null && reply != null) {
            driving = !last && !frame.unanswered && steps.canSee(reading.values());
            if (driving) {
                steps.next(reply.commands);
            } else {
                steps.goSafe(reply.commands);
            }
            reply.status = driving ? 0 : ControlStatus.SAFE;
        }
        if (wanted) {
            log.accept(new Entry(reading, steps == null || !isSample ? Map.of() : steps.commands()));
        }
        done = last;
    }

    /** The log finds its gaps from the readings themselves. */
    @Override
    public boolean gap(long samples, boolean counted) {
        return false;
    }

    @Override
    public boolean failSafe(int reason, Reply reply) {
        if (steps == null || !driving) {
            return false;
        }
        driving = false;
        steps.goSafe(reply.commands);
        reply.status = ControlStatus.SAFE | reason;
        return true;
    }

    /** Whether it has all the samples that were asked for, or an objection. Any thread may ask. */
    boolean isDone() {
        return done;
    }

    /** Why the step test was cut short, or null. */
    @Nullable
    String objection() {
        return objection;
    }
}
