package org.elmrt.offline.data.rows;

import org.elmrt.offline.data.cells.DayOrder;
import org.elmrt.offline.data.cells.Timestamps;

/**
 * Where a table's rows keep their time.
 *
 * @param dateColumn the column of the date, where {@code column} holds only a time of day; otherwise -1
 * @param unitSeconds the seconds in one unit of the column
 * @param written whether the times were written as dates or clock times, rather than counted
 * @param zoned whether they were written with their zone
 */
public record RowClock(int column, int dateColumn, double unitSeconds, boolean written, boolean zoned, DayOrder order) {
    public static RowClock counting(int column, double unitSeconds) {
        return new RowClock(column, -1, unitSeconds, false, false, DayOrder.DAY_FIRST);
    }

    /** Whether its dates are in UTC, as Unix times and those written with a zone are. */
    public boolean isUtc() {
        return zoned || !written;
    }

    /**
     * A row's time, or NaN. From {@link Timestamps#YEAR} on it is a date, in seconds since 1970: in UTC if the log gives
     * a zone, and otherwise as the clock on the wall showed it.
     */
    public double seconds(double[] row) {
        return dateColumn < 0 ? order.correct(row[column]) * unitSeconds : order.correct(row[dateColumn]) + row[column];
    }

    /** The time from one row to the next. A time of day without a date starts again at midnight. */
    public double step(double earlier, double later) {
        double step = later - earlier;
        return written && earlier <= Timestamps.DAY && step < -Timestamps.DAY / 2 ? step + Timestamps.DAY : step;
    }
}
