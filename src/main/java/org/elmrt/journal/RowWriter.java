package org.elmrt.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.detect.Detector;
import org.elmrt.journal.EntryQueue.Entry;
import org.elmrt.journal.EntryQueue.Kind;
import org.elmrt.offline.data.ColumnChoice;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns one schema's entries into rows as {@code train} expects them: one per sample period, with each reference and
 * each applied command in the row that it belongs to. A row has the time, the inputs, those late cells, and the reply.
 */
final class RowWriter {
    /** A longer gap shows in the time alone. */
    private static final int MOST_EMPTY_ROWS = 100;

    private static final int OLDEST_REFERENCE = 1 << 17;

    final List<Reply.Part> parts;
    final EntryQueue queue;
    private final LogFolder folder;
    private final Column[] inputs;
    private final Column[] references;
    private final Column[] commands;
    private final Column[] replies;
    private final double[] inForce;
    private final boolean shadow;
    private final @Nullable Timestamp time;
    private final Column number = new Column("sample", 0, null);
    private final byte[] header;
    private final ByteBuffer row;
    private final Entry empty;

    /** Where the late cells of the newest rows start. */
    private final long[] places;

    private long rows;
    private long runStart;
    private long lastNanos;

    /** {@code timed} is false on a pipe, whose frames' times of arrival mean nothing. */
    RowWriter(Schema schema, int maxAge, boolean timed, LogFolder folder) {
        this.folder = folder;
        shadow = schema.shadow();
        time = timed ? new Timestamp() : null;
        places = new long[Math.min(maxAge, OLDEST_REFERENCE) + 2];
        parts = new ArrayList<>(Reply.parts(schema));
        IntStream.range(0, schema.commands().isEmpty() ? 0 : schema.estimates().size())
                .forEach(i -> parts.add(
                        parts.size() - 1,
                        new Reply.Part(schema.estimates().get(i) + "_setpoint", reply -> reply.setpoints[i])));
        inputs = fields(
                schema,
                field -> field.role() == Schema.Role.REQUIRED || field.name().equals(Detector.DECLARE_NORMAL));
        references = fields(schema, field -> field.role() == Schema.Role.REFERENCE);
        commands = schema.commands().stream()
                .map(name -> new Column(name, schema.indexOf(name + Schema.APPLIED), null))
                .toArray(Column[]::new);
        replies = IntStream.range(0, parts.size())
                .mapToObj(i -> {
                    int field = schema.indexOf(parts.get(i).name());
                    return new Column(
                            ColumnChoice.REPLY + parts.get(i).name(),
                            i,
                            field < 0 ? null : schema.fields().get(field));
                })
                .toArray(Column[]::new);
        inForce = new double[commands.length];
        Arrays.fill(inForce, Double.NaN);
        List<Column> all = Stream.of(inputs, references, commands, replies)
                .flatMap(Arrays::stream)
                .toList();
        String first = timed ? "time" : "sample";
        header = all.stream()
                .map(column -> CsvText.cell(column.name))
                .collect(Collectors.joining(
                        ",", (schema.indexOf(first) < 0 ? first : timed ? "timestamp" : "index") + ",", "\n"))
                .getBytes(UTF_8);
        row = ByteBuffer.allocate(Timestamp.BYTES
                + 1
                + all.stream().mapToInt(column -> column.width + 1).sum());
        queue = new EntryQueue(schema.fields().size(), parts.size());
        empty = new Entry(schema.fields().size(), parts.size());
        Arrays.fill(empty.values, Double.NaN);
        Arrays.fill(empty.reply, Double.NaN);
    }

    private static Column[] fields(Schema schema, Predicate<Schema.Field> wanted) {
        List<Schema.Field> fields = schema.fields();
        return IntStream.range(0, fields.size())
                .filter(i -> wanted.test(fields.get(i))
                        && schema.commands().stream()
                                .noneMatch(command -> fields.get(i).name().equals(command + Schema.APPLIED)))
                .mapToObj(i -> new Column(fields.get(i).name(), i, fields.get(i)))
                .toArray(Column[]::new);
    }

    void write(Entry entry) {
        if (entry.afterDrop) {
            folder.dropped();
            runStart = rows;
        }
        switch (entry.kind) {
            case SAMPLE, SAFE -> {
                patch(1, commands, entry);
                addRow(entry, entry.nanos);
                if (entry.count > 0) {
                    patch(entry.count + 1, references, entry);
                }
            }
            case NOTE -> patch(entry.count + 1, references, entry);
            case LOST, OUTAGE -> {
                boolean bridged = rows > 0 && entry.count <= MOST_EMPTY_ROWS;
                Arrays.fill(inForce, Double.NaN);
                for (long left = bridged ? entry.count : 0; left > 0; left--) {
                    addRow(empty, lastNanos + (entry.nanos - lastNanos) / (left + 1));
                }
                runStart = bridged && entry.kind == Kind.LOST ? runStart : rows;
            }
        }
    }

    private void addRow(Entry entry, long nanos) {
        row.clear();
        if (time == null) {
            number.put((double) (rows + 1), row);
        } else {
            time.put(nanos, row);
        }
        for (Column input : inputs) {
            input.put(entry.values[input.slot], row.put((byte) ','));
        }
        int lateAt = row.position();
        for (Column reference : references) {
            reference.putPadded(entry.count == 0 ? entry.values[reference.slot] : Double.NaN, row.put((byte) ','));
        }
        for (int i = 0; i < commands.length; i++) {
            inForce[i] = shadow || Double.isNaN(entry.reply[i]) ? inForce[i] : entry.reply[i];
            commands[i].putPadded(inForce[i], row.put((byte) ','));
        }
        for (Column reply : replies) {
            reply.put(entry.reply[reply.slot], row.put((byte) ','));
        }
        long place = folder.append(header, row.put((byte) '\n').flip());
        places[(int) (rows++ % places.length)] = place == LogFolder.NOWHERE ? place : place + lateAt;
        lastNanos = nanos;
    }

    /** Writes the entry's values of these columns into an earlier row, 1 being the newest. */
    @SuppressWarnings("ReferenceEquality")
    private void patch(long back, Column[] columns, Entry entry) {
        long place = back > Math.min(rows - runStart, places.length)
                ? LogFolder.NOWHERE
                : places[(int) ((rows - back) % places.length)];
        if (place == LogFolder.NOWHERE) {
            return;
        }
        for (int i = 0; columns == commands && i < references.length; i++) {
            place += 1 + references[i].width;
        }
        for (Column column : columns) {
            if (column.slot >= 0 && !Double.isNaN(entry.values[column.slot])) {
                column.putPadded(entry.values[column.slot], row.clear());
                folder.overwrite(place + 1, row.flip());
            }
            place += 1 + column.width;
        }
    }
}
