package org.elmrt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.Tools;

/** {@code elmrt run} in a process of its own, with its log. */
public final class RunProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader errors;
    private final StringBuilder log = new StringBuilder();

    public RunProcess(Object... args) throws IOException {
        List<Object> command = new ArrayList<>(List.of("run"));
        command.addAll(List.of(args));
        ProcessBuilder builder = Cli.process(command.toArray());
        // A build that runs in the background hands down an ignored Ctrl-C.
        builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        process = builder.start();
        errors = process.errorReader(UTF_8);
    }

    /** The next line of the log that holds {@code text}. */
    public String await(String text) throws IOException {
        for (String line; (line = errors.readLine()) != null; ) {
            log.append(line).append('\n');
            if (line.contains(text)) {
                return line;
            }
        }
        throw new AssertionError("elmrt ended without saying '" + text + "':\n" + log);
    }

    /** Sends SIGTERM and returns the line of totals. */
    public String terminate() throws IOException, InterruptedException {
        process.toHandle().destroy();
        String totals = await("stopped");
        assertThat(exitStatus()).isZero();
        return totals;
    }

    /** Sends SIGINT, as Ctrl-C does, and waits for the end. */
    public void interrupt() throws Exception {
        Tools.run("sh", "-c", "kill -INT " + process.pid());
        await("stopped");
        assertThat(exitStatus()).isZero();
    }

    public int exitStatus() throws InterruptedException {
        return process.waitFor();
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
