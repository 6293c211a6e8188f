package org.elmrt.offline.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.report.Digits;
import org.elmrt.wire.text.TextLine;

/**
 * An outside program that speaks text frames on its standard streams. It prints its outputs once at the start, and again
 * after each line of commands that it is sent. Its standard error is the user's.
 */
public final class ProgramPlant implements CoupledPlant {
    private static final int MOST_FIELDS = 256;
    private static final long SECONDS_TO_EXIT = 2;

    private final String name;
    private final List<String> outputNames;
    private final List<String> commandNames;
    private final double timeoutSeconds;
    private final Process process;
    private final BufferedReader frames;
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "plant program");
        thread.setDaemon(true);
        return thread;
    });
    private long sample;
    private double[] outputs;

    /** Starts the program in this folder, and waits for its first frame. */
    public ProgramPlant(
            List<String> command,
            Path folder,
            List<String> outputNames,
            List<String> commandNames,
            double timeoutSeconds) {
        this.outputNames = outputNames;
        this.commandNames = commandNames;
        this.timeoutSeconds = timeoutSeconds;
        name = "the plant program '" + command.get(0) + "'";
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new BadInputException("cannot start " + name + ": " + e.getMessage(), e);
        }
        frames = process.inputReader(UTF_8);
        outputs = exchange("");
    }

    @Override
    public double output(int output) {
        return outputs[output];
    }

    @Override
    public void advance(double[] commands, double wear) {
        sample++;
        outputs = exchange(IntStream.range(0, commands.length)
                .mapToObj(j -> commandNames.get(j) + ":"
                        + BigDecimal.valueOf(commands[j]).toPlainString())
                .collect(Collectors.joining(",", "", "\n")));
    }

    /** Ends its input, and ends it if that does not. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        reader.execute(() -> {
            try {
                process.getOutputStream().close();
            } catch (IOException e) {
                // It has gone already.
            }
        });
        reader.shutdown();
        process.onExit()
                .completeOnTimeout(process, SECONDS_TO_EXIT, TimeUnit.SECONDS)
                .join();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** Both the write and the read can block for good, so neither runs on the caller's thread. */
    private double[] exchange(String line) {
        Future<double[]> answer = reader.submit(() -> {
            process.getOutputStream().write(line.getBytes(UTF_8));
            process.getOutputStream().flush();
            return read();
        });
        double[] values;
        try {
            values = answer.get((long) (timeoutSeconds * 1000), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw failure("printed no '" + outputNames.get(0) + "' within " + Digits.of(timeoutSeconds)
                    + " s; does it flush its output?");
        } catch (ExecutionException e) {
            throw failure("ended");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was interrupted");
        }
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                throw failure("gave no number for '" + outputNames.get(i) + "'"
                        + (values.length > 1 ? "; print all outputs on one line" : ""));
            }
        }
        return values;
    }

    /** Lines without any output, such as a banner, are skipped. */
    private double[] read() throws IOException {
        TextLine parsed = new TextLine(MOST_FIELDS);
        for (String text = frames.readLine(); text != null; text = frames.readLine()) {
            byte[] bytes = text.getBytes(UTF_8);
            int fields = parsed.split(bytes, 0, bytes.length) == TextLine.Kind.PAIRS ? parsed.count() : 0;
            List<String> names =
                    IntStream.range(0, fields).mapToObj(parsed::name).toList();
            if (!Collections.disjoint(names, outputNames)) {
                return outputNames.stream()
                        .mapToInt(names::indexOf)
                        .mapToDouble(field -> field < 0 ? Double.NaN : parsed.value(field))
                        .toArray();
            }
        }
        throw new EOFException();
    }

    private IllegalStateException failure(String what) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
        return new IllegalStateException("at sample " + sample + ", " + name + " " + what);
    }
}
