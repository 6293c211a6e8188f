package org.elmrt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs the command line for tests, in this JVM or in its own. */
public final class Cli {
    public record Result(int status, String out, String err) {
        /** The standard output of a run that must have succeeded. */
        public String ok() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** The message of a run that must have been refused with one line and no output. */
        public String refusal() {
            assertThat(status).as(err).isEqualTo(2);
            assertThat(out).isEmpty();
            assertThat(err.lines().filter(line -> line.startsWith("elmrt: "))).hasSize(1);
            return err.substring(err.lastIndexOf("elmrt: "));
        }
    }

    private Cli() {}

    public static Result run(Object... args) {
        return runWithInput("", args);
    }

    public static synchronized Result runWithInput(String input, Object... args) {
        InputStream realIn = System.in;
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try {
            System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
            System.setOut(new PrintStream(out, true, UTF_8));
            System.setErr(new PrintStream(err, true, UTF_8));
            int status = Main.run(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
            return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setIn(realIn);
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    /** A separate process, started through the real launcher. */
    public static ProcessBuilder process(Object... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of("deploy/bin/elmrt").toAbsolutePath().toString());
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("ELMRT_CLASSPATH", System.getProperty("java.class.path"));
        return builder;
    }
}
