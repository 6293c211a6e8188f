package org.elmrt.wire.binary;

import org.elmrt.wire.Frame;

/**
 * Gives the samples of blocks their times. A board may read them from a sensor's queue in bursts, so they keep the
 * announced period, and only drift toward the board's clock.
 */
final class BlockClock {
    /** The share of the difference that one sample makes up. A burst of 64 then changes a step by a quarter at most. */
    private static final double PULL = 1.0 / 256;

    private double micros = Double.NaN;

    /** Replaces the frame's time, which is that of its block, by that of the block's sample {@code index}. */
    void date(Frame frame, int index, long periodMicros) {
        double told = frame.boardMicros + (double) index * periodMicros;
        double expected = micros + (1.0 + frame.lost) * periodMicros;
        boolean afresh = Double.isNaN(micros) || frame.rebooted || periodMicros == 0;
        micros = afresh ? told : Math.max(micros, expected + PULL * (told - expected));
        frame.boardMicros = Math.round(micros);
    }
}
