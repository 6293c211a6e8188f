package org.elmrt.tune;

import java.io.IOException;
import java.io.Writer;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.elmrt.channel.FrameChannel;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Runner;
import org.elmrt.loop.Threads;
import org.elmrt.loop.Watchdog;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.plant.ControlTrainer;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.jspecify.annotations.Nullable;

/**
 * One tuning run, from the first byte to the model. The loop's threads talk to the board, and the thread that calls
 * {@link #run} writes the log, so a slow disk delays no command. Any thread may call {@link #stop}.
 */
public final class Tuner {
    private static final long POLL_MILLIS = 200;
    private static final double SILENT_START_SECONDS = 10;

    /** A board's first lines may be anything. After this many with other names, it is the wrong board. */
    private static final int MISMATCHES = 20;

    private final TuneSettings settings;
    private final TuneLog log;
    private final TuneResponder responder;
    private final Pump pump;
    private final Runner runner;
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Opens a channel for the settings' schema, waiting for as long as its port is absent. */
    public Tuner(TuneSettings settings, FrameChannel channel, Watchdog watchdog) {
        this.settings = settings;
        LongSupplier clock = Runner.realClock();
        log = new TuneLog(settings);
        responder = new TuneResponder(settings, log, channel.isLossless() ? null : clock, ended::countDown);

        pump = new Pump(responder, channel, watchdog, clock);
        runner = new Runner(pump, ended::countDown);
        channel.open();
    }

    /** Ends the experiment at the safe command. */
    public void stop() {
        runner.stop();
        ended.countDown();
    }

    /**
     * Drives the plant until the experiment ends, at the safe command, and writes the log as it grows.
     *
     * @return why it was cut short, or null
     */
    public @Nullable String run(Writer out, Consumer<String> lines, Consumer<String> progress)
            throws IOException, InterruptedException {
        Telemetry now = new Telemetry(responder.schema());
        runner.start();
        try {
            follow(now, out, lines, progress);
        } finally {
            stop();
            log.write(out, true);
        }
        Threads.rethrow(pump.failure());
        pump.snapshot(now);
        requireMatch(now);
        if (responder.isDone() && responder.objection() == null) {
            responder.shortfalls().forEach(line -> lines.accept("warning: " + line));
        }
        return responder.isDone() ? responder.objection() : "the test was stopped after " + log.size() + " samples";
    }

    private void follow(Telemetry now, Writer out, Consumer<String> lines, Consumer<String> progress)
            throws IOException, InterruptedException {
        boolean warned = false;
        boolean arrived = false;
        while (!ended.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            log.write(out, false);
            pump.snapshot(now);
            boolean silent = now.count(Counter.SAMPLES) == 0;
            if (now.count(Counter.MISMATCHED) > MISMATCHES || now.uptimeSeconds() > SILENT_START_SECONDS) {
                requireMatch(now);
            }
            if (silent && !warned && now.uptimeSeconds() > SILENT_START_SECONDS) {
                warned = true;
                lines.accept("warning: no frame yet; check --baud, and that the sketch ends each frame with println");
            }
            if (!arrived && responder.swings() > 0) {
                arrived = true;
                lines.accept("the approach is over; swinging about the setpoint until the model is good enough");
            }
            progress.accept(log.size() + " samples, " + responder.swings() + " swings");
        }
    }

    private void requireMatch(Telemetry now) {
        if (now.count(Counter.SAMPLES) == 0 && now.count(Counter.MISMATCHED) > 0) {
            throw new BadInputException("the board sends '" + now.excerpt(Counter.MISMATCHED) + "', but the test reads "
                    + String.join(", ", responder.schema().required()) + " and drives "
                    + String.join(", ", settings.commands())
                    + "; bare values need --columns");
        }
    }

    /** The samples logged. */
    public int samples() {
        return log.size();
    }

    /** Trains on the log as {@code train --command} does. */
    public Trained train() {
        return log.use(log.size(), data -> new ControlTrainer(OptionalInt.empty()).train(data, Settings.NONE));
    }
}
