package org.elmrt.loop;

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
