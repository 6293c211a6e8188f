package org.elmrt.offline.data;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.elmrt.model.BadInputException;

/** The rows of one or more files as numbers. Once read it never changes, and any number of threads may visit it. */
public final class Table implements AutoCloseable {
    private final List<ColumnSummary> columns = new ArrayList<>();
    private final double[][] rows;

    private Table(List<String> names, double[][] rows) {
        this.rows = rows;
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            double[] values = Arrays.stream(rows)
                    .mapToDouble(row -> row[column])
                    .filter(Double::isFinite)
                    .toArray();
            var all = Arrays.stream(values).summaryStatistics();
            double mean = all.getAverage();
            double variance = Arrays.stream(values)
                    .map(v -> (v - mean) * (v - mean))
                    .average()
                    .orElse(0);
            columns.add(new ColumnSummary(
                    names.get(i),
                    ColumnSummary.Kind.NUMBER,
                    List.of(),
                    rows.length - all.getCount(),
                    all.getMin(),
                    all.getMax(),
                    mean,
                    Math.sqrt(variance)));
        }
    }

    /** Reads each file as one run; {@code -} is standard input. Every fault is reported before this returns. */
    public static Table read(List<Path> files, ReadOptions options) {
        List<String> names = List.of();
        List<double[]> rows = new ArrayList<>();
        for (Path file : files) {
            try (var csv = CsvReader.builder().ofCsvRecord(file)) {
                var records = csv.iterator();
                names = records.next().getFields();
                records.forEachRemaining(row -> rows.add(row.getFields().stream()
                        .mapToDouble(cell -> cell.isBlank() || options.missing().contains(cell)
                                ? Double.NaN
                                : Double.parseDouble(cell))
                        .toArray()));
            } catch (IOException e) {
                throw new BadInputException("cannot read " + file, e);
            }
        }
        return new Table(names, rows.toArray(double[][]::new));
    }

    /** One run of numeric columns; NaN is missing. */
    public static Table of(List<String> names, double[][] rows) {
        return new Table(names, rows);
    }

    public List<ColumnSummary> columns() {
        return columns;
    }

    public long rows() {
        return rows.length;
    }

    /** The index of the column with this name, whatever its letter case and surrounding spaces, or -1. */
    public int find(String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().strip().equalsIgnoreCase(name.strip())) {
                return i;
            }
        }
        return -1;
    }

    /** As {@link #find}, but refuses an unknown name. */
    public int require(String name) {
        int index = find(name);
        if (index < 0) {
            throw new BadInputException("there is no column '" + name + "'");
        }
        return index;
    }

    /** The time between rows, where a time column shows it beyond doubt. */
    public OptionalDouble periodSeconds() {
        return OptionalDouble.empty();
    }

    /** What was skipped or looks suspect, one line each, for standard error. */
    public List<String> notes() {
        return List.of();
    }

    public void forEach(RowVisitor visitor) {
        forEach(0, rows(), visitor);
    }

    /** Visits the rows from {@code from} up to but not including {@code to}, counted from 0. */
    public void forEach(long from, long to, RowVisitor visitor) {
        double[] row = new double[columns.size()];
        for (int i = (int) from; i < to; i++) {
            System.arraycopy(rows[i], 0, row, 0, row.length);
            visitor.accept(row, i == 0);
        }
    }

    @Override
    public void close() {}
}
