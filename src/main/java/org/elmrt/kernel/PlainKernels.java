package org.elmrt.kernel;

/** Scalar loops. They avoid {@code Math.fma}, which falls back to BigDecimal without hardware support. */
final class PlainKernels implements Kernels {
    @Override
    public String name() {
        return "plain";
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
        for (int k = 0; k < count; k++) {
            int at = wAt + k;
            double sum = w[at];
            for (int i = 0; i < inputs; i++) {
                at += count;
                sum += x[xAt + i] * w[at];
            }
            y[yAt + k] = sum;
        }
    }

    @Override
    public void radial(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count) {
        for (int k = 0; k < count; k++) {
            double sum = 0;
            for (int i = 0; i < inputs; i++) {
                double distance = x[xAt + i] - w[wAt + (i + 1) * count + k];
                sum += distance * distance;
            }
            y[yAt + k] = -w[wAt + k] * w[wAt + k] * sum / inputs;
        }
    }

    @Override
    public void logistic(double slope, double height, double base, double[] x, int at, int count) {
        for (int i = at; i < at + count; i++) {
            x[i] = base + height / (1 + Math.exp(-slope * x[i]));
        }
    }

    @Override
    public void exp(double[] x, int at, int count) {
        for (int i = at; i < at + count; i++) {
            x[i] = Math.exp(x[i]);
        }
    }

    @Override
    public void addProducts(
            double[] a,
            int aAt,
            int aRow,
            int aDepth,
            double[] b,
            int bAt,
            int bDepth,
            int depth,
            double[] c,
            int cAt,
            int cRow) {
        for (int j = 0; j < TILE_COLUMNS; j++) {
            double c0 = 0;
            double c1 = 0;
            double c2 = 0;
            double c3 = 0;
            for (int r = 0; r < depth; r++) {
                double right = b[bAt + r * bDepth + j];
                int left = aAt + r * aDepth;
                c0 += a[left] * right;
                c1 += a[left + aRow] * right;
                c2 += a[left + 2 * aRow] * right;
                c3 += a[left + 3 * aRow] * right;
            }
            c[cAt + j] += c0;
            c[cAt + cRow + j] += c1;
            c[cAt + 2 * cRow + j] += c2;
            c[cAt + 3 * cRow + j] += c3;
        }
    }

    @Override
    public void projectPanel(double[] u, int at, int height, double[] g, double[] f, int fAt) {
        double f0 = 0;
        double f1 = 0;
        double f2 = 0;
        double f3 = 0;
        for (int i = 0; i < height; i++) {
            double feature = g[ALIGNED + i];
            int row = at + 4 * i;
            f0 += u[row] * feature;
            f1 += u[row + 1] * feature;
            f2 += u[row + 2] * feature;
            f3 += u[row + 3] * feature;
        }
        f[fAt] = f0;
        f[fAt + 1] = f1;
        f[fAt + 2] = f2;
        f[fAt + 3] = f3;
    }

    @Override
    public void updatePanel(
            double[] u,
            int at,
            int height,
            double[] k,
            double p0,
            double p1,
            double p2,
            double p3,
            double v0,
            double v1,
            double v2,
            double v3) {
        for (int i = 0; i < height; i++) {
            int row = at + 4 * i;
            double u0 = u[row];
            double u1 = u[row + 1];
            double u2 = u[row + 2];
            double u3 = u[row + 3];
            double k0 = k[ALIGNED + i];
            double k1 = k0 + v0 * u0;
            double k2 = k1 + v1 * u1;
            double k3 = k2 + v2 * u2;
            u[row] = u0 + p0 * k0;
            u[row + 1] = u1 + p1 * k1;
            u[row + 2] = u2 + p2 * k2;
            u[row + 3] = u3 + p3 * k3;
            k[ALIGNED + i] = k3 + v3 * u3;
        }
    }
}
