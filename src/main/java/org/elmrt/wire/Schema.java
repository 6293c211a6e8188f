package org.elmrt.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names that the host reads from frames and writes in replies.
 *
 * @param fields what a frame may hold, in the order of {@link Frame#values}
 * @param estimates the names of {@link Reply#estimates}
 * @param command the actuator's name in closed loop, else null
 * @param shadow whether the command is only reported, in a field that no board applies
 */
public record Schema(
        List<Field> fields,
        List<String> estimates,
        @Nullable String command,
        boolean shadow) {
    /** Expects nothing, so that every frame reveals its names through {@link Framing#names}. */
    public static final Schema EMPTY = new Schema(List.of(), List.of(), null, false);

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
     *
     * @param labels words that a text frame may send in place of their index
     */
    public record Field(String name, Role role, List<String> labels) {
        public Field(String name, Role role) {
            this(name, role, List.of());
        }
    }

    public Schema {
        fields = List.copyOf(fields);
        estimates = List.copyOf(estimates);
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
