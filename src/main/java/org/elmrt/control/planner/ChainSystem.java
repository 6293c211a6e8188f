package org.elmrt.control.planner;

import java.util.Arrays;

/**
 * Newton's equations for levels that move in chains: one unknown for each free chain. They lie in one packed triangle, with
 * the right-hand side as its column 0, so that each stage is a single loop. On so few unknowns, starting a loop costs more
 * than running it.
 */
final class ChainSystem {
    /** In place of a chain's number, which counts from 1. */
    static final int PINNED = 0;

    private final int size;
    private final double[] triangle;
    private final double[] unknowns;
    // By place in a packed triangle.
    private final int[] rows;
    private final int[] columns;

    ChainSystem(int size) {
        this.size = size;
        triangle = new double[start(size + 1)];
        unknowns = new double[size + 1];
        rows = new int[triangle.length];
        columns = new int[triangle.length];
        for (int row = 0; row <= size; row++) {
            for (int column = 0; column <= row; column++) {
                rows[start(row) + column] = row;
                columns[start(row) + column] = column;
            }
        }
    }

    private static int start(int row) {
        return row * (row + 1) >> 1;
    }

    /** Writes the step to the minimum when each level is a chain of its own, and free. H is by rows. */
    void solve(double[] curvature, double[] gradient, double[] step) {
        for (int at = 1; at < triangle.length; at++) {
            int level = rows[at] - 1;
            triangle[at] = columns[at] == 0 ? -gradient[level] : curvature[level * size + columns[at] - 1];
        }
        eliminate(size);
        System.arraycopy(unknowns, 1, step, 0, size);
    }

    /** The same for {@code count} free chains, given each level's. */
    void solve(double[] curvature, double[] gradient, int[] chains, int count, double[] step) {
        Arrays.fill(triangle, 0, start(count + 1), 0);
        for (int i = 0; i < size; i++) {
            int row = start(chains[i]);
            if (chains[i] != PINNED) {
                double force = triangle[row] - gradient[i];
                double own = curvature[i * size + i];
                for (int j = 0; j < i; j++) {
                    triangle[row + chains[j]] += curvature[i * size + j];
                    own += chains[j] == chains[i] ? curvature[i * size + j] : 0;
                }
                // This also drops what the pinned levels have added to column 0.
                triangle[row] = force;
                triangle[row + chains[i]] += own;
            }
        }
        eliminate(count);
        for (int i = 0; i < size; i++) {
            step[i] = unknowns[chains[i]];
        }
    }

    /** Gauss's elimination from the last row up, and then the unknowns from the first. */
    private void eliminate(int count) {
        double[] a = triangle;
        for (int k = count; k > 0; k--) {
            int pivot = start(k);
            double inverse = 1 / a[pivot + k];
            a[pivot + k] = inverse;
            for (int at = 1; at < pivot; at++) {
                a[at] -= a[pivot + rows[at]] * a[pivot + columns[at]] * inverse;
            }
        }
        double sum = 0;
        for (int at = 1, end = start(count + 1); at < end; at++) {
            int column = columns[at];
            if (column == rows[at]) {
                unknowns[column] = sum * a[at];
            } else {
                sum = column == 0 ? a[at] : sum - a[at] * unknowns[column];
            }
        }
    }
}
