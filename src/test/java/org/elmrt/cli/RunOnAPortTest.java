package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.loop.SensorRig.frame;
import static org.elmrt.loop.SensorRig.inputs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.elmrt.control.Bench;
import org.elmrt.control.Plants;
import org.elmrt.kernel.KernelChoice;
import org.elmrt.learn.Status;
import org.elmrt.link.Driver;
import org.elmrt.link.Pty;
import org.elmrt.loop.SensorRig;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real process, on pseudo-terminals. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunOnAPortTest {
    private static final double[][] ROWS = SensorRig.rows(500);

    @TempDir
    Path folder;

    private Path model;
    private Path checkpoint;
    private Path socket;

    @BeforeEach
    void train() {
        model = SensorRig.train(folder.resolve("model.elm"), "--lags", 1);
        checkpoint = folder.resolve("state.elm");
        socket = folder.resolve("socket");
    }

    /** The kernel sets round differently, which can show in the last digit printed. */
    private static void assertSameNumbers(String reply, String replayed) {
        String[] sent = SensorRig.numbers(reply).split(",", -1);
        String[] expected = replayed.split(",", -1);
        for (int i = 0; i < expected.length; i++) {
            assertThat(Double.parseDouble(sent[i]))
                    .isCloseTo(Double.parseDouble(expected[i]), Percentage.withPercentage(2e-6));
        }
    }

    private long counter(String name) {
        Matcher found = Pattern.compile(name + " (\\d+)")
                .matcher(Cli.run("tell", socket, "status").ok());
        assertThat(found.find()).isTrue();
        return Long.parseLong(found.group(1));
    }

    private static void awaitFastestKernels(RunProcess run) throws IOException {
        assertThat(run.await("kernels:")).endsWith(KernelChoice.fastest().name());
    }

    /** Counts from the second pass through every kind of frame, so that classes are loaded, and across the kernels' switch. */
    private void assertNoGarbagePerFrame(RunProcess run, IntConsumer exchange) throws IOException {
        int pass = 3000;
        IntStream.range(0, pass).forEach(exchange);
        long before = counter("allocated");
        IntStream.range(pass, 2 * pass).forEach(exchange);
        awaitFastestKernels(run);
        IntStream.range(2 * pass, 4 * pass).forEach(exchange);
        // The smallest object has 16 bytes, so this passes only what the JVM allocates once.
        assertThat(counter("allocated") - before).isLessThan(3L * pass * 8);
    }

    /** Runs for some frames, and returns how many references the model held before them. */
    private long learnedAtTheStart(Pty board, Object port, Object... options) throws Exception {
        try (RunProcess run =
                new RunProcess(Stream.concat(Stream.of(model, "--port", port, "--socket", socket), Stream.of(options))
                        .toArray())) {
            run.await("ready");
            long learned = counter("learned");
            board.send("\n");
            IntStream.range(0, 20).forEach(row -> board.exchange(frame(ROWS[row])));
            run.terminate();
            return learned;
        }
    }

    @Test
    void keepsItsLearningUnaskedUntilTheModelIsTrainedAgain() throws Exception {
        byte[] trained = Files.readAllBytes(model);
        try (Pty board = new Pty()) {
            Path port = Files.createSymbolicLink(folder.resolve("sensor"), Path.of(board.port()));
            long first = learnedAtTheStart(board, port);
            assertThat(learnedAtTheStart(board, port, "--no-checkpoint")).isEqualTo(first);
            assertThat(learnedAtTheStart(board, port)).isBetween(first + 10, first + 20);
            learnedAtTheStart(board, board.port());
            assertThat(folder).isDirectoryNotContaining("regex:.*learned-[0-9]+");
            assertThat(model).hasBinaryContent(trained);

            SensorRig.train(model, "--lags", 2);
            assertThat(learnedAtTheStart(board, port))
                    .isEqualTo(ModelFile.open(model).samples());
            assertThat(folder).isDirectoryContaining("glob:**.learned-*.replaced-1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void waitsForThePortAnswersAsReplayDoesOutlivesUnpluggingAndSavesOnSigterm(Driver driver) throws Exception {
        Path port = folder.resolve("board");
        try (Pty first = new Pty();
                Pty second = new Pty();
                RunProcess run =
                        new RunProcess(model, "--port", port, "--driver", driver, "--checkpoint", checkpoint)) {
            run.await("waiting");
            Files.createSymbolicLink(port, Path.of(first.port()));
            run.await("ready");
            first.send("idity:55.1,ppm:3\r\nBooting...\r\n");
            List<String> replayed = SensorRig.replay(model, ROWS);
            for (int i = 0; i < ROWS.length; i++) {
                if (i == ROWS.length / 2) {
                    awaitFastestKernels(run);
                }
                assertSameNumbers(first.exchange(frame(ROWS[i])), replayed.get(i));
            }

            Files.delete(port);
            first.close();
            run.await("lost");
            Files.createSymbolicLink(port, Path.of(second.port()));
            run.await("is back");
            assertThat(SensorRig.status(second.exchange("\n" + inputs(ROWS[0]))))
                    .isEqualTo(Status.HISTORY_FILLING);

            String totals = run.terminate();
            assertThat(totals).contains("samples 501, replies 501, bad 1", "reconnects 1");
            assertThat(totals).contains("learned " + ModelFile.read(checkpoint).samples() + ",");
            assertThat(ModelFile.read(checkpoint).samples()).isGreaterThan(790);
        }
    }

    @Test
    void theLoopThreadAllocatesNothingPerFrame() throws Exception {
        List<String> noise =
                List.of("rebooting", "signal:1\u0000\u00ff", "other:1", "1,2", "ppm:50,age:3", "x".repeat(70_000));
        try (Pty board = new Pty();
                RunProcess run = new RunProcess(
                        model,
                        "--port",
                        board.port(),
                        "--checkpoint",
                        checkpoint,
                        "--checkpoint-every",
                        0.2,
                        "--socket",
                        socket)) {
            run.await("ready");
            board.send("\n");
            assertNoGarbagePerFrame(run, i -> {
                double[] row = ROWS[i % ROWS.length];
                if (i % 500 == 0) {
                    board.send(noise.get(i / 500 % noise.size()) + "\n");
                }
                board.exchange(
                        switch (i % 97) {
                            case 0 -> inputs(row) + ",ppm:9999";
                            case 1 -> "signal:nan,humidity:1e300";
                            case 2 -> frame(row) + ",age:2";
                            default -> frame(row);
                        });
            });
            assertThat(run.terminate()).contains("samples 12000, replies 12000");
        }
    }

    @Test
    void norDoesItInClosedLoop() throws Exception {
        ModelFile.write(model, Plants.model(Benchmark.HEATER));
        long trained = ModelFile.read(model).samples();
        Bench bench = new Bench(Benchmark.HEATER);
        double[] setpoints = Benchmark.HEATER.schedule(12_000);
        String options =
                "--limits u=0:100 --safe u=0 --stale-after 1000 --fallback-pid kp=6,ki=0.16 --socket " + socket;
        try (Pty board = new Pty();
                RunProcess run = new RunProcess(
                        Stream.concat(Stream.of(model, "--port", board.port()), Stream.of(options.split(" ", -1)))
                                .toArray())) {
            run.await("ready");
            board.send("\n");
            assertNoGarbagePerFrame(run, i -> {
                String reply =
                        board.exchange("y:" + (i % 500 == 499 ? "nan" : bench.read()) + ",setpoint:" + setpoints[i]);
                bench.apply(Double.parseDouble(reply.substring("u:".length(), reply.indexOf(','))));
            });
            assertThat(counter("learned")).isGreaterThan(trained + 6000);
        }
    }

    @Test
    void takesOrdersWithoutLosingAFrameAndSharesNeitherPortNorCheckpoint() throws Exception {
        try (Pty board = new Pty();
                RunProcess run =
                        new RunProcess(model, "--port", board.port(), "--checkpoint", checkpoint, "--socket", socket)) {
            run.await("ready");
            board.send("\n");
            assertThat(Cli.run("run", model, "--port", "-", "--checkpoint", checkpoint)
                            .refusal())
                    .contains("another elmrt");
            assertThat(Cli.run("run", model, "--port", board.port()).err()).contains("is busy; close");

            Cli.run("tell", socket, "freeze").ok();
            assertThat(SensorRig.status(board.exchange(frame(ROWS[0]))) & Status.FROZEN)
                    .isNotZero();
            Cli.run("tell", socket, "resume").ok();
            assertThat(Cli.run("tell", socket, "reload").ok()).contains("not changed");
            Files.writeString(model, "half a model");
            assertThat(Cli.run("tell", socket, "reload").refusal()).contains("not an elmrt model");
            Cli.run("train", folder + "/train.csv", "--target", "signal", "--method", "relm", "-o", model, "--force")
                    .ok();
            assertThat(Cli.run("tell", socket, "reload").refusal()).contains("[signal], not [ppm]");

            Cli.run("tell", socket, "save").ok();
            long oldLineage = ModelFile.read(checkpoint).lineage();
            SensorRig.train(model, "--inputs", "signal,temperature");
            CompletableFuture<Cli.Result> reload =
                    CompletableFuture.supplyAsync(() -> Cli.run("tell", socket, "reload"));
            int frames = 1;
            for (; !reload.isDone(); frames++) {
                board.exchange(frame(ROWS[frames % ROWS.length]));
            }
            reload.get().ok();
            assertThat(Cli.run("tell", socket, "status").ok()).contains("samples " + frames + ", replies " + frames);
            assertThat(ModelFile.read(folder.resolve("state.elm.replaced-1")).lineage())
                    .isEqualTo(oldLineage);
            assertThat(ModelFile.read(checkpoint).lineage())
                    .isEqualTo(ModelFile.read(model).lineage());

            board.exchange(frame(ROWS[0]));
            Cli.run("tell", socket, "reset").ok();
            assertSameNumbers(
                    board.exchange(frame(ROWS[0])),
                    SensorRig.replay(model, ROWS).get(0));
            run.terminate();
            assertThat(socket).doesNotExist();
        }
    }

    /** {@code -Delmrt.kills=200} makes this the long test. */
    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void killedAtRandomMomentsItAlwaysLeavesASoundCheckpointAndNeverGoesBack() throws Exception {
        Random random = new Random(1);
        List<Long> learned = new ArrayList<>(List.of(ModelFile.read(model).samples()));
        for (int kill = 0; kill < Integer.getInteger("elmrt.kills", 3); kill++) {
            try (Pty board = new Pty();
                    RunProcess run = new RunProcess(
                            model, "--port", board.port(), "--checkpoint", checkpoint, "--checkpoint-every", 0.001)) {
                assertThat(run.await("from")).startsWith(kill == 0 ? "starting" : "resuming");
                run.await("ready");
                board.send("\n");
                int frames = 0;
                while (!Files.exists(checkpoint) || ModelFile.read(checkpoint).samples() == learned.get(kill)) {
                    board.exchange(frame(ROWS[frames++ % ROWS.length]));
                }
                for (int more = random.nextInt(500); more > 0; more--) {
                    board.exchange(frame(ROWS[frames++ % ROWS.length]));
                }
            }
            learned.add(ModelFile.read(checkpoint).samples());
        }
        assertThat(learned).isSorted().doesNotHaveDuplicates();
    }
}
