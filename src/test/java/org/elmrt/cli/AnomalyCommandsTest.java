package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.elmrt.api.ElmDetector;
import org.elmrt.detect.Detector;
import org.elmrt.detect.RandomSensors;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.Responders;
import org.elmrt.store.ModelFile;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.binary.BinaryBoard;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.Hello;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AnomalyCommandsTest {
    private final RandomSensors machine = new RandomSensors(4);

    @TempDir
    Path folder;

    private Path model;

    @BeforeEach
    void train() throws IOException {
        model = folder.resolve("m.elm");
        assertThat(Cli.run("train", log("healthy.csv", machine.rows(1000)), "--anomaly", "-o", model)
                        .ok())
                .contains("expect about 0.1 % of rows", "follows");
    }

    private Path log(String name, double[][] rows) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(
                                Stream.of(String.join(",", machine.names())),
                                Arrays.stream(rows)
                                        .map(row -> Arrays.stream(row)
                                                .mapToObj(String::valueOf)
                                                .collect(Collectors.joining(","))))
                        .toList());
    }

    /** From row 100 on, s1 is off. */
    private double[][] faulty(int rows) {
        double[][] all = machine.rows(rows);
        Arrays.stream(all, 100, rows).forEach(row -> row[1] += 10 * machine.spread(1));
        return all;
    }

    private String frame(double[] row) {
        return IntStream.range(0, row.length)
                .mapToObj(c -> "s" + c + ":" + row[c])
                .collect(Collectors.joining(","));
    }

    @Test
    void replayRunAndTheJavaApiGiveTheSameAnswers() throws IOException {
        double[][] rows = faulty(200);
        Cli.Result replay = Cli.run("replay", model, log("later.csv", rows));
        List<String> replayed = replay.ok().lines().toList();
        List<String> replies = Cli.runWithInput(
                        Files.readString(folder.resolve("later.csv")), "run", model, "--port", "-")
                .ok()
                .lines()
                .toList();
        ElmDetector detector = ElmDetector.load(model);
        assertThat(replayed.get(0)).isEqualTo("anomaly_score,anomaly_alarm,anomaly_cause,status");
        assertThat(replay.err()).contains("100 of 200 rows, the first at row 101; most blamed: s1 (100)");
        for (int i = 0; i < rows.length; i++) {
            String[] cells = replayed.get(i + 1).split(",", -1);
            String[] reply = replies.get(i).split("[:,]", -1);
            assertThat(detector.judge(rows[i]))
                    .isCloseTo(Double.parseDouble(cells[0]), Percentage.withPercentage(1e-4))
                    .isCloseTo(Double.parseDouble(reply[1]), Percentage.withPercentage(1e-4));
            assertThat(cells[1]).isEqualTo(i < 100 ? "0" : "1").isEqualTo(reply[3]);
            assertThat(cells[2]).isEqualTo(detector.cause().name()).isEqualTo("s" + reply[5]);
        }
        assertThat(Cli.run("predict", model, folder.resolve("later.csv"))
                        .ok()
                        .lines()
                        .toList()
                        .get(200))
                .endsWith(",1,s1,0");
    }

    @Test
    void aTextFrameDeclaresNormalOnlyByARiseAndTheLogReplaysIt() throws IOException {
        double[][] rows = faulty(700);
        Arrays.stream(rows, 600, 700).forEach(row -> row[0] += 10 * machine.spread(0));
        String frames = IntStream.range(0, 700)
                .mapToObj(i -> frame(rows[i]) + (i >= 200 ? ",declare_normal:1\n" : "\n"))
                .collect(Collectors.joining());
        List<String> replies = Cli.runWithInput(frames, "run", model, "--port", "-", "--log", folder.resolve("log"))
                .ok()
                .lines()
                .toList();
        assertThat(replies.get(199)).contains("anomaly_alarm:1");
        assertThat(replies.get(200)).contains("anomaly_alarm:0", "status:" + Detector.SETTLING);
        assertThat(replies.get(599)).contains("anomaly_alarm:0", "status:0");
        assertThat(replies.get(699)).contains("anomaly_alarm:1,anomaly_cause:0");
        try (Stream<Path> files = Files.list(folder.resolve("log"))) {
            Path logged = files.filter(file -> file.toString().endsWith(".csv"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Cli.run("replay", model, logged).ok().lines().toList().get(201))
                    .endsWith("," + Detector.SETTLING);
        }
    }

    @Test
    void aBinaryBoardGetsTheAlarmAndDeclaresNormal() throws IOException {
        Hello hello = new Hello(
                0,
                Stream.concat(
                                Stream.concat(machine.names().stream(), Stream.of(Detector.DECLARE_NORMAL))
                                        .map(name -> new BoardChannel(name, BoardChannel.Role.INPUT)),
                                Detector.OUTPUTS.stream().map(name -> new BoardChannel(name, BoardChannel.Role.OUTPUT)))
                        .toList());
        BinaryBoard board = new BinaryBoard(hello);
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        sent.writeBytes(board.pendingHello());
        double[][] rows = faulty(500);
        for (int i = 0; i < rows.length; i++) {
            double[] values = Arrays.copyOf(rows[i], rows[i].length + 1);
            values[rows[i].length] = i == 200 ? 1 : 0;
            sent.writeBytes(board.sample(1000L * i, 0, values));
        }
        Process run = Cli.process("run", model, "--port", "-")
                .redirectInput(Files.write(folder.resolve("frames"), sent.toByteArray())
                        .toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        byte[] replies = run.getInputStream().readAllBytes();
        List<BinaryBoard.Answer> answers = board.receive(replies, 0, replies.length);
        int alarm = machine.channels() + 2;
        assertThat(answers)
                .hasSize(500)
                .allMatch(answer ->
                        answer.values()[alarm] == (answer.sequence() >= 100 && answer.sequence() < 200 ? 1 : 0));
        assertThat(answers.get(199).values()[alarm + 1]).isEqualTo(1);
    }

    @Test
    void answeringAllocatesNothing() {
        ModelResponder responder = Responders.open(ModelFile.open(model), true);
        Frame frame = new Frame(responder.schema());
        Reply reply = new Reply(responder.schema());
        double[][] rows = faulty(1000);
        long least = Long.MAX_VALUE;
        // The vector kernels allocate until they are compiled.
        for (int pass = 0; pass < 2000 && least > 0; pass++) {
            long before = AllocationMeter.ofThisThread();
            for (int i = 0; i < rows.length; i++) {
                System.arraycopy(rows[i], 0, frame.values, 0, rows[i].length);
                frame.values[rows[i].length] = i == 500 ? 1 : 0;
                responder.answer(frame, reply);
            }
            least = Math.min(least, AllocationMeter.ofThisThread() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void tellDeclaresNormalAndTheCheckpointKeepsBothTheAlarmAndTheDeclaration() throws Exception {
        double[][] rows = faulty(700);
        Path socket = folder.resolve("socket");
        Path checkpoint = folder.resolve("state.elm");
        String first = Arrays.stream(rows, 0, 200).map(row -> frame(row) + "\n").collect(Collectors.joining());
        Cli.runWithInput(first, "run", model, "--port", "-", "--checkpoint", checkpoint)
                .ok();
        List<Boolean> alarms = new ArrayList<>();
        Process run = Cli.process("run", model, "--port", "-", "--checkpoint", checkpoint, "--socket", socket)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (PrintStream frames = new PrintStream(run.getOutputStream(), true, StandardCharsets.UTF_8);
                BufferedReader replies = run.inputReader()) {
            for (int i = 200; i < 600; i++) {
                if (i == 210) {
                    Cli.run("tell", socket, "normal").ok();
                }
                frames.println(frame(rows[i]));
                alarms.add(replies.readLine().contains("anomaly_alarm:1"));
            }
        } finally {
            run.waitFor(1, TimeUnit.MINUTES);
            run.destroy();
        }
        assertThat(alarms.subList(0, 10)).containsOnly(true);
        assertThat(Collections.frequency(alarms.subList(10, 400), true)).isLessThan(8);
        Path rest = log("rest.csv", Arrays.copyOfRange(rows, 600, 700));
        assertThat(Cli.run("replay", checkpoint, rest).err()).contains("alarms: none");
        assertThat(Cli.run("replay", model, rest).err()).contains("alarms: 100 of 100");
        assertThat(Cli.run("inspect", checkpoint).ok()).contains("anomaly", "follows", "1600");
    }

    @Test
    void whatDoesNotFitIsRefusedWithItsCause() throws IOException {
        Path other = folder.resolve("other.elm");
        Path healthy = folder.resolve("healthy.csv");
        assertThat(Cli.run("train", log("short.csv", machine.rows(49)), "--anomaly", "-o", other)
                        .refusal())
                .contains("49 rows", "at least 50");
        assertThat(Cli.run("train", log("one.csv", machine.rows(1)), "--anomaly", "-o", other)
                        .refusal())
                .contains("at least 50");
        assertThat(Cli.run("train", healthy, "-o", other).refusal()).contains("--target", "--anomaly");
        assertThat(Cli.run("train", healthy, "--anomaly", "--nodes", 5, "-o", other)
                        .refusal())
                .contains("--nodes does not go");
        assertThat(Cli.run("train", healthy, "--anomaly", "--false-alarms", 0, "-o", other)
                        .refusal())
                .contains("--false-alarms");
        assertThat(Cli.run("replay", model, Files.writeString(folder.resolve("few.csv"), "s0,s2\n1,2\n3,5\n"))
                        .refusal())
                .contains("s1");
        assertThat(Cli.run("replay", model, healthy, "--forgetting", 0.9).refusal())
                .contains("anomaly model");
        assertThat(Cli.run("run", model, "--port", "-", "--setpoint", 3).refusal())
                .contains("anomaly model");
        assertThat(other).doesNotExist();
    }
}
