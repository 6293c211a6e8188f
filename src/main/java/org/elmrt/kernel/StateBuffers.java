package org.elmrt.kernel;

import java.nio.ByteBuffer;

/** Moves runs of doubles in and out of a byte buffer without the view object that a bulk copy would allocate. */
public final class StateBuffers {
    private StateBuffers() {}

    public static void put(ByteBuffer state, double[] values, int at, int count) {
        for (int i = at; i < at + count; i++) {
            state.putDouble(values[i]);
        }
    }

    /** Each column of U above its diagonal, then that column's D. */
    public static void put(ByteBuffer state, UdFactors factors) {
        for (int column = 0; column < factors.size(); column++) {
            for (int row = 0; row < column; row++) {
                state.putDouble(factors.upper(row, column));
            }
            state.putDouble(factors.diagonal(column));
        }
    }

    public static void get(ByteBuffer state, UdFactors factors) {
        for (int column = 0; column < factors.size(); column++) {
            for (int row = 0; row < column; row++) {
                factors.setUpper(row, column, state.getDouble());
            }
            factors.setDiagonal(column, state.getDouble());
        }
    }

    public static void get(ByteBuffer state, double[] values, int at, int count) {
        for (int i = at; i < at + count; i++) {
            values[i] = state.getDouble();
        }
    }
}
