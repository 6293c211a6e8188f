package org.elmrt.cli.live;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.elmrt.cli.common.TomlTable;

/** The keys of a scenario's table that concern outputs or commands: each has one value for all, or a table of them by name. */
record PerChannel(TomlTable table, List<String> names) {
    /** The value for the channel at this place, which {@code read} takes from a table and a key. */
    <T> Optional<T> one(String key, int place, BiFunction<TomlTable, String, T> read) {
        if (!table.isTable(key)) {
            return table.has(key) ? Optional.of(read.apply(table, key)) : Optional.empty();
        }
        TomlTable named = table.table(key);
        named.allow(names);
        return named.has(names.get(place)) ? Optional.of(read.apply(named, names.get(place))) : Optional.empty();
    }

    <T> List<Optional<T>> all(String key, BiFunction<TomlTable, String, T> read) {
        return IntStream.range(0, names.size())
                .mapToObj(place -> one(key, place, read))
                .toList();
    }

    /** The place of the channel that a key names. Where there is only one, the key may be left out. */
    int named(String key) {
        if (names.size() == 1 && !table.has(key)) {
            return 0;
        }
        int place = names.indexOf(table.node().path(key).asText());
        if (place < 0) {
            throw table.refusal(table.has(key) ? key : "", "'" + key + "' must be one of " + String.join(", ", names));
        }
        return place;
    }
}
