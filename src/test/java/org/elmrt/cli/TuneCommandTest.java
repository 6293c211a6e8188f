package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.api.ElmController;
import org.elmrt.control.Bench;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.RandomLoop;
import org.elmrt.offline.simulate.Benchmark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
    @TempDir
    private Path folder;

    private List<Object> arguments(Object... more) {
        List<Object> words = new ArrayList<>(
                List.of("tune --port - --target y --limits u=0:100 --safe u=0 --stale-after 60 -o".split(" ")));
        words.add(folder.resolve("heater.elm"));
        words.addAll(List.of(more));
        return words;
    }

    @Test
    void itEndsByItselfAtTheSafeCommandWithAModelAndALogThatTrains() throws Exception {
        Files.writeString(folder.resolve("heater.csv"), "an earlier log");
        Path said = folder.resolve("said.txt");
        Process process = Cli.process(
                        arguments("--setpoint", 45, "--stop-outside", "y=10:70").toArray())
                .redirectError(said.toFile())
                .start();
        Bench bench = new Bench(Benchmark.HEATER);
        Writer frames = process.outputWriter();
        try (BufferedReader replies = process.inputReader()) {
            for (int status = 0; (status & ControlStatus.STOPPED) == 0; ) {
                frames.write("y:" + bench.read() + ",setpoint:50\n");
                frames.flush();
                String[] reply = replies.readLine().split("[:,]");
                assertThat(bench.apply(Double.parseDouble(reply[1]))).isBetween(0.0, 100.0);
                status = Integer.parseInt(reply[3]);
            }
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroy();
        }
        assertThat(bench.lastCommand()).isZero();
        assertThat(said).content().contains("ready", "PID per sample: kp=", "heater-2.csv", "elmrt run");
        assertThat(folder.resolve("heater.csv")).hasContent("an earlier log");
        ElmController controller =
                ElmController.load(folder.resolve("heater.elm"), ControlSettings.of(RandomLoop.LIMITS));
        bench.hold(controller::step, 50, 150);
        assertThat(bench.hold(controller::step, 50, 100).error()).isLessThan(0.15);
        assertThat(Cli.run(
                                "train",
                                folder.resolve("heater-2.csv"),
                                "--target",
                                "y",
                                "--command",
                                "u",
                                "-o",
                                folder.resolve("again.elm"))
                        .status())
                .isZero();
    }

    @Test
    void severalLoopsGoSafeTogetherWhenAWatchedOutputLeavesItsBounds() {
        String more =
                "--target z,wall --levels fan=0,1 --safe fan=1 --setpoint 45 --setpoint z=30 --stop-outside y=10:70 --stop-outside z=10:70";
        assertThat(Cli.run(arguments((Object[]) more.split(" ")).toArray()).refusal())
                .contains("--stop-outside wall=LO:HI");
        more += " --stop-outside wall=:80";
        assertThat(Cli.run(arguments((Object[]) (more + " --setpoint wall=50").split(" "))
                                .toArray())
                        .refusal())
                .contains("both its ends");

        Cli.Result result = Cli.runWithInput(
                "y:20,z:20,wall:20\n".repeat(40) + "y:20,z:20,wall:81\n".repeat(5),
                arguments((Object[]) more.split(" ")).toArray());
        assertThat(result.err()).contains("'wall' read 81, outside :80");
        assertThat(result.out().lines().skip(39).findFirst()).hasValue("u:12.5,fan:1,status:0");
        assertThat(result.out().lines().skip(40)).isNotEmpty().allMatch(reply -> reply.startsWith("u:0,fan:1,"));
        assertThat(folder.resolve("heater.csv")).content().startsWith("y,z,wall,u,fan\n20,20,20,0,1\n");
    }

    @Test
    void aReadingOutsideTheBoundsLeavesTheLogAndNoModel() {
        Cli.Result result = Cli.runWithInput(
                "y:20\n".repeat(40) + "y:71\n".repeat(5),
                arguments("--setpoint", 45, "--stop-outside", "y=10:70").toArray());
        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("'y' read 71", "heater.csv");
        assertThat(result.out().lines().skip(40)).isNotEmpty().allMatch(reply -> reply.startsWith("u:0,"));
        assertThat(folder.resolve("heater.csv")).content().startsWith("y,u\n20,0\n");
        assertThat(folder.resolve("heater.elm")).doesNotExist();
    }

    @Test
    void badSettingsAndABoardWithOtherNamesAreRefusedAndNothingIsWritten() {
        assertThat(Cli.run(arguments("--setpoint", 80, "--stop-outside", "y=10:70")
                                .toArray())
                        .err())
                .contains("must lie inside");
        assertThat(Cli.run(arguments("--setpoint", 45).toArray()).err()).contains("--stop-outside");
        Cli.Result result = Cli.runWithInput(
                "temp:20\n".repeat(40),
                arguments("--setpoint", 45, "--stop-outside", "y=10:70").toArray());
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("temp", "reads y");
        assertThat(folder).isEmptyDirectory();
    }
}
