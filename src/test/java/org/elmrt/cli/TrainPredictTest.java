package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.learn.Sensor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a log to predictions, as a user types it. */
class TrainPredictTest {
    @TempDir
    Path folder;

    private final double[][] rows = new Sensor(1).rows(300);
    private Path log;
    private Path model;

    @BeforeEach
    void writeLog() throws IOException {
        log = file("log.csv", "a,b,c,y", rows, TrainPredictTest::plain);
        model = folder.resolve("model.elm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"elm", "relm", "elm-tv", "os-elm", "os-elm-tv", "cpso-compact"})
    void theSeedFixesTheModel(String method) throws IOException {
        byte[] first = Files.readAllBytes(train(log, "--target y --method " + method + " --seed 7"));
        assertThat(train(log, "--target y --method " + method + " --seed 7")).hasBinaryContent(first);
        assertThat(Files.readAllBytes(train(log, "--target y --method " + method + " --seed 8")))
                .isNotEqualTo(first);
    }

    @Test
    void severalTargetsAreMatchedByNameInAnyOrder() throws IOException {
        train(file("two.csv", "a,b,c,y,z", rows, r -> plain(r) + "," + (100 - 7 * r[0])), "--target z,y --method relm");
        byte[] before = Files.readAllBytes(model);
        List<String> lines = Cli.run(
                        "predict", model, file("new.csv", "c,b,a", rows, r -> r[2] + "," + r[1] + "," + r[0]))
                .ok()
                .lines()
                .toList();
        assertThat(lines).hasSize(rows.length + 1).startsWith("z,z_sd,y,y_sd,status");
        for (int i = 0; i < rows.length; i++) {
            assertThat(number(lines.get(i + 1), 0)).isCloseTo(100 - 7 * rows[i][0], within(0.05));
            assertThat(number(lines.get(i + 1), 2)).isCloseTo(rows[i][3], within(0.25));
        }
        assertThat(model).hasBinaryContent(before);
    }

    @ParameterizedTest
    @CsvSource({"low,high,''", "2,04,--classify"})
    void classesComeBackAsTheyWereSpelt(String below, String above, String flag) throws IOException {
        Path labelled =
                file("classes.csv", "a,b,kind", rows, r -> r[0] + "," + r[1] + "," + (r[0] > r[1] ? above : below));
        train(labelled, "--target kind --method relm " + flag);
        Cli.Result result =
                Cli.runWithInput("a,b,kind\n0.8,-0.5," + above + "\n-0.8,0.5," + above + "\n", "predict", model, "-");
        assertThat(result.ok().lines().map(line -> line.split(",")[0])).containsExactly("kind", above, below);
        assertThat(result.err()).contains("accuracy 50.00 %");
    }

    @Test
    void replayInTwoPartsEqualsOneReplay() throws IOException {
        train(log, "--target y --method os-elm-tv --nodes 4 --output-bases 3 --clock sliding --lags 2 --label-delay 9");
        double[][] more = new Sensor(2).rows(100);
        Path half = folder.resolve("half.elm");
        String first = Cli.run(
                        "replay",
                        model,
                        file("1.csv", "a,b,c,y", Arrays.copyOf(more, 40), TrainPredictTest::plain),
                        "--save",
                        half)
                .ok();
        String second = Cli.run(
                        "replay",
                        half,
                        file("2.csv", "a,b,c,y", Arrays.copyOfRange(more, 40, 100), TrainPredictTest::plain))
                .ok();
        String whole = Cli.run("replay", model, file("all.csv", "a,b,c,y", more, TrainPredictTest::plain))
                .ok();
        assertThat(first + second.substring(second.indexOf('\n') + 1)).isEqualTo(whole);
        // 300 training rows less the 10 that fill the lags, and 40 less those 10 and the 8 not yet due.
        assertThat(Cli.run("inspect", half, "--json").ok())
                .contains("\"samples\" : 312", "\"nodes\" : 4", "\"clock\" : \"sliding\"");
    }

    @Test
    void startPutsTheClockBack() throws IOException {
        int[] row = {0};
        Path fading = file("fading.csv", "a,y", rows, r -> r[0] + "," + r[0] * (1 - row[0]++ / 150.0));
        train(fading, "--target y --method elm-tv --nodes 2");
        assertThat(number(
                        Cli.runWithInput("a\n0.5\n", "predict", model, "-", "--start", 0)
                                .ok()
                                .split("\n")[1],
                        0))
                .isCloseTo(0.5, within(0.01));
        assertThat(number(
                        Cli.runWithInput("a\n0.5\n", "predict", model, "-").ok().split("\n")[1], 0))
                .isCloseTo(-0.5, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Delmrt.kernels=plain", "-XX:MaxVectorSize=16"})
    void otherKernelsGiveTheSameAnswers(String option) throws IOException, InterruptedException {
        train(log, "--target y --method os-elm-tv --nodes 9 --output-bases 3 --clock sliding --lags 1");
        ProcessBuilder other = Cli.process("replay", model, log).redirectError(ProcessBuilder.Redirect.DISCARD);
        other.environment().put("ELMRT_JAVA_OPTS", option);
        Process process = other.start();
        List<String> theirs = process.inputReader().lines().toList();
        assertThat(process.waitFor()).isZero();
        List<String> ours = Cli.run("replay", model, log).ok().lines().toList();
        for (int i = 1; i < ours.size(); i++) {
            assertThat(number(theirs.get(i), 0)).isCloseTo(number(ours.get(i), 0), within(1e-7));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--target yy | 'y'",
                "--target y --inputs a,y | 'y' is named twice",
                "--target y --method magic | no method 'magic'",
                "--target y --method elm --ridge 1 | does not use --ridge",
                "--target y --method elm --nodes 1000000 | --nodes must be from 0 to 4096",
                "--target y --method elm --nodes many | 'many'",
                "--target y --method elm --nods 3 | --nodes",
                "--target y --method elm-tv --nodes 4000 --output-bases 3 | coefficients",
                "--target y --method elm --lags 2000000000 | --lags",
                "--target y --method elm --lags 400 | only 300 rows",
                "--target y --method elm --label-delay 0 | --label-delay",
                "--target y --method elm --forgetting NaN | --forgetting",
                "--target y --method elm --period -1 | period",
                "--target y --method elm-tv --clock periodic --basis legendre | fourier"
            })
    void aBadFlagIsNamedAndNothingIsWritten(String flags, String cause) {
        assertThat(Cli.run(arguments(log, flags)).refusal()).contains(cause);
        assertThat(folder.toFile().list()).containsExactly("log.csv");
    }

    @Test
    void wrongFilesAreNamedAndNothingIsLost() throws IOException {
        String contents = Files.readString(log);
        assertThat(Cli.run("train", log, "--target", "y", "-o", log).refusal()).contains("replace the input");
        assertThat(Cli.run("train", log, "--target", "y", "-o", folder.resolve("no/m.elm"))
                        .refusal())
                .contains("no folder");
        assertThat(Cli.run("predict", log, log).refusal()).contains("not an elmrt model");
        assertThat(Cli.run("inspect", model).refusal()).contains("no such file");
        assertThat(Cli.run("trian").refusal()).contains("no command 'trian'");
        train(log, "--target y --method relm");
        assertThat(Cli.runWithInput("a,b\n1,2\n", "predict", model, "-").refusal())
                .contains("'c'");
        assertThat(log).hasContent(contents);
    }

    @Test
    void benchTimesWholeStepsOfExactlyThatSize() {
        assertThat(Cli.run("bench", "--inputs", 3, "--nodes", 5, "--bases", 2, "--seconds", 0.05, "--json")
                        .ok())
                .contains("\"coefficients\" : 10", "\"learned_share\" : 1.0", "\"step_ns\"");
    }

    @Test
    void everyCommandExplainsItself() {
        for (Commands.Entry command : Commands.ALL) {
            assertThat(Cli.run(command.name(), "--help").ok()).contains("Usage: elmrt " + command.name());
        }
        assertThat(Cli.run("record", "--help").ok()).contains("drives each such actuator in random steps");
    }

    private Path train(Path data, String flags) {
        Cli.run(arguments(data, flags)).ok();
        return model;
    }

    private Object[] arguments(Path data, String flags) {
        List<Object> all = new ArrayList<>(List.of("train", data, "-o", model));
        all.addAll(List.of(flags.split(" ")));
        return all.toArray();
    }

    private Path file(String name, String header, double[][] some, Function<double[], String> line) throws IOException {
        return Files.writeString(
                folder.resolve(name), Stream.of(some).map(line).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private static String plain(double[] row) {
        return row[0] + "," + row[1] + "," + row[2] + "," + row[3];
    }

    private static double number(String line, int column) {
        return Double.parseDouble(line.split(",")[column]);
    }
}
