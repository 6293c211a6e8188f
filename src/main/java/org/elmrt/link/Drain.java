package org.elmrt.link;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/** Lets a port's last bytes leave before it closes. They may be the safe command, and closing discards them. */
final class Drain {
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
    private static final int MOST_STEPS = 20;

    private Drain() {}

    static void await(IntSupplier queuedBytes) {
        for (int step = 0; step < MOST_STEPS && queuedBytes.getAsInt() > 0; step++) {
            LockSupport.parkNanos(STEP_NANOS);
        }
        // The count leaves out what a USB adapter or a pseudo-terminal still holds.
        LockSupport.parkNanos(2 * STEP_NANOS);
    }
}
