package org.elmrt.service;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.Profile;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.ReadOptions;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.Names;
import org.elmrt.offline.data.format.Overrides;
import org.elmrt.offline.data.rows.ColumnRoles;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.store.AtomicFile;

/** Reads a profile: columns of setpoints, with a row for each sample or with a column of times. */
public final class ProfileFile {
    /** A year of rows, one a minute, with room to spare. */
    private static final int MOST_ROWS = 1_000_000;

    private static final Overrides WITH_HEADER = new Overrides(List.of(), null, null, true, List.of(), null, List.of());

    /** The reader's note of lines that it left out, unless they are all comments. */
    private static final Pattern SKIPPED =
            Pattern.compile(".*: (skipped (?=\\d+ line)(?!\\d lines?: (line \\d+ '#[^']*'(, )?)+$).*)");

    private static final Pattern TWO_PARTS = Pattern.compile("(?m)(?:^|[,;\t\"])(\\d+:\\d\\d)(?:$|[,;\t\" ])");
    private static final Pattern UNIT = Pattern.compile("\\s*[(\\[].*[)\\]]$");
    private static final Pattern SAMPLES = Pattern.compile("(?i)samples?");
    private static final Pattern TIME =
            Pattern.compile("(?i)(t|time|elapsed|s|secs?|seconds|min|minutes|h|hours)([^a-z].*)?");

    private ProfileFile() {}

    /** For the outputs and the sample period of these signals. */
    public static Profile read(Path file, Signals signals) {
        try (Table table = Table.read(List.of(file), ReadOptions.DEFAULT.withFormat(WITH_HEADER))) {
            try {
                requirePlainTimes(file, table);
                return of(table, signals);
            } catch (BadInputException e) {
                throw new BadInputException(file + ": " + e.getMessage(), e);
            }
        }
    }

    /** A reflow profile's 01:30 is a kiln's 00:01:30. */
    private static void requirePlainTimes(Path file, Table table) {
        try {
            Matcher time = TWO_PARTS.matcher(
                    table.clock().filter(RowClock::written).isPresent()
                            ? Files.readString(file, StandardCharsets.ISO_8859_1)
                            : "");
            if (time.find()) {
                throw new BadInputException(
                        "'" + time.group(1) + "' may be hours or minutes: write times as HH:MM:SS, or as seconds");
            }
        } catch (IOException e) {
            throw new BadInputException(AtomicFile.reason(e), e);
        }
    }

    private static Profile of(Table table, Signals signals) {
        Limits.require("the number of a profile's rows", table.rows(), 1, MOST_ROWS);
        // A log can do without a bad line, but a profile without one is another profile.
        for (String note : table.notes()) {
            Matcher skipped = SKIPPED.matcher(note);
            if (skipped.matches()) {
                throw new BadInputException("the profile has a gap: " + skipped.group(1));
            }
        }
        List<double[]> rows = new ArrayList<>();
        table.forEach((row, startsRun) -> rows.add(row.clone()));
        Map<String, double[]> setpoints = new HashMap<>();
        double[] samples = IntStream.range(0, rows.size()).asDoubleStream().toArray();
        for (int column = 0; column < table.columns().size(); column++) {
            ColumnSummary summary = table.columns().get(column);
            int own = column;
            Optional<String> output = outputOf(table, column, signals);
            if (output.isPresent()) {
                if (setpoints.containsKey(output.get())) {
                    throw new BadInputException("the column '" + summary.name() + "' is the second for its output");
                }
                setpoints.put(
                        output.get(),
                        values(
                                rows,
                                summary,
                                row -> summary.kind() == Kind.CATEGORY || summary.kind() == Kind.TEXT
                                        ? Double.NaN
                                        : row[own]));
            } else if (SAMPLES.matcher(summary.name()).matches()
                    && table.clock().isEmpty()) {
                samples = values(rows, summary, row -> row[own]);
            } else if (summary.kind() == Kind.TIME
                    || TIME.matcher(summary.name()).matches()) {
                RowClock clock = table.clock().orElseGet(() -> RowClock.counting(own, unitOf(summary)));
                double period = periodOf(signals, summary);
                samples = values(rows, summary, row -> clock.seconds(row) / period);
            } else if (summary.kind() == Kind.NUMBER) {
                throw new BadInputException(
                        "the column '" + summary.name() + "' is neither a time nor one of " + names(signals));
            }
        }
        if (setpoints.isEmpty()) {
            throw new BadInputException("a profile needs a column named one of " + names(signals)
                    + ", and no gap in any row; this one reads as "
                    + table.columns().stream()
                            .map(column -> "'" + column.name() + "'")
                            .collect(Collectors.joining(", ")));
        }
        double start = samples[0];
        return new Profile(Arrays.stream(samples).map(sample -> sample - start).toArray(), setpoints);
    }

    private static Optional<String> outputOf(Table table, int column, Signals signals) {
        List<String> header = List.of(
                table.columns().get(column).name(),
                UNIT.matcher(table.columns().get(column).name()).replaceFirst(""));
        Predicate<String> isNamed =
                name -> header.stream().anyMatch(spelling -> Names.find(List.of(spelling), name) == 0);
        return isNamed.test(ClosedLoop.SETPOINT)
                ? Optional.of(ControlSettings.FIRST)
                : signals.targets().stream()
                        .map(Channel::name)
                        .filter(name -> isNamed.test(ClosedLoop.setpointOf(name)))
                        .findFirst();
    }

    private static String names(Signals signals) {
        return signals.targets().stream()
                .map(output -> ClosedLoop.setpointOf(output.name()))
                .collect(Collectors.joining(", ", ClosedLoop.SETPOINT + ", ", ""));
    }

    /** A time without a unit in its name is in seconds. */
    private static double unitOf(ColumnSummary time) {
        double unit = ColumnRoles.unitSeconds(time.name(), time.min(), time.max());
        return unit > 0 ? unit : 1;
    }

    private static double periodOf(Signals signals, ColumnSummary time) {
        if (signals.periodSeconds() == 0) {
            throw new BadInputException(
                    "'" + time.name()
                            + "' is a time, but the model has no sample period: train with --period, or count in a column named sample");
        }
        return signals.periodSeconds();
    }

    private static double[] values(List<double[]> rows, ColumnSummary column, ToDoubleFunction<double[]> cell) {
        double[] values = rows.stream().mapToDouble(cell).toArray();
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                throw new BadInputException(
                        "the profile has a gap: row " + (row + 1) + " has no number for '" + column.name() + "'");
            }
        }
        return values;
    }
}
