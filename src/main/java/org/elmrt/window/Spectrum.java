package org.elmrt.window;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.WindowKernels;

/**
 * The features of one channel's window. One thread; nothing is allocated.
 *
 * <p>The spectrum is taken half a bin off the usual grid, at (j + ½) / 2m cycles per sample. There 2m real samples need
 * just one complex transform of m points and nothing after it: that of (x[n] - i x[m + n]) exp(-iπ n / 2m), whose
 * point k lies at 2k + ½, or mirrored at 2m - 2k - ½.
 */
final class Spectrum {
    private final int length;
    private final int bins;
    private final int[] centers;
    private final double powerScale;
    private final double[] taper;
    private final double[] factors;
    /** Where the transform leaves each bin. */
    private final char[] places;

    private final double[] work;
    private final double[] sums = new double[WindowKernels.SUMS];

    Spectrum(Window window) {
        length = window.length();
        bins = Window.bins(length);
        centers = window.centers().stream().mapToInt(Integer::intValue).toArray();
        work = new double[ALIGNED + 2 * bins];
        powerScale = window.powerScale();
        taper = new double[ALIGNED + length];
        for (int n = 0; n < length; n++) {
            taper[ALIGNED + n] = window.taper(n);
        }
        factors = new double[ALIGNED + 4 * bins];
        for (int at = 1; at < 2 * bins; at++) {
            int half = Integer.highestOneBit(at);
            double angle = -Math.PI * (at - half) / (half == bins ? 2 * bins : half);
            factors[ALIGNED + at] = Math.cos(angle);
            factors[ALIGNED + 2 * bins + at] = Math.sin(angle);
        }
        places = new char[bins];
        for (int j = 0; j < bins; j++) {
            int k = j % 2 == 0 ? j / 2 : bins - 1 - j / 2;
            places[j] = (char) (ALIGNED + (Integer.reverse(k) >>> Integer.numberOfLeadingZeros(bins - 1)));
        }
    }

    /** Writes the features of the samples from {@code ALIGNED} on, and returns the index after them. A missing sample makes them all NaN. */
    int describe(double[] samples, Window.Source source, double[] features, int at) {
        WindowKernels kernels = Kernels.active().windows();
        double mean = kernels.mean(samples, length, sums);
        kernels.center(samples, length, mean, taper, work, sums);
        Arrays.fill(work, ALIGNED + length, work.length, 0);
        kernels.fold(work, bins, factors);
        kernels.powers(work, bins, factors);

        double trained = source.deviation() * source.deviation();
        double variance = sums[0] / length;
        double floored = variance + Window.FLOOR * trained;
        int next = at;
        if (source.hasLevel()) {
            features[next++] = mean;
        }
        features[next++] = Math.sqrt(variance);
        features[next++] = Double.isNaN(variance) ? Double.NaN : sums[2];
        features[next++] = sums[1] / length / (floored * floored);
        sumBands(features, next);
        double scale = powerScale / trained;
        for (int band = 0; band < centers.length; band++, next++) {
            features[next] = Math.log(features[next] * scale + Window.FLOOR);
        }
        return next;
    }

    /** Shares each bin between the two centers around it, by its nearness to them. */
    private void sumBands(double[] bands, int at) {
        double fromBelow = 0;
        for (int band = 0; band < centers.length - 1; band++) {
            int from = centers[band];
            int to = centers[band + 1];
            double sum = 0;
            // The sum of the running sums counts bin j (to - j) times.
            double ramp = 0;
            int j = from;
            do {
                sum += work[places[j]];
                ramp += sum;
            } while (++j < to);
            double own = (ramp - 0.5 * sum) / (to - from);
            bands[at + band] = fromBelow + own;
            fromBelow = sum - own;
        }
        bands[at + centers.length - 1] = fromBelow;
    }
}
