package org.elmrt.offline.windows;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.DayOrder;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.window.Window;
import org.elmrt.window.WindowReferences;
import org.elmrt.window.WindowStage;
import org.jspecify.annotations.Nullable;

/**
 * A row for each window of a log: its features, its references, and the number and time of its last row. No window spans a gap.
 *
 * @param lastRows the number from 1 of each window's last row in the log
 */
public record WindowTable(Table table, List<Long> lastRows) implements AutoCloseable {
    /** The column that holds each window's entry of {@link #lastRows}. */
    public static final String LAST_ROW = "last row of the window";

    /** The windows that the device would see. {@code targets} that the log lacks are left out. */
    public static WindowTable replaying(Table log, Window window, List<String> targets) {
        WindowTable windows = of(
                log,
                window,
                targets.stream().filter(name -> log.find(name) >= 0).toList(),
                false);
        if (windows.lastRows.isEmpty()) {
            throw new BadInputException("the model's window needs " + window.length() + " rows without a gap, and "
                    + (log.rows() < window.length()
                            ? "there are only " + log.rows()
                            : "no stretch of the log is that long"));
        }
        return windows;
    }

    /** Windows to train on. They also start afresh at a change of label and after a missing sample. */
    public static WindowTable training(Table log, Window window, List<String> targets) {
        return of(log, window, targets, true);
    }

    private static WindowTable of(Table log, Window window, List<String> targets, boolean training) {
        List<ColumnSummary> columns = new ArrayList<>();
        window.features().forEach(name -> columns.add(new ColumnSummary(name, Kind.NUMBER, List.of(), 0, 0, 0, 0, 0)));
        targets.forEach(name -> columns.add(log.columns().get(log.require(name))));
        columns.add(new ColumnSummary(LAST_ROW, Kind.ROW_NUMBER, List.of(), 0, 0, 0, 0, 0));
        RowClock clock = log.clock()
                .map(its -> new RowClock(
                        columns.size(), -1, its.unitSeconds(), its.written(), its.zoned(), DayOrder.DAY_FIRST))
                .orElse(null);
        log.clock().ifPresent(its -> columns.add(log.columns().get(its.column())));
        List<Long> lastRows = new ArrayList<>();
        Table table = Table.derived(
                columns,
                window.hop() * window.periodSeconds(),
                clock,
                out -> log.forEach(new Cutter(log, window, targets, training, out, lastRows)));
        return new WindowTable(table, lastRows);
    }

    @Override
    public void close() {
        table.close();
    }

    private static final class Cutter implements RowVisitor {
        private final boolean training;
        private final RowVisitor out;
        private final List<Long> lastRows;
        private final @Nullable RowClock clock;
        private final WindowStage stage;
        private final WindowReferences references;
        private final int[] sourceColumns;
        private final int[] targetColumns;
        private final double[] sample;
        private final double[] cells;
        private long row;
        private long sinceRestart;

        Cutter(Table log, Window window, List<String> targets, boolean training, RowVisitor out, List<Long> lastRows) {
            this.training = training;
            this.out = out;
            this.lastRows = lastRows;
            sourceColumns =
                    window.names().stream().mapToInt(name -> numeric(log, name)).toArray();
            targetColumns = targets.stream().mapToInt(log::require).toArray();
            boolean[] isClass = new boolean[targetColumns.length];
            for (int t = 0; t < isClass.length; t++) {
                isClass[t] = log.columns().get(targetColumns[t]).kind() == Kind.CATEGORY;
            }
            stage = new WindowStage(window);
            references = new WindowReferences(window, isClass);
            sample = new double[sourceColumns.length];
            clock = log.clock().orElse(null);
            cells = new double[stage.features().length + targetColumns.length + (clock == null ? 1 : 2)];
        }

        private static int numeric(Table log, String name) {
            ColumnSummary column = log.columns().get(log.require(name));
            if (column.kind() == Kind.TEXT || column.kind() == Kind.CATEGORY) {
                throw new BadInputException("a window needs numbers, and the column '" + column.name()
                        + "' holds text; if that means \"no value\", name it with --missing");
            }
            return log.require(name);
        }

        @Override
        public void accept(double[] values, boolean startsRun) {
            row++;
            boolean missing = false;
            for (int i = 0; i < sample.length; i++) {
                sample[i] = values[sourceColumns[i]];
                missing |= Double.isNaN(sample[i]);
            }
            boolean relabelled = false;
            for (int t = 0; t < targetColumns.length; t++) {
                relabelled |= references.changes(t, values[targetColumns[t]]);
            }
            if (startsRun || (training && (missing || relabelled))) {
                stage.restart();
                references.restart();
                sinceRestart = 0;
            }
            if (training && missing) {
                return;
            }
            sinceRestart++;
            for (int t = 0; t < targetColumns.length; t++) {
                references.add(sinceRestart, t, values[targetColumns[t]]);
            }
            if (stage.add(sample)) {
                System.arraycopy(stage.features(), 0, cells, 0, stage.features().length);
                references.close(cells, stage.features().length);
                int lastRow = stage.features().length + targetColumns.length;
                cells[lastRow] = (double) row;
                if (clock != null) {
                    cells[lastRow + 1] = clock.seconds(values) / clock.unitSeconds();
                }
                out.accept(cells, references.open() == 1);
                lastRows.add(row);
            }
        }
    }
}
