package org.elmrt.offline.data.rows;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How one column moves from row to row over the start of a table. Steps across the joins of files do not count. */
public final class Steps {
    public static final int ROWS = 2000;
    private static final int BLOCKS = 10;
    /** Shorter gaps are ignored: slightly wrong lags do less harm than restarting them. */
    public static final int PERIODS_IN_A_GAP = 5;

    /** A longer step is more than one lost row. */
    private static final double PERIODS_IN_A_PAUSE = 2.5;

    /** The share of a period by which a row may be early or late. */
    static final double JITTER = 0.25;

    /** No link holds rows back for longer, so a longer wait is a pause in the log. */
    private static final double LONGEST_BURST_SECONDS = 5;

    private final double[] steps;
    private final boolean whole;

    private Steps(double[] steps, boolean whole) {
        this.steps = steps;
        this.whole = whole;
    }

    public static Steps of(Rows rows, int column) {
        return of(rows, RowClock.counting(column, 1));
    }

    public static Steps of(Rows rows, RowClock clock) {
        double[] steps = new double[ROWS];
        var visitor = new RowVisitor() {
            int count;
            boolean whole = true;
            double previous = Double.NaN;

            @Override
            public void accept(double[] row, boolean startsRun) {
                double now = clock.seconds(row);
                double step = clock.step(previous, now);
                if (!startsRun && !Double.isNaN(step)) {
                    steps[count++] = step;
                }
                previous = now;
                whole &= !(Math.abs(previous % 1) > 0);
            }
        };
        rows.forEach(0, Math.min(ROWS, rows.count()), visitor);
        return new Steps(Arrays.copyOf(steps, visitor.count), visitor.whole);
    }

    /** The steps of the same rows, read from the last up. */
    public Steps reversed() {
        return new Steps(Arrays.stream(steps).map(step -> -step).toArray(), whole);
    }

    public int count() {
        return steps.length;
    }

    boolean areWholeNumbers() {
        return whole;
    }

    /** The share of steps from {@code least} to {@code most}; 0 if there are none. */
    double share(double least, double most) {
        int inside = 0;
        for (double step : steps) {
            inside += step >= least && step <= most ? 1 : 0;
        }
        return inside / Math.max(1.0, steps.length);
    }

    public double shareRising() {
        return share(Double.MIN_VALUE, Double.MAX_VALUE);
    }

    public double shareFalling() {
        return share(-Double.MAX_VALUE, -Double.MIN_VALUE);
    }

    /** Whether the column rises by a nearly constant step. */
    public boolean areEven() {
        return steps.length >= 2 && usual() > 0 && share((1 - JITTER) * usual(), (1 + JITTER) * usual()) >= 0.9;
    }

    /** The median of the steps forward; 0 if there are none. */
    public double usual() {
        return median(steps, Double.MIN_VALUE);
    }

    /**
     * The sampling interval.
     *
     * @param gap the least step that must be a pause in the log
     *
     */
    public record Interval(double period, double gap) {}

    /** The interval between rows, for steps in seconds; null if their pace is uneven. */
    public @Nullable Interval interval() {
        double usual = usual();
        double inPace = share((1 - JITTER) * usual, (1 + JITTER) * usual);
        double pauses = share(PERIODS_IN_A_PAUSE * usual, Double.MAX_VALUE) + shareFalling();
        double pause = median(steps, PERIODS_IN_A_PAUSE * usual);
        boolean bursts = pause < LONGEST_BURST_SECONDS && pauses * steps.length >= 2 && pauses * pause > inPace * usual;
        if (steps.length >= 2 && inPace >= 0.5 && inPace + pauses >= 0.9 && !bursts) {
            double period = meanNear(steps, usual, JITTER);
            // A log that pauses often, as one of daytime rows does, may not pause for long.
            return new Interval(period, period * (inPace < 0.9 ? PERIODS_IN_A_PAUSE : PERIODS_IN_A_GAP));
        }
        if (steps.length < BLOCKS * BLOCKS) {
            return null;
        }
        int block = steps.length / BLOCKS;
        double[] means = new double[BLOCKS];
        double mean = 0;
        for (int i = 0; i < block * BLOCKS; i++) {
            means[i / block] += steps[i] / block;
            mean += steps[i] / (block * BLOCKS);
        }
        Interval overall = betweenWaits(mean, block);
        return overall != null ? overall : betweenWaits(median(means, 0), block);
    }

    /** The last row before a wait was held up least, so the period is measured over blocks from one such row to another. */
    private @Nullable Interval betweenWaits(double roughPeriod, int leastRows) {
        double[] periods = new double[BLOCKS];
        double[] longestWaits = new double[BLOCKS];
        int blocks = 0;
        int rows = -1;
        double span = 0;
        for (double step : steps) {
            if (step >= roughPeriod / 2 && (rows < 0 || rows >= leastRows)) {
                if (rows > 0) {
                    periods[blocks++] = span / rows;
                }
                rows = 0;
                span = 0;
            }
            if (rows >= 0 && blocks < BLOCKS) {
                rows++;
                span += step;
                longestWaits[blocks] = Math.max(longestWaits[blocks], step);
            }
        }
        double median = median(Arrays.copyOf(periods, blocks), 0);
        int even = 0;
        for (int i = 0; i < blocks; i++) {
            even += Math.abs(periods[i] - median) <= 0.1 * median ? 1 : 0;
        }
        double wait = median(Arrays.copyOf(longestWaits, blocks), 0);
        // Rows at random times average out too, but their waits are neither rounding nor a link's.
        boolean regular = wait < LONGEST_BURST_SECONDS || isRounded(wait);
        if (!(median > 0) || even < 2 || even < 0.75 * blocks || !regular) {
            return null;
        }
        double period = meanNear(Arrays.copyOf(periods, blocks), median, 0.1);
        return new Interval(period, Math.max(PERIODS_IN_A_GAP * period, PERIODS_IN_A_PAUSE * wait));
    }

    /** Whether the steps take only two values, as those of rounded times do. */
    private boolean isRounded(double longest) {
        double shorter = median(
                Arrays.stream(steps).filter(step -> step < 0.99 * longest).toArray(), 0);
        return share(0.99 * longest, 1.01 * longest) + share(0.99 * shorter, 1.01 * shorter) >= 0.9;
    }

    /** The median of the values from {@code least} on; 0 if there are none. */
    private static double median(double[] values, double least) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int from = 0;
        while (from < sorted.length && sorted[from] < least) {
            from++;
        }
        return from == sorted.length ? 0 : sorted[(from + sorted.length) / 2];
    }

    private static double meanNear(double[] values, double centre, double tolerance) {
        double sum = 0;
        int inside = 0;
        for (double value : values) {
            if (Math.abs(value - centre) <= tolerance * centre) {
                sum += value;
                inside++;
            }
        }
        return sum / inside;
    }
}
