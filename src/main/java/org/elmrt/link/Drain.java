package org.elmrt.link;

import java.util.function.IntSupplier;

/** Lets a port's last bytes leave before it closes. They may be the safe command, and closing discards them. */
final class Drain {
    private static final long STEP_MILLIS = 25;
    private static final int MOST_STEPS = 20;

    private Drain() {}

    static void await(IntSupplier queuedBytes) {
        try {
            for (int step = 0; step < MOST_STEPS && queuedBytes.getAsInt() > 0; step++) {
                Thread.sleep(STEP_MILLIS);
            }
            // The count leaves out what a USB adapter or a pseudo-terminal still holds.
            Thread.sleep(2 * STEP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
