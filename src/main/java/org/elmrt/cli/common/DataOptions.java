package org.elmrt.cli.common;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.ColumnChoice;
import org.elmrt.offline.data.ReadOptions;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.format.Overrides;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a data file. An ordinary file needs none. */
public final class DataOptions {
    @Option(
            names = "--missing",
            paramLabel = "TEXT",
            description = "One more spelling of \"no value\", as in --missing=-200.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--keep-codes",
            description = "Read a number such as -999 as it stands, though it lies far from its column's others.")
    private boolean keepCodes;

    @Option(
            names = "--first-row",
            paramLabel = "AGE",
            description = "oldest or newest. Default: as a time column shows.")
    private ReadOptions.@Nullable FirstRow firstRow;

    @Option(
            names = "--labels",
            paramLabel = "COL[,COL...]",
            description = "Columns to read as categories, though they hold numbers.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "The character between cells, or 'tab' or 'space'.")
    private @Nullable String delimiter;

    @Option(names = "--decimal", paramLabel = "MARK", description = "The decimal mark: '.' or ','.")
    private @Nullable Character decimal;

    @Option(names = "--header", negatable = true, description = "Whether the file names its columns.")
    private @Nullable Boolean header;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The file's encoding, if not UTF-8, such as windows-1252.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook. Default: the first.")
    private @Nullable String sheet;

    @Option(
            names = "--tags",
            paramLabel = "COL[,COL...]",
            description = "Each row is one reading, of the channel that this column names.")
    private @Nullable List<String> tags;

    @Option(names = "--values", paramLabel = "COL", description = "The column that holds those readings.")
    private @Nullable String values;

    @Option(names = "--wide", description = "The file has a column per channel, though it seems to have tags.")
    private boolean wide;

    @Option(
            names = "--resample",
            paramLabel = "SECONDS",
            description = "Bring a timed log to this period, averaging faster rows.")
    private @Nullable Double resample;

    public Table read(List<Path> files) {
        return read(files, UnaryOperator.identity());
    }

    /** Reads the files by these options, as {@code adjusted} by the command. */
    public Table read(List<Path> files, UnaryOperator<ReadOptions> adjusted) {
        Table table = Table.read(files, adjusted.apply(options()));
        try {
            ColumnChoice.named(table, labels).forEach(table::require);
            missing.addAll(table.missingCodes());
            return table;
        } catch (BadInputException unknownName) {
            table.close();
            throw unknownName;
        }
    }

    private ReadOptions options() {
        if (wide && (tags != null || values != null)) {
            throw new BadInputException("--wide does not go with --tags or --values");
        }
        if (resample != null && resample == 0) {
            throw new BadInputException("--resample must be a positive number of seconds, not 0");
        }
        Overrides format = new Overrides(
                missing,
                delimiter == null ? null : character(delimiter),
                decimal,
                header,
                wide ? List.of() : tags,
                values,
                List.of());
        return new ReadOptions(
                format,
                encoding,
                sheet,
                Set.copyOf(labels),
                Set.of(),
                Set.of(),
                resample == null ? 0 : resample,
                0,
                firstRow,
                keepCodes);
    }

    private static Character character(String name) {
        return switch (name) {
            case "tab", "\\t" -> '\t';
            case "space" -> ' ';
            default -> {
                if (name.length() != 1) {
                    throw new BadInputException(
                            "--delimiter must be one character, 'tab' or 'space', not '" + name + "'");
                }
                yield name.charAt(0);
            }
        };
    }

    /** The codes for "no value": the user's, and those found in what was read. */
    public List<String> missing() {
        return List.copyOf(missing);
    }

    /** Also obeys these codes, which a model has kept from its training. */
    public void addMissing(List<String> codes) {
        missing.addAll(codes);
    }
}
