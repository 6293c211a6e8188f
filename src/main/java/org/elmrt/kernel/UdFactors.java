package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;

/**
 * A covariance P = U D Uᵀ, with U unit upper triangular, and Bierman's rank-one update of it. Unlike the textbook
 * update of P itself, this one cannot lose symmetry or turn indefinite. One thread; allocates nothing after creation.
 *
 * <p>U lies in panels of four columns, stored one after the other. A panel is as tall as its last column, rounded up to
 * whole vectors, and interleaves its columns a vector at a time, so each pass reads memory in order. The ones on the
 * diagonal and the zeros below it are stored: the update leaves them as they are, and so needs no masks. Columns past
 * the last are all zero, which makes the features past the last harmless.
 */
public final class UdFactors {
    private static final int PANEL = 4;
    private static final int LANES = Kernels.ACTIVE.lanes();

    private final int size;
    private final int[] panelStart;
    private final double[] u;
    private final double[] d;
    private final double[] projection;
    private final double[] gain;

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
        d = new double[PANEL * panelStart.length];
        projection = new double[d.length];
        gain = newVector();
        for (int j = 0; j < size; j++) {
            u[index(j, j)] = 1;
            d[j] = variance;
        }
    }

    public int size() {
        return size;
    }

    /** The length of a vector with its padding. */
    public int paddedSize() {
        return height(d.length - PANEL);
    }

    /** An array for the features of {@link #project}, which start at index {@link Kernels#ALIGNED}. */
    public double[] newVector() {
        return new double[ALIGNED + paddedSize() + Kernels.SLACK];
    }

    /** U's element in {@code row < column}. */
    public double upper(int row, int column) {
        return u[index(row, column)];
    }

    public void setUpper(int row, int column, double value) {
        u[index(row, column)] = value;
    }

    public double diagonal(int j) {
        return d[j];
    }

    public void setDiagonal(int j, double value) {
        d[j] = value;
    }

    /** Returns gᵀPg, and keeps f = Uᵀg for {@link #update}. */
    public double project(double[] features) {
        double[] f = projection;
        double sum = 0;
        // Last panel first: the update then starts on the panels that are still in the cache.
        for (int panel = panelStart.length - 1; panel >= 0; panel--) {
            int j = PANEL * panel;
            Kernels.ACTIVE.projectPanel(u, panelStart[panel], height(j), features, f, j);
            sum += (d[j] * f[j] * f[j] + d[j + 1] * f[j + 1] * f[j + 1])
                    + (d[j + 2] * f[j + 2] * f[j + 2] + d[j + 3] * f[j + 3] * f[j + 3]);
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
        Arrays.fill(gain, 0);
        double[] f = projection;
        double growth = 1 / forgetting;
        double alpha = forgetting;
        double inverse = growth;
        for (int panel = 0; panel < panelStart.length; panel++) {
            int j = PANEL * panel;
            // v = D f; α(j) = α(j-1) + f(j) v(j); D(j) shrinks by α(j-1) / α(j).
            double v0 = d[j] * f[j];
            double v1 = d[j + 1] * f[j + 1];
            double v2 = d[j + 2] * f[j + 2];
            double v3 = d[j + 3] * f[j + 3];
            double alpha0 = alpha + f[j] * v0;
            double alpha1 = alpha0 + f[j + 1] * v1;
            double alpha2 = alpha1 + f[j + 2] * v2;
            double alpha3 = alpha2 + f[j + 3] * v3;
            double inverse0 = 1 / alpha0;
            double inverse1 = 1 / alpha1;
            double inverse2 = 1 / alpha2;
            double inverse3 = 1 / alpha3;
            d[j] = atMost(cap, d[j] * growth * alpha * inverse0);
            d[j + 1] = atMost(cap, d[j + 1] * growth * alpha0 * inverse1);
            d[j + 2] = atMost(cap, d[j + 2] * growth * alpha1 * inverse2);
            d[j + 3] = atMost(cap, d[j + 3] * growth * alpha2 * inverse3);
            Kernels.ACTIVE.updatePanel(
                    u,
                    panelStart[panel],
                    height(j),
                    gain,
                    -f[j] * inverse,
                    -f[j + 1] * inverse0,
                    -f[j + 2] * inverse1,
                    -f[j + 3] * inverse2,
                    v0,
                    v1,
                    v2,
                    v3);
            alpha = alpha3;
            inverse = inverse3;
        }
        return inverse;
    }

    /** Pg before the last update, from index {@link Kernels#ALIGNED}, padded with zeros. */
    public double[] gain() {
        return gain;
    }

    // Cheaper than Math.min, which must also order NaN and signed zeros.
    private static double atMost(double cap, double value) {
        return value < cap ? value : cap;
    }

    private static int height(int firstColumn) {
        return (firstColumn + PANEL + LANES - 1) & -LANES;
    }

    private int index(int row, int column) {
        return panelStart[column / PANEL] + (row & -LANES) * PANEL + (column % PANEL) * LANES + (row & (LANES - 1));
    }
}
