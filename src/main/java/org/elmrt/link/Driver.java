package org.elmrt.link;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import org.elmrt.model.Limits;

/** The serial libraries. */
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
     * Opens a port raw, with 8 data bits, no parity, one stop bit and no flow control.
     *
     * @param port a device, a link to one, or {@link #STANDARD_STREAMS}
     * @throws PortException with what to do about it
     */
    public Link open(String port, int baud) {
        Limits.require("the baud rate", baud, 50, 100_000_000);
        if (port.equals(STANDARD_STREAMS)) {
            return new StreamLink(System.in, System.out);
        }
        String device;
        try {
            device = Path.of(port).toRealPath().toString();
        } catch (IOException e) {
            throw new PortException(
                    port,
                    e instanceof AccessDeniedException ? PortException.Reason.DENIED : PortException.Reason.ABSENT);
        }
        return this == JSSC ? new JsscLink(device, baud) : new JSerialCommLink(device, baud);
    }
}
