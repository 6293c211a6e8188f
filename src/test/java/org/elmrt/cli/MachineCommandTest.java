package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.LinearMachine;
import org.elmrt.link.Pty;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineCommandTest {
    private static final LinearMachine MACHINE = LinearMachine.random(2, 1);
    private static final String BOTH = "--limits u1=-1:1 --safe u1=0 --limits u2=-1:1 --safe u2=0";

    @TempDir
    static Path folder;

    private static Path model;

    private final LinearMachine.Process process = MACHINE.new Process();
    private final SplittableRandom random = new SplittableRandom(1);

    @BeforeAll
    static void train() throws IOException {
        Path log = Files.writeString(
                folder.resolve("steps.csv"),
                Arrays.stream(MACHINE.log(1000))
                        .map(row -> row[0] + "," + row[1] + "," + row[2] + "," + row[3])
                        .collect(Collectors.joining("\n", "y1,y2,u1,u2\n", "\n")));
        model = folder.resolve("machine.elm");
        Cli.Result trained = Cli.run("train", log, "--target", "y1,y2", "--command", "u1,u2", "-o", model);
        assertThat(trained.ok() + trained.err())
                .contains("more 'u1' raises 'y1'", "more 'u2' raises 'y2'")
                .containsPattern("lags: +u1 \\d")
                .doesNotContainPattern("lags:.*\\b(\\d+),(\\d+,)*\\1\\b");
    }

    /** Returns the last reply. */
    private Map<String, Double> settle(Pty board, String more) throws Exception {
        Map<String, Double> reply = Map.of();
        for (int k = 0; k < MACHINE.hold; k++) {
            double[] y = process.read(random);
            reply = Stream.of(board.exchange(String.format(Locale.ROOT, "y1:%f,y2:%f%s", y[0], y[1], more))
                            .split(","))
                    .collect(Collectors.toMap(
                            pair -> pair.split(":")[0], pair -> Double.parseDouble(pair.split(":")[1])));
            process.advance(new double[] {reply.get("u1"), reply.get("u2")});
        }
        return reply;
    }

    @Test
    void framesOrdersAndProfilesSetTheSetpointsOfAConfiguredMachine() throws Exception {
        Path socket = folder.resolve("orders");
        Path config = Files.writeString(folder.resolve("machine.toml"), """
                model = "machine.elm"
                limits = { u1 = [-1, 1], u2 = [-1, 1] }
                safe = { u1 = 0, u2 = 0 }
                setpoint = { y1 = 0.1, y2 = -0.1 }
                keep = { y2 = [-inf, 0.5] }
                """);
        Path profile = Files.writeString(folder.resolve("ramp.csv"), "sample,y1_setpoint\n0,0\n30,-0.3\n");
        try (Pty board = new Pty();
                RunProcess run = new RunProcess(
                        "--config", config, "--port", board.port(), "--stale-after", 600, "--socket", socket)) {
            run.await("ready");
            board.send("\n");
            settle(board, "");
            assertThat(process.outputs()).containsExactly(new double[] {0.1, -0.1}, within(0.03));
            settle(board, ",setpoint:0.3,y2_setpoint:0.2");
            assertThat(process.outputs()).containsExactly(new double[] {0.3, 0.2}, within(0.03));

            assertThat(Cli.run("tell", socket, "profile").refusal()).contains("no profile yet");
            assertThat(Cli.run("tell", socket, "setpoint", "y2=0", "y1=1e9").refusal())
                    .contains("plausible range of 'y1'");
            Cli.run("tell", socket, "setpoint", "-0.2").ok();
            settle(board, ",setpoint:0.3,y2_setpoint:0.2");
            assertThat(process.outputs()).containsExactly(new double[] {-0.2, 0.2}, within(0.03));

            Cli.run("tell", socket, "profile", profile).ok();
            Cli.run("tell", socket, "reset").ok();
            settle(board, ",setpoint:0.4,y2_setpoint:0");
            assertThat(process.outputs()).containsExactly(new double[] {-0.3, 0}, within(0.03));

            process.loads[1] = 4;
            assertThat(settle(board, "").get("status").intValue() & ControlStatus.LIMIT_EXCEEDED)
                    .isNotZero();
            run.terminate();
            assertThat(board.readLine()).isEqualTo("u1:0,u2:0,status:" + (ControlStatus.SAFE | ControlStatus.STOPPED));
        }
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRestartDoesNotRepeatAProfileOrDriveAPlantBackToItUntilCtrlC() throws Exception {
        Path profile = Files.writeString(
                folder.resolve("firing.csv"), "sample,y1_setpoint\n0,0\n20,0.5\n100000,0.5\n100001,0\n");
        for (String y1 : List.of("0", "0.5", "0.1", "0")) {
            try (Pty board = new Pty();
                    RunProcess run = new RunProcess((Object[]) String.join(
                                    " ",
                                    model.toString(),
                                    BOTH,
                                    "--setpoint y2=0 --stale-after 600 --port",
                                    board.port().toString(),
                                    "--profile",
                                    profile.toString(),
                                    "--checkpoint",
                                    folder.resolve("firing.elm").toString())
                            .split(" "))) {
                if (!y1.equals("0")) {
                    run.await("the profile goes on from sample");
                }
                run.await("ready");
                board.send("\n");
                if (y1.equals("0")) {
                    assertThat(Math.round(settle(board, "").get("status")) & ControlStatus.SAFE)
                            .isZero();
                } else {
                    int status = Integer.parseInt(
                            board.exchange("y1:" + y1 + ",y2:0").replaceFirst(".*status:", ""));
                    assertThat(status & (ControlStatus.SAFE | ControlStatus.NO_SETPOINT))
                            .isEqualTo(y1.equals("0.5") ? 0 : ControlStatus.SAFE | ControlStatus.NO_SETPOINT);
                }
                if (y1.equals("0.1")) {
                    run.interrupt();
                } else {
                    run.terminate();
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --limits u1=-1:1 --safe u1=0  | --limits u2=LO:HI and --safe u2=VALUE
        BOTH --limits u1=0:1          | twice for 'u1'
        BOTH --keep y3=:1             | y1=[LO]:[HI] or y2=[LO]:[HI]
        BOTH --keep y1=:              | one end or two
        BOTH --keep y1=2:1            | the lower first
        BOTH --setpoint y3=1          | NAME=VALUE once for any of y1, y2
        BOTH --levels u1=-1,1         | 'u1': the safe command 0.0 is none of the levels
        BOTH --min-hold u1=3          | only a level can be held
        BOTH --profile absent.csv     | absent.csv
        BOTH --fallback-pid kp=1      | needs one command
        """)
    void badSettingsGetOneLine(String flags, String why) {
        Object[] args = Stream.concat(
                        Stream.of("run", model, "--port", "-"),
                        Arrays.stream(flags.replace("BOTH", BOTH).split(" ")))
                .toArray();
        assertThat(Cli.run(args).refusal()).contains(why);
    }
}
