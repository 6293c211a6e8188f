package org.elmrt.offline.replay;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Status;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/** Writes a detector's replay as CSV. */
public final class AnomalyWriter implements DetectorReplay.Listener {
    private static final int BLOCK_CHARS = 1 << 16;

    private final PrintStream out;

    private final List<String> cells;
    private final @Nullable List<Long> lastRows;
    private final StringBuilder text = new StringBuilder();
    private int windows;

    /** @param lastRows for a replay of windows, the number of each one's last row, which then starts its line */
    public AnomalyWriter(Detector detector, @Nullable List<Long> lastRows, PrintStream out) {
        this.out = out;
        this.lastRows = lastRows;

        cells = Arrays.stream(detector.model().causeOfInputs())
                .mapToObj(detector.model().causes()::get)
                .map(CsvText::cell)
                .toList();

        text.append(lastRows == null ? "" : "row,")
                .append(String.join(",", Detector.OUTPUTS))
                .append(",status\n");
    }

    @Override
    public void judged(Detector detector, int status, double[] inputs) {
        if (lastRows != null) {
            text.append(lastRows.get(windows++)).append(',');
        }
        text.append(Decimal.spell(detector.score()))
                .append(detector.alarm() ? ",1," : ",0,")
                .append(cells.get(detector.cause()))
                .append(',')
                .append(status & ~Status.FROZEN)
                .append('\n');

        if (text.length() >= BLOCK_CHARS) {
            flush();
        }
    }

    public void flush() {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        PredictionWriter.write(bytes, bytes.length, out);
        text.setLength(0);
    }
}
