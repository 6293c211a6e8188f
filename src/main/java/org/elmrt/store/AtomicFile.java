package org.elmrt.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.elmrt.model.BadInputException;

/** Replaces a file so that, whenever the power fails, it holds either its old contents or the new ones. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes beside the file, syncs, renames, and syncs the folder. A link to a file is followed, not replaced. */
    public static void write(Path file, ByteBuffer contents) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A rename would replace the device or pipe itself.
            try (FileChannel channel = FileChannel.open(file, WRITE)) {
                drain(contents, channel);
            }
            return;
        }
        Path real = Files.exists(file) ? file.toRealPath() : file;
        Path draft = real.resolveSibling(
                real.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
        try {
            writeSynced(draft, contents);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        syncFolder(real);
    }

    public static void writeSynced(Path file, ByteBuffer contents) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE)) {
            drain(contents, channel);
            channel.force(true);
        }
    }

    /** Makes a rename of this file durable. Windows cannot open a folder, and needs no such step. */
    public static void syncFolder(Path file) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent(), READ)) {
                folder.force(true);
            }
        }
    }

    /** Refuses, before any long work, an output that cannot be written or that would replace one of the inputs. */
    public static void requireWritable(Path file, Iterable<Path> inputs) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new BadInputException("cannot write " + file + ": it is a folder");
        }
        if (!Files.isDirectory(folder)) {
            throw new BadInputException("cannot write " + file + ": there is no folder " + folder);
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new BadInputException("cannot write " + file + ": permission denied");
        }
        for (Path input : inputs) {
            if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                throw new BadInputException("cannot write " + file + ": that would replace the input");
            }
        }
    }

    /** The cause of a failed file operation in plain words; the JDK's message is often just the path. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(
                failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
    }

    private static void drain(ByteBuffer contents, FileChannel channel) throws IOException {
        while (contents.hasRemaining()) {
            channel.write(contents);
        }
    }
}
