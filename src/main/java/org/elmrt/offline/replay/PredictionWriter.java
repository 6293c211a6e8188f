package org.elmrt.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.ClassLabels;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** Writes a replay as CSV: each target's prediction and standard deviation, each class's confidence, then the row's status flags. */
public final class PredictionWriter implements Replay.Listener {
    private static final int BLOCK_BYTES = 1 << 16;

    private final PrintStream out;
    private final byte[][][] labels;
    private final @Nullable Iterator<Long> lastRows;
    private final byte[] buffer;
    private int end;

    /**
     * Nothing reaches {@code out} before the first rows do.
     *
     * @param lastRows for a replay of windows, the number of each one's last row, which then starts its line
     */
    public PredictionWriter(List<Channel> targets, @Nullable List<Long> lastRows, PrintStream out) {
        this.lastRows = lastRows == null ? null : lastRows.iterator();
        this.out = out;
        labels = new byte[targets.size()][][];
        StringJoiner header = new StringJoiner(",", lastRows == null ? "" : "row,", ",status\n");
        int longestLine = 2 * (Decimal.MAX_LENGTH + 1);
        for (int t = 0; t < labels.length; t++) {
            Channel target = targets.get(t);
            header.add(CsvText.cell(target.name())).add(CsvText.cell(target.name() + "_sd"));
            labels[t] = target.labels().stream()
                    .map(label -> CsvText.cell(label).getBytes(UTF_8))
                    .toArray(byte[][]::new);
            // A new label may be all quotes, which are doubled.
            longestLine += 3 * (Decimal.MAX_LENGTH + 1) + 2 * ClassLabels.LONGEST;
            for (byte[] label : labels[t]) {
                longestLine += label.length;
            }
        }
        targets.stream()
                .filter(Channel::isCategorical)
                .forEach(target -> header.add(CsvText.cell(target.name() + Schema.CONFIDENCE)));
        byte[] first = header.toString().getBytes(UTF_8);
        buffer = new byte[first.length + BLOCK_BYTES + longestLine];
        append(first);
    }

    @Override
    public void predicted(Estimator estimator, int status, double[] references) {
        if (lastRows != null) {
            append((lastRows.next() + ",").getBytes(UTF_8));
        }
        for (int t = 0; t < labels.length; t++) {
            if (labels[t].length > 0) {
                int label = (int) estimator.estimate(t);
                append(
                        label < labels[t].length
                                ? labels[t][label]
                                : CsvText.cell(estimator.labels(t).name(label)).getBytes(UTF_8));
            } else {
                end = Decimal.format(estimator.estimate(t), buffer, end);
            }
            buffer[end++] = ',';
            end = Decimal.format(estimator.deviation(t), buffer, end);
            buffer[end++] = ',';
        }
        for (int t = 0; t < labels.length; t++) {
            if (labels[t].length > 0) {
                end = Decimal.format(estimator.confidence(t), buffer, end);
                buffer[end++] = ',';
            }
        }
        end = Decimal.format(status & ~Status.FROZEN, buffer, end);
        buffer[end++] = '\n';
        if (end >= BLOCK_BYTES) {
            flush();
        }
    }

    public void flush() {
        write(buffer, end, out);
        end = 0;
    }

    public static void write(byte[] bytes, int length, PrintStream out) {
        out.write(bytes, 0, length);
        if (out.checkError()) {
            String cause = "cannot write the predictions: the disk is full or the reader has gone";
            throw new UncheckedIOException(cause, new IOException(cause));
        }
    }

    private void append(byte[] text) {
        System.arraycopy(text, 0, buffer, end, text.length);
        end += text.length;
    }
}
