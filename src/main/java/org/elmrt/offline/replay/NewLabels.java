package org.elmrt.offline.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;

/** What a replay tells the user of labels that training did not have. */
public final class NewLabels {
    private NewLabels() {}

    /** The classes that the targets gained, and the labels in the table that they still lack. */
    public static List<String> lines(Table table, List<Channel> before, List<Channel> after) {
        List<String> lines = new ArrayList<>();
        for (int t = 0; t < after.size(); t++) {
            List<String> gained = new ArrayList<>(after.get(t).labels());
            gained.removeAll(before.get(t).labels());
            if (!gained.isEmpty()) {
                lines.add("'" + after.get(t).name() + "' has new classes: " + String.join(", ", gained));
            }
            unknown(table, after.get(t)).ifPresent(lines::add);
        }
        return lines;
    }

    /** Names the labels in a channel's column that it does not know, if there are any. */
    public static Optional<String> unknown(Table table, Channel channel) {
        if (!channel.isCategorical() || table.find(channel.name()) < 0) {
            return Optional.empty();
        }
        ColumnSummary column = table.columns().get(table.require(channel.name()));
        int[] indices = column.indicesIn(channel.labels());
        List<String> unknown = IntStream.range(0, indices.length)
                .filter(i -> indices[i] < 0)
                .mapToObj(column.labels()::get)
                .toList();
        return unknown.isEmpty()
                ? Optional.empty()
                : Optional.of("column '" + column.name() + "' has labels that the model never saw: "
                        + String.join(", ", unknown) + "; it knows " + String.join(", ", channel.labels()));
    }
}
