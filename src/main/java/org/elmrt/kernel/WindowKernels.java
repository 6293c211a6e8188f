package org.elmrt.kernel;

/**
 * The inner loops of a window's features. As with {@link Kernels}, they are stateless and arrays start at {@link
 * Kernels#ALIGNED}. A complex array holds its m real parts and then its m imaginary parts; m is a power of two, and at
 * least {@link Kernels#SLACK}.
 */
public interface WindowKernels {
    /** The length of the {@code sums} that the methods take. */
    int SUMS = 3 * Kernels.SLACK;

    /** The mean, taken about the first value so that a constant gives itself exactly. {@code sums} is scratch. */
    double mean(double[] x, int count, double[] sums);

    /** With c = x - mean: y = c taper, and {@code sums} starts with Σ c², Σ c⁴ and the greatest |c|. */
    void center(double[] x, int count, double mean, double[] taper, double[] y, double[] sums);

    /** Turns 2m real values into m complex ones: z[n] = (z[n] - i z[m + n]) w[m + n], where w holds 2m factors. */
    void fold(double[] z, int m, double[] w);

    /**
     * Overwrites the real parts of z with the squared magnitudes of its Fourier transform, in bit-reversed order. For
     * each power of two h below m, w[h + j] = exp(-iπ j / h).
     */
    void powers(double[] z, int m, double[] w);

    /** x = ln(scale x + floor) to within 1e-12, for x from 0 and a floor above it; NaN where x is not finite. Whole vectors. */
    void log(double scale, double floor, double[] x, int count);
}
