package org.elmrt.control;

import org.elmrt.model.Signals;
import org.elmrt.model.Tap;

/**
 * The scaled inputs and output around the present, which is step 0: the past as far as the lags reach, and room to
 * simulate the future. A step's output is measured first, and then its command is applied.
 */
final class Timeline {
    // Far beyond any standardised signal. Keeps the simulation of an unstable model finite.
    private static final double BOUND = 1e6;

    private final Dynamics dynamics;
    private final int width;
    private final int commandCell;
    private final int present;
    private final int[] offsets;
    private final double[] cells;
    private final double[] regressors;
    /** What the model misses of each step's output, as the observer estimates it. */
    double load;

    Timeline(Signals signals, Dynamics dynamics, int future) {
        this.dynamics = dynamics;
        width = signals.inputWidth() + 1;
        commandCell = Lags.commandSource(signals);
        present = signals.longestLag() * width;
        cells = new double[present + (future + 1) * width];
        regressors = new double[signals.taps().size()];
        offsets = new int[regressors.length];
        for (int i = 0; i < offsets.length; i++) {
            Tap tap = signals.taps().get(i);
            offsets[i] = present - tap.lag() * width + tap.source();
        }
    }

    double output(int step) {
        return cells[present + (step + 1) * width - 1];
    }

    void setOutput(int step, double value) {
        cells[present + (step + 1) * width - 1] = value;
    }

    void setCommand(int step, double value) {
        cells[present + step * width + commandCell] = value;
    }

    /** Makes it as if the plant had always had these inputs and this output. */
    void fill(double[] inputs, double output) {
        for (int row = 0; row <= present; row += width) {
            System.arraycopy(inputs, 0, cells, row, width - 1);
            cells[row + width - 1] = output;
        }
    }

    /** Moves the present on by one sample. Of the new sample's inputs, the command is the one that has just acted. */
    void advance(double[] inputs) {
        System.arraycopy(cells, width, cells, 0, present);
        System.arraycopy(inputs, 0, cells, present, width - 1);
        setCommand(-1, inputs[commandCell]);
    }

    /** Assumes that all inputs stay as they are now for this many steps. */
    void holdInputs(int steps) {
        for (int cell = present + width; cell < present + (steps + 1) * width; cell++) {
            cells[cell] = cells[cell - width];
        }
    }

    /** Computes a step's output from the steps before it, and returns it. */
    double simulate(int step) {
        int shift = step * width;
        for (int i = 0; i < offsets.length; i++) {
            regressors[i] = cells[offsets[i] + shift];
        }
        double output = CommandLimits.clamp(dynamics.next(regressors) + load, -BOUND, BOUND);
        setOutput(step, output);
        return output;
    }

    /** The derivatives of the step last simulated, one for each of the model's taps. */
    void slopes(double[] into) {
        dynamics.slopes(regressors, into);
    }

    void copyPastFrom(Timeline other) {
        System.arraycopy(other.cells, 0, cells, 0, present + width);
    }
}
