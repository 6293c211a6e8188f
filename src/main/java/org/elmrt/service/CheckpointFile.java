package org.elmrt.service;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;
import org.elmrt.store.AtomicFile;
import org.elmrt.store.LockFile;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint on disk: {@code FILE}, the one before it in {@code FILE.prev}, and a lock on {@code FILE.lock} that
 * ends with the process. Whatever it cannot use, it keeps under another name. One thread at a time.
 */
final class CheckpointFile implements AutoCloseable {
    private final Path file;
    private final Path previous;
    private final Path draft;
    private final Path lockFile;
    private final Consumer<String> log;
    private @Nullable FileChannel lock;
    private long savedMillis;

    /** Refuses a path that cannot be a checkpoint, or that another process uses. */
    CheckpointFile(Path given, Path model, Consumer<String> log) throws IOException {
        this.log = log;
        file = AtomicFile.target(given);
        previous = beside(".prev");
        draft = beside(".tmp");
        lockFile = beside(".lock");
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new BadInputException("the checkpoint " + given + " is not a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new BadInputException("there is no folder " + folder + " for the checkpoint");
        }
        for (Path ours : List.of(file, previous, draft)) {
            if (Files.exists(ours) && Files.isSameFile(ours, model)) {
                throw new BadInputException("the checkpoint would replace the trained model " + model);
            }
        }
        try {
            lock();
        } catch (IOException e) {
            // The first save tries again, and reports it.
        }
    }

    private Path beside(String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    private void lock() throws IOException {
        if (lock != null) {
            return;
        }
        lock = LockFile.tryLock(lockFile);
        if (lock == null) {
            throw new BadInputException("another elmrt is using the checkpoint " + file + "; give each its own");
        }
    }

    /** Sets aside what another model learned, or this one before its file was brought further. */
    void makeWayFor(LiveModel trained) throws IOException {
        LiveModel saved = Files.exists(file) ? read(file) : null;
        if (saved != null && (saved.lineage() != trained.lineage() || saved.samples() < trained.samples())) {
            retire();
        }
    }

    /** The newest sound state that descends from {@code trained}, moved on by the outage, or else {@code trained}. */
    LiveModel resume(LiveModel trained) throws IOException {
        boolean newestFailed = false;
        for (Path candidate : List.of(file, previous)) {
            LiveModel saved = Files.exists(candidate) ? read(candidate) : null;
            if (saved != null && saved.lineage() == trained.lineage()) {
                log.accept((newestFailed ? "warning: falling back to " : "resuming from ") + candidate + ", with "
                        + saved.samples() + (saved instanceof Detector ? " rows" : " references")
                        + " learned; the model file has " + trained.samples());
                if (memories(saved) > 1 && memories(saved) != memories(trained)) {
                    keepCopy(candidate);
                }
                return afterOutage(saved, trained, candidate);
            }
            if (saved != null && !newestFailed) {
                throw new BadInputException("the checkpoint " + file + " descends from another model;"
                        + " move it away, or name another checkpoint");
            }
            if (saved != null) {
                keep(candidate, "other", candidate + " descends from another model");
            }
            newestFailed = true;
        }
        log.accept("starting from the trained model; learning is saved to " + file);
        return trained;
    }

    private static int memories(LiveModel live) {
        if (live instanceof Forecaster forecaster) {
            return memories(forecaster.learners().get(0));
        }
        return live instanceof Estimator estimator ? estimator.adaptation().memories() : 1;
    }

    /** Only the long memory carries over to another number of memories, and the next save would lose the others. */
    private void keepCopy(Path source) {
        String why = "warning: the number of memories has changed, so only the long one goes on; the checkpoint ";
        try {
            log.accept(why + "is kept as " + Files.copy(source, AtomicFile.unusedName(file, "replaced")));
        } catch (IOException e) {
            log.accept(why + "cannot be copied: " + AtomicFile.reason(e));
        }
    }

    private @Nullable LiveModel read(Path candidate) {
        try {
            return ModelFile.open(candidate);
        } catch (BadInputException e) {
            if (!Files.isReadable(candidate)) {
                throw e;
            }
            keep(candidate, "damaged", "the checkpoint " + e.getMessage());
            return null;
        }
    }

    private void keep(Path unusable, String kind, String why) {
        try {
            log.accept("warning: " + why + "; it is kept as " + setAside(unusable, kind));
        } catch (IOException e) {
            log.accept("warning: " + why + "; it cannot be set aside: " + AtomicFile.reason(e));
        }
    }

    private LiveModel afterOutage(LiveModel saved, LiveModel trained, Path source) throws IOException {
        savedMillis = Files.getLastModifiedTime(source).toMillis();
        if (saved instanceof Estimator learned && trained instanceof Estimator given) {
            Estimator resumed = learned.with(given.model(), given.adaptation());
            resumed.gap(CyclePhase.rowsIn(System.currentTimeMillis() - savedMillis, resumed.model()));
            return resumed;
        }
        if (saved instanceof Forecaster learned && trained instanceof Forecaster given) {
            Forecaster resumed = learned.with(h -> given.learners().get(h).adaptation());
            resumed.noteOutage(System.currentTimeMillis() - savedMillis);
            return resumed;
        }
        saved.gap(0);
        return saved;
    }

    /** The date of the checkpoint that {@link #resume} took. */
    long savedMillis() {
        return savedMillis;
    }

    /** Once this returns the bytes survive a power cut. Until then the old checkpoint does. */
    void save(ByteBuffer contents) throws IOException {
        lock();
        try {
            AtomicFile.writeDraft(draft, file, contents);
            if (Files.exists(file)) {
                keepPrevious();
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
        AtomicFile.syncFolder(file);
    }

    private void keepPrevious() throws IOException {
        Files.deleteIfExists(previous);
        try {
            // With a second name for it, there is no moment without a checkpoint.
            Files.createLink(previous, file);
        } catch (IOException e) {
            Files.move(file, previous, ATOMIC_MOVE); // FAT has no links
        }
    }

    /** Makes way for another model's checkpoints, and keeps the last of this one's. */
    void retire() throws IOException {
        lock();
        if (Files.exists(file)) {
            Files.deleteIfExists(previous);
            log.accept("what was learned before is kept as " + setAside(file, "replaced"));
        }
    }

    private Path setAside(Path source, String kind) throws IOException {
        return Files.move(source, AtomicFile.unusedName(file, kind));
    }

    String cannotSave(IOException failure) {
        return "warning: cannot save the checkpoint " + file + ": " + AtomicFile.reason(failure);
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
