package org.elmrt.firmware;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;
import org.elmrt.link.Pty;

/** An elmrt process on a pseudo-terminal, seen from the board's side. */
public final class Host implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 60;

    private final Pty pty = new Pty();
    private final Path output;
    private final Process process;

    /** Starts a command with {@code --port} added, and waits until it has the port open. */
    public Host(Path folder, Object... command) throws IOException, InterruptedException {
        output = Files.createTempFile(folder, "host", ".txt");
        process = Cli.process(Stream.concat(Stream.of(command), Stream.of("--port", pty.port()))
                        .toArray())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        long start = System.nanoTime();
        while (output().lines().noneMatch(line -> line.startsWith("ready") || line.startsWith("recording"))) {
            checkPatience(start);
            Thread.sleep(10);
        }
    }

    private void checkPatience(long start) throws IOException {
        if (!process.isAlive() || System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
            close();
            throw new AssertionError("the host has ended or does not respond:\n" + output());
        }
    }

    public void send(byte[] bytes) {
        pty.write(bytes, 0, bytes.length);
    }

    /** Waits for one or more whole messages. */
    public byte[] receive() throws IOException {
        byte[] bytes = new byte[4096];
        int length = 0;
        for (long start = System.nanoTime(); length < 2 || bytes[length - 1] != (bytes[0] == 0 ? 0 : '\n'); ) {
            int count = pty.read(bytes, length, bytes.length - length);
            length += count;
            if (count == 0) {
                checkPatience(start);
            }
        }
        return Arrays.copyOf(bytes, length);
    }

    /** What the host has sent and nobody has received; perhaps nothing. */
    public byte[] leftOver() {
        byte[] bytes = new byte[4096];
        return Arrays.copyOf(bytes, pty.read(bytes, 0, bytes.length));
    }

    /** Sends a signal such as INT or KILL, and returns the exit status. */
    public int signal(String name) throws InterruptedException {
        Tools.run("sh", "-c", "kill -" + name + " " + process.pid());
        return exitStatus();
    }

    public int exitStatus() throws InterruptedException {
        process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
        return process.exitValue();
    }

    /** Its standard output and error so far. */
    public String output() throws IOException {
        return Files.readString(output);
    }

    @Override
    public void close() {
        process.destroyForcibly();
        pty.close();
    }
}
