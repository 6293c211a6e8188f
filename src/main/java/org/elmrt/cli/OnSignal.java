package org.elmrt.cli;

import org.jspecify.annotations.Nullable;

/** While it is open, Ctrl-C and SIGTERM close some resources, in order, before the JVM ends. */
final class OnSignal implements AutoCloseable {
    private final Thread hook;

    OnSignal(@Nullable AutoCloseable... resources) {
        hook = new Thread(() -> closeAll(resources), "elmrt-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private static void closeAll(@Nullable AutoCloseable[] resources) {
        for (AutoCloseable resource : resources) {
            try {
                if (resource != null) {
                    resource.close();
                }
            } catch (Exception e) {
                System.err.println("elmrt: " + e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal came first, and the hook is at work.
        }
    }
}
