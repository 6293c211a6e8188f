package org.elmrt.loop;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the heap bytes that one thread allocates. Any thread may read it. */
public final class AllocationMeter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long NOBODY = 0;

    private long thread = NOBODY;
    private long atStart;
    private long counted;

    /** Counts from now on the calling thread. */
    @SuppressWarnings("deprecation") // threadId needs Java 19.
    public synchronized void start() {
        thread = Thread.currentThread().getId();
        atStart = THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Ends the count. The metered thread calls it, while the JVM still knows its figure. */
    public synchronized void stop() {
        counted = THREADS.getCurrentThreadAllocatedBytes() - atStart;
        thread = NOBODY;
    }

    public synchronized long bytes() {
        return thread == NOBODY ? counted : THREADS.getThreadAllocatedBytes(thread) - atStart;
    }
}
