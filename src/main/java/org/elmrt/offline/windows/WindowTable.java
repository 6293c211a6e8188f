package org.elmrt.offline.windows;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.window.Window;
import org.elmrt.window.WindowReferences;
import org.elmrt.window.WindowStage;

/**
 * A row for each window of a log: its features, then its references. No window spans a gap.
 *
 * @param lastRows the number from 1 of each window's last row in the log
 */
public record WindowTable(Table table, List<Long> lastRows) implements AutoCloseable {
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
        List<Long> lastRows = new ArrayList<>();
        Table table = Table.derived(
                columns,
                window.hop() * window.periodSeconds(),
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
            cells = new double[stage.features().length + targetColumns.length];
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
                out.accept(cells, references.open() == 1);
                lastRows.add(row);
            }
        }
    }
}
