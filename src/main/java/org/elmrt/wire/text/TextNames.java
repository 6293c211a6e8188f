package org.elmrt.wire.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.model.ClassLabels;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Schema;

/** Finds which field of a schema a word of a text line names. Its slots are the fields, then age and learn. */
final class TextNames {
    static final int UNKNOWN = -1;

    private final Schema.Role[] roles;
    private final byte[][] spellings;
    private final byte[][] pairSpellings;
    private final byte[][][] labels;
    private final byte[][][] missing;
    private final List<Schema.Field> fields;
    private final int required;
    private final boolean[] switches;
    private final Units units;
    private final HexChannels hex;

    TextNames(Schema schema) {
        fields = schema.fields();
        // A channel keeps its name, and the protocol's word gives way.
        List<String> names = Stream.concat(
                        fields.stream().map(Schema.Field::name),
                        Stream.of("age", "learn").map(word -> schema.indexOf(word) < 0 ? word : "_" + word))
                .toList();
        roles = fields.stream().map(Schema.Field::role).toArray(Schema.Role[]::new);
        spellings = utf8(names.stream());
        pairSpellings = utf8(names.stream().map(TextEncoder::pairName));
        labels = fields.stream().map(field -> utf8(field.labels().stream())).toArray(byte[][][]::new);
        missing = fields.stream().map(field -> utf8(field.missing().stream())).toArray(byte[][][]::new);
        required = schema.required().size();
        units = new Units(spellings.length);
        hex = new HexChannels(spellings.length);
        switches = new boolean[spellings.length];
        for (int slot = 0; slot < roles.length; slot++) {
            switches[slot] = fields.get(slot).isSwitch() || names.get(slot).endsWith("_applied");
        }
    }

    private static byte[][] utf8(Stream<String> words) {
        return words.map(word -> word.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    }

    int slots() {
        return spellings.length;
    }

    int ageSlot() {
        return roles.length;
    }

    int learnSlot() {
        return roles.length + 1;
    }

    byte[] spelling(int slot) {
        return pairSpellings[slot];
    }

    byte[][] pairSpellings() {
        return pairSpellings;
    }

    int required() {
        return required;
    }

    boolean has(int slot, Schema.Role role) {
        return slot >= 0 && slot < roles.length && roles[slot] == role;
    }

    /** The slot that a field names. Boards keep their order, so the search starts at {@code likely}. */
    int find(TextLine line, int field, int likely, Headings headings) {
        int slot = likely;
        for (int tried = 0; tried < spellings.length; tried++, slot++) {
            slot = slot < spellings.length ? slot : 0;
            if (line.nameIs(field, pairSpellings[slot])) {
                return slot;
            }
        }
        for (slot = 0; slot < spellings.length; slot++) {
            if (line.nameIs(field, spellings[slot]) || headings.qualifiedIs(line, field, pairSpellings[slot])) {
                return slot;
            }
        }
        return UNKNOWN;
    }

    int find(String name) {
        byte[] wanted = name.getBytes(StandardCharsets.UTF_8);
        for (int slot = 0; slot < spellings.length; slot++) {
            if (Arrays.equals(wanted, spellings[slot]) || Arrays.equals(wanted, pairSpellings[slot])) {
                return slot;
            }
        }
        return UNKNOWN;
    }

    /** The field's number, or the index of its label. A new word starts a class in a class's reference, and is missing in another labelled field. */
    double value(TextLine line, int field, int slot) {
        for (int code = 0; slot < missing.length && code < missing[slot].length; code++) {
            if (line.valueIs(field, missing[slot][code])) {
                return Double.NaN;
            }
        }
        if (slot >= labels.length || labels[slot].length == 0) {
            double number = hex.value(line, field, slot, units.value(line, field, slot));
            return number == Decimal.TEXT && switches[slot] ? line.switchValue(field) : number;
        }
        for (int label = 0; label < labels[slot].length; label++) {
            if (line.valueIs(field, labels[slot][label])) {
                return label;
            }
        }
        double value = line.value(field);
        if (value != Decimal.TEXT && !Units.hasUnit(line, field)) {
            return value;
        }
        ClassLabels classes = fields.get(slot).classes();
        return classes == null ? Double.NaN : line.label(field, classes);
    }
}
