package org.elmrt.cli.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;

/** The values of an option that is given once for each channel, as {@code NAME=FORM}. */
final class NamedNumbers {
    /** The form of any count of numbers. */
    static final String LIST = "A,B,...";

    /** The form of a range of which either end may be empty. */
    static final String OPEN_RANGE = "[LO]:[HI]";

    private NamedNumbers() {}

    /** The numbers by name. Colons part those of a form. Each name must be one of {@code names}, and come once. */
    static Map<String, double[]> of(String flag, List<String> given, List<String> names, String form) {
        Map<String, double[]> numbers = new LinkedHashMap<>();
        for (String word : given) {
            int equals = word.lastIndexOf('=');
            String name = word.substring(0, Math.max(0, equals));
            String refusal = flag + " must be "
                    + names.stream().map(known -> known + "=" + form).collect(Collectors.joining(" or "))
                    + ", not '" + word + "'";
            String[] parts = word.substring(equals + 1).split(form.equals(LIST) ? "[,:]" : ":", -1);
            if (!names.contains(name) || (!form.equals(LIST) && parts.length != form.split(":").length)) {
                throw new BadInputException(refusal);
            }
            if (form.equals(OPEN_RANGE)) {
                parts[0] = parts[0].isBlank() ? "-Infinity" : parts[0];
                parts[1] = parts[1].isBlank() ? "Infinity" : parts[1];
            }
            if (numbers.put(name, parse(parts, refusal)) != null) {
                throw new BadInputException(flag + " is given twice for '" + name + "'");
            }
        }
        return numbers;
    }

    /** The names that these values give, in their order. Without any, the placeholder that a refusal should show. */
    static List<String> names(List<String> given) {
        List<String> names = given.stream()
                .filter(word -> word.lastIndexOf('=') > 0)
                .map(word -> word.substring(0, word.lastIndexOf('=')))
                .distinct()
                .toList();
        return names.isEmpty() ? List.of("COL") : names;
    }

    private static double[] parse(String[] parts, String refusal) {
        try {
            return Stream.of(parts).mapToDouble(Double::parseDouble).toArray();
        } catch (NumberFormatException e) {
            throw new BadInputException(refusal, e);
        }
    }
}
