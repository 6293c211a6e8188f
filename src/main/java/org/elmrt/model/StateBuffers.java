package org.elmrt.model;

import java.nio.ByteBuffer;

/** Moves runs of doubles in and out of a byte buffer without the view object that a bulk copy would allocate. */
public final class StateBuffers {
    private StateBuffers() {}

    public static void put(ByteBuffer state, double[] values, int at, int count) {
        for (int i = at; i < at + count; i++) {
            state.putDouble(values[i]);
        }
    }

    public static void get(ByteBuffer state, double[] values, int at, int count) {
        for (int i = at; i < at + count; i++) {
            values[i] = state.getDouble();
        }
    }
}
