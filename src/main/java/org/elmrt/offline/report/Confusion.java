package org.elmrt.offline.report;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.elmrt.wire.Decimal;

/** How often each true class was taken for each other one. */
final class Confusion {
    /** Longer labels would push columns out of sight, so the columns are then numbered. */
    private static final int LONGEST_HEADER = 36;

    private final Map<String, Map<String, Long>> counts = new HashMap<>();

    /** These labels get a row even if no reference has them. */
    Confusion(List<String> known) {
        known.forEach(this::row);
    }

    void add(String truth, String predicted) {
        row(predicted);
        row(truth).merge(predicted, 1L, Long::sum);
    }

    private Map<String, Long> row(String label) {
        return counts.computeIfAbsent(label, unused -> new HashMap<>());
    }

    void addTo(Page page) {
        List<String> labels = counts.keySet().stream()
                .sorted(Comparator.comparingDouble(Confusion::number).thenComparing(String.CASE_INSENSITIVE_ORDER))
                .toList();
        boolean numbered = String.join("", labels).length() > LONGEST_HEADER
                && labels.stream().anyMatch(label -> Double.isNaN(number(label)));
        List<String> columns = IntStream.range(0, labels.size())
                .mapToObj(i -> numbered ? "#" + (i + 1) : labels.get(i))
                .toList();
        List<String> rows = IntStream.range(0, labels.size())
                .mapToObj(i -> (numbered ? columns.get(i) + " " : "") + labels.get(i))
                .toList();
        long[][] square = labels.stream()
                .map(truth -> labels.stream()
                        .mapToLong(predicted -> row(truth).getOrDefault(predicted, 0L))
                        .toArray())
                .toArray(long[][]::new);
        page.matrix(
                "Confusion matrix",
                "A row for each true class, a column for each predicted one.",
                rows,
                columns,
                square);
    }

    /** NaN, which sorts last, for a word. */
    private static double number(String label) {
        byte[] text = label.getBytes(StandardCharsets.UTF_8);
        double value = Decimal.parse(text, 0, text.length);
        return Double.isFinite(value) ? value : Double.NaN;
    }
}
