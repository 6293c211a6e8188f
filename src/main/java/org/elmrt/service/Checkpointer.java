package org.elmrt.service;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.elmrt.learn.LiveModel;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Threads;
import org.elmrt.model.BadInputException;
import org.elmrt.store.ModelImage;

/** Saves what the loop has learned, on its own thread. The loop waits only while its state is copied. */
final class Checkpointer {
    private final CheckpointFile file;
    private final long intervalNanos;
    private final Pump pump;
    private final Consumer<String> log;

    private LiveModel estimator;
    private ModelImage image;
    private long capturedSamples;
    private long savedSamples;
    private boolean mustRetire;
    private boolean closed;
    private volatile long savedNanos = System.nanoTime();
    private volatile boolean failing;

    /** For a loop that has not started, with this estimator. */
    Checkpointer(CheckpointFile file, double everySeconds, Pump pump, LiveModel estimator, Consumer<String> log) {
        this.file = file;
        intervalNanos = (long) (everySeconds * 1e9);
        this.pump = pump;
        this.log = log;
        this.estimator = estimator;
        image = new ModelImage(estimator);
    }

    /** Saves at once, so that a disk that takes nothing is reported while someone watches, and then on a schedule. */
    void start() {
        Threads.start("checkpoint", this::saveOnSchedule);
    }

    private void saveOnSchedule() {
        for (boolean first = true; saveUnlessClosed(first); first = false) {
            Threads.pause(intervalNanos);
        }
    }

    synchronized boolean saveUnlessClosed(boolean evenIfUnchanged) {
        if (!closed) {
            save(evenIfUnchanged || failing);
        }
        return !closed;
    }

    /** Returns whether the disk now holds all that was learned. A model that learned nothing new spares the disk. */
    synchronized boolean save(boolean evenIfUnchanged) {
        if (!capture()) {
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

    /** False if an exception may have left the model half-changed. Refusing a board leaves it sound. */
    private boolean capture() {
        synchronized (pump) {
            image.capture(estimator);
            capturedSamples = estimator.samples();
            return pump.failure() == null || pump.failure() instanceof BadInputException;
        }
    }

    /** Runs {@code swap}, which puts {@code next} into the loop, and keeps the old model's final state apart. */
    synchronized void replace(LiveModel next, Runnable swap) {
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
