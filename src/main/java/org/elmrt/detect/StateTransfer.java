package org.elmrt.detect;

import java.nio.ByteBuffer;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.learn.Readout;

/** Saves or restores state, so that one list of fields serves both. Each call returns the value to go on with. */
final class StateTransfer {
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private boolean restores;

    StateTransfer on(ByteBuffer state, boolean restoring) {
        bytes = state;
        restores = restoring;
        return this;
    }

    double number(double value) {
        if (restores) {
            return bytes.getDouble();
        }
        bytes.putDouble(value);
        return value;
    }

    int count(int value) {
        return (int) number(value);
    }

    boolean flag(boolean value) {
        return number(value ? 1 : 0) != 0;
    }

    void numbers(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = number(values[i]);
        }
    }

    void readout(Readout readout) {
        for (int j = 0; j < readout.coefficients(); j++) {
            readout.setWeight(0, j, number(readout.weight(0, j)));
        }
        if (restores) {
            StateBuffers.get(bytes, readout.factors());
        } else {
            StateBuffers.put(bytes, readout.factors());
        }
    }
}
