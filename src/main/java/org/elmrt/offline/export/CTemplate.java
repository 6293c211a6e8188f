package org.elmrt.offline.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The C resources, joined. In them {@code name_} and {@code NAME_} stand for the prefix, and ${key} for a value. */
final class CTemplate {
    private static final List<String> PARTS = List.of(
            "interface.h",
            "numbers.h",
            "state.h",
            "tables.h",
            "bases.h",
            "features.h",
            "readout.h",
            "guards.h",
            "mixture.h",
            "classes.h",
            "sliding.h",
            "estimator.h");
    private static final Pattern SLOT = Pattern.compile("\\$\\{(\\w+)}|\\bname_|\\bNAME_");

    private final Map<String, String> values = new HashMap<>();

    CTemplate(String name) {
        values.put("name_", name + "_");
        values.put("NAME_", name.toUpperCase(Locale.ROOT) + "_");
    }

    String macroPrefix() {
        return value("NAME_");
    }

    void set(String key, Object value) {
        values.put(key, value.toString());
    }

    void set(String key, boolean value) {
        set(key, value ? 1 : 0);
    }

    /** One pass, so that nothing within a value is taken for a slot. Parts that are switched off may lack values. */
    String fill() {
        return fill(PARTS);
    }

    String fill(List<String> parts) {
        String text = parts.stream().map(CTemplate::read).collect(Collectors.joining("\n"));
        return SLOT.matcher(text).replaceAll(slot -> Matcher.quoteReplacement(value(key(slot))));
    }

    private static String key(MatchResult slot) {
        return slot.group(1) == null ? slot.group() : slot.group(1);
    }

    private String value(String key) {
        return values.getOrDefault(key, "");
    }

    private static String read(String part) {
        try (InputStream in = Objects.requireNonNull(CTemplate.class.getResourceAsStream(part), part)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
