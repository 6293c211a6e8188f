package org.elmrt.loop;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells whether the JVM is still compiling, by whether its total compilation time grows. */
final class CompilerWatch {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final @Nullable CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    private long totalMillis = -1;
    private long grewNanos;

    /** Leaves the processor to the compiler for a moment. Returns for how long its total has been seen to stand still. */
    long pauseAndSeeIdleNanos() {
        Threads.pause(PAUSE_NANOS);
        long total = compiler == null ? 0 : compiler.getTotalCompilationTime();
        long nowNanos = System.nanoTime();
        if (total != totalMillis) {
            totalMillis = total;
            grewNanos = nowNanos;
        }
        return nowNanos - grewNanos;
    }
}
