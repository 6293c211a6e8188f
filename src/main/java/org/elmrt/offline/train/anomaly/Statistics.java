package org.elmrt.offline.train.anomaly;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;

/** Statistics of a series in time order, in which NaN is missing. */
final class Statistics {
    /** The fewest values from which a tail is extended. */
    private static final int TAIL_VALUES = 10;

    /** A threshold that no held-out row is to pass lies this far above the highest. */
    private static final double MARGIN = 1.1;

    /** With two or three independent values Student's quantile runs into the thousands, far beyond where a signal wanders. */
    private static final double WIDEST = 30;

    private Statistics() {}

    static double[] present(double[] series) {
        return Arrays.stream(series).filter(value -> !Double.isNaN(value)).toArray();
    }

    static double meanSquare(double[] values) {
        return Kernels.active().dot(values, 0, values, 0, values.length) / Math.max(1, values.length);
    }

    /**
     * 1 + 2 Σ ρₖ^power, up to the first lag without correlation: the rows that are worth one independent value, for a mean
     * with power 1 and for a variance with power 2. Far lags are sampled ever more thinly.
     */
    static double correlationRows(double[] values, int power) {
        double square = meanSquare(values) * values.length;
        double rows = 1;
        for (int lag = 1, width = 1; lag < values.length && square > 0; lag += width, width = 1 + lag / 4) {
            double sum = Kernels.active().dot(values, lag, values, 0, values.length - lag);
            if (sum <= 0) {
                break;
            }
            rows += 2 * width * Math.pow(sum / square, power);
        }
        return rows;
    }

    /** The number of independent values behind the mean square. */
    static double freedom(double[] values) {
        return Math.max(2, values.length / correlationRows(values, 2));
    }

    /**
     * The size that a later value passes with the given probability. That is Student's, so a signal that wandered only a few
     * times in the log gets a wide berth; or, where the tail is heavier, that of an exponential fitted to the largest values.
     */
    static double threshold(double[] values, double probability) {
        int n = values.length;
        double student = Math.min(WIDEST, student(probability, freedom(values))) * Math.sqrt(meanSquare(values));
        double[] sizes = Arrays.stream(values).map(Math::abs).sorted().toArray();
        int tail = Math.max(TAIL_VALUES, n / 100);
        if (n <= tail) {
            return student;
        }
        double start = sizes[n - tail - 1];
        double excess = Arrays.stream(sizes, n - tail, n).average().orElse(start) - start;
        double extended = start + excess * Math.log(tail / (n * probability));
        return Math.max(Math.max(student, extended), MARGIN * sizes[n - 1 - (int) (probability * n)]);
    }

    /** The square of the two-sided normal quantile, from the first term of the tail. */
    static double normalSquare(double probability) {
        double twiceLog = -2 * Math.log(probability);
        return twiceLog - Math.log(twiceLog * Math.PI / 2);
    }

    /** The two-sided quantile, by inverting z² = (ν - 1/2) ln(1 + t²/ν). */
    static double student(double probability, double freedom) {
        return Math.sqrt(freedom * Math.expm1(normalSquare(probability) / (freedom - 0.5)));
    }
}
