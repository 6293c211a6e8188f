package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;

/** Plain loops. The transform is Gentleman and Sande's, of radix two. */
final class PlainWindowKernels implements WindowKernels {
    @Override
    public double mean(double[] x, int count, double[] sums) {
        double sum = 0;
        for (int i = ALIGNED; i < ALIGNED + count; i++) {
            sum += x[i] - x[ALIGNED];
        }
        return x[ALIGNED] + sum / count;
    }

    @Override
    public void center(double[] x, int count, double mean, double[] taper, double[] y, double[] sums) {
        double squares = 0;
        double fourths = 0;
        double greatest = 0;
        for (int i = ALIGNED; i < ALIGNED + count; i++) {
            double c = x[i] - mean;
            double square = c * c;
            y[i] = c * taper[i];
            squares += square;
            fourths += square * square;
            greatest = Math.max(greatest, square);
        }
        sums[0] = squares;
        sums[1] = fourths;
        sums[2] = Math.sqrt(greatest);
    }

    @Override
    public void fold(double[] z, int m, double[] w) {
        for (int n = ALIGNED; n < ALIGNED + m; n++) {
            double first = z[n];
            double second = z[m + n];
            z[n] = first * w[m + n] + second * w[3 * m + n];
            z[m + n] = first * w[3 * m + n] - second * w[m + n];
        }
    }

    @Override
    public void powers(double[] z, int m, double[] w) {
        for (int half = m / 2; half > 1; half /= 2) {
            for (int first = ALIGNED; first < ALIGNED + m; first += 2 * half) {
                for (int a = first, at = ALIGNED + half; a < first + half; a++, at++) {
                    int b = a + half;
                    double re = z[a] - z[b];
                    double im = z[m + a] - z[m + b];
                    z[a] += z[b];
                    z[m + a] += z[m + b];
                    z[b] = re * w[at] - im * w[2 * m + at];
                    z[m + b] = re * w[2 * m + at] + im * w[at];
                }
            }
        }
        powersOfPairs(z, m);
    }

    @Override
    public void log(double scale, double floor, double[] x, int count) {
        for (int i = ALIGNED; i < ALIGNED + count; i++) {
            x[i] = Math.log(scale * x[i] + floor) + 0 * x[i];
        }
    }

    /** The last stage, whose only factor is 1. */
    static void powersOfPairs(double[] z, int m) {
        for (int a = ALIGNED; a < ALIGNED + m; a += 2) {
            double re = z[a] - z[a + 1];
            double im = z[m + a] - z[m + a + 1];
            double sumRe = z[a] + z[a + 1];
            double sumIm = z[m + a] + z[m + a + 1];
            z[a] = sumRe * sumRe + sumIm * sumIm;
            z[a + 1] = re * re + im * im;
        }
    }
}
