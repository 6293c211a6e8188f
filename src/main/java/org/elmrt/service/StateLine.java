package org.elmrt.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.elmrt.store.AtomicFile;
import org.jspecify.annotations.Nullable;

/** A file of one line beside a checkpoint. A disk that refuses it gets one warning, and does not stop the loop. */
final class StateLine {
    private final Path file;
    private final String consequence;
    private final Consumer<String> log;
    private boolean failing;

    /** The warning gives {@code consequence} after the file's name. */
    StateLine(Path file, String consequence, Consumer<String> log) {
        this.file = file;
        this.consequence = consequence;
        this.log = log;
    }

    /** Null if there is no file. */
    @Nullable
    String read() throws IOException {
        try {
            return Files.exists(file) ? Files.readString(file, ISO_8859_1) : null;
        } catch (IOException e) {
            throw new IOException("cannot read " + file + ": " + AtomicFile.reason(e), e);
        }
    }

    /** Replaces the line, or removes the file for null. Returns whether that worked. */
    boolean save(@Nullable String line) {
        try {
            if (line == null) {
                remove();
            } else {
                AtomicFile.write(file, ISO_8859_1.encode(line + "\n"));
            }
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                log.accept("warning: cannot save " + file + consequence + ": " + AtomicFile.reason(e));
            }
            failing = true;
        }
        return !failing;
    }

    void remove() throws IOException {
        Files.deleteIfExists(file);
    }
}
