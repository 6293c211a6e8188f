package org.elmrt.model;

import java.nio.ByteBuffer;
import org.elmrt.kernel.StateBuffers;

/**
 * The recent rows of one unbroken run, from which regressors are gathered. A row holds its encoded inputs, its encoded
 * targets, and any extra cells that the owner asks for. Rows are named by age: 0 is the newest. One thread; no
 * allocation after creation.
 */
public final class History {
    private final int[] sources;
    private final int[] lags;
    // Each tap's cell, counted from the start of its row.
    private final int[] offsets;
    private final int inputWidth;
    private final int labelDelay;
    private final int longestLag;
    private final int width;
    private final int capacity;
    private final double[] extraCells;
    private final double[] cells;
    private int newest;
    private long rows;

    /** Room to gather the regressors of any row up to {@code maxAge} old. */
    public History(Signals signals, int maxAge) {
        this(signals, maxAge, new double[0]);
    }

    /** The same with extra cells in each row, which have these values while blank. */
    public History(Signals signals, int maxAge, double[] extraCells) {
        this.extraCells = extraCells;
        sources = new int[signals.taps().size()];
        lags = new int[sources.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = signals.taps().get(i).source();
            lags[i] = signals.taps().get(i).lag();
        }
        inputWidth = signals.inputWidth();
        labelDelay = signals.labelDelay();
        longestLag = signals.longestLag();
        width = inputWidth + signals.outputs() + extraCells.length;
        capacity = maxAge + longestLag + 1;
        String what = "the number of values kept for lags and late references";
        cells = new double[Limits.require(what, (long) capacity * width, 1, Limits.HISTORY_VALUES)];
        offsets = new int[sources.length];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = sources[i] - lags[i] * width;
        }
    }

    /** Adds a row with these inputs and returns where it starts in {@link #cells}. Its other cells are stale. */
    public int push(double[] encodedInputs) {
        advance();
        System.arraycopy(encodedInputs, 0, cells, newest, inputWidth);
        return newest;
    }

    /** The same, with the extra cells set to their blank values. */
    public void pushBlank(double[] encodedInputs) {
        System.arraycopy(extraCells, 0, cells, push(encodedInputs) + width - extraCells.length, extraCells.length);
    }

    /** Adds copies of the newest row. */
    public void repeat(int times) {
        for (int i = 0; i < times; i++) {
            int from = newest;
            advance();
            System.arraycopy(cells, from, cells, newest, width);
        }
    }

    /** Starts a new run with the newest row of a history of the same signals, and the rows that its lags read. */
    public void copyLagsFrom(History other) {
        clear();
        for (int age = Math.min(longestLag, other.rows() - 1); age >= 0; age--) {
            advance();
            System.arraycopy(other.cells, other.at(age), cells, newest, width - extraCells.length);
        }
    }

    private void advance() {
        newest += width;
        if (newest == cells.length) {
            newest = 0;
        }
        rows++;
    }

    /** Starts a new run: no lag reaches back across this point. */
    public void clear() {
        rows = 0;
    }

    /** The rows of this run that are still held. */
    public int rows() {
        return (int) Math.min(rows, capacity);
    }

    public double[] cells() {
        return cells;
    }

    /** Where the row of this age starts in {@link #cells}. */
    public int at(int age) {
        int at = newest - age * width;
        return at < 0 ? at + cells.length : at;
    }

    /** Whether every lag of this row lies within the run. */
    public boolean isFull(int age) {
        return rows() > age + longestLag;
    }

    /** Writes the regressors of a row. Lags before the run take its first row, targets not before they are due. */
    public void gather(int age, double[] regressors, int to) {
        if (isFull(age)) {
            int row = at(age);
            for (int i = 0; i < offsets.length; i++) {
                int cell = row + offsets[i];
                regressors[to + i] = cells[cell + (cell >> 31 & cells.length)];
            }
            return;
        }
        int reach = rows() - 1 - age;
        for (int i = 0; i < sources.length; i++) {
            boolean known = reach >= labelDelay || sources[i] < inputWidth;
            regressors[to + i] = known ? cells[at(age + Math.min(lags[i], reach)) + sources[i]] : 0;
        }
    }

    public int maxStateBytes() {
        return Integer.BYTES + Double.BYTES * cells.length;
    }

    /** Writes the number of rows, then the rows, oldest first. */
    public void save(ByteBuffer state) {
        state.putInt(rows());
        for (int age = rows() - 1; age >= 0; age--) {
            StateBuffers.put(state, cells, at(age), width);
        }
    }

    /** Reads what {@link #save} wrote, with the first {@code stored} cells of each row, and keeps the newest that fit. */
    public void restore(ByteBuffer state, int stored) {
        rows = Limits.require("the number of stored rows", state.getInt(), 0, Limits.HISTORY_VALUES);
        for (int row = 0; row < rows; row++) {
            newest = row % capacity * width;
            StateBuffers.get(state, cells, newest, stored);
        }
    }
}
