package org.elmrt.offline.data.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.cells.Cells;
import org.jspecify.annotations.Nullable;

/** Turns one sheet of an .xlsx workbook into the CSV that saving it would give, with every digit and with ISO dates. */
final class Workbook {
    /** What a number format holds beside its codes: quoted text, escaped signs, and colours or locales in brackets. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general");

    private final ReadableWorkbook book;
    private final Survey survey;
    private final Map<String, String> codes = new HashMap<>();

    private Workbook(ReadableWorkbook book, Survey survey) {
        this.book = book;
        this.survey = survey;
    }

    static Source read(String name, InputStream in, @Nullable String wanted) {
        try (ReadableWorkbook book = new ReadableWorkbook(in, new ReadingOptions(true, true))) {
            List<Sheet> sheets = book.getSheets().toList();
            List<String> names = sheets.stream().map(Sheet::getName).toList();
            for (Sheet sheet : sheets) {
                boolean fits = wanted == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : sheet.getName().equalsIgnoreCase(wanted);
                Survey survey = fits ? Survey.of(sheet) : new Survey();
                int width = survey.width;
                if (width > 0) {
                    String origin = "sheet '" + Cells.clean(sheet.getName()) + "'"
                            + (sheets.size() > 1 ? " of " + sheets.size() : "");
                    survey.requireCalculated(origin);
                    return Source.ofCsv(name, origin, csv -> new Workbook(book, survey).write(sheet, width, csv));
                }
            }
            throw new BadInputException("it has no sheet " + (wanted == null ? "" : "'" + wanted + "' ")
                    + "that holds anything; its sheets are " + Cells.clean(String.join(", ", names)));
        } catch (IOException
                | UncheckedIOException
                | ExcelReaderException
                | NoSuchElementException
                | IndexOutOfBoundsException
                | NumberFormatException e) {
            throw new BadInputException(
                    "it is a zip archive but no sound .xlsx workbook; save the sheet as CSV or .xlsx", e);
        }
    }

    /** A first pass over a sheet: its width, and whether a spreadsheet has calculated its formulas. */
    private static final class Survey {
        int width;
        private boolean calculated;

        /** Per column, its formulas without a result less its cells with a value. */
        private final Map<Integer, Integer> excess = new TreeMap<>();

        static Survey of(Sheet sheet) throws IOException {
            Survey survey = new Survey();
            try (Stream<Row> rows = sheet.openStream()) {
                rows.flatMap(Row::stream).filter(Objects::nonNull).forEach(survey::add);
            }
            return survey;
        }

        private void add(Cell cell) {
            boolean filled = !cell.getText().isEmpty();
            calculated |= filled && cell.getFormula() != null;
            if (filled || lacksResult(cell)) {
                width = Math.max(width, cell.getColumnIndex() + 1);
                excess.merge(cell.getColumnIndex(), filled ? -1 : 1, Integer::sum);
            }
        }

        /** The result "" is stored like none at all. So it counts as none only where no formula has a result. */
        boolean lacksResult(Cell cell) {
            return cell.getFormula() != null
                    && cell.getValue() == null
                    && (cell.getRawValue() == null
                            || !(calculated || cell.getFormula().contains("\"\"")));
        }

        void requireCalculated(String origin) {
            excess.forEach((column, count) -> {
                if (count > 0 && !calculated) {
                    throw new BadInputException(
                            "the formulas in column " + CellAddress.convertNumToColString(column) + " of " + origin
                                    + " were never calculated; open the workbook in a spreadsheet and save it");
                }
            });
        }
    }

    private void write(Sheet sheet, int width, CsvWriter csv) {
        Splitter.requireWidth(1, width);
        try (Stream<Row> rows = sheet.openStream()) {
            int line = 0;
            for (Iterator<Row> next = rows.iterator(); next.hasNext(); ) {
                Row row = next.next();
                // Lines keep the sheet's row numbers, for the notes.
                while (++line < row.getRowNum()) {
                    csv.writeRecord("");
                }
                csv.writeRecord(IntStream.range(0, width)
                        .mapToObj(i -> row.getOptionalCell(i).map(this::text).orElse(""))
                        .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String text(Cell cell) {
        if (survey.lacksResult(cell)) {
            return "(formula not calculated)";
        }
        if (!(cell.getValue() instanceof BigDecimal number)) {
            return cell.getText();
        }
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        String code = codes.computeIfAbsent(
                format,
                unused -> LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll(""));
        boolean date = code.contains("d") || code.contains("y");
        double days = number.doubleValue();
        if (!(date || code.contains("h") || code.contains("s")) || days < 0 || days > 3e6) {
            // Before four digits, the point cannot be taken for a mark between thousands.
            String digits = Double.toString((code.contains("%") ? number.movePointRight(2) : number).doubleValue());
            return digits.endsWith(".0")
                    ? digits.substring(0, digits.length() - 2)
                    : digits.matches(".*\\.\\d{3}") ? digits + "0" : digits;
        }
        Duration since = Duration.ofMillis(Math.round(days * 86_400_000));
        if (!date && days < 366) {
            return String.format(
                    Locale.ROOT,
                    "%d:%02d:%02d.%03d",
                    since.toHours(),
                    since.toMinutesPart(),
                    since.toSecondsPart(),
                    since.toMillisPart());
        }
        LocalDateTime dayZero =
                book.isDate1904() ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);
        return dayZero.plus(since)
                .format(
                        code.contains("h") || days % 1 != 0
                                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                                : DateTimeFormatter.ISO_LOCAL_DATE);
    }
}
