package org.elmrt.link;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists serial ports from Linux's {@code /dev} and {@code /sys}. It opens none, unlike the serial libraries' own
 * listings: opening a port reboots an Arduino, and disturbs whatever is using it.
 */
public final class SerialPorts {
    /**
     * One port.
     *
     * @param description the USB device's maker and product, or "built in"
     * @param stableNames links that survive a replug: by the board's identity first, then by its socket
     * @param permitted whether this user may open it
     */
    public record Port(Path device, String description, List<Path> stableNames, boolean permitted) {}

    private SerialPorts() {}

    /** The ports of the system whose file tree starts at {@code root}. */
    public static List<Port> list(Path root) throws IOException {
        Path dev = root.resolve("dev");
        List<Path> links = new ArrayList<>(children(dev.resolve("serial/by-id")));
        links.addAll(children(dev.resolve("serial/by-path")));
        // These include a Raspberry Pi's serial0 and the names that udev rules give.
        links.addAll(children(dev));
        links.removeIf(link -> !Files.isSymbolicLink(link) || !Files.exists(link));
        List<Port> ports = new ArrayList<>();
        for (Path terminal : children(root.resolve("sys/class/tty"))) {
            Path device = dev.resolve(terminal.getFileName());
            // Consoles have no hardware behind them, and a UART of type 0 is an empty slot.
            if (Files.exists(terminal.resolve("device"))
                    && !attribute(terminal, "type").equals("0")
                    && Files.exists(device)) {
                ports.add(new Port(
                        device,
                        describe(terminal.resolve("device").toRealPath()),
                        linksTo(device, links),
                        Files.isReadable(device) && Files.isWritable(device)));
            }
        }
        return ports;
    }

    private static List<Path> linksTo(Path device, List<Path> links) throws IOException {
        List<Path> names = new ArrayList<>();
        for (Path link : links) {
            if (Files.isSameFile(link, device)) {
                names.add(link);
            }
        }
        return names;
    }

    /** The USB device, if there is one, is an ancestor of the interface that the port belongs to. */
    private static String describe(Path hardware) throws IOException {
        for (Path usb = hardware; usb != null; usb = usb.getParent()) {
            if (Files.exists(usb.resolve("idVendor"))) {
                String id = "(USB " + attribute(usb, "idVendor") + ":" + attribute(usb, "idProduct") + ")";
                return (attribute(usb, "manufacturer") + " " + attribute(usb, "product") + " " + id)
                        .replaceAll("[\\p{Cc} ]+", " ")
                        .strip();
            }
        }
        return "built in";
    }

    private static String attribute(Path folder, String name) throws IOException {
        Path file = folder.resolve(name);
        return Files.isReadable(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip() : "";
    }

    private static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
