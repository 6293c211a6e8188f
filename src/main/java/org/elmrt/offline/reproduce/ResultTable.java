package org.elmrt.offline.reproduce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table that reads well on a terminal and is also Markdown. */
final class ResultTable {
    private final List<List<String>> rows = new ArrayList<>();

    ResultTable(String... headings) {
        rows.add(List.of(headings));
    }

    void add(Object... cells) {
        rows.add(Arrays.stream(cells).map(String::valueOf).toList());
    }

    /** The table, then a paragraph on how to read it. */
    String withNotes(String notes) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(c ->
                        rows.stream().mapToInt(row -> row.get(c).length()).max().orElseThrow())
                .toArray();
        List<List<String>> ruled = new ArrayList<>(rows);
        ruled.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return ruled.stream().map(row -> line(row, widths)).collect(Collectors.joining()) + "\n" + notes;
    }

    private static String line(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(
                        c -> cells.get(c) + " ".repeat(widths[c] - cells.get(c).length()))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
