package org.elmrt.offline.train.auto;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Signals;
import org.elmrt.offline.train.validate.Series;

/** Finds the cycles that a log's columns share, such as a day or a year, as peaks of their summed spectra. */
final class Cycles {
    private static final int MOST = 3;
    private static final int MOST_COLUMNS = 16;
    private static final double LEAST_REPEATS = 3;
    private static final double SHORTEST = 4;
    // A peak must hold this share of the columns' variance.
    private static final double LEAST_SHARE = 0.03;

    private Cycles() {}

    /** Periods in rows, the strongest first. An excerpt of a long log has too many breaks to show any. */
    static List<Double> of(Series series) {
        if (!series.isWhole()) {
            return List.of();
        }
        int rows = series.count();
        int size = 4 * Integer.highestOneBit(rows);
        double[] shares = spectrum(series, size);
        return IntStream.range((int) (LEAST_REPEATS * size / rows), (int) (size / SHORTEST))
                .filter(k -> shares[k] > LEAST_SHARE && shares[k] > shares[k - 1] && shares[k] >= shares[k + 1])
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -shares[k]))
                .limit(MOST)
                .map(k -> period(shares, k, rows))
                .toList();
    }

    /** The top of a parabola through the peak. A whole number of rows is preferred if the log cannot tell them apart. */
    private static double period(double[] shares, int k, int rows) {
        double left = Math.log(shares[k - 1] / shares[k]);
        double right = Math.log(shares[k + 1] / shares[k]);
        double period = shares.length / (k + (left - right) / (2 * (left + right)));
        double whole = Math.rint(period);
        return Math.abs(rows / period - rows / whole) < 0.1 ? whole : period;
    }

    private static double[] spectrum(Series series, int size) {
        Signals signals = series.data().signals();
        int end = signals.inputWidth() + signals.outputs();
        int columns = Math.min(end, MOST_COLUMNS);
        double[] shares = new double[size];
        for (int source = end - columns; source < end; source++) {
            double[] real = new double[size];
            double[] imaginary = new double[size];
            for (int i = 0; i < series.count(); i++) {
                // A Hann window, so that a trend and the mirror frequency do not pull the peaks aside.
                real[i] = series.value(i, source) * (1 - Math.cos(2 * Math.PI * i / series.count()));
            }
            transform(real, imaginary);
            // Scaled columns have unit variance, and a wave of variance v peaks at v rows² / 2.
            double scale = 2.0 / series.count() / series.count() / columns;
            for (int k = 0; k < size; k++) {
                shares[k] += scale * (real[k] * real[k] + imaginary[k] * imaginary[k]);
            }
        }
        return shares;
    }

    /** The radix-2 Fourier transform, in place. */
    private static void transform(double[] real, double[] imaginary) {
        int size = real.length;
        double[] ordered = real.clone();
        for (int i = 0; i < size; i++) {
            real[i] = ordered[Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(size) + 1)];
        }
        for (int half = 1; half < size; half *= 2) {
            for (int k = 0; k < half; k++) {
                double cos = Math.cos(Math.PI * k / half);
                double sin = -Math.sin(Math.PI * k / half);
                for (int i = k; i < size; i += 2 * half) {
                    double turnedReal = cos * real[i + half] - sin * imaginary[i + half];
                    double turnedImaginary = sin * real[i + half] + cos * imaginary[i + half];
                    real[i + half] = real[i] - turnedReal;
                    imaginary[i + half] = imaginary[i] - turnedImaginary;
                    real[i] += turnedReal;
                    imaginary[i] += turnedImaginary;
                }
            }
        }
    }
}
