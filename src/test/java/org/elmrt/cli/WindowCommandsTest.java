package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.elmrt.api.Elm;
import org.elmrt.api.ElmWindow;
import org.elmrt.learn.Estimator;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.OpenLoop;
import org.elmrt.respond.WindowResponder;
import org.elmrt.store.ModelFile;
import org.elmrt.window.Shaker;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowCommandsTest {
    @TempDir
    private static Path folder;

    private static Path log;
    private static Path model;
    private static String summary;

    @BeforeAll
    static void train() throws IOException {
        log = new Shaker(1).log(folder.resolve("log.csv"), 1000, 6);
        model = folder.resolve("m.elm");
        summary = Cli.run(
                        "train", log, "--target", "state", "--window", 64, "--hop", 48, "--period", 0.001, "-o", model)
                .ok();
    }

    private static List<String> column(String csv, int column) {
        return csv.lines().skip(1).map(line -> line.split(",")[column]).toList();
    }

    @Test
    void trainsOnWindowsThatNeitherOverlapNorSpanALabelsChange() {
        assertThat(summary).contains("64 samples, hop 48", 6 * (1000 / 64) + " windows", "accuracy 100.0 %");
        assertThat(Cli.run("inspect", model, "--json").ok()).contains("\"window\"", "\"bands_hertz\"", "500");
        assertThat(Cli.run("export", model, "--format", "json").ok()).contains("\"centers\"", "\"hop\" : 48");
    }

    @Test
    void predictsALineForEachWindowAndScoresThoseWithOneLabel() throws IOException {
        Cli.Result result = Cli.run("predict", model, new Shaker(2).log(folder.resolve("next.csv"), 200, 2));
        assertThat(result.ok()).startsWith("row,state,state_sd,state_confidence,status\n");
        assertThat(column(result.out(), 0)).containsExactly("64", "112", "160", "208", "256", "304", "352", "400");
        assertThat(result.err()).contains("accuracy 100.00 %, over 6 rows");
    }

    @Test
    void runReplayAndTheApiLearnAlikeAndTheCheckpointKeepsTheWindow() throws IOException {
        Path next = new Shaker(3).log(folder.resolve("service.csv"), 300, 4);
        List<String> replayed = column(Cli.run("replay", model, next).ok(), 2);
        Path checkpoint = folder.resolve("checkpoint.elm");
        String replies = Cli.runWithInput(
                        Files.readString(next), "run", model, "--port", "-", "--checkpoint", checkpoint)
                .ok();
        assertThat(Pattern.compile("state_sd\\W+([\\d.]+)")
                        .matcher(replies)
                        .results()
                        .map(sd -> sd.group(1)))
                .containsExactlyElementsOf(replayed);
        assertThat(ModelFile.read(checkpoint).model().window())
                .isEqualTo(ModelFile.read(model).model().window());

        Elm elm = Elm.load(model);
        ElmWindow window = elm.window();
        Shaker machine = new Shaker(3);
        for (int row = 0, answered = 0; row < 300; row++) {
            if (window.add(machine.sample(0))) {
                assertThat(elm.predict(window.features())).isZero();
                assertThat(elm.deviation(0)).isCloseTo(Double.parseDouble(replayed.get(answered++)), within(1e-8));
                elm.learn(0);
            }
        }
    }

    /** On a pipe, the launcher's loop waits for the vector kernels to stop allocating, and gives up only after minutes. */
    @Test
    void theLauncherGetsTheKernelsCompiled() throws Exception {
        Path replies = folder.resolve("replies.txt");
        Process run = Cli.process("run", model, "--port", "-")
                .redirectInput(log.toFile())
                .redirectOutput(replies.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(run.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            run.destroyForcibly();
        }
        assertThat(Files.readAllLines(replies)).hasSize(1 + (6000 - 64) / 48);
    }

    @Test
    void aLateLabelTeachesTheWindowThatHeldItsSample() {
        Estimator late = ModelFile.read(model);
        Estimator prompt = ModelFile.read(model);
        feed(late, 160, 90, 70);
        feed(prompt, 160, 90, 0);
        assertThat(late.samples()).isEqualTo(ModelFile.read(model).samples() + 1);
        assertThat(late.readout().weight(1, 0))
                .isCloseTo(prompt.readout().weight(1, 0), within(1e-12))
                .isNotEqualTo(ModelFile.read(model).readout().weight(1, 0));
    }

    private static void feed(Estimator estimator, int samples, int labelled, int age) {
        ModelResponder responder = WindowResponder.around(new OpenLoop(estimator));
        Frame frame = new Frame(responder.schema());
        Reply reply = new Reply(responder.schema());
        Shaker machine = new Shaker(4);
        for (int sample = 1; sample <= samples; sample++) {
            frame.clear();
            System.arraycopy(machine.sample(1), 0, frame.values, 0, 2);
            frame.values[2] = sample == labelled + age ? 1 : Double.NaN;
            frame.age = age;
            responder.answer(frame, reply);
            responder.learn();
        }
    }

    @Test
    void noWindowSpansAJumpInTime() throws IOException {
        StringBuilder text = new StringBuilder("time_ms,x,y\n");
        Shaker machine = new Shaker(5);
        for (int row = 0; row < 220; row++) {
            text.append(row < 100 ? row : row + 5000)
                    .append(',')
                    .append(machine.sample(0)[0])
                    .append(",1\n");
        }
        assertThat(column(
                        Cli.run("predict", model, Files.writeString(folder.resolve("gap.csv"), text))
                                .ok(),
                        0))
                .containsExactly("64", "164", "212");
    }

    @Test
    void choosesAWindowLongEnoughToTellCloseTonesApart() throws IOException {
        Shaker machine = new Shaker(6);
        StringBuilder text = new StringBuilder("x,rpm\n");
        Random random = new Random(6);
        for (int stretch = 0; stretch < 80; stretch++) {
            double speed = 0.02 + 0.01 * random.nextDouble();
            for (int row = 0; row < 1024; row++) {
                text.append(machine.sampleAt(speed)[0])
                        .append(',')
                        .append(60_000 * speed)
                        .append('\n');
            }
        }
        Path speeds = Files.writeString(folder.resolve("speeds.csv"), text);
        Path chosen = folder.resolve("auto.elm");
        String said = Cli.run("train", speeds, "--target", "rpm", "--window", "auto", "--nodes", 0, "-o", chosen)
                .ok();
        assertThat(ModelFile.read(chosen).model().window().length()).isBetween(128, 1024);
        // The speeds' own deviation is 173.
        assertThat(Double.parseDouble(said.replaceAll("(?s).*?RMSE ([\\d.]+).*", "$1")))
                .isLessThan(35);
    }

    @Test
    void ignoresASensorsOffsetThoughItTellsTheRecordingsApart() throws IOException {
        Shaker machine = new Shaker(7);
        Path[] logs = new Path[2];
        for (int day = 0; day < 2; day++) {
            StringBuilder text = new StringBuilder("x,state\n");
            for (int row = 0; row < 30_000; row++) {
                int state = row / 10_000;
                text.append(machine.sample(state)[0] + 0.04 * (day == 0 ? state : -8 * state))
                        .append(",s")
                        .append(state)
                        .append('\n');
            }
            logs[day] = Files.writeString(folder.resolve("day" + day + ".csv"), text);
        }
        Path offset = folder.resolve("offset.elm");
        assertThat(Cli.run("train", logs[0], "--target", "state", "--window", 256, "--nodes", 0, "-o", offset)
                        .ok())
                .contains("the level of x is taken for an offset");
        assertThat(Cli.run("predict", offset, logs[1]).err()).contains("accuracy 100.00 %");
    }

    /** The features of a simulated machine in five states, on which the final fit's penalty feeds on itself. */
    @Test
    void aClassifierIsAsGoodOnItsSortedLogAsItsSummarySays() {
        Path sorted = Path.of("src/test/resources/sorted-classes.csv.gz");
        assertThat(Cli.run("train", sorted, "--target", "fault", "-o", folder.resolve("sorted.elm"))
                        .ok())
                .contains("accuracy 100.0 %");
        assertThat(Cli.run("predict", folder.resolve("sorted.elm"), sorted).err())
                .containsPattern("accuracy (9[89]|100)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--window 512 | needs at least 10240 rows",
                "--window 260 | only 18 windows",
                "--window 8 | --window must be from 16 to 32768",
                "--window long | a whole number or auto",
                "--hop 4 | --hop needs --window",
                "--window 64 --hop 0 | --hop must be from 1",
                "--window 64 --hop 8 --lags 2 | --lags counts whole windows",
                "--window 64 --command x | --command does not go with --window",
                "--window 64 --inputs x,state | named twice"
            })
    void refuses(String options, String message) {
        assertThat(Cli.run(Stream.concat(
                                        Stream.of("train", log, "--target", "state", "-o", folder.resolve("no.elm")),
                                        Stream.of(options.split(" ")))
                                .toArray())
                        .refusal())
                .contains(message);
    }

    @Test
    void refusesToPredictFromLessThanAWindowOrToLoseALabel() throws IOException {
        assertThat(Cli.run("predict", model, new Shaker(1).log(folder.resolve("short.csv"), 20, 3))
                        .refusal())
                .contains("needs 64 rows", "only 60");
        Path rare = Files.writeString(folder.resolve("rare.csv"), Files.readString(log) + "0,1,cracked\n".repeat(10));
        assertThat(Cli.run("train", rare, "--target", "state", "--window", 64, "-o", folder.resolve("no.elm"))
                        .refusal())
                .contains("'cracked' never lasts that long");
    }
}
