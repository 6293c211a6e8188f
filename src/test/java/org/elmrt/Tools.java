package org.elmrt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Programs outside the JDK that tests need. A test skips where one is missing, and fails there when CI=true. */
public final class Tools {
    private static final int TIMEOUT_MINUTES = 5;

    private Tools() {}

    /** The path of {@code program}, which the given Debian packages install. */
    public static String require(String program, String packages) {
        for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
            Path candidate = Path.of(folder, program);
            if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                return candidate.toString();
            }
        }
        return missing(program, packages);
    }

    /** A file or folder, such as a C header, which the given Debian packages install. */
    public static Path requireFile(String file, String packages) {
        return Files.exists(Path.of(file)) ? Path.of(file) : missing(file, packages);
    }

    /**
     * Runs a command that must exit with 0, and returns its standard output and error together. An argument that is a
     * list stands for its elements.
     */
    public static String run(Object... command) {
        List<String> words = Arrays.stream(command)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        try {
            Path output = Files.createTempFile("elmrt-tool", ".txt");
            try {
                return run(words, output);
            } finally {
                Files.delete(output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static String run(List<String> command, Path output) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.getOutputStream().close();
            boolean ended = process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES);
            String text = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
            if (!ended) {
                fail(String.join(" ", command) + " did not end\n" + text);
            }
            assertEquals(0, process.exitValue(), () -> String.join(" ", command) + "\n" + text);
            return text;
        } finally {
            process.destroyForcibly();
        }
    }

    private static <T> T missing(String what, String packages) {
        String message = what + " is missing; install it with: sudo apt-get install " + packages;
        if ("true".equals(System.getenv("CI"))) {
            return fail(message);
        }
        // Maven's summary counts skipped tests without their reasons.
        System.err.println("Skipped: " + message);
        return abort(message);
    }
}
