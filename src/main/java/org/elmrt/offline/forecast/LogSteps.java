package org.elmrt.offline.forecast;

import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.forecast.Past;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.replay.ChannelColumns;

/** Reads a table as a forecaster takes it: each row's values, and how it follows the row before. */
final class LogSteps {
    /** Who walks the log. */
    interface Walker {
        /** What keeps the time. */
        Past past();

        void skip(long rows);

        void restart();

        /** Takes a row's inputs and then its targets, in an array that is reused. */
        void take(long row, double[] values);
    }

    /** An earlier time is more likely a count of seconds, or a clock that was never set, than a date. */
    private static final double FIRST_DATE_SECONDS = 10 * Timestamps.YEAR;

    private static final double DAILY_SHARE = 0.9;

    private LogSteps() {}

    /** The calendar of the table's times. */
    static LogCalendar calendarOf(Table table) {
        RowClock clock = table.clock().orElse(null);
        boolean[] dated = {false};
        if (clock != null) {
            table.forEach(
                    0,
                    Math.min(table.rows(), 100),
                    (row, startsRun) -> dated[0] |= clock.seconds(row) > FIRST_DATE_SECONDS);
        }
        return clock == null || !dated[0] ? LogCalendar.NONE : clock.isUtc() ? LogCalendar.UTC : LogCalendar.LOCAL;
    }

    /** Whether nearly every row is dated a day after the one before. A table has no period then, and one of working days gets none here. */
    static boolean isDaily(Table table) {
        RowClock clock = table.clock().orElse(null);
        if (clock == null || calendarOf(table) == LogCalendar.NONE) {
            return false;
        }
        double[] previous = {Double.NaN};
        long[] days = {0};
        table.forEach((row, startsRun) -> {
            days[0] += Math.round((clock.seconds(row) - previous[0]) / Timestamps.DAY) == 1 ? 1 : 0;
            previous[0] = clock.seconds(row);
        });
        return days[0] >= DAILY_SHARE * table.rows();
    }

    /** With dates on both sides, they say what lies between two rows. Otherwise a new file or a jump in time is a break. */
    static void walk(Table table, ForecastPlan plan, long from, long to, Walker walker) {
        ChannelColumns columns = ChannelColumns.required(table, plan.channels());
        LogCalendar calendar = plan.isDated() ? calendarOf(table) : LogCalendar.NONE;
        RowClock clock = calendar == LogCalendar.NONE ? null : table.clock().orElseThrow();
        long[] next = {from};
        table.forEach(from, to, (row, startsRun) -> {
            double seconds = clock == null ? Double.NaN : clock.seconds(row);
            if (seconds > FIRST_DATE_SECONDS) {
                long millis = Math.round(1000 * seconds);
                walker.skip(walker.past()
                        .rowsBefore(
                                calendar == plan.calendar()
                                        ? millis
                                        : plan.calendar().fromUnix(calendar.toUnix(millis))));
            } else if (startsRun && next[0] > 0) {
                walker.restart();
            }
            walker.take(next[0]++, columns.pick(row));
        });
    }
}
