package org.elmrt.offline.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.format.Overrides;
import org.jspecify.annotations.Nullable;

/**
 * How to read files into a table.
 *
 * @param encoding applies where the file has no byte-order mark
 * @param sheet the sheet of a workbook; null for the first that holds anything
 * @param labelColumns columns to read as categories, even if they hold numbers: names, or lists of them with commas
 * @param switchColumns columns to read as 1 and 0 if they hold nothing but on and off, named likewise
 * @param references columns that hold a value only when it was measured, so that none is repeated; named likewise
 * @param resampleSeconds the period to bring a timed log to; 0 leaves its rows as they are
 * @param tagSeconds without that, the period for a log with one tag a row; 0 takes the log's own
 * @param firstRow which row the files begin with; null leaves that to their times
 * @param keepsCodes whether a number such as -999 stays one, though it stands apart from its column
 */
public record ReadOptions(
        Overrides format,
        Charset encoding,
        @Nullable String sheet,
        Set<String> labelColumns,
        Set<String> switchColumns,
        Set<String> references,
        double resampleSeconds,
        double tagSeconds,
        @Nullable FirstRow firstRow,
        boolean keepsCodes) {
    public enum FirstRow {
        OLDEST,
        NEWEST
    }

    public static final ReadOptions DEFAULT = new ReadOptions(
            Overrides.NONE, StandardCharsets.UTF_8, null, Set.of(), Set.of(), Set.of(), 0, 0, null, false);

    public ReadOptions {
        labelColumns = Set.copyOf(labelColumns);
        switchColumns = Set.copyOf(switchColumns);
        references = Set.copyOf(references);
        if (!(resampleSeconds >= 0 && Double.isFinite(resampleSeconds))) {
            throw new BadInputException("--resample must be a positive number of seconds, not " + resampleSeconds);
        }
    }

    /** Further spellings of "no value". */
    public List<String> missing() {
        return format.missing();
    }

    public ReadOptions withMissing(List<String> spellings) {
        return withFormat(new Overrides(
                spellings,
                format.delimiter(),
                format.decimal(),
                format.header(),
                format.tags(),
                format.values(),
                format.assumedHeaders()));
    }

    public ReadOptions withAssumedHeaders(List<List<String>> headers) {
        return withFormat(new Overrides(
                missing(),
                format.delimiter(),
                format.decimal(),
                format.header(),
                format.tags(),
                format.values(),
                headers));
    }

    public ReadOptions withFormat(Overrides other) {
        return new ReadOptions(
                other,
                encoding,
                sheet,
                labelColumns,
                switchColumns,
                references,
                resampleSeconds,
                tagSeconds,
                firstRow,
                keepsCodes);
    }

    /** These options with more label columns. A name that the file lacks has no effect. */
    public ReadOptions withLabelColumns(Set<String> names) {
        Set<String> all = new HashSet<>(labelColumns);
        all.addAll(names);
        return new ReadOptions(
                format,
                encoding,
                sheet,
                all,
                switchColumns,
                references,
                resampleSeconds,
                tagSeconds,
                firstRow,
                keepsCodes);
    }

    public ReadOptions withSwitchColumns(Set<String> names) {
        return new ReadOptions(
                format,
                encoding,
                sheet,
                labelColumns,
                names,
                references,
                resampleSeconds,
                tagSeconds,
                firstRow,
                keepsCodes);
    }

    public ReadOptions withReferences(Set<String> names) {
        return new ReadOptions(
                format,
                encoding,
                sheet,
                labelColumns,
                switchColumns,
                names,
                resampleSeconds,
                tagSeconds,
                firstRow,
                keepsCodes);
    }

    public ReadOptions withTagSeconds(double seconds) {
        return new ReadOptions(
                format,
                encoding,
                sheet,
                labelColumns,
                switchColumns,
                references,
                resampleSeconds,
                seconds,
                firstRow,
                keepsCodes);
    }

    public ReadOptions keepingCodes() {
        return new ReadOptions(
                format,
                encoding,
                sheet,
                labelColumns,
                switchColumns,
                references,
                resampleSeconds,
                tagSeconds,
                firstRow,
                true);
    }
}
