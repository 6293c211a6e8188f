package org.elmrt.service;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.elmrt.store.AtomicFile;
import org.elmrt.store.LockFile;
import org.jspecify.annotations.Nullable;

/**
 * Where and how often a loop saves what it learns.
 *
 * @param named whether the user chose the file. One that elmrt chose makes way for a newer model.
 */
public record Checkpointing(Path file, boolean named, double everySeconds) {
    /**
     * The checkpoint of a run that names none: one for each model file and port, since each board drifts in its own way.
     * It lies beside the model, or where that cannot be written, in the user's folder for state.
     *
     * @return null where neither will do, or another elmrt has it
     */
    public static @Nullable Path usualFile(Path model, String port, Map<String, String> environment) {
        String name = model.getFileName() + ".learned-" + nameOf(Path.of(port));
        Path beside = model.resolveSibling(name);
        // Models of one name in several folders must not share a file.
        Path inState = stateFolder(environment).resolve(hash(beside)).resolve(name);
        for (Path file : List.of(beside, inState)) {
            try {
                if (!isFree(file)) {
                    return null;
                }
                Path other = file.equals(beside) ? inState : beside;
                bringOver(other, file);
                moveSlips(SensorSlips.fileBeside(other), SensorSlips.fileBeside(file));
                return file;
            } catch (IOException e) {
                // The next place may be writable.
            }
        }
        return null;
    }

    /** The system's own names are unique. Links that users make in several folders need not be. */
    private static String nameOf(Path port) {
        boolean unique = port.startsWith("/dev/serial") || Path.of("/dev").equals(port.getParent());
        return String.valueOf(port.getFileName()).replaceAll("[^\\w.-]", "_") + (unique ? "" : "-" + hash(port));
    }

    private static String hash(Path path) {
        return Integer.toHexString(path.toAbsolutePath().normalize().toString().hashCode());
    }

    /** When the model's folder has become read-only or writable, the newest learning lies in the other place. */
    private static void bringOver(Path other, Path file) throws IOException {
        if (Files.isReadable(other)
                && other.toFile().lastModified() > file.toFile().lastModified()) {
            AtomicFile.write(file, ByteBuffer.wrap(Files.readAllBytes(other)));
        }
    }

    /** A slip ends when its file goes, so a copy would bring it back. One that a read-only disk keeps errs on the safe side. */
    private static void moveSlips(Path other, Path file) throws IOException {
        bringOver(other, file);
        other.toFile().delete();
    }

    /** As the XDG Base Directory Specification has it. */
    private static Path stateFolder(Map<String, String> environment) {
        Path given = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
        Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        return (given.isAbsolute() ? given : home.resolve(".local/state")).resolve("elmrt");
    }

    private static boolean isFree(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
            throw new AccessDeniedException(folder.toString());
        }
        try (FileChannel lock = LockFile.tryLock(Path.of(file + ".lock"))) {
            return lock != null;
        }
    }
}
