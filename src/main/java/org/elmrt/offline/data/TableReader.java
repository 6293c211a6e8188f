package org.elmrt.offline.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.offline.data.ColumnPlan.Content;
import org.elmrt.offline.data.cells.Names;
import org.elmrt.offline.data.rows.ColumnRoles;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.data.rows.Labels;
import org.elmrt.offline.data.rows.MissingCodes;
import org.elmrt.offline.data.rows.Moments;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.offline.data.rows.Rows;
import org.elmrt.offline.data.rows.Steps;
import org.elmrt.offline.data.text.Source;

/** The steps from files to a table: each file's format, the columns they share, the rows, then each column's kind. */
final class TableReader {
    private ReadOptions options;
    private final AtomicLong budgetBytes;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Labels> labels = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Rows rows = new Rows();
    private final List<FileOrder.Span> turned = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    private TableReader(ReadOptions options, long budgetBytes) {
        this.options = options;
        this.budgetBytes = new AtomicLong(budgetBytes);
    }

    /** Reads the files, keeping about {@code budgetBytes} of rows on the heap. */
    static Table read(List<Path> files, ReadOptions options, long budgetBytes) {
        TableReader reader = new TableReader(options, budgetBytes);
        try {
            for (Path file : files) {
                reader.open(file);
            }
            ColumnPlan plan = ColumnPlan.of(reader.inputs, options);
            for (int i = 0; i < files.size(); i++) {
                reader.parse(reader.inputs.get(i), plan, plan.places().get(i));
            }
            return reader.table(plan);
        } catch (RuntimeException e) {
            reader.rows.close();
            throw e;
        } finally {
            for (Input input : reader.inputs) {
                input.source().close();
            }
        }
    }

    private void open(Path file) {
        try {
            Input input = Input.open(file, options);
            inputs.add(input);
            if (options.tagSeconds() == 0) {
                options = options.withTagSeconds(input.periodSeconds()); // All files share the first one's.
            }
        } catch (IOException | BadInputException e) {
            throw refusal(Source.nameOf(file), e);
        }
    }

    static BadInputException refusal(String file, Exception cause) {
        return new BadInputException("cannot read " + file + ": " + cause.getMessage(), cause);
    }

    private void parse(Input input, ColumnPlan plan, int[] places) {
        List<Part> parts;
        try {
            parts = new FileParser(input.source(), input.format(), plan, places, options.missing(), budgetBytes)
                    .parse();
        } catch (IOException | BadInputException e) {
            throw refusal(input.source().name(), e);
        }
        while (labels.size() < plan.names().size()) {
            labels.add(new Labels());
        }
        long before = rows.count();
        for (Part part : oldestFirst(input, plan, parts)) {
            List<Rows.Relabelling> relabellings = new ArrayList<>();
            for (int i = 0; i < labels.size(); i++) {
                if (plan.types().get(i) == Content.LABEL) {
                    relabellings.add(new Rows.Relabelling(i, labels.get(i).merge(part.columns[i].labels)));
                }
            }
            rows.add(part.rows, rows.count() == before, relabellings);
        }
        if (rows.count() == before) {
            String origin = input.source().origin();
            throw new BadInputException("cannot read " + input.source().name() + ": "
                    + (origin.startsWith("sheet")
                            ? origin + " holds no rows of numbers; --sheet names another"
                            : "it holds no rows of numbers"));
        }
        if (input.format().isRenumbered()) {
            notes.add(input.source().name() + " has no header and fewer columns than the training file; read them as "
                    + String.join(", ", input.format().names()));
        }
        notes.addAll(FileNotes.of(input, plan, places, parts));
    }

    private List<Part> oldestFirst(Input input, ColumnPlan plan, List<Part> parts) {
        if (input.sorted()) {
            return parts;
        }
        Rows own = new Rows();
        parts.forEach(part -> own.add(part.rows, own.count() == 0, List.of()));
        RowOrder order = RowOrder.of(own, plan, options.firstRow());
        String remark = input.source().name() + ": " + order.reason();
        if (order.direction() == RowOrder.Direction.UNCLEAR) {
            doubts.add(remark);
        }
        if (order.direction() != RowOrder.Direction.NEWEST_FIRST) {
            return parts;
        }
        if (!order.reason().isEmpty()) {
            notes.add(remark + ", so the rows are read from the last up");
        }
        turned.add(new FileOrder.Span(rows.count(), rows.count() + own.count()));
        try (own) {
            return List.of(RowOrder.reversed(parts, plan, budgetBytes));
        }
    }

    private Table table(ColumnPlan plan) {
        Moments moments = momentsOf(rows);
        List<ColumnSummary> read = new ArrayList<>();
        List<ColumnSummary> columns = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            ColumnSummary summary = moments.summary(i, plan.names().get(i), Kind.NUMBER, List.of());
            read.add(summary);
            columns.add(summary.kind() == Kind.EMPTY ? summary : classify(summary, plan, i));
        }
        notes.addAll(plan.notes());
        MissingCodes codes = new MissingCodes(columns, rows);
        notes.addAll(codes.notes(!options.keepsCodes()));
        boolean blanked = !options.keepsCodes() && codes.blank(rows);
        if (blanked) {
            summarizeAgain(columns, rows);
        }
        List<String> formats = new ArrayList<>();
        boolean onPeriod = true;
        for (Input input : inputs) {
            formats.add(input.source().name() + ": " + input.description());
            onPeriod &= input.periodSeconds() > 0;
        }
        List<RowClock> clocks = Timing.clocks(rows, plan, read, columns);
        Timing timing;
        if (options.resampleSeconds() == 0 || onPeriod) {
            timing = Timing.of(rows, clocks, columns, notes);
            timing = onPeriod
                    ? new Timing(
                            rows,
                            timing.clock(),
                            OptionalDouble.of(inputs.get(0).periodSeconds()))
                    : timing;
        } else {
            timing = Timing.resampled(rows, clocks, columns, options.resampleSeconds(), budgetBytes, notes);
            summarizeAgain(columns, timing.rows());
            turned.clear(); // These rows are no longer those of the files.
        }
        return new Table(
                columns,
                timing,
                formats,
                notes,
                new FileOrder(turned, doubts),
                blanked ? codes.ofAllColumns() : List.of());
    }

    private void summarizeAgain(List<ColumnSummary> columns, Rows changed) {
        Moments moments = momentsOf(changed);
        for (int i = 0; i < columns.size(); i++) {
            ColumnSummary old = columns.get(i);
            ColumnSummary summary = moments.summary(i, old.name(), old.kind(), old.labels());
            columns.set(i, old.hasValues() ? summary : summary.withoutValues(old.kind()));
        }
    }

    private Moments momentsOf(Rows all) {
        Moments moments = new Moments(labels.size());
        all.forEach(0, all.count(), moments);
        return moments;
    }

    private ColumnSummary classify(ColumnSummary summary, ColumnPlan plan, int column) {
        return switch (plan.types().get(column)) {
            case LABEL -> labelled(summary, labels.get(column), plan.labelled().get(column));
            case TIMESTAMP -> summary.withoutValues(Kind.TIME);
            case NUMBER -> numeric(summary, plan, column);
        };
    }

    private ColumnSummary labelled(ColumnSummary summary, Labels found, boolean asked) {
        String column = "column '" + summary.name() + "'";
        if (found.overflowed()) {
            if (asked) {
                throw new BadInputException(column + " cannot be a category: it has more than " + Limits.LABELS
                        + " labels, or very long ones");
            }
            return summary.withoutValues(Kind.TEXT);
        }
        if (!asked && looksNumeric(found.spellings())) {
            notes.add(
                    column + " is read as labels, such as '" + found.spellings().get(0) + "', not as numbers");
        }
        if (found.firstAlias() != null) {
            notes.add(column + ": read " + found.firstAlias());
        }
        if (String.join("", found.spellings()).indexOf(Names.UNDECODED) >= 0) {
            notes.add(column + " has labels that are not " + options.encoding()
                    + "; name the file's encoding, as in --encoding windows-1252");
        }
        return summary.as(Kind.CATEGORY, found.spellings());
    }

    /** Such as "1.5 mV" beside "900 uV", or "0x1A". */
    private static boolean looksNumeric(List<String> labels) {
        return labels.stream().allMatch(label -> label.matches("\\W?\\d.*"))
                && labels.stream().anyMatch(label -> label.matches("\\W?(\\d+[.,]\\d|0x\\w).*"));
    }

    private ColumnSummary numeric(ColumnSummary summary, ColumnPlan plan, int column) {
        boolean unnamed = plan.unnamed().get(column);
        if (unnamed ? column > 0 || plan.names().size() == 1 : !ColumnRoles.namesRows(summary.name())) {
            return summary;
        }
        Steps steps = Steps.of(rows, column);
        Kind kind = roleOf(summary, steps, plan, unnamed);
        // A file that lists its newest row first may still number its rows from the top.
        boolean numbered = !turned.isEmpty() && roleOf(summary, steps.reversed(), plan, unnamed) == Kind.ROW_NUMBER;
        return summary.as(numbered ? Kind.ROW_NUMBER : kind, List.of());
    }

    private Kind roleOf(ColumnSummary summary, Steps steps, ColumnPlan plan, boolean unnamed) {
        return unnamed
                ? ColumnRoles.ofUnnamedFirst(
                        summary,
                        steps,
                        !plan.unnamed().get(1) && inputs.get(0).format().headerLine() > 0)
                : ColumnRoles.ofNamed(summary, steps);
    }
}
