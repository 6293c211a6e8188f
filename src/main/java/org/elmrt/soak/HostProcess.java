package org.elmrt.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code elmrt run} in a JVM of its own with this JVM's options, checkpointing and serving its metrics. */
final class HostProcess implements AutoCloseable {
    private static final int CHECKPOINT_SECONDS = 10;
    private static final int PATIENCE_SECONDS = 120;
    private static final String ENDED = "\n";
    private static final Pattern PAUSE = Pattern.compile("Pause .* ([0-9.,]+)ms");

    private final Path folder;
    private final Process process;
    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

    HostProcess(String mainClass, List<String> runArguments, Path folder) throws IOException {
        this.folder = folder;
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add("-Xlog:gc:file=\"" + folder.resolve("gc.log") + "\"");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass, "run"));
        command.addAll(runArguments);
        command.addAll(List.of("--port", PseudoTerminal.port(folder).toString()));
        command.addAll(List.of("--checkpoint", checkpoint().toString(), "--checkpoint-every=" + CHECKPOINT_SECONDS));
        command.add("--monitor=0");
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        Thread reader = new Thread(() -> {
            try {
                process.inputReader(UTF_8).lines().forEach(log::add);
            } finally {
                log.add(ENDED);
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    Path checkpoint() {
        return folder.resolve("checkpoint.elm");
    }

    /** The next line of its log that holds {@code text}. */
    String await(String text) throws IOException, InterruptedException {
        String last = "";
        for (String line; (line = log.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)) != null && !line.equals(ENDED); ) {
            if (line.contains(text)) {
                return line;
            }
            last = line;
        }
        throw new IOException("'elmrt run' never said '" + text + "'; its last line was '" + last + "'");
    }

    /** Whether the monitor that this line of the log announced serves its metrics. */
    static boolean scrape(String announcement) {
        try {
            URLConnection page = URI.create(announcement.substring(announcement.indexOf("http")) + "metrics")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            page.setReadTimeout((int) TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
            try (InputStream body = page.getInputStream()) {
                return body.readAllBytes().length > 0;
            }
        } catch (IOException e) {
            return false;
        }
    }

    double residentMegabytes() throws IOException {
        return number(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")), "VmRSS:") / 1024.0;
    }

    /** The collector's pauses so far. */
    double[] pausesMillis() throws IOException {
        return PAUSE.matcher(Files.readString(folder.resolve("gc.log")))
                .results()
                .mapToDouble(pause -> Double.parseDouble(pause.group(1).replace(',', '.')))
                .toArray();
    }

    /** Stops it as a service manager would, and returns its line of totals. */
    String stop() throws IOException, InterruptedException {
        process.toHandle().destroy();
        String totals = await("stopped:");
        process.waitFor();
        return totals;
    }

    /** The whole number that follows a word, or 0 without that word. */
    static long number(String text, String word) {
        Matcher found = Pattern.compile("\\b" + word + "\\s+(\\d+)").matcher(text);
        return found.find() ? Long.parseLong(found.group(1)) : 0;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
