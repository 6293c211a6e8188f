package org.elmrt.loop;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.elmrt.channel.FrameChannel;
import org.elmrt.control.ControlStatus;
import org.elmrt.telemetry.Telemetry;
import org.jspecify.annotations.Nullable;

/**
 * Moves frames through the loop, one read at a time, by a clock that is passed in. A {@link Runner} calls it in real
 * time, and a simulation calls {@link #drain} with a clock of its own.
 *
 * <p>This object's monitor guards the loop and its responder. Another thread may hold it briefly to copy or change their
 * state. It is never held while reading or writing, and nobody may hold it while waiting for a disk.
 */
public final class Pump {
    private static final long NOT_WRITING = Long.MAX_VALUE;

    private final FrameChannel channel;
    private final Watchdog watchdog;
    private final LongSupplier clock;
    private final Loop loop;
    private final AtomicLong writingSinceNanos = new AtomicLong(NOT_WRITING);
    private FrameChannel.Arrival arrival = FrameChannel.Arrival.NOTHING;
    private volatile boolean stopped;
    private volatile @Nullable Throwable failure;

    /** {@code clock} gives nanoseconds since the start, and never goes back. */
    public Pump(Responder responder, FrameChannel channel, Watchdog watchdog, LongSupplier clock) {
        this.channel = channel;
        this.watchdog = watchdog;
        this.clock = clock;
        loop = new Loop(responder, channel, watchdog);
    }

    /** Handles all that waits on a channel that never blocks, and any deadline that has passed. Throws what failed. */
    public void drain() {
        do {
            cycle();
        } while (!stopped && arrival == FrameChannel.Arrival.BACKLOG);
        Threads.rethrow(failure);
    }

    /** Reads once, answers, writes, and learns. Returns whether the calling thread should go on. */
    boolean cycle() {
        arrival = channel.receive();
        long readNanos = respond();
        long writeNanos = clock.getAsLong();
        writingSinceNanos.set(writeNanos);
        boolean wrote = channel.flush(false);
        if (!writingSinceNanos.compareAndSet(writeNanos, NOT_WRITING)) {
            return false;
        }
        learn(wrote ? clock.getAsLong() - readNanos : -1);
        return !stopped;
    }

    private synchronized long respond() {
        long nowNanos = clock.getAsLong();
        try {
            if (!stopped) {
                loop.receive(arrival, nowNanos);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        return nowNanos;
    }

    private synchronized void learn(long latencyNanos) {
        try {
            if (!stopped) {
                loop.telemetry().recordLatency(latencyNanos);
                loop.learn();
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        if (arrival == FrameChannel.Arrival.ENDED) {
            stop();
        }
    }

    /** Sends the safe command if the watchdog has expired. Any thread may call it, also while another waits to read. */
    void watch() {
        if (checkDeadline()) {
            channel.flush(false);
        }
    }

    private synchronized boolean checkDeadline() {
        long nowNanos = clock.getAsLong();
        if (stopped || nowNanos < watchdog.deadlineNanos()) {
            return false;
        }
        try {
            loop.watch(nowNanos);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        return true;
    }

    /**
     * If the cycling thread has been held up in a write for this long, leaves it to finish that write and returns true.
     * The caller must then find another thread to cycle.
     */
    boolean abandonWriter(long patienceNanos) {
        long since = writingSinceNanos.get();
        return !channel.isLossless()
                && clock.getAsLong() - patienceNanos > since
                && writingSinceNanos.compareAndSet(since, NOT_WRITING);
    }

    /** Ends the loop and queues the safe command, for {@link #finishWriting}. Only the first call counts. */
    public synchronized void stop() {
        try {
            if (!stopped) {
                loop.learn();
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        if (!stopped) {
            stopped = true;
            loop.failSafe(ControlStatus.STOPPED, clock.getAsLong());
        }
    }

    /** Ends the loop at the safe command, for this cause. */
    synchronized void fail(Throwable cause) {
        if (!stopped) {
            failure = cause;
            stopped = true;
            loop.failSafe(ControlStatus.STOPPED, clock.getAsLong());
        }
    }

    /** Waits until all that is queued has been written. */
    public void finishWriting() {
        synchronized (this) {
            // Whoever has stopped the loop holds the monitor until the safe command is queued.
        }
        channel.flush(true);
    }

    boolean isLossless() {
        return channel.isLossless();
    }

    boolean isStopped() {
        return stopped;
    }

    /** What ended the loop, if an exception did. It may have left the responder half-changed. */
    public @Nullable Throwable failure() {
        return failure;
    }

    long nowNanos() {
        return clock.getAsLong();
    }

    /** When the watchdog expires unless a sample comes; {@link Long#MAX_VALUE} for never. */
    public long deadlineNanos() {
        return watchdog.deadlineNanos();
    }

    /** Says that the responder resumes from a checkpoint, so the wait for the first sample is part of an outage. */
    public synchronized void resumed() {
        loop.resumed();
    }

    /** Goes on with another responder from the next frame. It must send the same replies. */
    public synchronized void replace(Responder next) {
        loop.replace(next);
    }

    /** Copies the counters and the trace, without allocating. */
    public synchronized void snapshot(Telemetry into) {
        loop.snapshot(into, clock.getAsLong());
    }
}
