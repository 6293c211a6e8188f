package org.elmrt.wire.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Limits;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing.Event;
import org.elmrt.wire.Schema;
import org.elmrt.wire.Schema.Role;

/** Decides what one whole line is, and fills a frame from it. It remembers the order of bare values. */
final class TextDecoder {
    private static final int MAX_FIELDS = 2 * Limits.INPUTS;

    private final TextLine line = new TextLine(MAX_FIELDS);
    private final List<String> givenColumns;
    private final byte[] header = new byte[TextFraming.MAX_LINE_BYTES];
    private final int[] columnSlots = new int[MAX_FIELDS];
    private final int[] lineSlots = new int[MAX_FIELDS];

    private final Headings headings = new Headings();
    private TextNames names;
    private JoinedFrames joined;
    private DamagedLines damaged;
    private boolean[] seen;
    private int headerLength;
    private int columns;
    private boolean headerHasTabs;
    private boolean wantsLineAgain;

    /** Whether the last frame had an age and no name but the model's. */
    private boolean plainWithAge;

    /** The channels of the last frame if it lacked the age that the one before it had, as after a stray line end. */
    private long cutShort;

    TextDecoder(Schema schema, List<String> givenColumns) {
        Limits.require("the number of columns", givenColumns.size(), 0, MAX_FIELDS);
        this.givenColumns = List.copyOf(givenColumns);
        expect(schema);
    }

    void reset() {
        joined.reset();
        wantsLineAgain = false;
    }

    void expect(Schema schema) {
        names = new TextNames(schema);
        line.expect(names.pairSpellings());
        seen = new boolean[names.slots()];
        joined = new JoinedFrames(names);
        damaged = new DamagedLines();
        for (int slot = 0; slot < names.slots(); slot++) {
            damaged.addChannel(names.spelling(slot));
        }
        mapColumns();
    }

    private void mapColumns() {
        List<String> order = columnNames();
        columns = order.size();
        for (int i = 0; i < columns; i++) {
            columnSlots[i] = names.find(order.get(i));
        }
    }

    private List<String> columnNames() {
        if (headerLength == 0) {
            return givenColumns;
        }
        TextLine words = new TextLine(MAX_FIELDS);
        words.split(header, 0, headerLength);
        return IntStream.range(0, words.count()).mapToObj(words::name).toList();
    }

    /** Whether the last event was for earlier lines, which this line has ended. It must then be decoded again. */
    boolean wantsLineAgain() {
        return wantsLineAgain;
    }

    Event decode(byte[] bytes, int length, boolean maybeTorn, Frame frame) {
        wantsLineAgain = false;
        Event event = read(bytes, length, maybeTorn, frame);
        if (event == Event.BAD || event == Event.MISMATCH) {
            frame.damaged = joined.isJoining() ? 0 : damaged.count(bytes, length);
        }
        return event;
    }

    private Event read(byte[] bytes, int length, boolean maybeTorn, Frame frame) {
        TextLine.Kind kind = line.split(bytes, 0, length);
        if (kind == TextLine.Kind.BLANK || (joined.isJoining() && line.isBreak())) {
            joined.noteBreak();
            return Event.NONE;
        }
        if (kind == TextLine.Kind.PAIRS) {
            return readPairs(maybeTorn, frame);
        }
        if (kind == TextLine.Kind.BARE && isHeader()) {
            headerHasTabs = line.separator() == '\t';
            System.arraycopy(lineSlots, 0, columnSlots, 0, line.count());
            System.arraycopy(bytes, 0, header, 0, length);
            headerLength = length;
            columns = line.count();
            return Event.NAMES;
        }
        if (maybeTorn) {
            return Event.NONE;
        }
        if (kind == TextLine.Kind.BARE && fitsColumns()) {
            Event event = fill(columnSlots, Math.min(columns, line.count()), frame);
            if (event == Event.SAMPLE) {
                damaged.frame(line, frame.age != Frame.ABSENT);
            }
            return event;
        }
        return kind == TextLine.Kind.BARE && columns == 0 && !hasText() ? Event.MISMATCH : Event.BAD;
    }

    private Event readPairs(boolean maybeTorn, Frame frame) {
        headings.next(line);
        long channels = findSlots();
        int count = line.count();
        if (maybeTorn) {
            joined.noteTorn(lineSlots, count == 1 ? 1 : 0);
            return Event.NONE;
        }
        if (joined.flush(lineSlots, count, frame)) {
            wantsLineAgain = true;
            return Event.SAMPLE;
        }
        Event event = fill(lineSlots, count, frame);
        boolean misnamed = plainWithAge && frame.hasUnknownNames;
        if (event == Event.SAMPLE && cutShort != 0 && (cutShort & channels) == 0 && frame.age != Frame.ABSENT) {
            cutShort = 0;
            return Event.NOTE; // the rest of the frame that has just been answered
        }
        if (event == Event.SAMPLE) {
            cutShort = plainWithAge && frame.age == Frame.ABSENT ? channels : 0;
            plainWithAge = frame.age != Frame.ABSENT && !frame.hasUnknownNames;
            if (misnamed && frame.age == Frame.ABSENT) {
                forgetReferences(frame); // The unknown name may be what is left of "age".
            }
            event = joined.add(lineSlots, count, frame);
        }
        if (event == Event.SAMPLE) {
            damaged.frame(channels, frame.age != Frame.ABSENT);
        } else if (event == Event.NOTE) {
            if (misnamed) {
                plainWithAge = false;
                return Event.BAD; // The unknown name may be what is left of the only input.
            }
            damaged.note(channels);
        } else if (count == 1 && lineSlots[0] == names.ageSlot()) {
            joined.noteLoneAge();
        }
        return channels == 0 && joined.isJoining() ? Event.NONE : event;
    }

    private void forgetReferences(Frame frame) {
        for (int slot = 0; slot < frame.values.length; slot++) {
            frame.values[slot] = names.has(slot, Role.REFERENCE) ? Double.NaN : frame.values[slot];
        }
    }

    private boolean fitsColumns() {
        // Under a header with tabs, "10:00:01<tab>1,5" is a time and one number.
        boolean timeIsCell = headerHasTabs && line.hasStamp() && line.separator() == ',';
        return columns > 0
                && !timeIsCell
                && (line.count() == columns || (line.endsWithSeparator() && line.count() + 1 == columns));
    }

    /** A header names every required field.  */
    private boolean isHeader() {
        if (!hasText()) {
            return false;
        }
        findSlots();

        Arrays.fill(seen, false);
        int required = 0;
        int known = 0;
        for (int i = 0; i < line.count(); i++) {
            int slot = lineSlots[i];
            if (slot != TextNames.UNKNOWN && !seen[slot]) {
                seen[slot] = true;
                known++;
                required += names.has(slot, Role.REQUIRED) ? 1 : 0;
            }
        }
        // Prose can mention a sensor too, as in "temp sensor not found".
        boolean prose = line.separator() == ' ' && 2 * known <= line.count();
        return known > 0 && required == names.required() && !prose;
    }

    private boolean hasText() {
        for (int i = 0; i < line.count(); i++) {
            if (line.value(i) == Decimal.TEXT || Units.hasUnit(line, i)) {
                return true;
            }
        }
        return false;
    }

    private boolean hasNumber() {
        for (int i = 0; i < line.count(); i++) {
            if (Double.isFinite(line.value(i))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the line's channels, as {@link DamagedLines} takes them. */
    private long findSlots() {
        long channels = 0;
        int likely = 0;
        for (int i = 0; i < line.count(); i++) {
            lineSlots[i] = names.find(line, i, likely, headings);
            channels |= lineSlots[i] == TextNames.UNKNOWN ? 0 : 1L << lineSlots[i];
            likely = lineSlots[i] + 1;
        }
        return channels;
    }

    private Event fill(int[] slots, int count, Frame frame) {
        Arrays.fill(seen, false);
        boolean measures = false;
        boolean refers = false;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            if (slot == TextNames.UNKNOWN) {
                frame.hasUnknownNames = true;
                continue;
            }
            // A name that comes twice means two lines run together.
            if (seen[slot] || !store(slot, names.value(line, i, slot), frame)) {
                return Event.BAD;
            }
            seen[slot] = true;
            refers |= names.has(slot, Role.REFERENCE);
            measures |= slot < names.ageSlot() && !names.has(slot, Role.REFERENCE);
        }
        if (measures || (refers && frame.age == Frame.ABSENT)) {
            return Event.SAMPLE;
        }
        if (refers || (frame.learning != Frame.Learning.UNCHANGED && !frame.hasUnknownNames)) {
            return Event.NOTE;
        }
        return frame.hasUnknownNames && hasNumber() ? Event.MISMATCH : Event.BAD;
    }

    private boolean store(int slot, double value, Frame frame) {
        if (slot < names.ageSlot()) {
            frame.values[slot] = value;
            return value != Decimal.TEXT;
        }
        if (Double.isNaN(value)) {
            return true;
        }
        if (slot == names.learnSlot()) {
            frame.learning = value == 0 ? Frame.Learning.FREEZE : Frame.Learning.RESUME;
            return value == 0 || value == 1;
        }
        frame.age = (int) value;
        return value >= 0 && value == Math.rint(value) && value != Decimal.TEXT;
    }
}
