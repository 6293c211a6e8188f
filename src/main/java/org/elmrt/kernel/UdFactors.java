package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;
import static org.elmrt.kernel.Kernels.SLACK;
import static org.elmrt.kernel.Kernels.WIDEST;

/**
 * A covariance P = U D Uᵀ, with U unit upper triangular, and Bierman's rank-one update of it. Unlike the textbook
 * update of P itself, this one cannot lose symmetry or turn indefinite. One thread; allocates nothing after creation.
 *
 * <p>U lies in panels of four columns, stored one after the other. A panel is as tall as its last column,
 * {@link Kernels#padded padded}, and interleaves its columns the widest vector at a time, so each pass reads memory in order. The ones on the
 * diagonal and the zeros below it are stored: the update leaves them as they are, and so needs no masks. Columns past
 * the last are all zero, which makes the features past the last harmless.
 *
 * <p>An update changes D at once, and leaves U until it is next read. That is usually by the next row's projection, so a
 * step passes over U once and not twice. Even reading therefore needs the one thread.
 */
public final class UdFactors {
    private static final int PANEL = 4;

    private final int size;
    private final int[] panelStart;
    private final double[] u;
    private final double[] d;
    private final double[] projection;
    private final double[] sums;
    private final double[] step;
    private final double[] weighted;
    private final double[] gain;
    private final double[] unusedProjection;
    private boolean rotationDue;

    /** P = variance × I. */
    public UdFactors(int size, double variance) {
        this.size = size;
        panelStart = new int[Kernels.roundUp(size, PANEL) / PANEL];
        int at = ALIGNED;
        for (int panel = 0; panel < panelStart.length; panel++) {
            panelStart[panel] = at;
            at += PANEL * height(PANEL * panel);
        }
        u = new double[at];
        d = newVector();
        projection = newVector();
        sums = newVector();
        step = newVector();
        weighted = newVector();
        gain = newVector();
        unusedProjection = newVector();
        for (int j = 0; j < size; j++) {
            u[index(j, j)] = 1;
            d[ALIGNED + j] = variance;
        }
    }

    public int size() {
        return size;
    }

    /** The length of a vector with its padding. */
    public int paddedSize() {
        return height(PANEL * (panelStart.length - 1));
    }

    /** An array for the features of {@link #project}, which start at index {@link Kernels#ALIGNED}. */
    public double[] newVector() {
        return new double[ALIGNED + paddedSize() + SLACK];
    }

    /** U's element in {@code row < column}. */
    public double upper(int row, int column) {
        rotateIfDue();
        return u[index(row, column)];
    }

    public void setUpper(int row, int column, double value) {
        rotateIfDue();
        u[index(row, column)] = value;
    }

    public double diagonal(int j) {
        return d[ALIGNED + j];
    }

    /** Pⱼⱼ. */
    public double variance(int j) {
        double variance = diagonal(j);
        for (int column = j + 1; column < size; column++) {
            double share = upper(j, column);
            variance += share * share * diagonal(column);
        }
        return variance;
    }

    public void setDiagonal(int j, double value) {
        d[ALIGNED + j] = value;
    }

    /** Returns gᵀPg, and keeps what {@link #update} needs: f = Uᵀg and the running sums of D f². */
    public double project(double[] features) {
        if (rotationDue) {
            rotationDue = false;
            Kernels.active().rotate(u, size, step, weighted, gain, features, projection);
        } else {
            Kernels.active().project(u, size, features, projection);
        }
        double sum = 0;
        for (int j = ALIGNED; j < ALIGNED + size; j++) {
            sum += d[j] * projection[j] * projection[j];
            sums[j + 1] = sum;
        }
        return sum;
    }

    /**
     * P = (P - Pg gᵀP / α) / λ with α = λ + gᵀPg (Ye, eq. 24, with forgetting), for the g last projected. Then no D
     * exceeds {@code cap}.
     *
     * @return 1 / α; the Kalman gain is this times {@link #gain}
     */
    public double update(double forgetting, double cap) {
        return update(forgetting, cap, 1);
    }

    /** The same for a row that counts as {@code weight} rows: α = λ / weight + gᵀPg. */
    public double update(double forgetting, double cap, double weight) {
        rotateIfDue();
        double noise = forgetting / weight;
        Kernels.active().rescale(d, projection, sums, noise, forgetting, cap, step, weighted, size);
        rotationDue = true;
        return 1 / (noise + sums[ALIGNED + size]);
    }

    /** f = Uᵀg for the g last projected, from {@link Kernels#ALIGNED}: each feature's part that earlier ones lack. */
    public double[] projection() {
        return projection;
    }

    /** gᵀPg as it would be with the first {@code features} alone. */
    public double leverage(int features) {
        return sums[ALIGNED + features];
    }

    /**
     * After an {@link #update}, corrects weights c = U⁻¹β toward a reference.
     *
     * @param partial the running sums of c f before the update, which start at {@code at} as c does
     */
    public void correctNested(double[] c, double[] partial, int at, double forgetting, double reference) {
        Kernels.active().correctNested(c, partial, at, weighted, sums, forgetting, reference, size);
    }

    /** Pg before the last update, from index {@link Kernels#ALIGNED}, padded with zeros. */
    public double[] gain() {
        rotateIfDue();
        return gain;
    }

    /** Where a row of a panel's first column lies, from the panel's start. Each later column lies a vector on. */
    static int offset(int row) {
        return (row & -WIDEST) * PANEL + (row & (WIDEST - 1));
    }

    private void rotateIfDue() {
        if (rotationDue) {
            rotationDue = false;
            Kernels.active().rotate(u, size, step, weighted, gain, step, unusedProjection);
        }
    }

    private static int height(int firstColumn) {
        return Kernels.padded(firstColumn + PANEL);
    }

    private int index(int row, int column) {
        return panelStart[column / PANEL] + column % PANEL * WIDEST + offset(row);
    }
}
