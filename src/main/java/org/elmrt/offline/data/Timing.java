package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.cells.DayOrder;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.rows.ColumnRoles;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.Gaps;
import org.elmrt.offline.data.rows.Resampler;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.Rows;
import org.elmrt.offline.data.rows.Steps;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * A table's time: which column keeps it, the period, and the rows with their runs marked.
 *
 * @param rows those that were given, or new ones where they were resampled
 * @param usualStepSeconds the period, or at an uneven pace the median step
 */
record Timing(Rows rows, @Nullable RowClock clock, OptionalDouble periodSeconds, OptionalDouble usualStepSeconds) {
    Timing(Rows rows, @Nullable RowClock clock, OptionalDouble periodSeconds) {
        this(rows, clock, periodSeconds, periodSeconds);
    }

    /** Months and working days have no fixed length, so a written period must be shorter than a day. */
    private static final double LONGEST_WRITTEN_PERIOD = 0.75 * Timestamps.DAY;

    /** Fewer steps than this say nothing about a pace. */
    private static final int TELLING_STEPS = 20;

    /** At uneven times, a silence of this many usual steps is a gap. It also bounds the rows that resampling adds. */
    static final int STEPS_IN_A_GAP = 10;

    /**
     * The time columns of known unit, in the order in which they count. A date and a time of day come first, as one.
     *
     * @param read each column's figures as they were read, which for written times are seconds
     */
    static List<RowClock> clocks(Rows rows, ColumnPlan plan, List<ColumnSummary> read, List<ColumnSummary> columns) {
        List<RowClock> clocks = new ArrayList<>();
        RowClock date = null;
        int timeOfDay = -1;
        for (int i = 0; i < columns.size(); i++) {
            ColumnSummary column = read.get(i);
            if (columns.get(i).kind() != Kind.TIME) {
                continue;
            }
            if (plan.types().get(i) == ColumnPlan.Content.TIMESTAMP) {
                RowClock clock = new RowClock(
                        i,
                        -1,
                        1,
                        true,
                        plan.zoned().get(i),
                        order(rows, i, plan.dayOrders().get(i)));
                boolean midnights = column.min() > Timestamps.YEAR
                        && column.min() % Timestamps.DAY == 0
                        && column.max() % Timestamps.DAY == 0;
                date = date == null && midnights ? clock : date;
                timeOfDay = timeOfDay < 0 && column.max() <= Timestamps.DAY ? i : timeOfDay;
                clocks.add(clock);
            } else if (!plan.unnamed().get(i)) {
                double unit = ColumnRoles.unitSeconds(column.name(), column.min(), column.max());
                if (unit > 0) {
                    clocks.add(RowClock.counting(i, unit));
                }
            }
        }
        if (date != null && timeOfDay >= 0) {
            clocks.add(
                    0,
                    new RowClock(timeOfDay, date.column(), 1, true, plan.zoned().get(timeOfDay), date.order()));
        }
        return clocks;
    }

    private static DayOrder order(Rows rows, int column, List<DayOrder> possible) {
        if (possible.size() == 1) {
            return possible.get(0);
        }
        DayOrder.Vote vote = new DayOrder.Vote(possible);
        rows.forEach(0, rows.count(), (row, startsRun) -> vote.add(row[column]));
        return vote.winner();
    }

    /** The first clock with an even pace sets the period, and its gaps start new runs. */
    static Timing of(Rows rows, List<RowClock> clocks, List<ColumnSummary> columns, List<String> notes) {
        String uneven = null;
        OptionalDouble usualStep = OptionalDouble.empty();
        for (RowClock clock : clocks) {
            String name = columns.get(clock.column()).name();
            Steps steps = Steps.of(rows, clock);
            if (runsBackwards(steps)) {
                continue;
            }
            if (clock.written() && steps.usual() > LONGEST_WRITTEN_PERIOD) {
                continue;
            }
            Steps.Interval interval = steps.interval();
            if (interval != null) {
                markRuns(rows, clock, interval, name, notes);
                return new Timing(rows, clock, OptionalDouble.of(rounded(interval.period())));
            }
            if (uneven == null && steps.count() >= TELLING_STEPS && steps.usual() > 0 && steps.shareFalling() < 0.1) {
                usualStep = OptionalDouble.of(rounded(steps.usual()));
                uneven = "the pace of '" + name + "' is uneven, with a median step of "
                        + Decimal.spell(rounded(steps.usual()))
                        + " s, so the log has no period; --resample SECONDS gives it one";
            }
        }
        if (uneven != null) {
            notes.add(uneven);
        }
        return new Timing(rows, clocks.isEmpty() ? null : clocks.get(0), OptionalDouble.empty(), usualStep);
    }

    private static void markRuns(Rows rows, RowClock clock, Steps.Interval interval, String name, List<String> notes) {
        Gaps found = Gaps.find(rows, clock, interval);
        BitSet gaps = found.rows();
        rows.startRunsAt(gaps);
        if (!gaps.isEmpty()) {
            notes.add("time jumps before row " + (gaps.nextSetBit(0) + 1)
                    + (gaps.cardinality() > 1 ? " and " + (gaps.cardinality() - 1) + " more" : "")
                    + "; lags start afresh there");
        }
        if (found.shareOffPace() > 0.1) {
            notes.add("warning: the pace of '" + name + "' is uneven: the log starts with a row every "
                    + Decimal.spell(rounded(interval.period())) + " s, but " + Math.round(100 * found.shareOffPace())
                    + " % of its rows come faster or slower; --resample SECONDS evens it out");
        }
    }

    /** Closes {@code rows}, and returns others with this period. */
    static Timing resampled(
            Rows rows,
            List<RowClock> clocks,
            List<ColumnSummary> columns,
            double period,
            AtomicLong budgetBytes,
            List<String> notes) {
        if (clocks.isEmpty()) {
            throw new BadInputException(
                    "--resample needs a column of written times, of Unix time, or with its unit in its name, as time_ms has");
        }
        RowClock clock = clocks.stream()
                .filter(one -> Steps.of(rows, one).usual() > 0)
                .findFirst()
                .orElse(clocks.get(0));
        Steps steps = Steps.of(rows, clock);
        String name = columns.get(clock.column()).name();
        if (runsBackwards(steps)) {
            throw new BadInputException("'" + name + "' runs backwards; for --resample, put the oldest row first");
        }
        Steps.Interval interval = steps.interval();
        double usual = interval == null ? steps.usual() : interval.period();
        requireNoFiner(period, usual);
        double gap =
                Math.max(Steps.PERIODS_IN_A_GAP * period, interval == null ? STEPS_IN_A_GAP * usual : interval.gap());
        boolean[] averaged = new boolean[columns.size()];
        for (int i = 0; i < averaged.length; i++) {
            averaged[i] = columns.get(i).kind() == Kind.NUMBER;
        }
        Resampler resampler = new Resampler(clock, period, usual, gap, averaged, budgetBytes);
        rows.forEach(0, rows.count(), resampler);
        Rows even = resampler.finish();
        notes.add("resampled " + rows.count() + " rows to " + even.count() + ", one every " + Decimal.spell(period)
                + " s" + resampler.remarks());
        rows.close();
        return new Timing(even, resampler.clock(), OptionalDouble.of(period));
    }

    static void requireNoFiner(double period, double usualStep) {
        if (STEPS_IN_A_GAP * period < usualStep) {
            throw new BadInputException("readings come about every " + Decimal.spell(rounded(usualStep))
                    + " s, so at a period of " + Decimal.spell(period)
                    + " s nearly every row would be made up; give --resample a longer one");
        }
    }

    private static boolean runsBackwards(Steps steps) {
        return steps.shareFalling() > 0.5 && steps.shareRising() < 0.1;
    }

    /** To six digits, which drops the rounding error of large times. */
    private static double rounded(double seconds) {
        double scale = Math.pow(10, 5 - Math.floor(Math.log10(seconds)));
        return Math.rint(seconds * scale) / scale;
    }
}
