package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Term;
import org.elmrt.learn.Status;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.linalg.NormalEquations;
import org.elmrt.offline.train.auto.nets.ForwardSelection;

/**
 * What one horizon learns from: in each row its terms, and last the change that followed. In time order.
 *
 * @param delay how many examples later a change is known
 */
record Examples(double[][] rows, int delay) {
    /** Of a longer log, this many are spread over all of it. */
    private static final int MOST = 20_000;

    /** A term must gain this many times the noise's variance, which is two standard errors. */
    private static final double LEAST_GAIN = 4;

    /** Neighbouring forecasts share part of their error, so that gain grows with the horizon to this power. */
    private static final double OVERLAP_POWER = 0.25;

    private static final int MOST_CHOSEN = 26;
    private static final double RIDGE = 1e-6;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    static Examples of(Table table, ForecastPlan plan, ForecastPlan.Horizon horizon, TargetSeries series) {
        double[] changes = series.changes(horizon.target(), horizon.rows());
        double share = Math.min(
                1,
                (double) MOST / Arrays.stream(changes).filter(Double::isFinite).count());
        Term[] terms = horizon.terms().toArray(new Term[0]);
        List<double[]> rows = new ArrayList<>();
        PastWalker.walk(table, plan, changes.length, (row, position, status, past) -> {
            // Steps of the golden ratio alias no cycle.
            if (Double.isFinite(changes[(int) row])
                    && (status & Status.HISTORY_FILLING) == 0
                    && row * GOLDEN_RATIO % 1 < share) {
                double[] example = new double[terms.length + 1];
                past.compute(terms, example);
                example[terms.length] = changes[(int) row];
                rows.add(example);
            }
        });
        return new Examples(rows.toArray(double[][]::new), (int) Math.ceil(share * horizon.rows()));
    }

    /** The indices of the first {@code kept} terms, and of those that then help a linear fit most, in both halves of the log. */
    List<Integer> choose(int kept) {
        int terms = rows[0].length - 1;
        ForwardSelection early = screen(0, rows.length / 2);
        ForwardSelection late = screen(rows.length / 2, rows.length);
        List<Integer> chosen = new ArrayList<>();
        while (chosen.size() < Math.min(terms, MOST_CHOSEN)) {
            int column = chosen.size() < kept
                    ? chosen.size() + 1
                    : IntStream.rangeClosed(1, terms)
                            .boxed()
                            .max(Comparator.comparingDouble(some -> early.sharedGain(some, late)))
                            .orElseThrow();
            double noise = (early.sharedGain(terms + 1, early) + late.sharedGain(terms + 1, late)) / rows.length;

            if (chosen.size() >= kept
                    && !(2 * early.sharedGain(column, late) > LEAST_GAIN * Math.pow(delay, OVERLAP_POWER) * noise)) {
                break;
            }
            early.take(column);
            late.take(column);
            chosen.add(column - 1);
        }
        return chosen;
    }

    /** A linear fit with its bias taken. The change is also the last column, whose gain is then all the error that is left. */
    private ForwardSelection screen(int from, int to) {
        int width = rows[0].length;
        NormalEquations problem = new NormalEquations(width + 1, 1);
        double[] row = problem.newRow();
        row[0] = 1;
        for (int i = from; i < to; i++) {
            System.arraycopy(rows[i], 0, row, 1, width);
            row[width + 1] = row[width];
            problem.add(row, 1);
        }
        ForwardSelection selection = new ForwardSelection(problem, RIDGE);
        selection.take(0);
        return selection;
    }
}
