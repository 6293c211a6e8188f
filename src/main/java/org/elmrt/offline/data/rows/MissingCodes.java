package org.elmrt.offline.data.rows;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.wire.Decimal;

/**
 * Finds the numbers that loggers and sensors write for "no value". Any of them can be a true reading, so one counts only
 * in a column whose other values stand well apart from it.
 */
public final class MissingCodes {
    /** Rising. -127 is a DS18B20 that does not answer; the powers of two are the ends of integer types. */
    private static final double[] CODES = {
        -99999,
        -32768,
        -9999.9,
        -9999,
        -999.99,
        -999.9,
        -999.25,
        -999,
        -200,
        -127,
        -99.99,
        -99.9,
        -99,
        999,
        999.9,
        9999,
        9999.9,
        32767,
        65535,
        99999,
        4294967295.0,
        9.9e37,
        9.91e37
    };

    /** A column with fewer different values may hold the levels of a step test, such as -200, 0 and 200. */
    private static final int LEAST_DIFFERENT = 16;

    /** The first rows with a code, by which the other columns are judged. */
    private static final int EXAMPLES = 4;

    private final List<Suspect> suspects = new ArrayList<>();
    private final List<ColumnSummary> columns;

    /** Reads the rows again if some column's least or greatest value is a code. */
    public MissingCodes(List<ColumnSummary> columns, Rows rows) {
        this.columns = List.copyOf(columns);
        for (int i = 0; i < columns.size(); i++) {
            ColumnSummary column = columns.get(i);
            if (column.kind() == ColumnSummary.Kind.NUMBER && (isUsual(column.min()) || isUsual(column.max()))) {
                suspects.add(new Suspect(i));
            }
        }
        if (!suspects.isEmpty()) {
            rows.forEach(0, rows.count(), (row, startsRun) -> {
                for (Suspect suspect : suspects) {
                    suspect.add(row[suspect.column]);
                }
            });
            findReadings(rows);
        }
    }

    /** A logger's code moves nothing else. So a value is a reading if another column stands apart in the same rows. */
    private void findReadings(Rows rows) {
        double[] least = new double[columns.size()];
        double[] greatest = new double[columns.size()];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
        Map<Place, List<double[]>> examples = new HashMap<>();
        long[] plainRows = {0};
        rows.forEach(0, rows.count(), (row, startsRun) -> {
            boolean plain = true;
            for (Suspect suspect : suspects) {
                int code = Arrays.binarySearch(CODES, row[suspect.column]);
                if (code >= 0 && suspect.isApart(code)) {
                    plain = false;
                    List<double[]> seen =
                            examples.computeIfAbsent(new Place(suspect, code), place -> new ArrayList<>());
                    if (seen.size() < EXAMPLES) {
                        seen.add(row.clone());
                    }
                }
            }
            plainRows[0] += plain ? 1 : 0;
            for (int i = 0; plain && i < least.length; i++) {
                least[i] = row[i] < least[i] ? row[i] : least[i];
                greatest[i] = row[i] > greatest[i] ? row[i] : greatest[i];
            }
        });
        if (2 * plainRows[0] < rows.count()) {
            return; // The rows without a code are too few to show a column's range.
        }
        examples.forEach((place, seen) -> place.suspect.reading[place.code] = IntStream.range(0, least.length)
                .filter(i -> columns.get(i).kind() == ColumnSummary.Kind.NUMBER && least[i] < greatest[i])
                .anyMatch(i -> seen.stream().allMatch(row -> !isUsual(row[i]) && isFar(row[i], least[i], greatest[i]))
                        // A value that never varies there is a second code, such as the 0 of a dead channel.
                        && seen.stream().anyMatch(row -> row[i] != seen.get(0)[i])));
    }

    private record Place(Suspect suspect, int code) {}

    /** Whether some loggers write this number for "no value". */
    public static boolean isUsual(double value) {
        return Arrays.binarySearch(CODES, value) >= 0;
    }

    /** Makes the cells that hold a code missing, and returns whether there are any. */
    public boolean blank(Rows rows) {
        boolean any = false;
        for (Suspect suspect : suspects) {
            for (int code = 0; code < CODES.length; code++) {
                if (suspect.isCertain(code)) {
                    rows.blank(suspect.column, CODES[code]);
                    any = true;
                }
            }
        }
        return any;
    }

    /** The codes found that no column could have as a reading, so that a model may drop them from every channel. */
    public List<String> ofAllColumns() {
        List<String> found = new ArrayList<>();
        for (int code = 0; code < CODES.length; code++) {
            int index = code;
            if (suspects.stream().anyMatch(suspect -> suspect.isCertain(index))
                    && IntStream.range(0, columns.size()).allMatch(column -> isNoReading(index, column))) {
                found.add(BigDecimal.valueOf(CODES[code]).stripTrailingZeros().toPlainString());
            }
        }
        return found;
    }

    private boolean isNoReading(int code, int column) {
        for (Suspect suspect : suspects) {
            if (suspect.column == column) {
                return suspect.cells[code] > 0
                        ? suspect.isCertain(code)
                        : standsApart(CODES[code], suspect.min, suspect.max);
            }
        }
        ColumnSummary other = columns.get(column);
        return other.kind() != ColumnSummary.Kind.NUMBER || standsApart(CODES[code], other.min(), other.max());
    }

    /** A line for each code that was {@code blanked}, and for each that may be one and stays a number. */
    public List<String> notes(boolean blanked) {
        List<String> notes = new ArrayList<>();
        for (int code = 0; code < CODES.length; code++) {
            List<String> missing = new ArrayList<>();
            List<String> kept = new ArrayList<>();
            for (Suspect suspect : suspects) {
                if (suspect.isApart(code)) {
                    (blanked && suspect.isCertain(code) ? missing : kept)
                            .add(columns.get(suspect.column).name() + " (" + suspect.cells[code] + ")");
                }
            }
            String spelt = Decimal.spell(CODES[code]);
            if (!missing.isEmpty()) {
                notes.add("read " + spelt + " as \"no value\" in " + String.join(", ", missing)
                        + "; if it is a true reading, add --keep-codes");
            }
            if (!kept.isEmpty()) {
                notes.add(spelt + " looks like a code for \"no value\" in " + String.join(", ", kept)
                        + "; if it is, add --missing=" + spelt);
            }
        }
        return notes;
    }

    /** Whether a code lies well outside the range of a channel's other values. */
    public static boolean standsApart(double code, double min, double max) {
        return isFar(code, min, max) || (code < 0 && min >= 0);
    }

    private static boolean isFar(double value, double min, double max) {
        return liesBeyond(Channel.FAR_SPANS, value, min, max);
    }

    private static boolean liesBeyond(double spans, double value, double min, double max) {
        return Math.max(min - value, value - max) > spans * (max - min);
    }

    /** One column's count of each code, and the range of its other values. */
    private static final class Suspect {
        final int column;
        final long[] cells = new long[CODES.length];
        final boolean[] reading = new boolean[CODES.length];
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        private final Set<Double> different = new HashSet<>();

        Suspect(int column) {
            this.column = column;
        }

        void add(double value) {
            int code = Arrays.binarySearch(CODES, value);
            if (code >= 0) {
                cells[code]++;
            } else if (!Double.isNaN(value)) {
                min = Math.min(min, value);
                max = Math.max(max, value);
                if (different.size() < LEAST_DIFFERENT) {
                    different.add(value);
                }
            }
        }

        boolean isApart(int code) {
            return cells[code] > 0 && min <= max && standsApart(CODES[code], min, max);
        }

        boolean isCertain(int code) {
            boolean absurd = min < max && liesBeyond(Channel.ABSURD_SPANS, CODES[code], min, max);
            return isApart(code) && !reading[code] && (different.size() == LEAST_DIFFERENT || absurd);
        }
    }
}
