package org.elmrt.cli;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.control.ControlStatus.SAFE;
import static org.elmrt.control.ControlStatus.STOPPED;
import static org.elmrt.wire.binary.BoardChannel.Role.INPUT;
import static org.elmrt.wire.binary.BoardChannel.Role.OUTPUT;
import static org.elmrt.wire.binary.BoardChannel.Role.REFERENCE;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.firmware.Host;
import org.elmrt.link.Pty;
import org.elmrt.wire.binary.BinaryBoard;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.Hello;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code record} as a process of its own, on a pseudo-terminal. */
class RecordProcessTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("log.csv");
    }

    @Test
    void aBinaryBoardsFaultsShowInTheLogAndTheSummary() throws Exception {
        Hello hello = new Hello(
                10_000,
                List.of(
                        new BoardChannel("=a", INPUT),
                        new BoardChannel("t", INPUT, 0.01f, 20),
                        new BoardChannel("y", REFERENCE),
                        new BoardChannel("y", OUTPUT)));
        BinaryBoard board = new BinaryBoard(hello);
        try (Host host = new Host(folder, "record", "-o", file(), "--samples", 5)) {
            board.pendingHello();
            host.send(board.sample(0, 0, 0, 0, 0));
            byte[] ask = host.receive();
            board.receive(ask, 0, ask.length);
            host.send(board.pendingHello());
            host.send(board.sample(10_000, 0, 13.6, 21.37, NaN));
            byte[] twice = board.sample(20_100, 0, 2, NaN, NaN);
            host.send(twice);
            host.send(twice);
            host.send("debug output".getBytes(UTF_8));
            board.sample(30_000, 0, 3, 3, 3);
            host.send(board.sample(40_100, 3, 4, 20, 1.5));
            host.send(board.sample(50_000, 0, 5, 20, 5.5));
            board = new BinaryBoard(hello);
            host.send(board.pendingHello());
            host.send(board.sample(0, 0, 6, 20, 6.5));

            assertThat(host.exitStatus()).as(host.output()).isZero();
            assertThat(Files.readString(file())).startsWith("""
                            time_s,'=a,t,y
                            0.000000,13.6,21.37,1.5
                            0.010100,2,,
                            0.020100,,,
                            0.030100,4,20,
                            0.040000,5,20,5.5
                            """).endsWith(",6,20,6.5\n");
            assertThat(host.output())
                    .containsPattern("rate +100.00 Hz")
                    .containsPattern("jitter +0.100 ms")
                    .containsPattern("gaps +2 .*reboots: 1")
                    .contains("1 unreadable, 1 repeated");
        }
    }

    @Test
    void aClosedTerminalEndsTheStepsAtTheSafeCommand() throws Exception {
        Pty terminal = new Pty();
        try (Pty board = new Pty()) {
            String steps = "--limits u=0:9 --safe u=0 --stale-after 1000";
            ProcessBuilder builder = Cli.process("record", "--port", board.port(), "-o", file());
            builder.command().addAll(List.of(steps.split(" ", -1)));
            Process process = builder.redirectError(new File(terminal.port())).start();
            try {
                assertThat(terminal.readLine()).contains("recording");
                assertThat(board.exchange("\ny:1\ny:2")).endsWith("status:0");
                terminal.close();
                assertThat(board.readLine()).isEqualTo("u:0,status:" + (SAFE | STOPPED));
                assertThat(process.waitFor()).isZero();
            } finally {
                process.destroyForcibly();
            }
        } finally {
            terminal.close();
        }
    }

    @Test
    void aKillLeavesALogThatTrainReads() throws Exception {
        try (Host host = new Host(folder, "record", "-o", file())) {
            host.send("4,y:8\n".getBytes(UTF_8));
            for (int i = 0; i < 100; i++) {
                host.send("x:%d,y:%d\n".formatted(i * 7 % 31, i * 7 % 31 * 2).getBytes(UTF_8));
            }
            for (int wait = 0; wait < 6000 && !(Files.exists(file()) && rows().size() == 100); wait++) {
                Thread.sleep(10);
            }
            host.signal("KILL");
        }
        assertThat(rows()).hasSize(100);
        Cli.Result training =
                Cli.run("train", file(), "--target", "y", "--method", "relm", "-o", folder.resolve("model.elm"));
        assertThat(training.ok() + training.err()).contains("Inputs: x.");
    }

    @Test
    void stepsKeepToTheLimitsAndStopSafelyWithNothingLost() throws Exception {
        List<String> sent = new ArrayList<>();
        try (Host host = new Host(
                folder,
                "record",
                "-o",
                file(),
                "--limits",
                "u=2:4",
                "--safe",
                "u=2",
                "--hold",
                3,
                "--rate-limit",
                "u=0.5",
                "--stale-after",
                1000)) {
            host.send("\ny:0\n".getBytes(UTF_8));
            for (int i = 1; i < 40; i++) {
                sent.add(exchange(host, "y:" + i, "status:0"));
            }
            assertThat(host.signal("TERM")).isZero();
            assertThat(new String(host.leftOver(), UTF_8)).startsWith("u:2,");
        }
        List<String> logged = rows().stream()
                .map(row -> row.substring(row.lastIndexOf(',') + 1))
                .toList();
        assertThat(logged.subList(1, logged.size())).isEqualTo(sent);
        double[] commands = logged.stream().mapToDouble(Double::parseDouble).toArray();
        for (int i = 1; i < commands.length; i++) {
            assertThat(commands[i])
                    .isBetween(2.0, 4.0)
                    .isBetween(commands[i - 1] - 0.500001, commands[i - 1] + 0.500001);
        }
        assertThat(sent.stream().distinct().count()).isGreaterThan(10);
    }

    @Test
    void silenceBlindnessAndAMeasurementOutOfRangeEachBringTheSafeCommand() throws Exception {
        try (Host host = new Host(
                folder, "record", "-o", file(), "--limits", "u=0:9", "--safe", "u=0", "--stop-outside", "y=0:50")) {
            host.send("\ny:1\n".getBytes(UTF_8));
            Thread.sleep(50); // the period, from which the recorder judges silence
            assertThat(exchange(host, "y:2", "status:0")).isNotEqualTo("0");
            assertThat(new String(host.receive(), UTF_8)).startsWith("u:0,");
            assertThat(exchange(host, "y:nan", "status:512")).isEqualTo("0");
            assertThat(exchange(host, "y:3", "status:0")).isNotEqualTo("0");
            assertThat(exchange(host, "y:51", "status:512")).isEqualTo("0");
            assertThat(host.exitStatus()).isEqualTo(1);
            assertThat(host.output()).contains("y reached 51");
        }
        assertThat(rows()).hasSize(5);
    }

    @Test
    void twoActuatorsAreSteppedAndBothGoSafeAtTheSecondGuard() throws Exception {
        String options =
                "--limits u=2:4 --safe u=2 --levels fan=0,1 --safe fan=1 --min-hold fan=2 --hold 2 --stale-after 1000"
                        + " --stop-outside y=0:50 --stop-outside wall=:70";
        List<String> sent = new ArrayList<>();
        try (Host host = new Host(
                folder,
                Stream.concat(Stream.of("record", "-o", file()), Stream.of(options.split(" ")))
                        .toArray())) {
            host.send("\ny:0,wall:0\n".getBytes(UTF_8));
            for (int i = 1; i < 30; i++) {
                sent.add(exchange(host, "y:1,wall:" + i, "status:0"));
            }
            host.send("y:1,wall:71\n".getBytes(UTF_8));
            assertThat(new String(host.receive(), UTF_8)).startsWith("u:2,fan:1,status:512");
            assertThat(host.exitStatus()).isEqualTo(1);
            assertThat(host.output()).contains("wall reached 71");
        }
        assertThat(file()).content().startsWith("time_s,y,wall,u,fan\n");
        List<String[]> logged = rows().stream()
                .skip(1)
                .limit(sent.size())
                .map(row -> row.split(","))
                .toList();
        assertThat(logged.stream().map(row -> row[3])).isEqualTo(sent);
        assertThat(logged.stream().map(row -> row[4])).containsOnly("0", "1");
    }

    @Test
    void aGuardOnAChannelThatTheBoardLacksDrivesNothing() throws Exception {
        try (Host host = new Host(
                folder, "record", "-o", file(), "--limits", "u=0:9", "--safe", "u=0", "--stop-outside", "z=0:50")) {
            host.send("\ny:1\ny:2\n".getBytes(UTF_8));
            assertThat(new String(host.receive(), UTF_8)).startsWith("u:0,");
            assertThat(host.exitStatus()).isEqualTo(1);
            assertThat(host.output()).contains("sends [y] and no z");
        }
    }

    /** The command in the reply with this status. On a busy computer an unprompted safe command may come first. */
    private static String exchange(Host host, String line, String status) throws Exception {
        host.send((line + "\n").getBytes(UTF_8));
        while (true) {
            for (String reply : new String(host.receive(), UTF_8).split("\n")) {
                if (reply.endsWith("," + status)) {
                    return reply.substring("u:".length(), reply.indexOf(','));
                }
            }
        }
    }

    /** The rows that hold a sample. */
    private List<String> rows() throws Exception {
        return Files.readAllLines(file()).stream()
                .skip(1)
                .filter(row -> !row.matches("[0-9.]*,*"))
                .toList();
    }
}
