package org.elmrt.loop;

import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.elmrt.link.Link;
import org.elmrt.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Drives a {@link Loop} from a link in real time.
 *
 * <p>The loop thread reads, answers and writes by itself, since any hand-over would add to the round trip. But neither
 * serial library can time out a write, or a read in less than 0.1 s. So a standby thread keeps the deadlines while the
 * loop thread waits for bytes, and takes over reading while it is stuck writing to a board that does not read.
 *
 * <p>Other threads reach the loop through {@link #call}, and it never waits for them.
 */
public final class Runner {
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long LAST_WORD_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long BRIEF_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long NOT_WRITING = Long.MAX_VALUE;

    /** In place of the time at which a frame was read. */
    private static final long UNPROMPTED = -1;

    private final Loop loop;
    private final Link link;
    private final boolean lossless;
    private final long originNanos = System.nanoTime();
    private final Thread standby = new Thread(this::standBy, "elmrt-standby");
    private final Errands errands = new Errands();
    private final Snapshot snapshot;

    /** Held to read and to use the inbox. The loop's own monitor guards everything else. */
    private final Object turn = new Object();

    private final byte[] incoming = new byte[Loop.READ_BYTES];
    private final ByteBuffer inbox = ByteBuffer.wrap(incoming).limit(0);
    private final byte[] outgoing;
    private long readNanos;
    private boolean backlog;
    private boolean stopped;
    private volatile long writingSinceNanos = NOT_WRITING;
    private volatile long servedNanos;
    private volatile long deadlineNanos = Responder.NEVER;
    private volatile long standbyWakesNanos;
    private volatile boolean ending;
    private volatile @Nullable Throwable failure;

    /**
     * Starts nothing yet.
     *
     * @param lossless whether every frame is answered however slowly the replies are read, as suits a pipe
     */
    public Runner(Loop loop, Link link, boolean lossless) {
        this.loop = loop;
        this.link = link;
        this.lossless = lossless;
        outgoing = new byte[loop.outbox().capacity()];
        snapshot = new Snapshot();
        standby.setDaemon(true);
    }

    /**
     * Makes this the loop thread, until the link is gone, {@link #stop} is called, or something fails.
     *
     * @param whenReady runs on this thread just before the first read
     */
    public void run(Runnable whenReady) {
        standby.start();
        try {
            whenReady.run();
            flush(UNPROMPTED);
            while (!ending) {
                cycle();
                if (lossless && isWriting()) {
                    LockSupport.parkNanos(BRIEF_NANOS); // The standby is waiting for a slow reader.
                }
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        stop(lossless ? Long.MAX_VALUE : LAST_WORD_NANOS);
    }

    /** Whether an exception may have left the model half-changed. Refusing a board leaves it sound. */
    boolean hasFailed() {
        return failure != null && !(failure instanceof BadInputException);
    }

    /** Throws what ended the loop, if anything did. */
    public void rethrowFailure() {
        Threads.rethrow(failure);
    }

    /** Ends the loop and waits up to a second for its last word to be written. Any thread may call it, and again. */
    public void stop() {
        stop(LAST_WORD_NANOS);
    }

    private void stop(long patienceNanos) {
        ending = true;
        sayLastWord();
        // The standby does the writing, so that a board that does not read cannot hold up a shutdown.
        LockSupport.unpark(standby);
        for (long start = now(); now() - start < patienceNanos && standby.isAlive() && hasUnwritten(); ) {
            LockSupport.parkNanos(BRIEF_NANOS);
        }
    }

    private void sayLastWord() {
        synchronized (loop) {
            if (stopped) {
                return;
            }
            stopped = true;
            try {
                loop.stop(failure != null);
            } catch (RuntimeException | Error e) {
                failure = e;
                loop.stop(true);
            }
        }
    }

    private boolean hasUnwritten() {
        synchronized (loop) {
            return isWriting() || !loop.outbox().isEmpty();
        }
    }

    /** Runs a short task between two frames, on the loop's thread, and waits for it. Allocates nothing. */
    public void call(Runnable task) {
        synchronized (errands) {
            errands.post(task);
            while (!errands.await(isRunning() ? IDLE_NANOS : 0)) {
                if (!isRunning() || isStalled(now())) {
                    // The loop's threads may never come by.
                    synchronized (loop) {
                        errands.runPosted(loop);
                    }
                }
            }
        }
    }

    /** Fills {@code into} with the loop's present counters and trace. It may take 0.2 s when no frames come. */
    public void snapshot(Telemetry into) {
        synchronized (snapshot) {
            snapshot.into = into;
            call(snapshot);
        }
    }

    /** Goes on with another responder from the next frame. It must send the same replies. */
    void replace(Responder next) {
        call(() -> loop.replace(next, now()));
    }

    private final class Snapshot implements Runnable {
        private Telemetry into = loop.telemetry();

        @Override
        public void run() {
            loop.snapshot(into, now());
        }
    }

    private void cycle() {
        long startNanos;
        synchronized (turn) {
            int count = inbox.hasRemaining() ? 0 : read();
            startNanos = readNanos;
            synchronized (loop) {
                if (!stopped) {
                    handle(count);
                }
            }
        }
        flush(startNanos);
    }

    private int read() {
        int count = link.read(incoming, 0, incoming.length);
        readNanos = now();
        backlog = count >= Loop.BACKLOG_BYTES;
        inbox.clear().limit(Math.max(0, count));
        if (count == Link.GONE && lossless) {
            // A file's last line may lack its line end.
            inbox.limit(1).put(0, (byte) '\n');
        }
        return count;
    }

    private void handle(int count) {
        if (count == Link.REOPENED) {
            loop.dropReplies();
            loop.reopened();
        }
        if (!lossless
                && inbox.hasRemaining()
                && (isStalled(readNanos) || loop.outbox().isFull())) {
            loop.dropReplies();
        }
        long nowNanos = Math.max(readNanos, servedNanos);
        loop.receive(inbox, nowNanos, !lossless);
        if (!backlog && !inbox.hasRemaining()) {
            loop.answerHeld(nowNanos);
        }
        loop.tick(nowNanos);
        servedNanos = nowNanos;
        if (count == Link.GONE) {
            ending = true;
        }
    }

    /** Writes the outbox, unless the other thread is at it and will do so; then learns. */
    private void flush(long startNanos) {
        boolean wrote = false;
        while (true) {
            int length;
            synchronized (loop) {
                if (wrote && startNanos != UNPROMPTED) {
                    loop.telemetry().recordLatency(now() - startNanos);
                }
                if (loop.outbox().isEmpty() || (isWriting() && !wrote)) {
                    writingSinceNanos = wrote ? NOT_WRITING : writingSinceNanos;
                    betweenFrames();
                    return;
                }
                length = loop.outbox().take(outgoing);
                writingSinceNanos = now();
            }
            wrote = true;
            if (!link.write(outgoing, 0, length) && lossless) {
                ending = true;
            }
        }
    }

    private void betweenFrames() {
        loop.settle();
        errands.runPosted(loop);
        deadlineNanos = loop.responder().deadlineNanos();
        if (deadlineNanos < standbyWakesNanos) {
            standbyWakesNanos = deadlineNanos;
            LockSupport.unpark(standby);
        }
    }

    private void standBy() {
        try {
            while (!ending) {
                watch();
            }
        } catch (RuntimeException | Error e) {
            failure = e;
            ending = true;
        }
        sayLastWord();
        flush(UNPROMPTED);
    }

    private void watch() {
        long nowNanos = now();
        if (!lossless && isStalled(nowNanos)) {
            cycle();
            return;
        }
        if (nowNanos >= deadlineNanos || nowNanos - servedNanos >= IDLE_NANOS) {
            synchronized (loop) {
                if (!stopped) {
                    servedNanos = Math.max(nowNanos, servedNanos);
                    loop.tick(servedNanos);
                }
            }
            flush(UNPROMPTED);
        }
        standbyWakesNanos = Math.min(deadlineNanos, nowNanos + IDLE_NANOS);
        LockSupport.parkNanos(Math.max(BRIEF_NANOS / 10, Math.min(deadlineNanos, standbyWakesNanos) - now()));
    }

    private boolean isRunning() {
        return standby.isAlive() && !ending;
    }

    private boolean isWriting() {
        return writingSinceNanos != NOT_WRITING;
    }

    private boolean isStalled(long nowNanos) {
        return nowNanos - STALL_NANOS > writingSinceNanos;
    }

    private long now() {
        return System.nanoTime() - originNanos;
    }
}
