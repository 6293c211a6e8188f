package org.elmrt.modbus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.elmrt.Tools;
import org.elmrt.link.NullModem;

/** An independent Modbus server at the far end of a null modem. */
final class Peer implements AutoCloseable {
    private static final Path SOURCES = Path.of("src/test/resources/modbus");

    private final NullModem cable = new NullModem();
    private final Process process;
    private final BufferedReader lines;

    Peer(String library, Path folder) throws IOException {
        List<String> command = new ArrayList<>();
        if (library.equals("libmodbus")) {
            Tools.requireFile("/usr/include/modbus/modbus.h", "libmodbus-dev");
            Tools.run(Tools.require("gcc", "gcc"), "-o", folder.resolve("unit"), SOURCES.resolve("unit.c"), "-lmodbus");
            command.add(folder.resolve("unit").toString());
        } else {
            for (String module : List.of("pymodbus", "serial_asyncio")) {
                Tools.requireFile(
                        "/usr/lib/python3/dist-packages/" + module, "python3-pymodbus python3-serial-asyncio");
            }
            command.addAll(
                    List.of("/usr/bin/python3", SOURCES.resolve("units.py").toString()));
        }
        command.add(cable.boardPort());
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        lines = process.inputReader();
        assertThat(lines.readLine()).isEqualTo("ready");
    }

    String port() {
        return cable.hostPort();
    }

    /** The heater's temperature and command, and then the second zone's, after libmodbus's next write. */
    double[] nextWrite() throws IOException {
        return values(lines.readLine());
    }

    private static double[] values(String line) {
        return Arrays.stream(line.split(" "))
                .mapToDouble(word -> Double.parseDouble(word) / 100)
                .toArray();
    }

    /** Ends the server, and returns the last command that it was given. */
    double lastCommand() {
        return lastWrite()[1];
    }

    /** Ends the server, and returns its last {@link #nextWrite}. */
    double[] lastWrite() {
        process.toHandle().destroy();
        return values(lines.lines().reduce((earlier, later) -> later).orElseThrow());
    }

    @Override
    public void close() throws InterruptedException {
        process.destroyForcibly().waitFor();
        cable.close();
    }
}
