package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.ColumnPlan.Content;
import org.elmrt.offline.data.cells.Cells;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.offline.data.cells.NumberStyle;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.format.FileFormat;
import org.elmrt.offline.data.text.CellSink;
import org.elmrt.offline.data.text.FirstLines;
import org.elmrt.offline.data.text.Splitter;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines of one piece of a file into rows. A full line of plain numbers makes no object. A row with a bad cell
 * stays a row, with that cell missing, because dropping it would shift every lag.
 */
final class RowParser implements CellSink {
    private final FileFormat format;
    private final List<String> missing;
    private final double[] missingNumbers;
    private final int width;
    private final int[] places;
    private final Content[] types;
    private final BitSet switches;
    private final char[] decimals;
    private final long firstLine;
    private final long headerLine;
    private final boolean hasValueColumns;
    private final boolean skipsSummaries;
    private final Part part;

    private final double[] values = new double[Splitter.MOST_COLUMNS];
    /** The cells that are not plain numbers; null for those that are. */
    private final @Nullable String[] texts = new String[Splitter.MOST_COLUMNS];

    private final double[] row;
    private int count;
    private boolean plain = true;
    private boolean endedInRow;

    RowParser(FileFormat format, ColumnPlan plan, int[] places, List<String> missing, Part part) {
        this.format = format;
        this.places = places;
        this.missing = missing;
        this.part = part;
        width = format.width();
        firstLine = part.startsRun ? format.firstLine() : 0;
        headerLine = part.startsRun ? format.headerLine() : 0;
        switches = plan.switches();
        types = new Content[width];
        decimals = new char[width];
        for (int i = 0; i < width; i++) {
            types[i] = plan.types().get(places[i]);
            decimals[i] = format.styles().get(i).decimal();
        }
        hasValueColumns = Arrays.asList(types).contains(Content.NUMBER)
                || Arrays.asList(types).contains(Content.TIMESTAMP);
        int summaries = 0;
        for (FirstLines.Line line : format.sample()) {
            summaries += Cells.isSummaryWord(line.cell(0), true) ? 1 : 0;
        }
        skipsSummaries = types[0] != Content.LABEL || summaries <= 2;
        missingNumbers = new double[missing.size()];
        for (int i = 0; i < missingNumbers.length; i++) {
            missingNumbers[i] = new NumberStyle('.', false, "").parse(missing.get(i));
        }
        row = new double[plan.names().size()];
        Arrays.fill(row, Double.NaN);
    }

    @Override
    public void cell(char[] text, int from, int to) {
        int i = count++;
        double value =
                i < width && types[i] == Content.NUMBER ? Decimal.parse(text, from, to, decimals[i]) : Decimal.TEXT;
        values[i] = value;
        if (!(value < Decimal.TEXT)) {
            texts[i] = Cells.clean(new String(text, from, to - from));
            plain = false;
        }
    }

    @Override
    public boolean endLine(long number, @Nullable String stamp) {
        if (plain && count == width && number >= firstLine) {
            store(stamp);
        } else {
            endOddLine(number, stamp);
            Arrays.fill(texts, 0, count, null);
            plain = true;
        }
        count = 0;
        return true;
    }

    @Override
    public void skipLine(long number, String text) {
        part.skipped.add(number, text);
        Arrays.fill(texts, 0, count, null);
        plain = true;
        count = 0;
        endedInRow = false;
    }

    /** Whether the last line became a row. */
    boolean endedInRow() {
        return endedInRow;
    }

    private void store(@Nullable String stamp) {
        for (int i = 0; i < width; i++) {
            row[places[i]] = values[i];
        }
        for (double code : missingNumbers) {
            for (int i = 0; i < width; i++) {
                if (values[i] == code && types[i] == Content.NUMBER) {
                    row[places[i]] = Double.NaN;
                }
            }
        }
        if (places.length > width) {
            row[places[width]] = stamp == null ? Double.NaN : Timestamps.seconds(stamp);
        }
        part.rows.add(row);
        endedInRow = true;
    }

    private void endOddLine(long number, @Nullable String stamp) {
        endedInRow = false;
        int filled = count;
        while (filled > 0 && "".equals(texts[filled - 1])) {
            filled--;
        }
        if (filled == 0 && count > 1) {
            part.empty.add(number, "");
        }
        if (filled == 0 || number == headerLine) {
            return;
        }
        boolean fits = filled <= width && (count >= width || format.widths().get(count));
        if (number >= firstLine && fits && !isCommentOrTotal() && readValues()) {
            readRest(number);
            store(stamp);
        } else {
            requireSameHeader(number, filled);
            part.skipped.add(number, lineText(filled));
        }
    }

    private boolean isCommentOrTotal() {
        String first = texts[0];
        if (first == null) {
            return false;
        }
        boolean comment = Cells.startsComment(first) && (types[0] != Content.LABEL || first.startsWith("# "));
        return comment || (skipsSummaries && Cells.isSummaryWord(first, types[0] == Content.LABEL));
    }

    /** Reads the numbers and times, leaving {@link Decimal#TEXT} in bad cells, and says whether this is a row. */
    private boolean readValues() {
        int good = 0;
        int bad = 0;
        int absent = 0;
        int labels = 0;
        // Above the first row, dashes underline the header or stand for "no unit".
        boolean dashesCount = part.rows.rows() > 0 || !part.startsRun;
        for (int i = 0; i < Math.min(count, width); i++) {
            String text = texts[i];
            if (types[i] == Content.LABEL) {
                labels += "".equals(text) ? 0 : 1;
                continue;
            }
            if (text != null && values[i] == Decimal.TEXT) {
                values[i] = valueOf(text, i);
            }
            good += Double.isFinite(values[i]) ? 1 : 0;
            bad += values[i] == Decimal.TEXT ? 1 : 0;
            absent += Double.isNaN(values[i]) && text != null && !text.isEmpty() && (dashesCount || !text.endsWith("-"))
                    ? 1
                    : 0;
        }
        if (good > 0) {
            return bad == 0 || !repeatsHeader();
        }
        // A lone word is a status line, whichever column it fell into.
        return bad == 0 && (absent > 0 || labels > (hasValueColumns && width > 2 ? 1 : 0)) && !repeatsHeader();
    }

    private double valueOf(String text, int column) {
        if (Cells.isNoNumber(text, missing)) {
            return Double.NaN;
        }
        if (switches.get(places[column])) {
            return Cells.switchValue(text);
        }
        if (types[column] == Content.NUMBER) {
            return format.styles().get(column).parse(text);
        }
        double seconds = Timestamps.seconds(text);
        return Double.isNaN(seconds) ? Decimal.TEXT : seconds;
    }

    private boolean repeatsHeader() {
        for (int i = 0; i < Math.min(count, width); i++) {
            if (texts[i] != null && !format.names().get(i).equals(texts[i])) {
                return false;
            }
        }
        return true;
    }

    private void readRest(long number) {
        for (int i = 0; i < width; i++) {
            String text = texts[i];
            Part.Column column = part.columns[places[i]];
            if (i >= count) {
                values[i] = Double.NaN;
            } else if (text != null && types[i] == Content.LABEL) {
                values[i] = Cells.isNoValue(text, missing) ? Double.NaN : column.labels.indexOf(CsvText.restore(text));
            } else if (text != null && values[i] == Decimal.TEXT) {
                column.bad.add(number, text);
                values[i] = Double.NaN;
            } else if (text != null
                    && types[i] == Content.NUMBER
                    && column.firstConversion == null
                    && !Double.isNaN(values[i])) {
                column.firstConversion = "'" + text + "' as " + Decimal.spell(values[i]);
            }
        }
    }

    /** Logs that were joined end to end may order their columns differently, or add one. */
    private void requireSameHeader(long number, int filled) {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < filled; i++) {
            words.add(Objects.requireNonNullElse(texts[i], ""));
        }
        List<String> names = new ArrayList<>();
        for (int i = format.unnamed().nextClearBit(0);
                i < width;
                i = format.unnamed().nextClearBit(i + 1)) {
            names.add(format.names().get(i));
        }
        words.removeAll(List.of(""));
        if (number > firstLine && names.size() > 1 && !words.equals(names) && new HashSet<>(words).containsAll(names)) {
            throw new BadInputException("line " + number
                    + " names the columns again, but differently; save the parts as separate files and give them all");
        }
    }

    private String lineText(int filled) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < filled && line.length() < 80; i++) {
            line.append(i == 0 ? "" : format.splitter().delimiter());
            line.append(texts[i] == null ? Decimal.spell(values[i]) : texts[i]);
        }
        return line.toString();
    }
}
