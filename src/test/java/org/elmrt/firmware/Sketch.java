package org.elmrt.firmware;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.elmrt.Tools;

/**
 * A sketch compiled for the Uno as the Arduino IDE does it, with firmware-bridge installed as a library.
 *
 * @param log what the compiler printed, with all warnings on
 * @param ramBytes the static variables, without the stack
 */
public record Sketch(Path elf, String log, int flashBytes, int ramBytes) {
    static final Path LIBRARY = Path.of("firmware-bridge").toAbsolutePath();
    static final Path BUILD = Path.of("target", "firmware").toAbsolutePath();

    private static final String PACKAGES = "gcc-avr avr-libc arduino-core-avr arduino-builder";
    private static final Map<Path, Sketch> COMPILED = new HashMap<>();

    /** One of the library's examples. */
    public static Sketch example(String name) {
        return compile(LIBRARY.resolve("examples").resolve(name));
    }

    /** Compiles {@code NAME/NAME.ino} and the files beside it, once for each folder. */
    public static synchronized Sketch compile(Path folder) {
        return COMPILED.computeIfAbsent(folder, unused -> {
            try {
                return build(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Sketch build(Path folder) throws IOException {
        String builder = Tools.require("arduino-builder", PACKAGES);
        Path compiler = Path.of(Tools.require("avr-gcc", PACKAGES));
        Path cores = Tools.requireFile("/usr/share/arduino/hardware", PACKAGES);
        Path libraries = Files.createDirectories(BUILD.resolve("libraries"));
        Files.deleteIfExists(libraries.resolve("Elmrt"));
        Files.createSymbolicLink(libraries.resolve("Elmrt"), LIBRARY);
        Path build = Files.createTempDirectory(BUILD, folder.getFileName().toString());
        String source = folder.getFileName() + ".ino";
        String log = Tools.run(
                List.of(builder, "-compile", "-fqbn", "arduino:avr:uno", "-warnings", "all"),
                List.of("-hardware", cores, "-hardware", "/usr/share/arduino-builder", "-tools", compiler.getParent()),
                // Debian's core uses DECIMAL_DIG, which its avr-gcc defines for C only.
                List.of("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"),
                List.of("-libraries", libraries, "-build-path", build, folder.resolve(source)));
        Path elf = build.resolve(source + ".elf");
        String[] textDataBss = Tools.run(Tools.require("avr-size", PACKAGES), elf)
                .split("\n")[1]
                .trim()
                .split("\\s+");
        int data = Integer.parseInt(textDataBss[1]);
        return new Sketch(elf, log, Integer.parseInt(textDataBss[0]) + data, data + Integer.parseInt(textDataBss[2]));
    }
}
