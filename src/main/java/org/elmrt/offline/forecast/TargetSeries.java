package org.elmrt.offline.forecast;

import java.util.Arrays;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.offline.data.Table;

/**
 * The targets of a log's rows, scaled, with NaN for what is missing or not believed.
 *
 * @param positions each row's place in time, rising
 * @param values by target, then by row
 */
record TargetSeries(long[] positions, double[][] values) {
    static TargetSeries of(Table table, ForecastPlan plan, long to) {
        int rows = Math.toIntExact(to);
        TargetSeries series =
                new TargetSeries(new long[rows], new double[plan.targets().size()][rows]);
        int first = plan.source(0);
        PastWalker.walk(table, plan, to, (row, position, status, past) -> {
            series.positions[(int) row] = position;
            for (int t = 0; t < series.values.length; t++) {
                series.values[t][(int) row] = past.silence(first + t) == 0 ? past.value(first + t, 0) : Double.NaN;
            }
        });
        return series;
    }

    /** For each row, how far the target moves in the next {@code rows}; NaN where either end is unknown. */
    double[] changes(int target, int rows) {
        double[] changes = new double[positions.length];
        for (int i = 0, later = 0; i < changes.length; i++) {
            while (later < changes.length - 1 && positions[later] < positions[i] + rows) {
                later++;
            }
            changes[i] =
                    positions[later] == positions[i] + rows ? values[target][later] - values[target][i] : Double.NaN;
        }
        return changes;
    }

    /** At most the newest {@code most} values, evenly spaced: gaps hold NaN, and are cut to {@code longestGap}. */
    double[] evenly(int target, int most, int longestGap) {
        double[] even = new double[most];
        Arrays.fill(even, Double.NaN);
        int first = most;
        for (int i = positions.length - 1, at = most - 1; i >= 0 && at >= 0; i--) {
            even[at] = values[target][i];
            first = at;
            at -= i == 0 ? 0 : (int) Math.min(longestGap, positions[i] - positions[i - 1]);
        }
        return Arrays.copyOfRange(even, first, most);
    }
}
