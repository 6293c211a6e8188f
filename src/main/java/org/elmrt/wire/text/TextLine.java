package org.elmrt.wire.text;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import org.elmrt.model.ClassLabels;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * The parser of one line, for files, {@code record} and {@code run} alike. It takes off colours, a leading time and
 * Python's brackets. What is left is a JSON object, a Teleplot reading, {@code name:value} pairs or bare values.
 *
 * <p>One thread uses an instance. Fields point into the caller's bytes and last until the next {@link #split}. Only the
 * methods that return a string allocate.
 */
public final class TextLine {
    /** What a line looks like. */
    public enum Kind {
        BLANK,
        /** Named fields. */
        PAIRS,
        /** Fields without names: a row of values, a header, or prose. */
        BARE,
        /** Bytes that are not text, a pair torn apart, or too many fields. */
        NOISE
    }

    private static final int ESCAPE = 0x1b;
    private static final String BYTE_ORDER_MARK = "\357\273\277";
    private static final String SECTION_SIGN = "\302\247";

    /** What terminals and loggers put between their time and the line. */
    private static final String[] AFTER_STAMP = {" ->", " > ", " - ", ": "};

    private static final String[] SWITCH_WORDS = {"off", "on", "false", "true"};

    private final Fields fields;
    private final JsonLine json;
    private byte[][] knownNames = {};
    private byte[] text = {};
    private int start;
    private int end;
    private int stampFrom;
    private int stampTo;
    private boolean stampedInMillis;
    private boolean wrapped;
    private byte separator;
    private boolean endsWithSeparator;

    public TextLine(int maxFields) {
        fields = new Fields(maxFields);
        json = new JsonLine(fields);
    }

    /** A line that starts with one of these names has no uptime, though the name be {@code 2024 load}. */
    void expect(byte[][] names) {
        knownNames = names;
    }

    /** Splits {@code line[from, to)}, which holds no line feed. Colour codes in it are overwritten with spaces. */
    public Kind split(byte[] line, int from, int to) {
        fields.start(line);
        text = line;
        start = Ascii.startsWith(line, from, to, BYTE_ORDER_MARK) ? from + BYTE_ORDER_MARK.length() : from;
        end = to;
        stampFrom = stampTo = separator = 0;
        stampedInMillis = wrapped = endsWithSeparator = false;
        trim();
        boolean marked = false;
        for (int i = start; i < end; i++) {
            int c = line[i] & 0xff;
            if (((c < ' ' && c != '\t') || c >= 0xf8) && !blankColour(i)) {
                return Kind.NOISE;
            }
            marked |= Ascii.isMark(c);
        }
        trim();
        if (marked) {
            takeStamp();
            int pairs = start < end ? Uptime.skip(line, start, end) : start;
            start = pairs == start || startsWithKnownName() ? start : pairs;
        }
        unwrap();
        if (Ascii.skipBlanks(line, start, end) == end) {
            return Kind.BLANK;
        }
        if (marked && (line[start] == '{' || PairLine.hasPairs(line, start, end))) {
            boolean whole = line[start] == '{'
                    ? json.split(start, end)
                    : line[start] == '>' ? splitTeleplot() : PairLine.split(fields, start, end);
            if (whole && fields.count > 0) {
                return Kind.PAIRS;
            }
            if (!hasCaption()) {
                return Kind.NOISE;
            }
            fields.start(line);
        }
        separator = BareLine.separatorOf(line, start, end);
        int stop = BareLine.split(fields, start, end, separator);
        endsWithSeparator = stop == end;
        return stop < 0 ? Kind.NOISE : Kind.BARE;
    }

    private boolean startsWithKnownName() {
        int mark = start;
        while (mark < end && !Ascii.isMark(text[mark])) {
            mark++;
        }
        int nameEnd = Ascii.trimEnd(text, start, mark);
        for (byte[] name : knownNames) {
            if (Arrays.equals(text, start, nameEnd, name, 0, name.length)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the only colon closes the first cell of a row, as in {@code a/g:<tab>12<tab>-40}. */
    private boolean hasCaption() {
        int colon = Ascii.find(text, start, end, ':');
        return colon + 1 < end && text[colon + 1] == '\t' && !PairLine.hasPairs(text, colon + 1, end);
    }

    private void trim() {
        while (end > start && (text[end - 1] == '\r' || text[end - 1] == ' ')) {
            end--;
        }
        while (start < end && text[start] == ' ') {
            start++;
        }
    }

    private boolean blankColour(int at) {
        if (text[at] != ESCAPE || at + 1 == end || text[at + 1] != '[') {
            return false;
        }
        int i = at + 2;
        while (i < end && (Ascii.isDigit(text[i]) || text[i] == ';')) {
            i++;
        }
        if (i == end || text[i] != 'm') {
            return false;
        }
        Arrays.fill(text, at, i + 1, (byte) ' ');
        return true;
    }

    /** Takes a time off the front, unless it is the first cell of a row. */
    private void takeStamp() {
        boolean bracketed = text[start] == '[';
        int from = bracketed ? start + 1 : start;
        int to = Clocks.end(text, from, end);
        if (to == Clocks.NONE || to == end) {
            return;
        }
        if (text[to] == ','
                && Ascii.digitsEnd(text, to + 1, end) == to + 4
                && Ascii.startsWith(text, to + 4, end, bracketed ? "]" : " - ")) {
            to += 4; // Python's logging
        }
        int rest = bracketed ? (text[to] == ']' ? to + 1 : Clocks.NONE) : afterStamp(to);
        if (rest != Clocks.NONE) {
            stampFrom = from;
            stampTo = to;
            start = Ascii.skipBlanks(text, rest, end);
        }
    }

    private int afterStamp(int at) {
        for (String sign : AFTER_STAMP) {
            if (Ascii.startsWith(text, at, end, sign)) {
                return at + sign.length();
            }
        }
        int next = Ascii.skipBlanks(text, at, end);
        if (next == end || PairLine.hasPairs(text, next, end)) {
            return next == at ? at + 1 : next;
        }
        byte parting = BareLine.separatorOf(text, next, end);
        return next > at && !Ascii.isBlank(parting) && text[next] != parting ? next : Clocks.NONE;
    }

    /** Takes off what Python prints around a row: bytes with their line end, a tuple or a list. */
    private void unwrap() {
        if (end - start > 2 && text[start] == 'b' && text[start + 1] == '\'' && text[end - 1] == '\'') {
            start += 2;
            end--;
            while (end - start >= 2 && text[end - 2] == '\\' && (text[end - 1] == 'n' || text[end - 1] == 'r')) {
                end -= 2;
            }
            wrapped = true;
        }
        if (end - start >= 2 && (text[start] == '(' || text[start] == '[')) {
            boolean tuple = text[start] == '(';
            // One number in round brackets is an accountant's negative.
            if (Ascii.find(text, start, end, tuple ? ')' : ']') == end - 1
                    && (!tuple || Ascii.find(text, start, end, ',') < end)) {
                start++;
                end--;
                wrapped = true;
            }
        }
        trim();
    }

    /** {@code >name:value} or {@code >name:millis:value}, then perhaps {@code §unit} and {@code |flags}; or pairs. */
    private boolean splitTeleplot() {
        int mark = Ascii.find(text, start, end, ':');
        int bar = Ascii.find(text, mark, end, '|');
        int stop = mark;
        while (stop < bar && !Ascii.startsWith(text, stop, bar, SECTION_SIGN)) {
            stop++;
        }
        int second = Ascii.find(text, Math.min(mark + 1, stop), stop, ':');
        boolean timed = second < stop && Double.isFinite(Decimal.parse(text, mark + 1, second));
        if (mark == end || (second < stop && !timed) || Ascii.find(text, bar, end, ':') < end) {
            return PairLine.split(fields, start + 1, end);
        }
        // A point of an x-y plot looks like a time and a value, and several points on a line belong to several frames.
        boolean points = Ascii.find(text, bar, end, 'x') < end || Ascii.find(text, second, stop, ';') < stop;
        if (mark == start + 1 || points || !fields.name(start + 1, mark)) {
            return false;
        }
        if (timed) {
            stampFrom = mark + 1;
            stampTo = second;
            stampedInMillis = true;
        }
        fields.value(Ascii.skipBlanks(text, (timed ? second : mark) + 1, stop), stop, '.');
        return true;
    }

    /** The number of fields. The blank after a closing separator is not one. */
    public int count() {
        return fields.count;
    }

    /** Whether a bare line ends in a separator, which is either a habit of the sketch or a blank last value. */
    public boolean endsWithSeparator() {
        return endsWithSeparator;
    }

    /** What parts the fields of a bare line. Prose has spaces. */
    public byte separator() {
        return separator;
    }

    /** Whether Python's brackets or quotes stood around the line. */
    public boolean isWrapped() {
        return wrapped;
    }

    /** Whether the line is blank or a rule such as "-----", which sketches print between frames. */
    public boolean isBreak() {
        int i = start;
        while (i < end
                && (text[i] == '-'
                        || text[i] == '='
                        || text[i] == '*'
                        || text[i] == '_'
                        || text[i] == '#'
                        || Ascii.isBlank(text[i]))) {
            i++;
        }
        return i == end;
    }

    /** Whether pairs hold a number, or are one name and one word. A message such as "Error: no card" is neither. */
    public boolean hasReadings() {
        for (int i = 0; i < fields.count; i++) {
            if (fields.values[i] != Decimal.TEXT) {
                return true;
            }
        }
        return fields.count == 1 && Ascii.find(text, fields.valueFrom[0], fields.valueTo[0], ' ') == fields.valueTo[0];
    }

    public boolean hasStamp() {
        return stampTo > stampFrom;
    }

    /** The time before the line or in a Teleplot reading, as a written time. */
    public @Nullable String stamp() {
        if (stampedInMillis) {
            double millis = Decimal.parse(text, stampFrom, stampTo);
            return Instant.EPOCH.plusNanos(1000 * Math.round(1000 * millis)).toString();
        }
        return hasStamp() ? decode(text, stampFrom, stampTo) : null;
    }

    /** The field's number, NaN when it is missing, or {@link Decimal#TEXT}. Any unit is for {@link Units} to judge. */
    public double value(int field) {
        return fields.values[field];
    }

    /** 1 for {@code on} or {@code true}, 0 for {@code off} or {@code false}, in any case; otherwise {@link Decimal#TEXT}. */
    public static double switchValue(byte[] bytes, int from, int to) {
        for (int i = 0; i < SWITCH_WORDS.length; i++) {
            if (Ascii.spells(bytes, from, to, SWITCH_WORDS[i])) {
                return i % 2;
            }
        }
        return Decimal.TEXT;
    }

    double switchValue(int field) {
        return switchValue(text, fields.valueFrom[field], fields.valueTo[field]);
    }

    /** Whether the field's name, or on a bare line the field itself, is {@code utf8}. */
    public boolean nameIs(int field, byte[] utf8) {
        return Arrays.equals(fields.names, fields.nameFrom[field], fields.nameTo[field], utf8, 0, utf8.length);
    }

    /** Whether the field's value is spelt {@code utf8}. */
    public boolean valueIs(int field, byte[] utf8) {
        return Arrays.equals(text, fields.valueFrom[field], fields.valueTo[field], utf8, 0, utf8.length)
                || Arrays.equals(text, fields.valueFrom[field], wholeEnd(field), utf8, 0, utf8.length);
    }

    /** The index of the label that the field's value spells, which is added if it is new; -1 without room. */
    int label(int field, ClassLabels labels) {
        return labels.findOrAdd(text, fields.valueFrom[field], wholeEnd(field));
    }

    /** The field's name, or on a bare line the field itself. */
    public String name(int field) {
        return decode(fields.names, fields.nameFrom[field], fields.nameTo[field]);
    }

    /** The field's value as it was spelt, with any unit. */
    public String valueText(int field) {
        return decode(text, fields.valueFrom[field], wholeEnd(field));
    }

    /** The field's value as it was spelt, without its unit. */
    public String digits(int field) {
        boolean joined =
                fields.unitTo[field] > fields.unitFrom[field] && fields.unitFrom[field] < fields.valueTo[field];
        return decode(text, fields.valueFrom[field], joined ? fields.unitFrom[field] : fields.valueTo[field])
                .strip();
    }

    private int wholeEnd(int field) {
        return Math.max(fields.valueTo[field], fields.unitTo[field]);
    }

    Fields fields() {
        return fields;
    }

    private static String decode(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }
}
