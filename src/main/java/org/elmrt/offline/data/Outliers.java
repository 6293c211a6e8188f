package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.Moments;

/**
 * Finds a column's range without its outliers: a few cells, such as a spike or a power-on zero, far enough out that a
 * device would reject them. Left in, they would set the column's scale.
 */
public final class Outliers {
    private static final int FEWEST_CELLS = 30;
    private static final int CELLS_PER_OUTLIER = 500;

    private final int column;
    private final long cells;

    private ColumnSummary inliers;
    private long allowed;

    // The window being tested, and the values nearest to it outside.
    private double low;
    private double high;
    private double below;
    private double above;

    private Outliers(Table table, int column) {
        this.column = column;

        inliers = table.columns().get(column);
        cells = table.rows() - inliers.missing();
    }

    /** The table's columns, with statistics that exclude outliers. */
    public static List<ColumnSummary> removed(Table table) {
        List<Outliers> all = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            all.add(new Outliers(table, i));
        }
        List<Outliers> open = all.stream().filter(Outliers::begin).toList();
        while (!open.isEmpty()) {
            open = tryWindows(table, open.toArray(new Outliers[0]));
        }
        return all.stream().map(column -> column.inliers).toList();
    }

    /** One pass over the rows. Returns the columns that have a narrower window to try. */
    private static List<Outliers> tryWindows(Table table, Outliers[] columns) {
        Moments inside = new Moments(columns.length);
        double[] kept = new double[columns.length];
        table.forEach((row, startsRun) -> {
            for (int i = 0; i < columns.length; i++) {
                kept[i] = columns[i].keep(row[columns[i].column]);
            }
            inside.accept(kept, startsRun);
        });
        List<Outliers> open = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            ColumnSummary rest = inside.summary(i, columns[i].inliers.name(), ColumnSummary.Kind.NUMBER, List.of());
            if (columns[i].update(rest, table.rows() - rest.missing())) {
                open.add(columns[i]);
            }
        }
        return open;
    }

    private boolean begin() {
        return inliers.kind() == ColumnSummary.Kind.NUMBER && cells >= FEWEST_CELLS && narrow(inliers, 0);
    }

    private boolean update(ColumnSummary rest, long restCells) {
        // A signal that is constant but for a few pulses has no span to measure them by.
        if (cells - restCells > allowed || !(rest.min() < rest.max())) {
            return false;
        }
        double margin = Channel.ABSURD_SPANS * (rest.max() - rest.min());
        if (below < rest.min() - margin && above > rest.max() + margin) {
            inliers = rest;
        }
        return narrow(rest, cells - restCells);
    }

    /** With outliers, the other values span under 1/11 of the range, and so lie within 1/8 of it of the mean. */
    private boolean narrow(ColumnSummary values, long outside) {
        double range = values.max() - values.min();
        allowed = outside + 1 + cells / CELLS_PER_OUTLIER;
        setWindow(Math.max(values.min(), values.mean() - range / 8), Math.min(values.max(), values.mean() + range / 8));
        // The largest deviation that so few outliers allow. Other columns skip the pass.
        double mostDeviation = range * (Math.sqrt((double) (allowed - outside) / cells) + 1.0 / 22);
        return high - low < range && values.deviation() <= mostDeviation;
    }

    private void setWindow(double from, double to) {
        low = from;
        high = to;
        below = Double.NEGATIVE_INFINITY;
        above = Double.POSITIVE_INFINITY;
    }

    private double keep(double value) {
        if (value < low) {
            below = Math.max(below, value);
        } else if (value > high) {
            above = Math.min(above, value);
        } else {
            return value;
        }
        return Double.NaN;
    }
}
