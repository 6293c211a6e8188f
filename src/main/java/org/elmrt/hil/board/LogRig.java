package org.elmrt.hil.board;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.BoardChannel.Role;
import org.jspecify.annotations.Nullable;

/** A recorded log, played row by row. It has as many samples as the table has rows. */
public final class LogRig implements Rig {
    private static final int ROWS_PER_READ = 1024;

    private final Table table;
    private final List<Integer> columns = new ArrayList<>();
    private final List<BoardChannel> channels = new ArrayList<>();
    private final Map<String, List<String>> labels = new HashMap<>();
    private final Queue<double[]> ahead = new ArrayDeque<>();
    private final int targetPosition;
    private long read;
    private double reference = Double.NaN;

    /**
     * Sends the numeric columns, and in text frames the categories too.
     *
     * @param target the numeric column whose estimate the board takes from the host and scores, if any
     */
    public LogRig(Table table, @Nullable String target, BoardFraming framing) {
        this.table = table;
        int targetColumn = target == null ? -1 : table.require(target);
        for (int i = 0; i < table.columns().size(); i++) {
            ColumnSummary column = table.columns().get(i);
            if (i == targetColumn && column.kind() != Kind.NUMBER) {
                throw new BadInputException("--target must be a numeric column, and '" + column.name() + "' is not");
            }
            if (column.kind() == Kind.CATEGORY && framing == BoardFraming.TEXT) {
                labels.put(column.name(), column.labels());
            } else if (column.kind() != Kind.NUMBER) {
                continue;
            }
            columns.add(i);
            channels.add(new BoardChannel(column.name(), i == targetColumn ? Role.REFERENCE : Role.INPUT));
        }
        if (columns.isEmpty()) {
            throw new BadInputException("the log has no column of numbers to send");
        }
        targetPosition = columns.indexOf(targetColumn);
        if (targetPosition >= 0) {
            channels.add(new BoardChannel(channels.get(targetPosition).name(), Role.OUTPUT));
        }
    }

    @Override
    public List<BoardChannel> channels() {
        return channels;
    }

    @Override
    public Map<String, List<String>> labels() {
        return labels;
    }

    @Override
    public double[] measure() {
        if (ahead.isEmpty()) {
            long end = Math.min(table.rows(), read + ROWS_PER_READ);
            table.forEach(
                    read,
                    end,
                    (row, startsRun) ->
                            ahead.add(columns.stream().mapToDouble(i -> row[i]).toArray()));
            read = end;
        }
        double[] values = ahead.remove();
        reference = targetPosition < 0 ? Double.NaN : values[targetPosition];
        return values;
    }

    @Override
    public double advance(double[] estimates) {
        return targetPosition < 0 ? Double.NaN : Math.abs(estimates[0] - reference);
    }
}
