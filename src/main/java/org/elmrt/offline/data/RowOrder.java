package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.elmrt.offline.data.ColumnPlan.Content;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.rows.ColumnRoles;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.Moments;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.offline.data.rows.Rows;
import org.elmrt.offline.data.rows.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Which way time runs through one file's rows.
 *
 * @param reason what shows it, as in "'time' runs backwards"; empty where nothing needs saying
 */
record RowOrder(Direction direction, String reason) {
    enum Direction {
        OLDEST_FIRST,
        NEWEST_FIRST,
        UNCLEAR
    }

    private static final RowOrder USUAL = new RowOrder(Direction.OLDEST_FIRST, "");

    /** Clocks are set back and counters restart, so up to this share of the moves may go the other way. */
    private static final double MOST_CONTRARY = 0.25;

    /** The first column that keeps time decides, and dates come before counts. */
    static RowOrder of(Rows file, ColumnPlan plan, ReadOptions.@Nullable FirstRow given) {
        if (given != null) {
            return given == ReadOptions.FirstRow.NEWEST ? new RowOrder(Direction.NEWEST_FIRST, "") : USUAL;
        }
        Moments head = new Moments(plan.names().size());
        file.forEach(0, Math.min(file.count(), Steps.ROWS), head);
        List<ColumnSummary> read = new ArrayList<>();
        List<ColumnSummary> columns = new ArrayList<>();
        for (int i = 0; i < plan.names().size(); i++) {
            ColumnSummary column = head.summary(i, plan.names().get(i), Kind.NUMBER, List.of());
            read.add(column);
            columns.add(column.as(kindOf(column, file, plan, i), List.of()));
        }
        List<RowClock> clocks = Timing.clocks(file, plan, read, columns);
        clocks.sort(Comparator.comparing(clock -> !clock.written()));
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).kind() == Kind.TIME && plan.types().get(i) == Content.NUMBER) {
                clocks.add(RowClock.counting(i, 1));
            }
        }
        RowOrder found = null;
        for (RowClock clock : clocks) {
            RowOrder shown = shownBy(clock, plan.names().get(clock.column()), file);
            // A forward clock outranks any other: a column of due dates may fall or be unsorted beside it.
            if (USUAL.equals(shown) && (found == null || clock.written() || found.direction == Direction.UNCLEAR)) {
                return USUAL;
            }
            found = found == null || (found.direction == Direction.UNCLEAR && shown != null) ? shown : found;
        }
        return found != null ? found : withoutClock(file, plan, columns);
    }

    private static Kind kindOf(ColumnSummary column, Rows file, ColumnPlan plan, int index) {
        if (!column.hasValues() || plan.types().get(index) == Content.LABEL) {
            return Kind.EMPTY;
        }
        if (plan.types().get(index) == Content.TIMESTAMP
                || (index == 0 && plan.unnamed().get(0) && ColumnRoles.epochUnit(column.min(), column.max()) > 0)) {
            return Kind.TIME;
        }
        return !plan.unnamed().get(index) && ColumnRoles.namesRows(column.name())
                ? ColumnRoles.ofNamed(column, Steps.of(file, index))
                : Kind.NUMBER;
    }

    /** Null for a clock that never moves. */
    private static @Nullable RowOrder shownBy(RowClock clock, String name, Rows file) {
        Moves moves = new Moves(clock);
        file.forEach(0, Math.min(file.count(), Steps.ROWS), moves);
        if (!moves.mostly(moves.rises)) {
            moves = new Moves(clock);
            file.forEach(0, file.count(), moves);
        }
        if (moves.rises + moves.falls == 0) {
            return null;
        }
        if (moves.mostly(moves.rises)) {
            return USUAL;
        }
        if (!moves.mostly(moves.falls)) {
            return new RowOrder(Direction.UNCLEAR, "the rows are not sorted by '" + name + "'");
        }
        // Days may be listed newest first, and each day's rows oldest first.
        return moves.wholeDays && moves.ties > 0
                ? new RowOrder(Direction.UNCLEAR, "'" + name + "' runs backwards, but gives no time of day")
                : new RowOrder(Direction.NEWEST_FIRST, "'" + name + "' runs backwards");
    }

    /** A "t" or an "n" that falls evenly may be a clock, or a cooling ramp or a countdown. */
    private static RowOrder withoutClock(Rows file, ColumnPlan plan, List<ColumnSummary> columns) {
        RowOrder found = USUAL;
        for (int i = 0; i < columns.size(); i++) {
            ColumnSummary column = columns.get(i);
            boolean unnamed = plan.unnamed().get(i);
            if (column.kind() == Kind.EMPTY || (unnamed ? i > 0 : !ColumnRoles.namesRows(column.name()))) {
                continue;
            }
            Steps upwards = Steps.of(file, i).reversed();
            Kind role =
                    unnamed ? ColumnRoles.ofUnnamedFirst(column, upwards, false) : ColumnRoles.ofNamed(column, upwards);
            if (role != Kind.NUMBER && upwards.areEven()) {
                found = new RowOrder(
                        Direction.UNCLEAR, "'" + column.name() + "' falls evenly, so the newest row may be the first");
            }
        }
        return found;
    }

    /** A copy of a file's parts as one, from the last row up, with the labels in their new order of appearance. */
    static Part reversed(List<Part> parts, ColumnPlan plan, AtomicLong budgetBytes) {
        Part turned = new Part(true, plan.names().size(), budgetBytes);
        int[] labelled = IntStream.range(0, plan.names().size())
                .filter(i -> plan.types().get(i) == Content.LABEL)
                .toArray();
        for (int p = parts.size() - 1; p >= 0; p--) {
            Part part = parts.get(p);
            part.rows.forEachBackwards(row -> {
                for (int i : labelled) {
                    List<String> spellings = part.columns[i].labels.spellings();
                    if (row[i] < spellings.size()) {
                        row[i] = turned.columns[i].labels.indexOf(spellings.get((int) row[i]));
                    }
                }
                turned.rows.add(row);
            });
            for (int i : labelled) {
                turned.columns[i].labels.merge(part.columns[i].labels);
            }
        }
        turned.rows.trim();
        return turned;
    }

    /** Counts how a clock moves from row to row. */
    private static final class Moves implements RowVisitor {
        private final RowClock clock;
        private double previous = Double.NaN;
        long rises;
        long falls;
        long ties;
        boolean wholeDays;

        Moves(RowClock clock) {
            this.clock = clock;
            wholeDays = clock.written();
        }

        @Override
        public void accept(double[] row, boolean startsRun) {
            double now = clock.seconds(row);
            if (Double.isNaN(now)) {
                return;
            }
            // A time of day takes the shorter way round midnight.
            double forwards = clock.step(previous, now);
            double backwards = -clock.step(now, previous);
            double step = Math.abs(backwards) < Math.abs(forwards) ? backwards : forwards;
            rises += step > 0 ? 1 : 0;
            falls += step < 0 ? 1 : 0;
            ties += step == 0 ? 1 : 0;
            wholeDays &= now % Timestamps.DAY == 0;
            previous = now;
        }

        boolean mostly(long some) {
            return some > 0 && some >= (1 - MOST_CONTRARY) * (rises + falls);
        }
    }
}
