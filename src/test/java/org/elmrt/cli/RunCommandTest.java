package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.loop.SensorRig;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    @TempDir
    Path folder;

    private Path model;

    @BeforeEach
    void train() {
        model = SensorRig.train(folder.resolve("sensor.elm"));
    }

    @Test
    void theExampleConfigAnswersAPipedLogAsReplayDoesAndSavesWhatItLearned() throws IOException {
        Path config = folder.resolve("run.toml");
        // The settings that the example only suggests must be valid too.
        Files.writeString(
                config, Files.readString(Path.of("config/run.toml")).replaceAll("(?m)^# ((?!forget)[a-z-]+ = )", "$1"));
        byte[] trained = Files.readAllBytes(model);
        double[][] rows = SensorRig.rows(3000);
        String log = Files.readString(SensorRig.write(folder.resolve("log.csv"), rows));
        String withoutHeaderOrLastLineEnd = log.substring(log.indexOf('\n') + 1).strip();

        Cli.Result run = Cli.runWithInput(withoutHeaderOrLastLineEnd, "run", "--config", config, "--port", "-");

        assertThat(run.ok().lines().map(SensorRig::numbers)).isEqualTo(SensorRig.replay(model, rows));
        assertThat(run.err()).contains("\nready", "stopped: samples 3000, replies 3000");
        assertThat(ModelFile.read(folder.resolve("sensor-learned.elm")).samples())
                .isEqualTo(3300);
        assertThat(model).hasBinaryContent(trained);
    }

    @Test
    void numericLabelsGoAsThemselvesAndWordsAsTheirIndex() throws IOException {
        for (List<String> labels : List.of(
                List.of("2", "4", "x:-1,c:2\nx:1\n", "c:2 c:4"),
                List.of("cold", "hot", "x:-1,c:cold\nx:1,c:1\n", "c:0 c:1"))) {
            List<String> lines = new ArrayList<>(List.of("x,c"));
            IntStream.range(-50, 50).forEach(i -> lines.add(i / 40.0 + "," + labels.get(i < 0 ? 0 : 1)));
            Path log = Files.write(folder.resolve("classes.csv"), lines);
            Cli.run("train", log, "--target", "c", "--classify", "--method", "relm", "--nodes", 4, "-o", model)
                    .ok();

            Cli.Result run = Cli.runWithInput(labels.get(2), "run", model, "--port", "-");

            assertThat(run.ok().lines().map(line -> line.split(",")[0]).collect(Collectors.joining(" ")))
                    .isEqualTo(labels.get(3));
            assertThat(run.err()).contains("without --checkpoint").doesNotContain("reference");
        }
    }

    @Test
    void aPipeWithLinesButNoFrameIsRefused() {
        Cli.Result run = Cli.runWithInput("booting\nother:1\n", "run", model, "--port", "-");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no line of the input was a frame");
    }

    @Test
    void aDiskThatTakesNothingIsReportedWhileTheLoopGoesOn() throws IOException {
        Files.createDirectories(folder.resolve("state.elm.tmp/in-the-way"));
        String frame = SensorRig.frame(SensorRig.rows(1)[0]) + "\n";
        Cli.Result run = Cli.runWithInput(frame, "run", model, "--port", "-", "--checkpoint", folder + "/state.elm");
        assertThat(run.out()).startsWith("ppm:");
        assertThat(run.err()).contains("warning: cannot save the checkpoint");
        assertThat(run.status()).isOne();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--baud 9600|--port is missing",
                "--port - --columns signal,ppm|needs signal, temperature, humidity",
                "--port - --columns signal,signal,temperature,humidity|twice",
                "--port - --checkpoint-every 5|needs --checkpoint",
                "--port - --checkpoint HERE/c --checkpoint-every 0|positive",
                "--port - --checkpoint HERE/absent/c|no folder",
                "--port - --checkpoint HERE/sensor.elm|trained model",
                "--port - --socket HERE/sensor.elm|not a socket",
                "--port - --forgetting 2|forgetting",
                "--port - --max-age 0|greatest age",
                "--port HERE/absent --baud 0|baud rate",
                "--port - --driver rxtx|--driver"
            })
    void refusesBadFlags(String flags, String cause) {
        List<String> args = new ArrayList<>(List.of("run", model.toString()));
        args.addAll(List.of(flags.replace("HERE", folder.toString()).split(" ")));
        assertThat(Cli.run(args.toArray()).refusal()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bauds = 9600|line 2: there is no setting 'bauds'",
                "baud = \"fast\"|line 2: Invalid value for option '--baud'",
                "frozen = 1|line 2: 'frozen' must be true or false",
                "baud = = 3|line 2, column"
            })
    void refusesABadConfigByLine(String line, String cause) throws IOException {
        Path config = Files.writeString(folder.resolve("bad.toml"), "port = '-'\n" + line + "\n");
        assertThat(Cli.run("run", model, "--config", config).refusal()).contains("bad.toml, " + cause);
    }
}
