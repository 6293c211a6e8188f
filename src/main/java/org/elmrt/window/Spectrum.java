package org.elmrt.window;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import java.util.List;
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

    private final double powerScale;
    private final double[] taper;
    private final double[] factors;
    /** Where the transform leaves the bins between each two centers, in fours. Index 0, which holds 0, fills them up in front. */
    private final int[] places;

    private final int[] ends;
    private final double[] perBin;
    private final double[] bands;

    private final double[] work;
    private final double[] sums = new double[WindowKernels.SUMS];

    Spectrum(Window window) {
        length = window.length();
        bins = Window.bins(length);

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
        List<Integer> centers = window.centers();
        bands = new double[ALIGNED + centers.size() + Kernels.SLACK];
        ends = new int[centers.size() - 1];
        perBin = new double[ends.length];
        places = new int[bins + 3 * ends.length];
        for (int band = 0, at = 0; band < ends.length; band++) {
            int width = centers.get(band + 1) - centers.get(band);
            at += -width & 3;
            for (int j = centers.get(band); j < centers.get(band + 1); j++) {
                int k = j % 2 == 0 ? j / 2 : bins - 1 - j / 2;
                places[at++] = ALIGNED + (Integer.reverse(k) >>> Integer.numberOfLeadingZeros(bins - 1));
            }
            ends[band] = at;
            perBin[band] = 1.0 / width;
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
        sumBands();
        kernels.log(powerScale / trained, Window.FLOOR, bands, ends.length + 1);
        System.arraycopy(bands, ALIGNED, features, next, ends.length + 1);
        return next + ends.length + 1;
    }

    /** Shares each bin between the two centers around it, by its nearness to them. */
    private void sumBands() {
        double fromBelow = 0;
        double sum = 0;
        // Each bin counts by its distance from the upper center.
        double ramp = 0;
        for (int at = 0, band = 0; band < ends.length; at += 4) {
            double first = work[places[at]];
            double two = first + work[places[at + 1]];
            double three = two + work[places[at + 2]];
            double four = three + work[places[at + 3]];
            ramp += 4 * sum + (first + two + three + 0.5 * four);
            sum += four;
            if (at + 4 == ends[band]) {
                double own = ramp * perBin[band];
                bands[ALIGNED + band++] = fromBelow + own;
                fromBelow = sum - own;
                sum = 0;
                ramp = 0;
            }
        }
        bands[ALIGNED + ends.length] = fromBelow;
    }
}
