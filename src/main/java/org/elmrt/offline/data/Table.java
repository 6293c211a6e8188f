package org.elmrt.offline.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.cells.Names;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.Moments;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.RowStore;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.offline.data.rows.Rows;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one or more files as numbers. Once read it never changes, and any number of threads may visit it. Rows
 * beyond a quarter of the heap wait in a temporary file until {@link #close}.
 */
public final class Table implements AutoCloseable {
    private final List<ColumnSummary> columns;
    private final List<String> names = new ArrayList<>();
    private final Rows rows;
    private final @Nullable RowClock clock;
    private final OptionalDouble periodSeconds;
    private final OptionalDouble usualStepSeconds;
    private final List<String> formats;
    private final List<String> notes;
    private final FileOrder fileOrder;
    private final List<String> missingCodes;

    Table(
            List<ColumnSummary> columns,
            Timing timing,
            List<String> formats,
            List<String> notes,
            FileOrder fileOrder,
            List<String> missingCodes) {
        this.columns = List.copyOf(columns);
        rows = timing.rows();
        clock = timing.clock();
        periodSeconds = timing.periodSeconds();
        usualStepSeconds = timing.usualStepSeconds();
        this.formats = List.copyOf(formats);
        this.notes = List.copyOf(notes);
        this.fileOrder = fileOrder;
        this.missingCodes = List.copyOf(missingCodes);
        for (ColumnSummary column : columns) {
            names.add(column.name());
        }
    }

    /** Reads each file as one run, oldest row first; {@code -} is standard input. Every fault is reported before this returns. */
    public static Table read(List<Path> files, ReadOptions options) {
        return TableReader.read(files, options, Runtime.getRuntime().maxMemory() / 4);
    }

    /** A copy of {@code rows} as one run of numeric columns; NaN is missing. */
    public static Table of(List<String> names, double[][] rows) {
        List<ColumnSummary> columns = names.stream()
                .map(name -> new ColumnSummary(name, ColumnSummary.Kind.NUMBER, List.of(), 0, 0, 0, 0, 0))
                .toList();
        return derived(columns, 0, null, Long.MAX_VALUE, out -> {
            for (int i = 0; i < rows.length; i++) {
                out.accept(rows[i], i == 0);
            }
        });
    }

    /**
     * The rows that {@code source} gives to its visitor, under the names, kinds and labels of {@code like}.
     *
     * @param periodSeconds 0 where it is unknown
     * @param clock where the rows keep their time, if they do
     */
    public static Table derived(
            List<ColumnSummary> like, double periodSeconds, @Nullable RowClock clock, Consumer<RowVisitor> source) {
        return derived(like, periodSeconds, clock, Runtime.getRuntime().maxMemory() / 4, source);
    }

    private static Table derived(
            List<ColumnSummary> like,
            double periodSeconds,
            @Nullable RowClock clock,
            long budgetBytes,
            Consumer<RowVisitor> source) {
        RowStore store = new RowStore(like.size(), new AtomicLong(budgetBytes));
        Moments moments = new Moments(like.size());
        BitSet runs = new BitSet();
        source.accept((row, startsRun) -> {
            runs.set(Math.toIntExact(store.rows()), startsRun);
            store.add(row);
            moments.accept(row, startsRun);
        });
        store.trim();
        Rows all = new Rows();
        all.add(store, true, List.of());
        all.startRunsAt(runs);
        List<ColumnSummary> columns = new ArrayList<>();
        for (ColumnSummary column : like) {
            columns.add(moments.summary(columns.size(), column.name(), column.kind(), column.labels()));
        }
        OptionalDouble period = periodSeconds > 0 ? OptionalDouble.of(periodSeconds) : OptionalDouble.empty();
        return new Table(columns, new Timing(all, clock, period), List.of(), List.of(), FileOrder.SAME, List.of());
    }

    public List<ColumnSummary> columns() {
        return columns;
    }

    public long rows() {
        return rows.count();
    }

    /** The index of the column with this name, whatever its letter case, spaces and underscores; or -1. */
    public int find(String name) {
        return Names.find(names, name);
    }

    /** As {@link #find}, but refuses an unknown name, suggesting the nearest, and a column of written times. */
    public int require(String name) {
        int index = find(name);
        if (index < 0) {
            throw new BadInputException(Names.unknown(names, name));
        }
        ColumnSummary column = columns.get(index);
        if (column.kind() == ColumnSummary.Kind.TIME && !column.hasValues()) {
            throw new BadInputException("the column '" + column.name()
                    + "' holds dates or times; to use one, add a column of numbers such as the hour");
        }
        return index;
    }

    /** The time between rows, where a time column shows it beyond doubt. */
    public OptionalDouble periodSeconds() {
        return periodSeconds;
    }

    /** The period, or at an uneven pace the median time between rows. */
    public OptionalDouble usualStepSeconds() {
        return usualStepSeconds;
    }

    /** Gives each row's time, if the table has a time column of known unit. Its gaps are the starts of runs. */
    public Optional<RowClock> clock() {
        return Optional.ofNullable(clock);
    }

    /** Each file's name and format, one line each. */
    public List<String> formats() {
        return formats;
    }

    /** What was skipped or looks suspect, one line each, for standard error. */
    public List<String> notes() {
        return notes;
    }

    public FileOrder fileOrder() {
        return fileOrder;
    }

    /** The numbers that were taken for "no value", and that are no reading of any column. */
    public List<String> missingCodes() {
        return missingCodes;
    }

    public void forEach(RowVisitor visitor) {
        forEach(0, rows(), visitor);
    }

    /** Visits the rows from {@code from} up to but not including {@code to}, counted from 0. */
    public void forEach(long from, long to, RowVisitor visitor) {
        rows.forEach(from, to, visitor);
    }

    @Override
    public void close() {
        rows.close();
    }
}
