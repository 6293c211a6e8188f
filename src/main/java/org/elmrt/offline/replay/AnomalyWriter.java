package org.elmrt.offline.replay;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/** Writes a detector's replay as CSV, and keeps count of its alarms. */
public final class AnomalyWriter implements DetectorReplay.Listener {
    private static final int BLOCK_CHARS = 1 << 16;
    private static final int MOST_CAUSES = 3;

    private final PrintStream out;
    private final List<String> names;
    private final List<String> cells;
    private final @Nullable List<Long> lastRows;
    private final StringBuilder text = new StringBuilder();
    private final byte[] digits = new byte[Decimal.MAX_LENGTH];
    private final long[] blamed;
    private long rows;
    private long firstAlarm;

    /** @param lastRows for a replay of windows, the number of each one's last row, which then starts its line */
    public AnomalyWriter(Detector detector, @Nullable List<Long> lastRows, PrintStream out) {
        this.out = out;
        this.lastRows = lastRows;
        names = detector.inputs().stream().map(Channel::name).toList();
        cells = Arrays.stream(detector.model().causeOfInputs())
                .mapToObj(detector.model().causes()::get)
                .map(CsvText::cell)
                .toList();
        blamed = new long[names.size()];
        text.append(lastRows == null ? "" : "row,")
                .append(String.join(",", Detector.OUTPUTS))
                .append(",status\n");
    }

    @Override
    public void judged(Detector detector, int status, double[] inputs) {
        long row = lastRows == null ? rows + 1 : lastRows.get((int) rows);
        rows++;
        if (lastRows != null) {
            text.append(row).append(',');
        }
        text.append(new String(digits, 0, Decimal.format(detector.score(), digits, 0), StandardCharsets.UTF_8))
                .append(detector.alarm() ? ",1," : ",0,")
                .append(cells.get(detector.cause()))
                .append(',')
                .append(status & ~Status.FROZEN)
                .append('\n');
        if (detector.alarm()) {
            blamed[detector.cause()]++;
            firstAlarm = firstAlarm == 0 ? row : firstAlarm;
        }
        if (text.length() >= BLOCK_CHARS) {
            flush();
        }
    }

    public void flush() {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        PredictionWriter.write(bytes, bytes.length, out);
        text.setLength(0);
    }

    /** The alarms in one line. */
    public String summary() {
        String of = " of " + rows + (lastRows == null ? " rows" : " windows");
        String causes = IntStream.range(0, blamed.length)
                .filter(i -> blamed[i] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(i -> -blamed[i]))
                .limit(MOST_CAUSES)
                .map(i -> names.get(i) + " (" + blamed[i] + ")")
                .collect(Collectors.joining(", "));
        return firstAlarm == 0
                ? "alarms: none" + of
                : "alarms: " + Arrays.stream(blamed).sum() + of + ", the first at row " + firstAlarm + "; most blamed: "
                        + causes;
    }
}
