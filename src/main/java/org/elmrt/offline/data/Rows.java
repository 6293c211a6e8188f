package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The rows of all the parts, end to end, with the table's own columns and label indices. */
final class Rows implements AutoCloseable {
    /**
     * The rows of one part.
     *
     * @param indices for each column that has labels, the table's index of each of the part's; otherwise empty
     */
    private record Stretch(RowStore store, boolean startsRun, int[][] indices) {}

    private final List<Stretch> stretches = new ArrayList<>();
    private long count;

    void add(RowStore store, boolean startsRun, int[][] indices) {
        stretches.add(new Stretch(store, startsRun, indices));
        count += store.rows();
    }

    long count() {
        return count;
    }

    void forEach(long from, long to, RowVisitor visitor) {
        Objects.checkFromToIndex(from, to, count);
        long first = 0;
        for (Stretch stretch : stretches) {
            long rows = stretch.store.rows();
            if (from < first + rows && to > first) {
                stretch.store.forEach(Math.max(0, from - first), Math.min(rows, to - first), adapted(stretch, visitor));
            }
            first += rows;
        }
    }

    private static RowVisitor adapted(Stretch stretch, RowVisitor visitor) {
        int[] all = new int[stretch.indices.length];
        int labelled = 0;
        for (int i = 0; i < all.length; i++) {
            if (stretch.indices[i].length > 0) {
                all[labelled++] = i;
            }
        }
        int[] columns = Arrays.copyOf(all, labelled);
        return (row, isFirst) -> {
            for (int column : columns) {
                if (!Double.isNaN(row[column])) {
                    row[column] = stretch.indices[column][(int) row[column]];
                }
            }
            visitor.accept(row, isFirst && stretch.startsRun);
        };
    }

    @Override
    public void close() {
        for (Stretch stretch : stretches) {
            stretch.store.close();
        }
    }
}
