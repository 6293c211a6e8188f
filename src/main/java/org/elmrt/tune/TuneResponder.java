package org.elmrt.tune;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.elmrt.control.ControlStatus;
import org.elmrt.loop.Responder;
import org.elmrt.loop.Threads;
import org.elmrt.offline.train.plant.StepCheck;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** Answers each sample with the experiment's commands, logs it, and ends once the log shows the plant well enough. */
final class TuneResponder implements Responder {
    // After so many swings, and then at every few more, a model is fitted aside. After the most, the log must do.
    private static final int LEAST_SWINGS = 8;
    private static final int SWINGS_PER_FIT = 4;
    private static final int MOST_SWINGS = 80;

    /** Good enough is a command's effect that is known to one part in this many. */
    private static final double CERTAINTY = 40;

    private final TuneSettings settings;
    private final TuneLog log;
    private final TuneExperiment experiment;
    private final Schema schema;
    private final int firstOutput;
    private final int firstCommand;
    private final double[] readings;
    private final double[] applied;
    private final @Nullable LongSupplier clock;
    private final Runnable whenDone;
    private @Nullable CompletableFuture<Double> certainty;
    private int nextFit = LEAST_SWINGS;
    private volatile int swings;
    private volatile boolean done;
    private volatile @Nullable String objection;

    /** {@code clock} gives nanoseconds, and is null on a pipe, whose frames' times of arrival mean nothing. */
    TuneResponder(TuneSettings settings, TuneLog log, @Nullable LongSupplier clock, Runnable whenDone) {
        this.settings = settings;
        this.log = log;
        this.clock = clock;
        this.whenDone = whenDone;
        experiment = new TuneExperiment(settings);
        schema = settings.schema();
        readings = new double[settings.outputs().size()];
        applied = new double[settings.actuators().size()];
        firstOutput = settings.disturbances().size();
        firstCommand = firstOutput + readings.length;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        if (done) {
            return failSafe(ControlStatus.STOPPED, reply);
        }
        if (observe(sample)) {
            experiment.drive(reply.commands);
        } else {
            failSafe(ControlStatus.BAD_MEASUREMENT, reply);
        }
        add(sample);
        return true;
    }

    /** The board has held the last command through a sample that gets no reply. */
    @Override
    public void note(Frame message) {
        if (message.overtaken && !done) {
            observe(message);
            add(message);
        }
    }

    private boolean observe(Frame sample) {
        for (int j = 0; j < applied.length; j++) {
            double told = sample.values[firstCommand + j];
            boolean believed = told >= settings.limits(j).low()
                    && told <= settings.limits(j).high();
            if (believed) {
                log.correctCommand(firstCommand + j, told);
            }
            applied[j] = believed ? told : experiment.command(j);
        }
        // A reading with an age is an old one.
        Arrays.setAll(readings, i -> sample.age > 0 ? Double.NaN : sample.values[firstOutput + i]);
        return experiment.observe(readings, applied);
    }

    private void add(Frame sample) {
        double micros = sample.boardMicros != Frame.ABSENT
                ? (double) sample.boardMicros
                : clock == null ? Double.NaN : Math.rint(clock.getAsLong() / 1e3);
        double[] row = new double[firstCommand + applied.length];
        Arrays.setAll(
                row,
                i -> i < firstOutput
                        ? sample.values[i]
                        : i < firstCommand ? readings[i - firstOutput] : experiment.command(i - firstCommand));
        log.add(row, micros / 1e6);
    }

    @Override
    public void learn() {
        swings = experiment.swings();
        objection = experiment.objection();
        if (!done && (objection != null || swings >= MOST_SWINGS || isGoodEnough())) {
            done = true;
            whenDone.run();
        }
    }

    /** A pipe may outrun any fit, so there the last one is waited for when the next is due. It is then repeatable, too. */
    private boolean isGoodEnough() {
        CompletableFuture<Double> last = certainty;
        boolean due = swings >= nextFit && experiment.hasArrived();
        if (last != null && !(clock == null ? due : last.isDone())) {
            return false;
        }
        if (last != null && last.join() >= CERTAINTY) {
            return true;
        }
        if (due) {
            int rows = log.size() - 1;
            nextFit = swings + SWINGS_PER_FIT;
            certainty = CompletableFuture.supplyAsync(
                    () -> log.use(rows, StepCheck::certainty), work -> Threads.start("fit", work));
        }
        return false;
    }

    @Override
    public boolean gap(long samples, boolean counted) {
        log.gap(samples);
        return false;
    }

    @Override
    public boolean failSafe(int reason, Reply reply) {
        if (reason == ControlStatus.STALE) {
            log.gap(0);
        }
        experiment.goSafe(reply.commands);
        reply.status = ControlStatus.SAFE | reason;
        return true;
    }

    /** Any thread may ask. */
    int swings() {
        return swings;
    }

    /** What the user should know of a test that has ended. */
    List<String> shortfalls() {
        return experiment.shortfalls();
    }

    /** Whether it has ended by itself. Any thread may ask. */
    boolean isDone() {
        return done;
    }

    /** Why the experiment was cut short, or null. Any thread may ask. */
    @Nullable
    String objection() {
        return objection;
    }
}
