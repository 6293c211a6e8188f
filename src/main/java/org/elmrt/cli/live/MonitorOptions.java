package org.elmrt.cli.live;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.monitor.Monitor;
import org.elmrt.service.Service;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that switches the status page on. */
final class MonitorOptions {
    private static final String LOOPBACK = "127.0.0.1";

    @Option(
            names = "--monitor",
            paramLabel = "[ADDRESS:]PORT",
            description =
                    "Serve a live page, /metrics and /healthz, to this computer only unless an address such as 0.0.0.0 is given. Port 0 picks a free one.")
    private @Nullable String where;

    /** Starts the monitor if it was asked for. */
    @Nullable
    Monitor start(Service service, Path model, Consumer<String> log) throws IOException {
        if (where == null) {
            return null;
        }
        int colon = where.lastIndexOf(':');
        String host = colon <= 0 ? LOOPBACK : where.substring(0, colon);
        String digits = where.substring(colon + 1);
        if (!digits.matches("[0-9]{1,9}")) {
            throw new BadInputException("--monitor must be a port such as 8080, or ADDRESS:PORT, not '" + where + "'");
        }
        InetSocketAddress address =
                new InetSocketAddress(host, Limits.require("the port of --monitor", Long.parseLong(digits), 0, 65_535));
        if (address.isUnresolved()) {
            throw new BadInputException("--monitor names the unknown address '" + host + "'");
        }
        Monitor monitor = new Monitor(address, service, String.valueOf(model.getFileName()));
        log.accept("monitor: http://" + host + ":" + monitor.port() + "/"
                + (address.getAddress().isLoopbackAddress() ? "" : " (open to the network, without a password)"));
        return monitor;
    }
}
