package org.elmrt.offline.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.elmrt.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file. Whatever is null is worked out from the file.
 *
 * @param missing further spellings of "no value"
 * @param delimiter a space stands for any run of spaces and tabs
 * @param decimal the decimal mark, a point or a comma
 * @param header whether the file names its columns
 * @param encoding applies where the file has no byte-order mark
 * @param labelColumns columns to read as categories, even if they hold numbers: names, or lists of them with commas
 * @param assumedHeaders a file without a header takes the first of these that has a name for each of its columns
 */
public record ReadOptions(
        List<String> missing,
        @Nullable Character delimiter,
        @Nullable Character decimal,
        @Nullable Boolean header,
        Charset encoding,
        Set<String> labelColumns,
        List<List<String>> assumedHeaders) {
    public static final ReadOptions DEFAULT =
            new ReadOptions(List.of(), null, null, null, StandardCharsets.UTF_8, Set.of(), List.of());

    public ReadOptions {
        missing = List.copyOf(missing);
        labelColumns = Set.copyOf(labelColumns);
        assumedHeaders = List.copyOf(assumedHeaders);
        if (decimal != null && decimal != '.' && decimal != ',') {
            throw new BadInputException("--decimal must be '.' or ',', not '" + decimal + "'");
        }
        if (delimiter != null && (Character.isLetterOrDigit(delimiter) || "\"\r\n".indexOf(delimiter) >= 0)) {
            throw new BadInputException("--delimiter cannot be a letter, a digit, a quote or a line end");
        }
    }

    /** These options with more label columns. A name that the file lacks has no effect. */
    public ReadOptions withLabelColumns(Set<String> names) {
        Set<String> all = new HashSet<>(labelColumns);
        all.addAll(names);
        return new ReadOptions(missing, delimiter, decimal, header, encoding, all, assumedHeaders);
    }

    public ReadOptions withAssumedHeaders(List<List<String>> headers) {
        return new ReadOptions(missing, delimiter, decimal, header, encoding, labelColumns, headers);
    }

    /** Empty if none has this many names. */
    List<String> assumedHeader(int width) {
        for (List<String> names : assumedHeaders) {
            if (names.size() == width) {
                return names;
            }
        }
        return List.of();
    }
}
