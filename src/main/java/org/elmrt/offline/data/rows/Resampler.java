package org.elmrt.offline.data.rows;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.elmrt.offline.data.cells.DayOrder;

/**
 * Brings timed rows to one period. A period's row has the mean of its numbers and the last of its labels. A period
 * without rows repeats the row before it, but none is made up inside a gap.
 */
public final class Resampler implements RowVisitor {
    private final RowClock clock;
    private final double period;
    private final double slack;
    private final double gap;
    private final boolean[] averaged;
    private final double[] sums;
    private final int[] counts;
    private final double[] last;
    private final RowStore store;
    private final BitSet runs = new BitSet();
    private double origin;
    private double elapsed;
    private double previous = Double.NaN;
    private long bin;
    private long repeated;
    private long untimed;

    /**
     * Starts with no rows.
     *
     * @param usualStep the usual time between the rows that will come
     * @param gap the least step that starts a new run
     * @param averaged for each column, whether it holds numbers that have a mean
     */
    public Resampler(
            RowClock clock, double period, double usualStep, double gap, boolean[] averaged, AtomicLong budgetBytes) {
        this.clock = clock;
        this.period = period;
        this.gap = gap;
        this.averaged = averaged;
        slack = slack(period, usualStep);
        sums = new double[averaged.length];
        counts = new int[averaged.length];
        last = new double[averaged.length];
        store = new RowStore(averaged.length, budgetBytes);
    }

    /** How early a period begins, so that a reading on its boundary does not fall to either side by jitter. */
    public static double slack(double period, double usualStep) {
        return Math.min(period, usualStep) / 2;
    }

    @Override
    public void accept(double[] row, boolean startsRun) {
        double now = clock.seconds(row);
        if (startsRun && !Double.isNaN(previous)) {
            endPeriod();
            previous = Double.NaN;
        }
        if (Double.isNaN(now)) {
            untimed++;
            return;
        }
        double step = clock.step(previous, now);
        if (!(step <= gap && step >= -period)) {
            if (!Double.isNaN(previous)) {
                endPeriod();
            }
            runs.set(Math.toIntExact(store.rows()));
            origin = now;
            elapsed = 0;
            bin = 0;
        } else {
            elapsed += step;
            advanceTo((long) Math.floor((elapsed + slack) / period));
        }
        for (int i = 0; i < row.length; i++) {
            if (!Double.isNaN(row[i])) {
                sums[i] = averaged[i] && counts[i] > 0 ? sums[i] + row[i] : row[i];
                counts[i] = averaged[i] ? counts[i] + 1 : 1;
            }
            last[i] = row[i];
        }
        previous = now;
    }

    private void advanceTo(long next) {
        if (next > bin) {
            endPeriod();
            for (bin++; bin < next; bin++) {
                write(last);
                repeated++;
            }
        }
    }

    private void endPeriod() {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = counts[i] == 0 ? Double.NaN : sums[i] / counts[i];
        }
        write(sums);
        Arrays.fill(counts, 0);
    }

    private void write(double[] row) {
        row[clock.column()] = (origin + (double) bin * period) / clock.unitSeconds();
        store.add(row);
    }

    /** Ends the last period and returns all the rows. Call it once. */
    public Rows finish() {
        if (!Double.isNaN(previous)) {
            endPeriod();
        }
        store.trim();
        Rows rows = new Rows();
        rows.add(store, true, List.of());
        rows.startRunsAt(runs);
        return rows;
    }

    /** Where the new rows keep their time. */
    public RowClock clock() {
        return new RowClock(
                clock.column(), -1, clock.unitSeconds(), clock.written(), clock.zoned(), DayOrder.DAY_FIRST);
    }

    /** What it did beside averaging, in words that continue a sentence. */
    public String remarks() {
        return (runs.cardinality() > 1 ? ", in " + runs.cardinality() + " runs" : "")
                + (repeated > 0 ? "; " + repeated + " of them repeat the row before, having none of their own" : "")
                + (untimed > 0 ? "; " + untimed + " rows without a time are left out" : "");
    }
}
