package org.elmrt.offline.train.anomaly;

import java.util.BitSet;
import java.util.List;
import org.elmrt.detect.Views;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.ChannelColumns;

/** The scaled columns of a healthy log, in memory. Values that are missing, or are taken for sensor faults, are NaN. */
final class HealthyLog {
    /** Held-out stretches. Each is predicted by a fit to the others. */
    static final int FOLDS = 5;

    private final double[][] encoded;
    private final BitSet runStarts = new BitSet();
    private int rows;

    HealthyLog(Table table, List<Channel> channels) {
        encoded = new double[Signals.width(channels)][(int) table.rows()];
        ChannelColumns columns = ChannelColumns.required(table, channels);
        double[] cells = new double[encoded.length];
        table.forEach((row, startsRun) -> {
            double[] values = columns.pick(row);
            for (int i = 0, at = 0; i < values.length; i++) {
                Channel channel = channels.get(i);
                channel.encode(values[i], cells, at);
                boolean present = values[i] >= channel.low() && values[i] <= channel.high();
                for (int end = at + channel.width(); at < end; at++) {
                    encoded[at][rows] = present ? cells[at] : Double.NaN;
                }
            }
            runStarts.set(rows++, startsRun);
        });
    }

    int rows() {
        return rows;
    }

    int sources() {
        return encoded.length * Views.COUNT;
    }

    double[] column(int index) {
        return encoded[index];
    }

    /** Whether a row starts a run or a held-out stretch, so that its residual does not go on from the one before. */
    boolean isBreak(int row) {
        return row == 0 || runStarts.get(row) || fold(row, rows) != fold(row - 1, rows);
    }

    static int fold(int row, int rows) {
        return (int) ((long) row * FOLDS / rows);
    }

    /** A source as a relation sees it, in every {@code stride}th row. */
    double[] source(int source, int stride) {
        double[] column = encoded[source / Views.COUNT];
        double[] seen = new double[(rows + stride - 1) / stride];
        Views views = new Views();
        for (int row = 0; row < rows; row++) {
            if (runStarts.get(row)) {
                views.restart();
            }
            views.push(column[row]);
            if (row % stride == 0) {
                seen[row / stride] = views.get(source % Views.COUNT);
            }
        }
        return seen;
    }
}
