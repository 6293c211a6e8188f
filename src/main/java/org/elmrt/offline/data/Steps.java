package org.elmrt.offline.data;

import java.util.Arrays;
import java.util.OptionalDouble;

/** How one column moves from row to row over the start of a table. Steps across the joins of files do not count. */
final class Steps {
    private static final int ROWS = 2000;

    private final double[] sorted;
    private final boolean whole;

    private Steps(double[] sorted, boolean whole) {
        this.sorted = sorted;
        this.whole = whole;
    }

    static Steps of(Rows rows, int column) {
        double[] steps = new double[ROWS];
        var visitor = new RowVisitor() {
            int count;
            boolean whole = true;
            double previous = Double.NaN;

            @Override
            public void accept(double[] row, boolean startsRun) {
                double step = row[column] - previous;
                if (!startsRun && !Double.isNaN(step)) {
                    steps[count++] = step;
                }
                previous = row[column];
                whole &= !(Math.abs(previous % 1) > 0);
            }
        };
        rows.forEach(0, Math.min(ROWS, rows.count()), visitor);
        Arrays.sort(steps, 0, visitor.count);
        return new Steps(Arrays.copyOf(steps, visitor.count), visitor.whole);
    }

    int count() {
        return sorted.length;
    }

    boolean areWholeNumbers() {
        return whole;
    }

    /** The share of steps from {@code least} to {@code most}; 0 if there are none. */
    double share(double least, double most) {
        int inside = 0;
        for (double step : sorted) {
            inside += step >= least && step <= most ? 1 : 0;
        }
        return inside / Math.max(1.0, sorted.length);
    }

    double shareRising() {
        return share(Double.MIN_VALUE, Double.MAX_VALUE);
    }

    double shareFalling() {
        return share(-Double.MAX_VALUE, -Double.MIN_VALUE);
    }

    /** The mean step, if nine steps in ten lie within a quarter of the median; the rest are gaps and restarts. */
    OptionalDouble regular() {
        double median = sorted.length < 2 ? 0 : sorted[sorted.length / 2];
        double sum = 0;
        int inside = 0;
        for (double step : sorted) {
            if (Math.abs(step - median) <= median / 4) {
                sum += step;
                inside++;
            }
        }
        return median > 0 && inside >= 0.9 * sorted.length ? OptionalDouble.of(sum / inside) : OptionalDouble.empty();
    }
}
