package org.elmrt.offline.report;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.offline.report.Chart.Scale;
import org.elmrt.offline.windows.WindowTable;
import org.jspecify.annotations.Nullable;

/** Turns row numbers, counted from 0, into the log's own time where it has one: on charts and in sentences. A window stands at its last row. */
final class TimeAxis {
    /** A change from summer time, or a repeated stamp here and there, still leaves a usable axis. */
    private static final double MOST_NOT_RISING = 0.05;

    private final Table table;
    private final @Nullable RowClock clock;
    private final Scale scale;
    private final boolean rises;

    TimeAxis(Table table) {
        this.table = table;
        clock = table.clock().orElse(null);
        double[] latest = {Double.NEGATIVE_INFINITY};
        long[] rising = {0};
        double[] first = {Double.NaN};
        forEachTime((row, seconds) -> {
            first[0] = Double.isNaN(first[0]) ? seconds : first[0];
            rising[0] += seconds > latest[0] ? 1 : 0;
            latest[0] = seconds > latest[0] ? seconds : latest[0];
        });
        rises = (double) rising[0] >= (1 - MOST_NOT_RISING) * (double) table.rows();
        scale = first[0] >= Timestamps.YEAR
                ? Scale.DATE
                : clock != null && clock.written() ? Scale.CLOCK : Scale.NUMBER;
    }

    /** An empty chart over these rows, which must rise. */
    Chart chart(String yLabel, double[] rows) {
        Chart chart = !rises
                ? new Chart("row", Scale.WHOLE, yLabel, x(rows))
                : new Chart(scale == Scale.NUMBER ? columnName() : "time", scale, yLabel, x(rows));
        return chart.withBreaks();
    }

    /** Where these rows, which must not fall, lie on a chart. */
    double[] x(double... rows) {
        if (!rises) {
            return logRows(rows);
        }
        double[] x = times(rows);
        Arrays.parallelPrefix(x, Math::max);
        return x;
    }

    /** What a row of the table is. */
    String unit() {
        return table.find(WindowTable.LAST_ROW) < 0 ? "row" : "window";
    }

    /** A page's subtitle, for the files that {@code source} names. */
    String describe(String source) {
        return source + ", " + span(0, table.rows() - 1) + ".";
    }

    /** Such as "2024-03-01 08:00 to 2024-03-02 17:00 (rows 9 to 42)". */
    String span(long first, long last) {
        return spans((double) first, (double) last).get(0);
    }

    /** For pairs of a first and a last row, which must not fall. */
    List<String> spans(double... rows) {
        double[] numbers = logRows(rows);
        double[] times = times(rows);
        List<String> spans = new ArrayList<>();
        for (int i = 0; i < rows.length; i += 2) {
            boolean one = rows[i] == rows[i + 1];
            String where = (unit().equals("row") ? "" : one ? "the window that ends at " : "windows that end at ")
                    + (one ? "row " : "rows ")
                    + between(numbers, i, number -> Digits.count((long) number));
            spans.add(
                    Double.isNaN(times[i])
                            ? where
                            : (scale == Scale.NUMBER ? columnName() + " " : "") + between(times, i, this::spell) + " ("
                                    + where + ")");
        }
        return spans;
    }

    private static String between(double[] values, int first, DoubleFunction<String> spelling) {
        return Arrays.stream(values, first, first + 2)
                .mapToObj(spelling)
                .distinct()
                .collect(Collectors.joining(" to "));
    }

    /** As the user counts the log's rows, from 1. */
    private double[] logRows(double... rows) {
        double[] numbers = Arrays.stream(rows).map(row -> row + 1).toArray();
        int column = table.find(WindowTable.LAST_ROW);
        for (int i = 0; column >= 0 && i < rows.length; i++) {
            int at = i;
            table.forEach((long) rows[i], (long) rows[i] + 1, (cells, startsRun) -> numbers[at] = cells[column]);
        }
        return numbers;
    }

    private String spell(double time) {
        if (scale == Scale.NUMBER) {
            return Digits.of(time, 9);
        }
        LocalDateTime moment = LocalDateTime.ofEpochSecond((long) Math.floor(time), 0, ZoneOffset.UTC);
        return scale == Scale.DATE
                ? moment.toString().replace('T', ' ')
                : moment.format(DateTimeFormatter.ISO_LOCAL_TIME);
    }

    private String columnName() {
        return table.columns().get(Objects.requireNonNull(clock).column()).name();
    }

    /** In seconds, or for a counter in its column's unit. A row without a time takes that of the next with one. */
    private double[] times(double... rows) {
        double unit = clock != null && scale == Scale.NUMBER ? clock.unitSeconds() : 1;
        double[] times = new double[rows.length];
        int[] next = {0};
        double[] last = {Double.NaN};
        forEachTime((row, seconds) -> {
            last[0] = seconds / unit;
            while (next[0] < rows.length && rows[next[0]] <= (double) row) {
                times[next[0]++] = last[0];
            }
        });
        Arrays.fill(times, next[0], times.length, last[0]);
        return times;
    }

    private interface TimeVisitor {
        void accept(long row, double seconds);
    }

    /** Visits the rows that have a time. One without a date counts on past midnight. */
    private void forEachTime(TimeVisitor visitor) {
        RowClock reader = clock;
        if (reader == null) {
            return;
        }
        table.forEach(new RowVisitor() {
            private long row;
            private double previous = Double.NaN;
            private double days;

            @Override
            public void accept(double[] cells, boolean startsRun) {
                double seconds = reader.seconds(cells);
                if (!Double.isNaN(seconds)) {
                    days += reader.step(previous, seconds) > seconds - previous ? 1 : 0;
                    previous = seconds;
                    visitor.accept(row, seconds + days * Timestamps.DAY);
                }
                row++;
            }
        });
    }
}
