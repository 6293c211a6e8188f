package org.elmrt.link;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/**
 * The serial libraries. Java has no serial API, and reading the device as a file would need an outside {@code stty}.
 * It would also make the port a service's controlling terminal, so that unplugging it ended the service.
 *
 * <p>Neither library can time out a write on Linux, and jSerialComm times reads in steps of 0.1 s, so the loop's
 * watchdog keeps the deadlines. jSerialComm locks a port by {@code flock}, and jssc by {@code TIOCEXCL}. A new version
 * of either must pass {@code DriverContractTest}.
 */
public enum Driver {
    JSERIALCOMM,
    JSSC;

    /** The port name that stands for standard input and output. */
    public static final String STANDARD_STREAMS = "-";

    /** jSerialComm, except on RISC-V, for which it has no native library. */
    public static Driver preferred() {
        return System.getProperty("os.arch").startsWith("riscv") ? JSSC : JSERIALCOMM;
    }

    /**
     * Opens a port raw.
     *
     * @param port a device, a link to one, or {@link #STANDARD_STREAMS}
     * @throws PortException with what to do about it
     */
    public Link open(String port, LineSettings line) {
        if (port.equals(STANDARD_STREAMS)) {
            return new StreamLink(System.in, System.out);
        }
        Path device;
        try {
            device = Path.of(port).toRealPath();
        } catch (IOException e) {
            throw new PortException(
                    port,
                    e instanceof AccessDeniedException ? PortException.Reason.DENIED : PortException.Reason.ABSENT);
        }
        if (PortAdvice.HERE.isConsole(device)) {
            throw new PortException(port, PortException.Reason.CONSOLE);
        }
        // A pseudo-terminal has no parity bit, and the C library reports asking for one as an error.
        LineSettings possible = device.startsWith("/dev/pts")
                ? new LineSettings(line.baud(), LineSettings.Parity.NONE, line.stopBits())
                : line;
        return this == JSSC
                ? new JsscLink(device.toString(), possible)
                : new JSerialCommLink(device.toString(), possible);
    }
}
