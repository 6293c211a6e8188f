package org.elmrt.offline.data;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file. Whatever is null is worked out from the file.
 *
 * @param missing further spellings of "no value"
 * @param delimiter a space stands for any run of spaces and tabs
 * @param decimal the decimal mark, a point or a comma
 * @param header whether the file names its columns
 * @param labelColumns columns to read as categories, spelt as in the file, even if they hold numbers
 */
public record ReadOptions(
        List<String> missing,
        @Nullable Character delimiter,
        @Nullable Character decimal,
        @Nullable Boolean header,
        Set<String> labelColumns) {
    public static final ReadOptions DEFAULT = new ReadOptions(List.of(), null, null, null, Set.of());

    public ReadOptions {
        missing = List.copyOf(missing);
        labelColumns = Set.copyOf(labelColumns);
    }

    public ReadOptions withLabelColumns(Set<String> names) {
        return new ReadOptions(missing, delimiter, decimal, header, names);
    }
}
