package org.elmrt.loop;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.store.ModelImage;

/** Saves what the loop has learned, on its own thread. The loop only copies its state into a buffer. */
final class Checkpointer {
    private final CheckpointFile file;
    private final Runner runner;
    private final Consumer<String> log;
    private final Runnable capture = this::capture;
    private Estimator estimator;
    private ModelImage image;
    private long capturedSamples;
    private long savedSamples;
    private boolean mustRetire;
    private boolean closed;
    private volatile long savedNanos = System.nanoTime();
    private volatile boolean failing;

    /** For a loop that has not started, with this estimator. */
    Checkpointer(CheckpointFile file, Runner runner, Estimator estimator, Consumer<String> log) {
        this.file = file;
        this.runner = runner;
        this.log = log;
        this.estimator = estimator;
        image = new ModelImage(estimator);
    }

    /** Saves once now, so that a disk that takes nothing is reported while someone watches, and then on a schedule. */
    void start(double everySeconds) {
        save(true);
        Threads.start("checkpoint", () -> saveEvery((long) (everySeconds * 1e9)));
    }

    private void saveEvery(long intervalNanos) {
        do {
            Threads.pause(intervalNanos);
        } while (saveUnlessClosed());
    }

    private synchronized boolean saveUnlessClosed() {
        if (!closed) {
            save(failing);
        }
        return !closed;
    }

    /** Returns whether the disk now holds all that was learned. A model that learned nothing new spares the disk. */
    synchronized boolean save(boolean evenIfUnchanged) {
        runner.call(capture);
        if (runner.hasFailed()) {
            return false;
        }
        try {
            if (mustRetire) {
                file.retire();
                mustRetire = false;
            }
            if (evenIfUnchanged || capturedSamples != savedSamples) {
                file.save(image.seal());
            }
        } catch (IOException e) {
            return failed(file.cannotSave(e));
        } catch (BadInputException e) {
            return failed("warning: " + e.getMessage());
        }
        if (failing) {
            log.accept("the checkpoint is being saved again");
        }
        failing = false;
        savedSamples = capturedSamples;
        savedNanos = System.nanoTime();
        return true;
    }

    private boolean failed(String warning) {
        if (!failing) {
            log.accept(warning);
        }
        failing = true;
        return false;
    }

    private void capture() {
        image.capture(estimator);
        capturedSamples = estimator.samples();
    }

    /** Runs {@code swap}, which puts {@code next} into the loop, and keeps the old model's final state apart. */
    synchronized void replace(Estimator next, Runnable swap) {
        ModelImage nextImage = new ModelImage(next);
        swap.run();
        save(false);
        estimator = next;
        image = nextImage;
        mustRetire = true;
        save(true);
    }

    /** How long ago the disk last held all that was learned. */
    double ageSeconds() {
        return (System.nanoTime() - savedNanos) / (double) TimeUnit.SECONDS.toNanos(1);
    }

    boolean isFailing() {
        return failing;
    }

    /** Saves for the last time, and returns whether that worked. */
    synchronized boolean finish() {
        closed = true;
        failing = false;
        return save(true);
    }
}
