package org.elmrt.cli;

import org.elmrt.link.Driver;
import org.elmrt.link.Link;
import org.elmrt.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that opens a serial port. */
final class PortOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The serial port, such as /dev/ttyACM0, or - for standard input and output.")
    @Nullable
    String port;

    @Option(names = "--baud", paramLabel = "B", description = "Bits per second (default: 115200).")
    int baud = 115_200;

    @Option(
            names = "--driver",
            paramLabel = "NAME",
            description = "The serial library: jserialcomm (the default, except on RISC-V) or jssc.")
    Driver driver = Driver.preferred();

    /** The port's name, which the user must have given. */
    String name() {
        if (port == null) {
            throw new BadInputException("--port is missing; 'elmrt ports' lists the serial ports");
        }
        return port;
    }

    boolean isStandardStreams() {
        return name().equals(Driver.STANDARD_STREAMS);
    }

    Link open() {
        return driver.open(name(), baud);
    }
}
