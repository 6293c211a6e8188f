package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;

/** Scalar loops. They avoid {@code Math.fma}, which falls back to BigDecimal without hardware support. */
final class PlainKernels implements Kernels {
    private static final double LN2 = 0.6931471805599453;
    private static final double ROUNDER = 0x1.8p52;
    private static final int STEPS = 32;
    private static final long[] POWERS = new long[STEPS];

    /** Beyond this a sigmoid is 0 or 1 to the last bit. */
    private static final double LARGEST = 40;

    static {
        for (int i = 0; i < STEPS; i++) {
            POWERS[i] = Double.doubleToRawLongBits(StrictMath.pow(2, (double) i / STEPS));
        }
    }

    private static final WindowKernels WINDOWS = new PlainWindowKernels();

    @Override
    public String name() {
        return "plain";
    }

    @Override
    public WindowKernels windows() {
        return WINDOWS;
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public double dot(double[] a, int aAt, double[] b, int bAt, int count) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < count - 1; i += 2) {
            even += a[aAt + i] * b[bAt + i];
            odd += a[aAt + i + 1] * b[bAt + i + 1];
        }
        return i < count ? even + odd + a[aAt + i] * b[bAt + i] : even + odd;
    }

    @Override
    public void addScaled(double factor, double[] x, int xAt, double[] y, int yAt, int count) {
        for (int i = 0; i < count; i++) {
            y[yAt + i] += factor * x[xAt + i];
        }
    }

    @Override
    public void scale(double factor, double[] x, int xAt, double[] y, int yAt, int count) {
        for (int i = 0; i < count; i++) {
            y[yAt + i] = factor * x[xAt + i];
        }
    }

    @Override
    public void affine(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count) {
        int stride = Kernels.padded(count);
        int k = 0;
        // Four nodes a pass, so that four sums run at once.
        for (; k + 4 <= stride && k < count; k += 4) {
            int at = wAt + k;
            double sum0 = w[at];
            double sum1 = w[at + 1];
            double sum2 = w[at + 2];
            double sum3 = w[at + 3];
            for (int i = xAt; i < xAt + inputs; i++) {
                at += stride;
                sum0 += x[i] * w[at];
                sum1 += x[i] * w[at + 1];
                sum2 += x[i] * w[at + 2];
                sum3 += x[i] * w[at + 3];
            }
            y[yAt + k] = sum0;
            y[yAt + k + 1] = sum1;
            y[yAt + k + 2] = sum2;
            y[yAt + k + 3] = sum3;
        }
        for (; k < count; k++) {
            double sum = w[wAt + k];
            for (int i = 0; i < inputs; i++) {
                sum += x[xAt + i] * w[wAt + (i + 1) * stride + k];
            }
            y[yAt + k] = sum;
        }
    }

    @Override
    public void radial(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count) {
        for (int k = 0; k < count; k++) {
            double sum = 0;
            for (int i = 0; i < inputs; i++) {
                double distance = x[xAt + i] - w[wAt + (i + 1) * Kernels.padded(count) + k];
                sum += distance * distance;
            }
            y[yAt + k] = -w[wAt + k] * w[wAt + k] * sum / inputs;
        }
    }

    @Override
    public void logistic(double slope, double height, double base, double[] x, int at, int count) {
        for (int i = at; i < at + count; i++) {
            x[i] = base + height / (1 + exp(-slope * x[i]));
        }
    }

    @Override
    public void exp(double[] x, int at, int count) {
        for (int i = at; i < at + count; i++) {
            x[i] = exp(x[i]);
        }
    }

    /**
     * exp(z) = 2^(n / 32) exp(r), with a table for the first and a short series for the second. {@code Math.exp} is a call,
     * across which no two nodes overlap, and on ARM a slow one.
     */
    private static double exp(double z) {
        double bounded = z > LARGEST ? LARGEST : z < -LARGEST ? -LARGEST : z;
        // Adding so large a number rounds to a whole one, which then stands in the lowest bits.
        double shifted = bounded * (STEPS / LN2) + ROUNDER;
        long n = Double.doubleToRawLongBits(shifted);
        double r = bounded - (shifted - ROUNDER) * (LN2 / STEPS);
        double r2 = r * r;
        double series = 1 + r + r2 * (1.0 / 2 + r * (1.0 / 6) + r2 * (1.0 / 24 + r * (1.0 / 120)));
        return Double.longBitsToDouble(POWERS[(int) n & (STEPS - 1)] + (n >> 5 << 52)) * series;
    }

    @Override
    public void addProducts(
            double[] a,
            int aAt,
            int aDepth,
            double[] b,
            int bAt,
            int bDepth,
            int depth,
            double[] c,
            int cAt,
            int cRow) {
        for (int j = 0; j < tileColumns(); j++) {
            double c0 = 0;
            double c1 = 0;
            double c2 = 0;
            double c3 = 0;
            for (int r = 0; r < depth; r++) {
                double right = b[bAt + r * bDepth + j];
                int left = aAt + r * aDepth;
                c0 += a[left] * right;
                c1 += a[left + 1] * right;
                c2 += a[left + 2] * right;
                c3 += a[left + 3] * right;
            }
            c[cAt + j] += c0;
            c[cAt + cRow + j] += c1;
            c[cAt + 2 * cRow + j] += c2;
            c[cAt + 3 * cRow + j] += c3;
        }
    }

    @Override
    public void project(double[] u, int columns, double[] g, double[] f) {
        int panel = ALIGNED;
        int j = ALIGNED;
        for (; j + 4 <= ALIGNED + columns; j += 4) {
            // The corner on the diagonal is spelt out, since most of it is ones and zeros.
            int first = panel + UdFactors.offset(j - ALIGNED);
            int second = panel + UdFactors.offset(j - ALIGNED + 1);
            int third = panel + UdFactors.offset(j - ALIGNED + 2);
            double f0 = g[j];
            double f1 = g[j + 1] + u[first + WIDEST] * g[j];
            double f2 = g[j + 2] + u[first + 2 * WIDEST] * g[j] + u[second + 2 * WIDEST] * g[j + 1];
            double f3 = g[j + 3]
                    + u[first + 3 * WIDEST] * g[j]
                    + u[second + 3 * WIDEST] * g[j + 1]
                    + u[third + 3 * WIDEST] * g[j + 2];
            for (int i = ALIGNED; i < j; i++) {
                int at = panel + UdFactors.offset(i - ALIGNED);
                f0 += u[at] * g[i];
                f3 += u[at + 3 * WIDEST] * g[i];
                f1 += u[at + WIDEST] * g[i];
                f2 += u[at + 2 * WIDEST] * g[i];
            }
            panel += 4 * Kernels.padded(j - ALIGNED + 4);
            f[j] = f0;
            f[j + 1] = f1;
            f[j + 2] = f2;
            f[j + 3] = f3;
        }
        for (; j < ALIGNED + columns; j++, panel += WIDEST) {
            double sum = g[j];
            for (int i = ALIGNED; i < j; i++) {
                sum += u[panel + UdFactors.offset(i - ALIGNED)] * g[i];
            }
            f[j] = sum;
        }
    }

    @Override
    public void rescale(
            double[] d,
            double[] f,
            double[] sums,
            double noise,
            double lambda,
            double cap,
            double[] p,
            double[] v,
            int count) {
        double growth = 1 / lambda;
        double inverse = 1 / noise;
        for (int j = ALIGNED; j < ALIGNED + count; j++) {
            v[j] = d[j] * f[j];
            p[j] = -f[j] * inverse;
            inverse = 1 / (noise + sums[j + 1]);
            double grown = d[j] * growth * (noise + sums[j]) * inverse;
            d[j] = grown < cap ? grown : cap;
        }
    }

    @Override
    public void correctNested(
            double[] c, double[] partial, int at, double[] v, double[] sums, double lambda, double y, int count) {
        for (int j = 0; j < count; j++) {
            c[at + j] += v[ALIGNED + j] * (y - partial[at + j]) / (lambda + sums[ALIGNED + j + 1]);
        }
    }

    @Override
    public void rotate(double[] u, int columns, double[] p, double[] v, double[] k, double[] g, double[] f) {
        int panel = ALIGNED;
        int j = ALIGNED;
        for (; j + 4 <= ALIGNED + columns; j += 4) {
            double p0 = p[j];
            double p1 = p[j + 1];
            double p2 = p[j + 2];
            double p3 = p[j + 3];
            double v0 = v[j];
            double v1 = v[j + 1];
            double v2 = v[j + 2];
            double v3 = v[j + 3];
            for (int i = ALIGNED; i < j; i++) {
                int at = panel + UdFactors.offset(i - ALIGNED);
                double u0 = u[at];
                double u3 = u[at + 3 * WIDEST];
                double u1 = u[at + WIDEST];
                double u2 = u[at + 2 * WIDEST];
                double k0 = k[i];
                double k1 = k0 + v0 * u0;
                double k2 = k1 + v1 * u1;
                double k3 = k2 + v2 * u2;
                u[at] = u0 + p0 * k0;
                u[at + WIDEST] = u1 + p1 * k1;
                u[at + 2 * WIDEST] = u2 + p2 * k2;
                u[at + 3 * WIDEST] = u3 + p3 * k3;
                k[i] = k3 + v3 * u3;
            }
            int first = panel + UdFactors.offset(j - ALIGNED);
            int second = panel + UdFactors.offset(j - ALIGNED + 1);
            int third = panel + UdFactors.offset(j - ALIGNED + 2);
            k[j] = rotate(
                    u,
                    first + 3 * WIDEST,
                    p3,
                    v3,
                    rotate(u, first + 2 * WIDEST, p2, v2, rotate(u, first + WIDEST, p1, v1, v0)));
            k[j + 1] = rotate(u, second + 3 * WIDEST, p3, v3, rotate(u, second + 2 * WIDEST, p2, v2, v1));
            k[j + 2] = rotate(u, third + 3 * WIDEST, p3, v3, v2);
            k[j + 3] = v3;
            panel += 4 * Kernels.padded(j - ALIGNED + 4);
        }
        for (; j < ALIGNED + columns; j++, panel += WIDEST) {
            double step = p[j];
            double weighted = v[j];
            for (int i = ALIGNED; i < j; i++) {
                k[i] = rotate(u, panel + UdFactors.offset(i - ALIGNED), step, weighted, k[i]);
            }
            k[j] = weighted;
        }
        project(u, columns, g, f);
    }

    /** One element of U. Returns the next k of its row. */
    private static double rotate(double[] u, int at, double p, double v, double k) {
        double old = u[at];
        u[at] = old + p * k;
        return k + v * old;
    }
}
