package org.elmrt.learn;

import java.nio.ByteBuffer;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.model.Limits;

/** The experts' predictions as they went out, kept in a ring for references that come late. */
public final class SentPredictions {
    /** Rows are kept as far back as this many values reach, and for the label delay. */
    private static final int KEPT_VALUES = 1 << 14;

    private final int experts;
    private final int width;
    private final int capacity;
    private final double[] values;
    private int newest;
    private int rows;

    SentPredictions(int experts, int mostOutputs, int labelDelay, int maxAge) {
        this.experts = experts;
        width = mostOutputs * experts;
        int wanted = Math.max(labelDelay, KEPT_VALUES / width);
        capacity = Math.min(Math.min(wanted, maxAge + 1), Limits.HISTORY_VALUES / width);
        values = new double[capacity * width];
    }

    /** How many of the newest rows are kept. */
    public int rows() {
        return rows;
    }

    public double get(int age, int output, int expert) {
        return values[at(age) + output * experts + expert];
    }

    /** A row starts at {@link #at}, and goes by output, then by expert. */
    double[] values() {
        return values;
    }

    int at(int age) {
        return (newest >= age ? newest - age : newest - age + capacity) * width;
    }

    void add(double[] predictions, int outputs) {
        advance();
        System.arraycopy(predictions, 0, values, at(0), outputs * experts);
    }

    private void advance() {
        newest = newest + 1 == capacity ? 0 : newest + 1;
        rows = Math.min(rows + 1, capacity);
    }

    int maxStateBytes() {
        return Integer.BYTES + Double.BYTES * values.length;
    }

    void save(ByteBuffer state, int outputs) {
        state.putInt(rows);
        for (int age = rows - 1; age >= 0; age--) {
            StateBuffers.put(state, values, at(age), outputs * experts);
        }
    }

    void restore(ByteBuffer state, int outputs) {
        for (int left = state.getInt(); left > 0; left--) {
            advance();
            StateBuffers.get(state, values, at(0), outputs * experts);
        }
    }
}
