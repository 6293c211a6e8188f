package org.elmrt.service;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.learn.Status;
import org.elmrt.loop.Responder;
import org.elmrt.model.Clock;
import org.elmrt.model.Model;
import org.elmrt.model.Signature;
import org.elmrt.respond.ModelResponder;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/**
 * Keeps a resumed periodic model, or a dated forecaster, in step with the date. Its outage was measured by a clock that may not have been set
 * yet. Until it is, replies are flagged, and references are held back, since they would be learned at the wrong phase.
 */
final class CyclePhase implements Responder {
    private final ModelResponder inner;
    private final Signature model;
    private final HostClock clock;
    private final Consumer<String> log;
    private final boolean[] isReference;
    private final double[] kept;
    private volatile boolean unset;

    /** The time may never be set, so after one cycle the model may learn the phase that it has. */
    private long samplesToHold;

    /** For a responder whose checkpoint has this date. */
    CyclePhase(ModelResponder inner, long savedMillis, HostClock clock, Consumer<String> log) {
        this.inner = inner;
        model = inner.estimator().model();
        this.clock = clock;
        this.log = log;
        List<Schema.Field> fields = inner.schema().fields();
        isReference = new boolean[fields.size()];
        for (int i = 0; i < isReference.length; i++) {
            isReference[i] = fields.get(i).role() == Schema.Role.REFERENCE;
        }
        kept = new double[isReference.length];
        samplesToHold = (long)
                (model instanceof Model network
                        ? network.time().horizon()
                        : Duration.ofDays(1).toSeconds() / model.periodSeconds());
        unset = clock.millis() < savedMillis - HostClock.STEP_MILLIS
                || (clock.mayBeRestored() && !clock.isSynchronized());
        if (unset) {
            log.accept(
                    "warning: this computer's time is not set, so the model may be at the wrong point of its cycle; its replies are flagged until it is");
        }
    }

    static boolean isPeriodic(Signature signature) {
        return signature instanceof ForecastPlan plan
                ? plan.isDated()
                : signature instanceof Model model
                        && model.time().clock() == Clock.PERIODIC
                        && model.signals().periodSeconds() > 0;
    }

    /** The rows by which a time moves a model on. Only a cycle can go back, by going forward to the same phase. */
    static long rowsIn(long millis, Model model) {
        double period = model.signals().periodSeconds();
        double rows = period > 0 ? millis / 1000.0 / period : 0;
        double cycle = model.time().horizon();
        return Math.round(rows >= 0 ? rows : isPeriodic(model) ? rows - cycle * Math.floor(rows / cycle) : 0);
    }

    /** Whether the date has been confirmed just now. It may wait, so the loop must not be held. */
    boolean isNewlyConfirmed() {
        return unset && clock.isSynchronized();
    }

    /** Follows a date that has been set, or with 0 confirmed. The caller holds the loop. */
    void follow(long stepMillis) {
        // A forecaster reads the date with each sample.
        long rows = model instanceof Model network ? rowsIn(stepMillis, network) : 0;
        if (rows > 0) {
            inner.gap(rows, false);
        }
        unset = false;
        log.accept("the time is set; the model's cycle has moved by " + stepMillis / 1000 + " s");
    }

    @Override
    public Schema schema() {
        return inner.schema();
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        boolean held = holdReferences(sample);
        boolean replied =
                held && model instanceof ForecastPlan ? answerFrozen(sample, reply) : inner.answer(sample, reply);
        restore(sample, held);
        samplesToHold--;
        reply.status |= (unset ? Status.CLOCK_UNSET : 0) | (held ? Status.FROZEN : 0);
        return replied;
    }

    /** A forecaster's references are the readings that it forecasts from, so they cannot be held back. */
    private boolean answerFrozen(Frame sample, Reply reply) {
        inner.followLearningSwitch(sample);
        Frame.Learning asked = sample.learning;
        boolean learning = inner.estimator().isLearning();
        sample.learning = Frame.Learning.FREEZE;
        boolean replied = inner.answer(sample, reply);
        sample.learning = asked;
        inner.estimator().setLearning(learning);
        return replied;
    }

    @Override
    public void note(Frame message) {
        boolean held = holdReferences(message);
        inner.note(message);
        restore(message, held);
    }

    private boolean holdReferences(Frame frame) {
        if (!unset || samplesToHold <= 0) {
            return false;
        }
        for (int i = 0; i < kept.length; i++) {
            kept[i] = frame.values[i];
            frame.values[i] = isReference[i] ? Double.NaN : kept[i];
        }
        return true;
    }

    /** The monitor and the log still get them. */
    private void restore(Frame frame, boolean held) {
        System.arraycopy(kept, 0, frame.values, 0, held ? kept.length : 0);
    }

    @Override
    public void learn() {
        inner.learn();
    }

    @Override
    public boolean gap(long samples, boolean counted) {
        return inner.gap(samples, counted);
    }

    @Override
    public boolean failSafe(int reason, Reply reply) {
        return inner.failSafe(reason, reply);
    }
}
