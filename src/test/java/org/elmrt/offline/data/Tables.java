package org.elmrt.offline.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.wire.Decimal;

/** Reads tables from text, and shows them as text. */
final class Tables {
    private Tables() {}

    static Table read(String... files) {
        return read(ReadOptions.DEFAULT, files);
    }

    static Table read(ReadOptions options, String... files) {
        return read(
                options,
                Long.MAX_VALUE,
                List.of(files).stream().map(text -> text.getBytes(UTF_8)).toList());
    }

    static Table read(byte[] file) {
        return read(ReadOptions.DEFAULT, Long.MAX_VALUE, List.of(file));
    }

    static Table read(ReadOptions options, long budgetBytes, List<byte[]> files) {
        List<Path> paths = new ArrayList<>();
        try {
            try {
                for (byte[] bytes : files) {
                    paths.add(Files.write(Files.createTempFile("table", ".txt"), bytes));
                }
                return TableReader.read(paths, options, budgetBytes);
            } finally {
                for (Path path : paths) {
                    Files.delete(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As "a b / 1 2 / 3 _", where _ is missing and * is a written time or free text. */
    static String show(Table table) {
        List<ColumnSummary> columns = table.columns();
        List<String> lines = new ArrayList<>();
        lines.add(columns.stream().map(ColumnSummary::name).collect(Collectors.joining(" ")));
        table.forEach((row, startsRun) -> lines.add(IntStream.range(0, row.length)
                .mapToObj(i -> show(columns.get(i), row[i]))
                .collect(Collectors.joining(" "))));
        return String.join(" / ", lines);
    }

    private static String show(ColumnSummary column, double value) {
        if (Double.isNaN(value)) {
            return "_";
        }
        return !column.hasValues()
                ? "*"
                : column.labels().isEmpty()
                        ? Decimal.spell(value)
                        : column.labels().get((int) value);
    }

    static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(i -> line.apply(i) + "\n").collect(Collectors.joining());
    }

    static String notes(Table table) {
        return String.join("\n", table.notes());
    }
}
