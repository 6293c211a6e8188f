package org.elmrt.wire;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.elmrt.model.ClassLabels;
import org.jspecify.annotations.Nullable;

/**
 * The names that the host reads from frames and writes in replies.
 *
 * @param fields what a frame may hold, in the order of {@link Frame#values}
 * @param estimates the names of {@link Reply#estimates}
 * @param commands the names of {@link Reply#commands}: the actuators of a closed loop
 * @param shadow whether the commands are only reported, in fields that no board applies
 * @param periodSeconds the time that the host expects between samples, or 0 for any
 */
public record Schema(
        List<Field> fields, List<String> estimates, List<String> commands, boolean shadow, double periodSeconds) {
    /** After a command's name, names the field that only reports it. */
    public static final String SHADOW = "_shadow";

    /** After a command's name, names the field with the command that really acted. */
    public static final String APPLIED = "_applied";

    /** After a class's name, names the probability that it is right. */
    public static final String CONFIDENCE = "_confidence";

    private static final Pattern FORECAST = Pattern.compile("(.+)_ahead_(\\d{1,9})");

    /** What a field is to the host. */
    public enum Role {
        /** A header or hello that lacks it is refused. */
        REQUIRED,
        /** A true value to learn from, which may come late. */
        REFERENCE,
        OPTIONAL
    }

    /**
     * One named value of a frame.
     * @param labels words that a text frame may send in place of their index
     * @param isSwitch whether a text frame may send off and on for 0 and 1
     * @param missing the numbers and words that stand for "no value"
     * @param classes for the reference of a class, its live labels, which a new word joins
     */
    public record Field(
            String name,
            Role role,
            List<String> labels,
            boolean isSwitch,
            List<String> missing,
            @Nullable ClassLabels classes) {
        public Field(String name, Role role, List<String> labels) {
            this(name, role, labels, false, List.of(), null);
        }

        public Field(String name, Role role) {
            this(name, role, List.of());
        }
    }

    public Schema {
        fields = List.copyOf(fields);
        estimates = List.copyOf(estimates);
        commands = List.copyOf(commands);
    }

    /** The rows by which an estimate looks ahead; 0 unless it is a forecast. */
    public int ahead(String estimate) {
        Matcher forecast = FORECAST.matcher(estimate);
        return indexOf(estimate) < 0 && forecast.matches() ? Integer.parseInt(forecast.group(2)) : 0;
    }

    /** The name of the field that an estimate is of. */
    public String subject(String estimate) {
        return ahead(estimate) == 0 ? estimate : FORECAST.matcher(estimate).replaceFirst("$1");
    }

    /** Whether an estimate is a class, and so has a confidence. */
    public boolean isClass(String estimate) {
        return indexOf(estimate) >= 0 && fields.get(indexOf(estimate)).classes() != null;
    }

    /** The commands as replies name them. */
    public List<String> commandFields() {
        return commands.stream().map(name -> shadow ? name + SHADOW : name).toList();
    }

    /** The status as replies name it. */
    public String statusField() {
        return estimates.contains("status") ? "_status" : "status";
    }

    /** The position of the field {@code name}, or -1. */
    public int indexOf(String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    /** The names that a board must send. */
    public List<String> required() {
        return fields.stream()
                .filter(field -> field.role() == Role.REQUIRED)
                .map(Field::name)
                .toList();
    }
}
