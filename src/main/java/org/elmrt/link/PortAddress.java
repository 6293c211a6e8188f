package org.elmrt.link;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a board again after it was unplugged. A board that was {@code ttyACM0} may return as {@code ttyACM1}, and
 * another board may take its number, so this follows udev's names for it: the same identity in the same socket, or the
 * same identity under the old number. A name that is itself a link is followed as it stands.
 */
final class PortAddress {
    private final File given;
    private final Path serialFolder;
    private @Nullable File byId;
    private @Nullable File byPath;

    /** {@code serialFolder} holds udev's {@code by-id} and {@code by-path}. */
    PortAddress(String port, Path serialFolder) {
        given = new File(port);
        this.serialFolder = serialFolder;
    }

    /** Notes the stable names of the port, while it is open under the name given. */
    void remember() {
        if (byId == null && !Files.isSymbolicLink(given.toPath())) {
            byId = alias("by-id");
            byPath = alias("by-path");
        }
    }

    /** The name to open now, or null while the board is away. That answer allocates nothing. */
    @Nullable
    String find() {
        if (byId == null) {
            return given.exists() ? given.getPath() : null;
        }
        boolean back = byId.exists() && (byPath == null || isSame(byId, byPath) || isSame(byId, given));
        return back ? byId.getPath() : null;
    }

    private @Nullable File alias(String kind) {
        try (Stream<Path> links = Files.list(serialFolder.resolve(kind))) {
            return links.map(Path::toFile)
                    .filter(link -> isSame(link, given))
                    .findFirst()
                    .orElse(null);
        } catch (IOException e) {
            return null; // udev makes the folder only for USB ports
        }
    }

    private static boolean isSame(File one, File other) {
        try {
            return other.exists() && Files.isSameFile(one.toPath(), other.toPath());
        } catch (IOException e) {
            return false;
        }
    }
}
