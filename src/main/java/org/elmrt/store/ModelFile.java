package org.elmrt.store;

import java.io.IOException;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;

/** Reads and writes model files. */
public final class ModelFile {
    private ModelFile() {}

    /** As {@link #open}, but it also refuses an anomaly model or a forecasting one. */
    public static Estimator read(Path file) {
        LiveModel live = open(file);
        if (live instanceof Estimator estimator) {
            return estimator;
        }
        throw new BadInputException(file
                + (live instanceof Forecaster
                        ? " is a forecasting model, and this needs one trained without --ahead"
                        : " is an anomaly model, and this needs one with a target"));
    }

    /** Throws {@link BadInputException} for a file that is absent, unreadable, damaged or not a model. */
    public static LiveModel open(Path file) {
        try (PushbackInputStream in = new PushbackInputStream(Files.newInputStream(file), Long.BYTES)) {
            // A large log given by mistake is refused without being read.
            byte[] head = in.readNBytes(Long.BYTES);
            in.unread(head);
            return ModelImage.open(ModelImage.hasMagic(head) ? in.readAllBytes() : head, file.toString());
        } catch (IOException e) {
            throw new BadInputException("cannot read the model " + file + ": " + AtomicFile.reason(e), e);
        }
    }

    /** Replaces the file atomically. */
    public static void write(Path file, LiveModel model) throws IOException {
        try {
            AtomicFile.write(file, new ModelImage(model).seal());
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + AtomicFile.reason(e), e);
        }
    }
}
