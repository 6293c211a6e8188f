package org.elmrt.offline.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * Keeps few enough of a long series' rows to draw. Of each stretch it keeps the rows where a column is least or
 * greatest, so every point drawn is a real one and no spike is lost. Column 0 is the x axis, and must rise.
 */
public final class Envelope {
    private final long stretch;
    private final List<double[]> kept = new ArrayList<>();
    // For each column after x, the row with its least value and the row with its greatest.
    private final double[][] extremes;
    private long seen;

    /** Keeps all of {@code rows} rows if they are no more than {@code most}, and otherwise at most that many. */
    public Envelope(int columns, long rows, int most) {
        extremes = new double[2 * (columns - 1)][];
        stretch = rows <= most ? 1 : 1 + (rows - 1) / (most / extremes.length);
    }

    /** Takes over the array. */
    public void add(double... row) {
        for (int slot = 0; slot < extremes.length; slot++) {
            int column = 1 + slot / 2;
            double best = extremes[slot] == null ? Double.NaN : extremes[slot][column];
            if (Double.isNaN(best) || (slot % 2 == 0 ? row[column] < best : row[column] > best)) {
                extremes[slot] = row;
            }
        }
        if (++seen % stretch == 0) {
            endStretch();
        }
    }

    /** The kept values of a column. Call it after the last row. */
    public double[] column(int index) {
        endStretch();
        return kept.stream().mapToDouble(row -> row[index]).toArray();
    }

    /** A sentence for the chart's caption; empty if every row was kept. */
    public String caveat() {
        return stretch == 1
                ? ""
                : "Of every " + Digits.count(stretch) + " rows, those with the lowest and highest values are drawn.";
    }

    private void endStretch() {
        Arrays.stream(extremes)
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingDouble(row -> row[0]))
                .forEach(kept::add);
        Arrays.fill(extremes, null);
    }
}
