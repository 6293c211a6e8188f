package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the cycles of a series, in rows. D(L) is the variance of its changes over L rows: it dips where L is a cycle, and
 * neither a trend nor a wandering level makes such a dip. Differencing over one cycle then lays bare the next.
 */
final class Cycles {
    static final int MOST_ROWS = 1 << 15;
    static final int LONGEST = 4096;

    private static final int MOST = 2;
    private static final int LEAST_REPEATS = 4;

    /** A dip counts from this many of the deviations that chance gives it. */
    private static final double SIGNIFICANT = 2;

    /** Every multiple of a cycle dips too, so the shortest with this share of the deepest dip is taken. */
    private static final double NEARLY = 0.8;

    private static final int MULTIPLES = 8;
    private static final int SLACK = 20;

    private Cycles() {}

    /** For evenly spaced values, NaN where missing. A few false ones do no harm, since their terms are not chosen. */
    static List<Integer> of(double[] series) {
        List<Integer> cycles = new ArrayList<>();
        double[] rest = series;
        int longest = Math.min(LONGEST, series.length / LEAST_REPEATS);
        while (cycles.size() < MOST) {
            int cycle = shortest(
                    variances(rest, longest * 3 / 2 + 1), longest, series.length, cycles.isEmpty() ? 1 : cycles.get(0));
            if (cycle == 0) {
                break;
            }
            cycles.add(cycle);
            double[] before = rest;
            rest = IntStream.range(cycle, before.length)
                    .mapToDouble(i -> before[i] - before[i - cycle])
                    .toArray();
        }
        return cycles;
    }

    private static int shortest(double[] variances, int longest, int rows, int above) {
        double[] depths = new double[longest + 1];
        for (int lag = above + 1; lag <= longest; lag++) {
            int half = lag / 2;
            double depth = depth(variances, lag, half);
            if (depth > SIGNIFICANT * Math.sqrt((double) half / rows) && isLeast(variances, lag, half)) {
                depths[lag] = depth;
            }
        }
        double deepest = Arrays.stream(depths).max().orElse(0);
        if (deepest == 0) {
            return 0;
        }
        int first = IntStream.rangeClosed(0, longest)
                .filter(lag -> depths[lag] >= NEARLY * deepest)
                .findFirst()
                .orElseThrow();
        // Noise moves a dip by a row or so, and its multiples tell the length more exactly.
        int slack = 1 + first / SLACK;
        int multiples = Math.max(1, Math.min(MULTIPLES, longest / (first + slack)));
        return IntStream.rangeClosed(Math.max(above + 1, first - slack), Math.min(longest, first + slack))
                .boxed()
                .max(Comparator.comparingDouble(lag -> IntStream.rangeClosed(1, multiples)
                        .mapToDouble(k -> depth(variances, k * lag, first / 2))
                        .sum()))
                .orElseThrow();
    }

    private static double depth(double[] variances, int lag, int half) {
        return 1 - 2 * variances[lag] / (variances[lag - half] + variances[lag + half]);
    }

    private static boolean isLeast(double[] variances, int lag, int within) {
        return IntStream.rangeClosed(lag - within, lag + within).noneMatch(other -> variances[other] < variances[lag]);
    }

    private static double[] variances(double[] series, int longestLag) {
        return IntStream.rangeClosed(0, longestLag)
                .parallel()
                .mapToDouble(lag -> {
                    double sum = 0;
                    double squares = 0;
                    int count = 0;
                    for (int i = lag; i < series.length; i++) {
                        double change = series[i] - series[i - lag];
                        if (!Double.isNaN(change)) {
                            sum += change;
                            squares += change * change;
                            count++;
                        }
                    }
                    return squares / count - sum / count * sum / count;
                })
                .toArray();
    }
}
