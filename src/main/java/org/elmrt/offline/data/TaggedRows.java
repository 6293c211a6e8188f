package org.elmrt.offline.data;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.cells.Cells;
import org.elmrt.offline.data.cells.DayOrder;
import org.elmrt.offline.data.cells.NumberStyle;
import org.elmrt.offline.data.cells.Tally;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.format.FileFormat;
import org.elmrt.offline.data.format.TagColumns;
import org.elmrt.offline.data.rows.ColumnRoles;
import org.elmrt.offline.data.rows.Resampler;
import org.elmrt.offline.data.text.CellSink;
import org.elmrt.offline.data.text.FirstLines;
import org.elmrt.offline.data.text.Source;
import org.elmrt.offline.data.text.Splitter;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/** Reads a log with one reading a row, and writes it as a CSV with a column per tag and a row per period. */
final class TaggedRows implements CellSink {
    /** How Home Assistant says that it has no value. */
    static final Set<String> UNKNOWN = Set.of("unavailable", "unknown");

    private final FileFormat format;
    private final TagColumns columns;
    private final ReadOptions options;
    private final double[] missingNumbers;
    private final boolean written;
    private final DayOrder.Vote dayOrder;
    private final Map<List<String>, TagSeries> series = new LinkedHashMap<>();
    private final List<String> cells = new ArrayList<>();
    private final Tally skipped = new Tally();
    private long readings;
    private double firstTime = Double.NaN;
    private double unitSeconds;
    private double usualStep;
    private double period;

    TaggedRows(Source source, FileFormat format, TagColumns columns, ReadOptions options) throws IOException {
        this.format = format;
        this.columns = columns;
        this.options = options;
        missingNumbers = options.missing().stream()
                .mapToDouble(new NumberStyle('.', false, "")::parse)
                .toArray();
        FirstLines.Line example = format.sample().get(format.sample().size() / 2);
        written = example.shape(columns.time()) != Cells.Shape.NUMBER;
        dayOrder = new DayOrder.Vote(
                Timestamps.orders(example.cell(columns.date() < 0 ? columns.time() : columns.date())));
        format.splitter().split(source.whole(), this);
        if (series.isEmpty()) {
            throw new BadInputException("it holds no readings with a time and a tag");
        }
        findPeriod();
    }

    @Override
    public void cell(char[] text, int from, int to) {
        cells.add(Cells.clean(new String(text, from, to - from)));
    }

    @Override
    public boolean endLine(long number, @Nullable String stamp) {
        if (number >= format.firstLine()
                && !addReading()
                && !String.join("", cells).isEmpty()
                && !Cells.startsComment(cell(0))) {
            int heading = cells.indexOf(format.names().get(columns.value()));
            if (heading < 0) {
                skipped.add(number, String.join(",", cells));
            } else if (heading != columns.value()
                    || !cell(columns.tags().get(0))
                            .equals(format.names().get(columns.tags().get(0)))) {
                throw new BadInputException("line " + number
                        + " names the columns again, but differently; save the parts as separate files");
            }
        }
        cells.clear();
        return true;
    }

    @Override
    public void skipLine(long number, String text) {
        skipped.add(number, text);
        cells.clear();
    }

    private String cell(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    private boolean addReading() {
        String when = cell(columns.time());
        double time = written
                ? Timestamps.seconds(when)
                : format.styles().get(columns.time()).parse(when);
        time += columns.date() < 0 ? 0 : Timestamps.seconds(cell(columns.date()));
        boolean fits = cells.size() > columns.value()
                && (cells.size() <= format.width() || cell(format.width()).isEmpty());
        if (!Double.isFinite(time) || !fits || cell(columns.tags().get(0)).isEmpty()) {
            return false;
        }
        dayOrder.add(written ? time : Double.NaN);
        firstTime = readings++ == 0 ? time : firstTime;
        TagSeries tag =
                series.computeIfAbsent(columns.tags().stream().map(this::cell).toList(), unused -> new TagSeries());
        if (series.size() >= Splitter.MOST_COLUMNS) {
            throw new BadInputException("it has more than " + (Splitter.MOST_COLUMNS - 1)
                    + " tags; export fewer, or give --wide if it has a column per channel");
        }
        String text = columns.valueIn(this::cell);
        boolean unknown = Cells.isNoValue(text, options.missing())
                || UNKNOWN.contains(text.toLowerCase(Locale.ROOT))
                || columns.isBad(cell(columns.quality()));
        double value =
                unknown ? Double.NaN : format.styles().get(columns.value()).parse(text);
        for (double code : missingNumbers) {
            value = value == code && code != Decimal.TEXT ? Double.NaN : value;
        }
        if (value == Decimal.TEXT) {
            tag.add(time, text);
        } else {
            tag.add(time, value);
        }
        return true;
    }

    private void findPeriod() {
        unitSeconds = written ? 1 : ColumnRoles.unitSeconds(format.names().get(columns.time()), firstTime, firstTime);
        DayOrder order = dayOrder.winner();
        series.values().forEach(tag -> tag.finish(time -> unitSeconds == 0 ? time : order.correct(time) * unitSeconds));
        double[] steps = series.values().stream()
                .flatMapToDouble(TagSeries::steps)
                .sorted()
                .toArray();
        usualStep = steps.length == 0 ? 1 : steps[steps.length / 2];
        double wanted = options.resampleSeconds() > 0 ? options.resampleSeconds() : options.tagSeconds();
        period = wanted > 0 && unitSeconds > 0
                ? wanted
                : usualStep >= 10
                        ? Math.rint(usualStep)
                        : new BigDecimal(usualStep).round(new MathContext(3)).doubleValue();
        Timing.requireNoFiner(period, usualStep);
    }

    /** The time between the rows that it writes, or 0 where the log's unit of time is unknown. */
    double periodSeconds() {
        return unitSeconds > 0 ? period : 0;
    }

    void write(CsvWriter csv) {
        List<String> names = names();
        List<TagSeries> tags = List.copyOf(series.values());
        BitSet labelled = ColumnPlan.select(names, options.labelColumns());
        BitSet references = ColumnPlan.select(names, options.references());
        String timeName = format.names().get(columns.time());
        csv.writeRecord(Stream.concat(
                        Stream.of(
                                unitSeconds == 0 || firstTime * unitSeconds > Timestamps.YEAR || written
                                        ? timeName
                                        : "time_s"),
                        names.stream())
                .toList());
        double slack = Resampler.slack(period, usualStep);
        double origin = nextTime();
        for (long row = 0; Double.isFinite(nextTime()); row++) {
            if (nextTime() - (origin + (double) row * period) > Timing.STEPS_IN_A_GAP * Math.max(period, usualStep)) {
                origin = nextTime();
                row = 0;
            }
            double start = origin + (double) row * period;
            List<String> record = new ArrayList<>(List.of(spell(start)));
            for (int i = 0; i < tags.size(); i++) {
                record.add(tags.get(i).take(start + period - slack, !labelled.get(i), !references.get(i)));
            }
            csv.writeRecord(record);
        }
    }

    private double nextTime() {
        double next = Double.POSITIVE_INFINITY;
        for (TagSeries tag : series.values()) {
            next = Math.min(next, tag.nextTime());
        }
        return next;
    }

    private String spell(double time) {
        if (unitSeconds == 0 || !(written || firstTime * unitSeconds > Timestamps.YEAR)) {
            return BigDecimal.valueOf(time).toPlainString();
        }
        return Instant.EPOCH.plusNanos(1000 * Math.round(time * 1e6)).toString();
    }

    /** Each tag's name, followed by whatever tells it from others of that name. */
    private List<String> names() {
        Map<String, List<List<String>>> alike =
                series.keySet().stream().collect(Collectors.groupingBy(key -> key.get(0)));
        List<String> names = new ArrayList<>();
        for (List<String> key : series.keySet()) {
            StringJoiner name = new StringJoiner(".").add(key.get(0));
            for (int i = 1; i < key.size(); i++) {
                int part = i;
                if (alike.getOrDefault(key.get(0), List.of()).stream()
                        .anyMatch(other -> !other.get(part).equals(key.get(part)))) {
                    name.add(key.get(i));
                }
            }
            names.add(name.toString());
        }
        return names;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("put " + readings + " readings of " + series.size() + (series.size() == 1 ? " tag" : " tags")
                + " on one row every "
                + Decimal.spell(period) + (unitSeconds > 0 ? " s" : " units of time")
                + (options.references().isEmpty()
                        ? ", each holding until the next"
                        : ", each but a target's numbers holding until the next")
                + (options.resampleSeconds() > 0 ? "" : "; --resample SECONDS sets another period"));
        if (skipped.count() > 0) {
            notes.add("skipped " + skipped.count("line") + ": " + skipped.examples());
        }
        return notes;
    }
}
