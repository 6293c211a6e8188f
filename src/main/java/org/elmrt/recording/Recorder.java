package org.elmrt.recording;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.elmrt.channel.FrameChannel;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Runner;
import org.elmrt.loop.Threads;
import org.elmrt.loop.Watchdog;
import org.elmrt.model.BadInputException;
import org.elmrt.recording.RecordingResponder.Entry;
import org.elmrt.store.AtomicFile;
import org.jspecify.annotations.Nullable;

/**
 * One recording, from the first byte to the safe command and the summary. The loop's threads talk to the board, and the
 * thread that calls {@link #run} writes the file, so a slow disk delays no command. Any thread may call {@link #stop}.
 */
public final class Recorder {
    /**
     * What to record.
     *
     * @param columns the names of bare text values, if the board sends no header; may be empty
     * @param references the text channels that an age applies to; empty to infer them
     * @param commands the names of the actuators, whoever drives them
     * @param steps drives some of them, unless null
     * @param samples stop after this many
     * @param seconds stop after this long; may be infinite
     */
    public record Settings(
            Path file,
            boolean overwrite,
            List<String> columns,
            List<String> references,
            List<String> commands,
            @Nullable StepTest steps,
            long samples,
            double seconds) {}

    private static final long FLUSH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long POLL_MILLIS = 20;

    /** Readings that may wait for the disk: over a minute's worth at 1 kHz. */
    private static final int WAITING_READINGS = 100_000;

    /** A pipe can wait for the disk itself, so few of its readings need to. */
    private static final int WAITING_PIPED_READINGS = 4096;

    private final Settings settings;
    private final LongSupplier clock;
    private final LogFile log;
    private final Recording recording;
    private final BlockingQueue<Entry> waiting;
    private final ReadingSource source;
    private final FrameChannel channel;
    private final RecordingResponder responder;
    private final Pump pump;
    private final Runner runner;
    private volatile boolean stopping;

    /** Opens the link, waiting for as long as it is absent. {@code clock} gives nanoseconds since the start. */
    public Recorder(Settings settings, ReadingSource source, Watchdog watchdog, LongSupplier clock) {
        this.settings = settings;
        this.clock = clock;
        this.source = source;
        channel = source.channel;
        log = new LogFile(settings.file(), settings.overwrite());
        recording = new Recording(log, settings.commands(), channel.isLossless());
        waiting = new LinkedBlockingQueue<>(channel.isLossless() ? WAITING_PIPED_READINGS : WAITING_READINGS);
        responder = new RecordingResponder(source.schema, settings, source::take, this::enqueue);
        pump = new Pump(responder, channel, watchdog, clock);
        runner = new Runner(pump, () -> stopping = true);
        channel.open();
    }

    /** Ends the recording at the safe command, without waiting for the disk. */
    public void stop() {
        stopping = true;
        runner.stop();
    }

    /** Records until it is stopped or done, and returns the summary. {@code progress} gets a line now and then. */
    public Map<String, Object> run(Consumer<String> progress) throws IOException, InterruptedException {
        runner.start();
        if (Double.isFinite(settings.seconds())) {
            Threads.start("timer", () -> {
                Threads.pause((long) (1e9 * settings.seconds()));
                stop();
            });
        }
        try {
            try {
                follow(progress);
            } finally {
                stop();
                logWaiting();
                log.finish();
            }
            Threads.rethrow(pump.failure());
        } catch (FileAlreadyExistsException e) {
            throw new BadInputException("another program has made " + settings.file() + " meanwhile", e);
        } catch (IOException e) {
            throw new IOException("cannot write " + settings.file() + ": " + AtomicFile.reason(e), e);
        }
        if (recording.samples() == 0) {
            throw new BadInputException("no frames came, so nothing was written" + source.advice());
        }
        Map<String, Object> summary = new LinkedHashMap<>(Map.of("file", settings.file()));
        recording.describe(summary);
        summary.put("skipped", source.skipped());
        return summary;
    }

    /** Why the step test was cut short, or null. */
    public @Nullable String objection() {
        return responder.objection();
    }

    private void follow(Consumer<String> progress) throws IOException, InterruptedException {
        for (long flushed = clock.getAsLong(); !stopping && !responder.isDone(); ) {
            Entry first = waiting.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (first != null) {
                add(first);
                logWaiting();
            }
            long now = clock.getAsLong();
            if (now - flushed >= FLUSH_NANOS || channel.isLossless()) {
                flushed = now;
                log.flush();
                progress.accept(recording.samples() + " samples; " + source.skipped() + "; gaps: "
                        + recording.times().gaps());
            }
        }
    }

    private void logWaiting() {
        for (int left = waiting.size(); left > 0; left--) {
            add(waiting.remove());
        }
    }

    private void add(Entry entry) {
        recording.add(entry.reading());
        entry.commands().forEach(recording::setCommand);
    }

    /** On the loop's thread. Only a pipe, which drives nothing, is made to wait. */
    private void enqueue(Entry entry) {
        while (!waiting.offer(entry) && !stopping) {
            if (!channel.isLossless()) {
                throw new IllegalStateException("the disk does not keep up with the board, so the recording has ended");
            }
            Threads.pause(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }
}
