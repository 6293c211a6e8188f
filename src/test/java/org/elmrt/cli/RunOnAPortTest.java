package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.loop.SensorRig.frame;
import static org.elmrt.loop.SensorRig.inputs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.elmrt.learn.Status;
import org.elmrt.link.Driver;
import org.elmrt.link.Pty;
import org.elmrt.loop.SensorRig;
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

    @BeforeEach
    void train() {
        model = SensorRig.train(folder.resolve("model.elm"), "--lags", 1);
        checkpoint = folder.resolve("state.elm");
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
            assertThat(Arrays.stream(ROWS).map(row -> SensorRig.numbers(first.exchange(frame(row)))))
                    .isEqualTo(SensorRig.replay(model, ROWS));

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
    void theLoopThreadAllocatesNothingFromReadyOn() throws Exception {
        List<String> noise =
                List.of("rebooting", "signal:1\u0000\u00ff", "other:1", "1,2", "ppm:50,age:3", "x".repeat(70_000));
        try (Pty board = new Pty();
                RunProcess run = new RunProcess(
                        model, "--port", board.port(), "--checkpoint", checkpoint, "--checkpoint-every", 0.2)) {
            run.await("ready");
            board.send("\n");
            for (int i = 0; i < 12_000; i++) {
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
            }
            assertThat(run.terminate()).contains("samples 12000, replies 12000").endsWith("allocated 0");
        }
    }

    @Test
    void takesOrdersWithoutLosingAFrameAndSharesNeitherPortNorCheckpoint() throws Exception {
        Path socket = folder.resolve("socket");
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
            Cli.run("train", folder + "/train.csv", "--target", "signal", "--method", "relm", "-o", model)
                    .ok();
            assertThat(Cli.run("tell", socket, "reload").refusal()).contains("[signal], not [ppm]");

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
            assertThat(SensorRig.numbers(board.exchange(frame(ROWS[0]))))
                    .isEqualTo(SensorRig.replay(model, ROWS).get(0));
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
