package org.elmrt.loop;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The loop's threads are named, so that tools can tell them apart, and never keep the JVM alive. */
final class Threads {
    private Threads() {}

    static Thread start(String job, Runnable work) {
        Thread thread = new Thread(work, "elmrt-" + job);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Waits the whole time. A single park can end at once, on a permit left over from an errand. */
    static void pause(long nanos) {
        long start = System.nanoTime();
        for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
            LockSupport.parkNanos(left);
        }
    }

    /** Throws what another thread caught, if anything. */
    static void rethrow(@Nullable Throwable unchecked) {
        if (unchecked instanceof RuntimeException exception) {
            throw exception;
        }
        if (unchecked instanceof Error error) {
            throw error;
        }
    }
}
