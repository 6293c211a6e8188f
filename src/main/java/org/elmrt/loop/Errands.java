package org.elmrt.loop;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A slot through which one thread at a time hands the loop a task. The loop pays one volatile read per frame. */
final class Errands {
    private volatile @Nullable Runnable posted;
    private volatile @Nullable Thread caller;

    void post(Runnable task) {
        caller = Thread.currentThread();
        posted = task;
    }

    /** Waits up to {@code nanos}, and returns whether the task has run. */
    boolean await(long nanos) {
        if (posted != null) {
            LockSupport.parkNanos(nanos);
        }
        return posted == null;
    }

    /** Call with the loop's monitor held. */
    void runPosted(Loop loop) {
        Runnable task = posted;
        if (task != null) {
            try {
                loop.settle();
                task.run();
            } finally {
                posted = null;
                LockSupport.unpark(caller);
            }
        }
    }
}
