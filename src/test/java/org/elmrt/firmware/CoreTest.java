package org.elmrt.firmware;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The C library by itself: its own tests under the sanitizers, the static checks, and its size on an Uno. */
class CoreTest {
    private static final Path SOURCES = Sketch.LIBRARY.resolve("src");
    private static final Path TESTS = Sketch.LIBRARY.resolve("extras/test");
    private static final List<Path> CORE = List.of(
            SOURCES.resolve("elmrt_link.c"), SOURCES.resolve("elmrt_packet.c"), SOURCES.resolve("elmrt_block.c"));
    private static final List<String> STRICT =
            List.of("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror");

    @TempDir
    Path folder;

    private String runSanitized(String test, Object... arguments) {
        Path program = folder.resolve(test);
        Tools.run(
                Tools.require("gcc", "gcc"),
                STRICT,
                List.of("-g", "-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"),
                List.of("-I", SOURCES, "-o", program, TESTS.resolve(test + ".c")),
                CORE);
        return Tools.run(program, List.of(arguments));
    }

    @Test
    void passesTheSharedVectors() throws IOException {
        Path vectors = TESTS.resolve("vectors.txt");
        long count = Files.readAllLines(vectors).stream()
                .filter(line -> !line.startsWith("#"))
                .count();
        assertThat(runSanitized("vectors_test", vectors)).isEqualTo(count + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"link_test", "fuzz_test", "block_test"})
    void passesItsOwnTests(String test) {
        assertThat(runSanitized(test)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"MBED", "SAM"})
    void sendsThroughAPortThatNeverReportsRoomAndWaitsForOneThatIsFull(String core) {
        Path program = folder.resolve("ports");
        Tools.run(
                Tools.require("g++", "g++"),
                List.of("-Wall", "-Werror", "-DARDUINO_ARCH_" + core, "-I", SOURCES, "-I", TESTS),
                List.of("-o", program, TESTS.resolve("ports_test.cpp"), "-x", "c"),
                CORE);
        String[] bytes = Tools.run(program).strip().split(" ");
        assertThat(Integer.parseInt(bytes[0])).isGreaterThan(1000);
        assertThat(bytes[1]).isEqualTo(core.equals("SAM") ? bytes[0] : "3");
        assertThat(bytes).as("an output expires without update()").endsWith("5", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PlainText", "PlainTextLoop", "SoftSensor", "ClosedLoop", "Vibration"})
    void theExamplesNameOnlyPinsThatAnEsp32Has(String name) {
        assertThat(Tools.run(
                        Tools.require("g++", "g++"),
                        List.of(
                                "-fsyntax-only",
                                "-DARDUINO_ARCH_ESP32",
                                "-I",
                                SOURCES,
                                "-I",
                                TESTS,
                                "-include",
                                "Arduino.h"),
                        List.of("-x", "c++", Sketch.LIBRARY.resolve("examples/" + name + "/" + name + ".ino"))))
                .isEmpty();
    }

    @Test
    void passesCppcheck() {
        String findings = Tools.run(
                List.of(Tools.require("cppcheck", "cppcheck"), "--quiet", "--error-exitcode=1", "--std=c99"),
                "--enable=warning,style,performance,portability",
                CORE);
        assertThat(findings).isEmpty();
    }

    @Test
    void needsNothingOfTheCLibraryButMemcpyAndMemset() {
        Path object = folder.resolve("core.o");
        Tools.run(
                Tools.require("avr-gcc", "gcc-avr avr-libc"),
                STRICT,
                "-mmcu=atmega328p",
                "-r",
                "-nostdlib",
                "-o",
                object,
                CORE);
        assertThat(Tools.run(Tools.require("avr-nm", "gcc-avr"), "--undefined-only", object)
                        .lines()
                        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                        .filter(name -> !name.startsWith("__")))
                .isSubsetOf("memcpy", "memset");
    }

    @Test
    void addsAtMostFourKilobytesOfFlashAnd256BytesOfRamToAnUno() {
        Sketch bare = Sketch.compile(TESTS.resolve("Bare"));
        Sketch linked = Sketch.compile(TESTS.resolve("EightChannels"));
        int flash = linked.flashBytes() - bare.flashBytes();
        int ram = linked.ramBytes() - bare.ramBytes();
        System.out.println("The library adds " + flash + " bytes of flash and " + ram + " bytes of RAM.");
        assertThat(flash).isBetween(1, 4096);
        assertThat(ram).isBetween(1, 256);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PlainText", "PlainTextLoop", "SoftSensor", "ClosedLoop", "Vibration"})
    void theExamplesCompileWithoutWarnings(String name) {
        assertThat(Sketch.example(name).log().lines())
                .noneMatch(line -> line.contains("warning:") && !line.startsWith("/usr/"));
    }
}
