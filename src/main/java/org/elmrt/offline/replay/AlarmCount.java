package org.elmrt.offline.replay;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.detect.Detector;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.FileOrder;
import org.elmrt.offline.data.Table;
import org.jspecify.annotations.Nullable;

/** Counts the alarms of a detector's replay, and their causes. */
public final class AlarmCount implements DetectorReplay.Listener {
    private static final int MOST_CAUSES = 3;

    private final List<String> names;
    private final FileOrder order;
    private final @Nullable List<Long> lastRows;
    private final long[] blamed;
    private long rows;
    private long firstAlarm;

    /** @param lastRows for a replay of windows, the number of each one's last row */
    public AlarmCount(Detector detector, Table table, @Nullable List<Long> lastRows) {
        this.lastRows = lastRows;
        order = table.fileOrder();
        names = detector.inputs().stream().map(Channel::name).toList();
        blamed = new long[names.size()];
    }

    @Override
    public void judged(Detector detector, int status, double[] inputs) {
        if (detector.alarm()) {
            blamed[detector.cause()]++;
            if (firstAlarm == 0) {
                firstAlarm = lastRows == null ? order.listedAs(rows + 1) : lastRows.get((int) rows);
            }
        }
        rows++;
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
