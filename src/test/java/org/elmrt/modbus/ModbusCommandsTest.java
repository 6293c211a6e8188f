package org.elmrt.modbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.elmrt.cli.Cli;
import org.elmrt.cli.RunProcess;
import org.elmrt.link.Driver;
import org.elmrt.link.LineSettings;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class ModbusCommandsTest {
    private static final String HEATER = """
            read = [{name = "y", unit = 1, table = "input", address = 0, type = "int16", scale = 0.01}]
            write = [{name = "u", unit = 1, address = 10, type = "uint16", scale = 0.01}]
            """;

    private static final String ZONES = """
            read = [
              {name = "y", unit = 1, table = "input", address = 0, type = "int16", scale = 0.01},
              {name = "z", unit = 1, table = "input", address = 7, type = "int16", scale = 0.01}]
            write = [
              {name = "relay", unit = 1, table = "coil", address = 7},
              {name = "u", unit = 1, address = 10, type = "uint16", scale = 0.01}]
            limits = {u = [0, 100]}
            levels = {relay = [0, 1]}
            min-hold = {relay = 3}
            safe = {u = 2, relay = 0}
            setpoint = {y = 45, z = 42}
            """;

    @TempDir
    Path folder;

    private Path config(String port, String map) throws IOException {
        return Files.writeString(
                folder.resolve("bus.toml"),
                "port = '" + port + "'\nframing = 'modbus'\nbaud = 115200\ntimeout = 5\n" + map);
    }

    @ParameterizedTest
    @CsvSource({"libmodbus, 1, jserialcomm", "pymodbus, 2, jserialcomm", "libmodbus, 1, jssc"})
    void recordsEveryTypeAndExplainsARefusal(String library, int unit, String driver) throws Exception {
        try (Peer peer = new Peer(library, folder)) {
            Path config = config(peer.port(), """
                    model = "unused.elm"
                    limits = {u = [0, 1]}
                    read = [
                      {name = "signed", unit = 1, table = "input", address = 1, type = "int16", scale = 0.1},
                      {name = "unsigned", unit = 1, table = "input", address = 1, type = "uint16", offset = 1},
                      {name = "coded", unit = 1, table = "input", address = 1, type = "int16", missing = 0xff85},
                      {name = "real", unit = 1, table = "input", address = 2, type = "float32"},
                      {name = "long", unit = %1$d, table = "input", address = 4, type = "int32", word_order = "low-first"},
                      {name = "count", unit = %1$d, table = "input", address = 4, type = "uint32", word-order = "low-first"},
                      {name = "off", unit = 1, table = "discrete", address = 8},
                      {name = "on", unit = 1, table = "discrete", address = 9},
                      {name = "absent", unit = %1$d, table = "holding", address = 500, type = "int16"}]
                    """.formatted(unit));
            Path log = folder.resolve("log.csv");
            Cli.Result result =
                    Cli.run("record", "--config", config, "--driver", driver, "--poll", 0.1, "--samples", 2, "-o", log);
            assertThat(result.ok()).contains("0 timeouts");
            assertThat(result.err()).contains("cannot read absent (unit " + unit + ", holding 500): exception 2");
            assertThat(Files.readAllLines(log))
                    .startsWith(
                            "time_s,signed,unsigned,coded,real,long,count,off,on,absent",
                            "0.000000,-12.3,65414,,12.5,-268435455,4026531841,0,1,");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"libmodbus", "pymodbus"})
    void whatIsWrittenReadsBack(String library) throws Exception {
        List<Point> points = List.of(
                new Point("a", 1, DataTable.HOLDING, 0, DataType.INT16, false, 0.1, 0),
                new Point("b", 1, DataTable.HOLDING, 1, DataType.UINT16, false, 1, 0),
                new Point("c", 1, DataTable.HOLDING, 2, DataType.FLOAT32, true, 1, 0),
                new Point("d", 1, DataTable.HOLDING, 4, DataType.UINT32, false, 1, 0),
                new Point("e", 1, DataTable.COIL, 3, DataType.BIT, false, 1, 0),
                new Point("f", 1, DataTable.COIL, 4, DataType.BIT, false, 1, 0));
        List<String> names = points.stream().map(Point::name).toList();
        Schema schema = new Schema(
                names.stream()
                        .map(name -> new Schema.Field(name, Schema.Role.REQUIRED))
                        .toList(),
                List.of(),
                names,
                false,
                0.01);
        LineSettings line = new LineSettings(115_200);
        BusSettings settings = new BusSettings(
                line,
                Double.NaN,
                5,
                points.stream()
                        .map(point -> new BusSettings.Read(point, Double.NaN, false))
                        .toList(),
                points.stream()
                        .map(point -> new BusSettings.Write(point, Double.NaN, "bf".contains(point.name())))
                        .toList());
        try (Peer peer = new Peer(library, folder);
                ModbusChannel channel =
                        new ModbusChannel(Driver.JSERIALCOMM.open(peer.port(), line), settings, schema, unused -> {})) {
            Reply reply = new Reply(schema);
            System.arraycopy(new double[] {-12.34, 70_000, 0.625, 4e9, 1, 0.9}, 0, reply.commands, 0, 6);
            channel.send(reply);
            Frame frame = new Frame(schema);
            channel.receive();
            channel.next(frame);
            assertThat(frame.values).containsExactly(new double[] {-12.3, 65_535, 0.625, 4e9, 1, 1}, within(1e-9));
        }
    }

    @Test
    void tunesAHeaterThenHoldsItsSetpointAndLeavesItSafe() throws Exception {
        Path model = folder.resolve("heater.elm");
        try (Peer peer = new Peer("libmodbus", folder)) {
            Cli.run(
                            "tune",
                            "--config",
                            config(peer.port(), HEATER),
                            "--poll",
                            0.02,
                            "--stale-after",
                            30,
                            "--target",
                            "y",
                            "--limits",
                            "u=0:100",
                            "--safe",
                            "u=1",
                            "--setpoint",
                            52,
                            "--stop-outside",
                            "y=10:79",
                            "-o",
                            model)
                    .ok();
            assertThat(peer.lastCommand()).isEqualTo(1);
        }
        try (Peer peer = new Peer("libmodbus", folder);
                RunProcess run = new RunProcess(
                        model,
                        "--config",
                        config(peer.port(), HEATER),
                        "--poll",
                        0.02,
                        "--stale-after",
                        30,
                        "--limits",
                        "u=0:100",
                        "--safe",
                        "u=2",
                        "--setpoint",
                        45)) {
            run.await("ready");
            for (int settled = 0; settled < 10; ) {
                settled = Math.abs(peer.nextWrite()[0] - 45) < 1 ? settled + 1 : 0;
            }
            assertThat(run.terminate()).doesNotContain("timeouts", "corrupt");
            assertThat(peer.lastCommand()).isEqualTo(2);
        }
    }

    @Test
    void drivesAHeaterAndARelayAndLeavesBothSafe() throws Exception {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("y,z,u,relay\n");
        double[] y = {20, 20};
        int[] u = {0, 0};
        for (int row = 0; row < 600; row++) {
            Arrays.setAll(u, j -> random.nextInt(10) == 0 ? random.nextInt(j == 0 ? 101 : 2) : u[j]);
            rows.append(String.format(Locale.ROOT, "%.2f,%.2f,%d,%d%n", y[0], y[1], u[0], u[1]));
            y[0] += 0.2 * (20 + 0.6 * u[0] - y[0]);
            y[1] += 0.05 * (20 + 0.3 * (y[0] - 20) + 30 * u[1] - y[1]);
        }
        Path model = folder.resolve("zones.elm");
        Cli.run(
                        "train",
                        Files.writeString(folder.resolve("zones.csv"), rows),
                        "--target",
                        "y,z",
                        "--command",
                        "u,relay",
                        "-o",
                        model)
                .ok();
        try (Peer peer = new Peer("libmodbus", folder);
                RunProcess run = new RunProcess(
                        model, "--config", config(peer.port(), ZONES), "--poll", 0.02, "--stale-after", 30)) {
            run.await("ready");
            List<Double> relay = new ArrayList<>();
            // Each poll makes two writes.
            for (int settled = 0; settled < 2 * 40; ) {
                double[] seen = peer.nextWrite();
                settled = Math.abs(seen[0] - 45) < 1 && Math.abs(seen[2] - 42) < 4 ? settled + 1 : 0;
                relay.add(seen[3]);
            }
            int[] switches = IntStream.range(1, relay.size())
                    .filter(k -> !relay.get(k).equals(relay.get(k - 1)))
                    .toArray();
            assertThat(IntStream.range(1, switches.length).map(i -> switches[i] - switches[i - 1]))
                    .hasSizeGreaterThan(2)
                    .allMatch(held -> held >= 2 * 3);
            while (peer.nextWrite()[3] == 0) {
                // The stop should find the relay on.
            }
            assertThat(run.terminate()).doesNotContain("timeouts", "corrupt");
            assertThat(peer.lastWrite())
                    .satisfies(last -> assertThat(List.of(last[1], last[3])).containsExactly(2.0, 0.0));
        }
    }

    @Test
    void levelsThatARegisterCannotTellApartAreRefused() throws IOException {
        Cli.Result result = Cli.run(
                "record",
                "--config",
                config(folder + "/absent", ZONES),
                "--poll",
                1,
                "--levels",
                "relay=0,0.2,1",
                "--safe",
                "relay=0",
                "-o",
                folder.resolve("log.csv"));
        assertThat(result.refusal()).contains("--levels span less than one step", "'relay'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "unit = 1, table | unit = 0, table | 'unit' must be a whole number from 1 to 247",
                "scale = 0.01}] | scale = 0}] | 'scale' must not be 0",
                "address = 0 | adress = 0 | no setting 'adress'",
                "name = \"u\" | name = \"v\" | no [[write]] has name = \"u\"",
                "\"uint16\", scale = 0.01 | \"uint16\", scale = 0.001 | do not fit the [[write]]",
                "\"uint16\", scale = 0.01 | \"uint16\", scale = 150 | span less than one step",
                "type = \"uint16\", scale = 0.01 | table = \"coil\" | a coil holds 0 or 1",
                "write = [ | write = [{name = 'status', unit = 1, address = 0, type = 'int16', scale = 2}, | no scale",
                "address = 10 | safe = 0, address = 10 | takes its safe value from --safe",
                "read = | pol = 1\\nread = | no setting 'pol'"
            },
            quoteCharacter = '`')
    void refusesAMistakeBeforeOpeningThePort(String sound, String wrong, String message) throws IOException {
        Path config = config(folder + "/absent", HEATER.replace(sound, wrong.replace("\\n", "\n")));
        assertThat(Cli.run(
                                "record",
                                "--config",
                                config,
                                "--poll",
                                1,
                                "--limits",
                                "u=0:100",
                                "--safe",
                                "u=0",
                                "-o",
                                folder.resolve("log.csv"))
                        .refusal())
                .contains(message);
    }

    @Test
    void theShippedExampleNamesAllThatAHeaterNeeds() {
        assertThat(Cli.run(
                                "record",
                                "--config",
                                "config/modbus.toml",
                                "--port",
                                folder + "/absent",
                                "--limits",
                                "u=0:100",
                                "--safe",
                                "u=0",
                                "-o",
                                folder.resolve("log.csv"))
                        .refusal())
                .contains("say with --poll");
    }
}
