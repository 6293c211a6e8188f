package org.elmrt.offline.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;

/** One program that holds several exported headers, and plays a script on any of them. */
final class CProgram {
    static final List<String> WARNINGS = List.of("-Wall", "-Wextra", "-Werror", "-pedantic", "-Wshadow", "-Wvla");

    private final Path folder;
    private final StringBuilder source =
            new StringBuilder("#include <math.h>\n#include <stdio.h>\n#include <string.h>\n");
    private final StringBuilder choice = new StringBuilder();

    CProgram(Path folder) throws IOException {
        this.folder = folder;
        copyResource("play.h", folder);
    }

    static Path copyResource(String name, Path folder) throws IOException {
        try (InputStream in = CProgram.class.getResourceAsStream(name)) {
            Files.copy(in, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
        return folder.resolve(name);
    }

    static List<String> c99() {
        return List.of(Tools.require("gcc", "gcc"), "-std=c99");
    }

    static List<String> cpp() {
        return List.of(Tools.require("g++", "g++"), "-std=c++11", "-xc++");
    }

    CProgram add(String name, Path model, Object... options) {
        Stream<Object> fixed =
                Stream.of("export", model, "--format", "c", "--name", name, "-o", folder.resolve(name + ".h"));
        Cli.run(Stream.concat(fixed, Stream.of(options)).toArray()).ok();
        source.append("""
                #include "%1$s.h"
                #define FUNCTION(x) %1$s_##x
                #define MACRO(x) %2$s_##x
                #include "play.h"
                """.formatted(name, name.toUpperCase(Locale.ROOT)));
        choice.append("strcmp(args[1], \"%1$s\") == 0 ? %1$s_play(stdin) : ".formatted(name));
        return this;
    }

    /** The headers added from here on take the layout of a processor without vector instructions. */
    CProgram asMicrocontroller() {
        source.append("#undef __x86_64__\n#undef __aarch64__\n");
        return this;
    }

    CProgram compile(List<String> compiler, String... flags) throws IOException {
        Path main = Files.writeString(folder.resolve("main.c"), source + """
                int main(int count, char **args) {
                    return count < 3 || !freopen(args[2], "r", stdin) ? 1 : %s1;
                }
                """.formatted(choice));
        Tools.run(compiler, WARNINGS, List.of(flags), main, "-o", folder.resolve("program"), "-lm");
        return this;
    }

    List<double[]> play(String name, Script script) throws IOException {
        return Tools.run(folder.resolve("program"), name, Files.write(folder.resolve("script"), script.lines()))
                .lines()
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** Only the lines of predictions. */
    List<double[]> predictions(String name, Script script) throws IOException {
        return play(name, script).stream().filter(line -> line.length > 1).toList();
    }
}
