package org.elmrt.offline.train;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.train.auto.Auto;

/** Every training method, by name. */
public final class Methods {
    public static final String DEFAULT = Auto.METHOD.name();

    public static final List<Trainer> ALL =
            Stream.concat(Stream.of(Auto.METHOD), PaperMethods.ALL.stream()).toList();

    private Methods() {}

    public static Trainer named(String name) {
        for (Trainer method : ALL) {
            if (method.name().equalsIgnoreCase(name)) {
                return method;
            }
        }
        throw new BadInputException("there is no method '" + name + "'; choose from " + names());
    }

    public static String names() {
        return ALL.stream().map(Trainer::name).collect(Collectors.joining(", "));
    }

    /** The names of the methods that read this setting. */
    static String using(Setting<?> setting) {
        return ALL.stream()
                .filter(method -> method.settings().contains(setting))
                .map(Trainer::name)
                .collect(Collectors.joining(", "));
    }

    /** The settings of all methods, each once. */
    public static List<Setting<?>> settings() {
        return ALL.stream()
                .flatMap(method -> method.settings().stream())
                .distinct()
                .toList();
    }
}
