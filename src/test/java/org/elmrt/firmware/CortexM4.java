package org.elmrt.firmware;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.Tools;

/**
 * Builds C programs for a Cortex-M4 with its FPU, and runs them in QEMU. A program has an ordinary {@code main} and
 * {@code stdio}. It may declare {@code unsigned long m4_instructions(void)}, a count that is exact to 40.
 */
public final class CortexM4 {
    private static final String PACKAGES = "gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm";
    private static final List<String> FLAGS = List.of(
            "-mcpu=cortex-m4",
            "-mthumb",
            "-mfloat-abi=hard",
            "-mfpu=fpv4-sp-d16",
            "-std=c99",
            "-O2",
            "-Wall",
            "-Wextra",
            "-Werror");

    /** @param ramBytes the static variables, without the stack */
    public record Size(int flashBytes, int ramBytes) {}

    private CortexM4() {}

    /** Runs {@code source} with a file as its standard input, and returns what it prints. It must exit with 0. */
    public static String run(Path source, Path input, String... flags) throws IOException {
        Path start = source.resolveSibling("cortex_m4.c");
        try (InputStream in = CortexM4.class.getResourceAsStream("cortex_m4.c")) {
            Files.copy(in, start, StandardCopyOption.REPLACE_EXISTING);
        }
        Path elf = source.resolveSibling("m4.elf");
        Tools.run(
                compiler(),
                List.of(flags),
                "-DINPUT=\"" + input.toAbsolutePath() + "\"",
                "--specs=rdimon.specs",
                "-Wl,--section-start=.vectors=0",
                source,
                start,
                "-lm",
                "-o",
                elf);
        return Tools.run(
                        Tools.require("qemu-system-arm", PACKAGES),
                        List.of("-machine", "mps2-an386", "-display", "none", "-nic", "none", "-icount", "shift=0"),
                        List.of("-semihosting", "-kernel", elf))
                .replaceAll("(?m)^qemu-system-arm: warning: .*\n", "");
    }

    /** What {@code main} and all that it calls take, with the mathematical functions. It must not use {@code stdio}. */
    public static Size size(Path source, String... flags) {
        Path elf = source.resolveSibling("m4-bare.elf");
        Tools.run(
                compiler(),
                List.of(flags),
                List.of(
                        "--specs=nano.specs",
                        "-nostartfiles",
                        "-ffunction-sections",
                        "-fdata-sections",
                        "-Wl,--gc-sections,--entry=main"),
                source,
                "-lm",
                "-o",
                elf);
        int[] textDataBss = Stream.of(Tools.run(Tools.require("arm-none-eabi-size", PACKAGES), elf)
                        .split("\n")[1]
                        .trim()
                        .split("\\s+"))
                .limit(3)
                .mapToInt(Integer::parseInt)
                .toArray();
        return new Size(textDataBss[0] + textDataBss[1], textDataBss[1] + textDataBss[2]);
    }

    private static List<String> compiler() {
        return Stream.concat(Stream.of(Tools.require("arm-none-eabi-gcc", PACKAGES)), FLAGS.stream())
                .toList();
    }
}
