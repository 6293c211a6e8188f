package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.offline.simulate.Benchmark.HEATER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.control.Bench;
import org.elmrt.control.ControlStatus;
import org.elmrt.link.Pty;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClosedLoopCommandTest {
    @TempDir
    static Path folder;

    private static Path log;
    private static Path model;

    @BeforeAll
    static void train() throws IOException {
        log = Files.writeString(
                folder.resolve("steps.csv"),
                Arrays.stream(HEATER.trainingLog(600, 1))
                        .map(row -> row[0] + "," + row[1])
                        .collect(Collectors.joining("\n", "y,u\n", "\n")));
        model = folder.resolve("heater.elm");
        Cli.Result trained = Cli.run("train", log, "--target", "y", "--command", "u", "-o", model);
        assertThat(trained.ok() + trained.err()).contains("more 'u' raises 'y'", "to close the loop");
    }

    @Test
    void aClosedLoopKeepsNoCheckpointUnasked() throws Exception {
        try (Pty board = new Pty();
                RunProcess run =
                        new RunProcess(model, "--port", board.port(), "--limits", "u=0:100", "--safe", "u=0")) {
            run.await("without --checkpoint");
            run.await("ready");
            run.terminate();
        }
        assertThat(folder).isDirectoryNotContaining("glob:**.learned-*");
    }

    @Test
    void aRestartWithoutACheckpointStillKeepsTheLimitOfASlippedSensor(@TempDir Path own) throws Exception {
        Path copy = Files.copy(model, own.resolve("heater.elm"));
        Bench bench = new Bench(HEATER);
        for (int k = 0; k < 1000; k++) {
            bench.apply(0);
        }
        double rest = bench.output();
        double limit = 45;
        double peak = 0;
        try (Pty board = new Pty()) {
            Path port = Files.createSymbolicLink(own.resolve("board"), Path.of(board.port()));
            for (int start = 0; start < 2; start++) {
                try (RunProcess run = new RunProcess(
                        copy,
                        "--port",
                        port,
                        "--limits",
                        "u=0:100",
                        "--safe",
                        "u=0",
                        "--stale-after",
                        600,
                        "--setpoint",
                        60,
                        "--keep",
                        "y=:" + limit)) {
                    run.await("ready");
                    board.send("\n");
                    for (int k = 0; k < 900; k++) {
                        double lost = 0.3 * Math.min(1, start + k / 600.0);
                        double reading = bench.read() - lost * (bench.output() - rest);
                        bench.apply(Double.parseDouble(
                                board.exchange("y:" + reading).split("[:,]", -1)[1]));
                        peak = Math.max(peak, bench.output());
                    }
                    run.terminate();
                    assertThat(board.readLine()).startsWith("u:0,");
                }
            }
        }
        assertThat((peak - rest) / (limit - rest)).isBetween(0.9, 1.15);
        assertThat(own).isDirectoryContaining("glob:**.slip").isDirectoryNotContaining("regex:.*learned-[^.]*");
    }

    @Test
    void theExampleConfigControlsOnAPortAndGoesSafeWhenTerminated() throws Exception {
        Path config = Files.copy(Path.of("config/control.toml"), folder.resolve("control.toml"));
        Bench bench = new Bench(HEATER);
        try (Pty board = new Pty();
                RunProcess run = new RunProcess("--config", config, "--port", board.port(), "--stale-after", 600)) {
            run.await("ready");
            board.send("\n");
            bench.hold(
                    (y, setpoint) -> Double.parseDouble(board.exchange("y:" + y).split("[:,]", -1)[1]), 45, 150);
            assertThat(bench.output()).isCloseTo(45, within(0.5));
            run.terminate();
            assertThat(board.readLine()).isEqualTo("u:0,status:" + (ControlStatus.SAFE | ControlStatus.STOPPED));
        }
        assertThat(ModelFile.read(folder.resolve("heater-learned.elm")).samples())
                .isGreaterThan(ModelFile.read(model).samples());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --limits u=0:100                                         | needs both
            --safe u=0                                               | needs both
            --setpoint 45                                            | needs both
            --shadow                                                 | needs both
            --limits v=0:100 --safe u=0                              | must be u=LO:HI
            --limits u=0:hot --safe u=0                              | must be u=LO:HI
            --limits u=100:0 --safe u=0                              | the lower first
            --limits u=0:Infinity --safe u=0                         | two numbers
            --limits u=0:1e6 --safe u=0                              | far beyond
            --limits u=10:100 --safe u=0                             | outside the limits
            --limits u=0:100 --safe u=NaN                            | outside the limits
            --limits u=0:100 --safe u=0 --rate-limit u=0             | greater than 0
            --limits u=0:100 --safe u=0 --setpoint 4500              | plausible range
            --limits u=0:100 --safe u=0 --smoothness 0               | from 0.1 to 10
            --limits u=0:100 --safe u=0 --stale-after 0              | above 0
            --limits u=0:100 --safe u=0 --fallback-pid p=1           | has no 'p'
            --limits u=0:100 --safe u=0 --fallback-pid kp=1,ki=-1    | one sign
            --limits u=0:100 --safe u=0 --fallback-pid kp=-1,ki=-0.1 | wrong way
            """)
    void unsafeOrUnclearSettingsAreRefused(String flags, String why) {
        Object[] args = Stream.concat(Stream.of("run", model, "--port", "-"), Arrays.stream(flags.split(" ")))
                .toArray();
        assertThat(Cli.run(args).refusal()).contains(why);
    }

    @Test
    void aModelWithoutACommandCannotCloseALoop() {
        Path sensor = folder.resolve("sensor.elm");
        Cli.run("train", log, "--target", "y", "--method", "relm", "-o", sensor).ok();
        assertThat(Cli.run("run", sensor, "--port", "-", "--limits", "u=0:100", "--safe", "u=0")
                        .refusal())
                .contains("--command");
    }

    @ParameterizedTest
    @CsvSource({"auto", "relm"})
    void everyMethodRefusesALogWithoutStepsAndWritesNothing(String method) throws IOException {
        Path flat = Files.writeString(folder.resolve("flat.csv"), "y,u\n" + "44.1,40\n43.9,40\n".repeat(200));
        Path output = folder.resolve("flat.elm");
        assertThat(Cli.run("train", flat, "--target", "y", "--command", "u", "--method", method, "-o", output)
                        .refusal())
                .contains("does not show the plant", "elmrt tune");
        assertThat(output).doesNotExist();
    }
}
