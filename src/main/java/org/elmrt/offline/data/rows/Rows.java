package org.elmrt.offline.data.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The rows of all the parts, end to end, with the table's own label indices and runs. */
public final class Rows implements AutoCloseable {
    /** The table's index of each label that one part met in one column. */
    public record Relabelling(int column, int[] indices) {}

    private record Segment(RowStore store, long first, boolean startsRun, Relabelling[] relabellings) {}

    private record Blank(int column, double code) {}

    private final List<Segment> segments = new ArrayList<>();
    private Blank[] blanks = {};
    private BitSet gaps = new BitSet();
    private long count;

    public void add(RowStore store, boolean startsRun, List<Relabelling> relabellings) {
        segments.add(new Segment(store, count, startsRun, relabellings.toArray(new Relabelling[0])));
        count += store.rows();
    }

    public void startRunsAt(BitSet rows) {
        gaps = rows;
    }

    /** From now on, this value is missing in this column. */
    void blank(int column, double code) {
        blanks = Arrays.copyOf(blanks, blanks.length + 1);
        blanks[blanks.length - 1] = new Blank(column, code);
    }

    public long count() {
        return count;
    }

    public void forEach(long from, long to, RowVisitor visitor) {
        Objects.checkFromToIndex(from, to, count);
        for (Segment segment : segments) {
            long start = Math.max(from, segment.first);
            long end = Math.min(to, segment.first + segment.store.rows());
            if (start < end) {
                visit(segment, start, end, visitor);
            }
        }
    }

    private void visit(Segment segment, long from, long to, RowVisitor visitor) {
        RowStore.Cursor cursor = segment.store.cursor(from - segment.first);
        int lastGap = gaps.length();
        for (long index = from; index < to; index++) {
            double[] row = cursor.next();
            for (Relabelling labels : segment.relabellings) {
                if (!Double.isNaN(row[labels.column])) {
                    row[labels.column] = labels.indices[(int) row[labels.column]];
                }
            }
            for (Blank blank : blanks) {
                if (row[blank.column] == blank.code) {
                    row[blank.column] = Double.NaN;
                }
            }
            visitor.accept(
                    row, (index == segment.first && segment.startsRun) || (index < lastGap && gaps.get((int) index)));
        }
    }

    @Override
    public void close() {
        for (Segment segment : segments) {
            segment.store.close();
        }
    }
}
