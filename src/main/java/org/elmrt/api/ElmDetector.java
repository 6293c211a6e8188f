package org.elmrt.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.detect.Detector;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.store.ModelFile;

/**
 * An anomaly model inside a Java program. It runs the same step as {@code elmrt run}.
 *
 * <pre>{@code
 * ElmDetector detector = ElmDetector.load(Path.of("pump.elm"));
 * double score = detector.judge(inputs);
 * String cause = detector.alarm() ? detector.cause().name() : "none";
 * }</pre>
 *
 * <p>Values are in the training file's units, in the order of {@link #inputs}. A label is its index, and NaN is a missing
 * value. Use an instance from one thread at a time. Judging allocates nothing.
 */
public final class ElmDetector {
    private final Detector detector;
    private int status;

    private ElmDetector(Detector detector) {
        this.detector = detector;
    }

    /** Opens a model or a checkpoint. Throws {@code BadInputException} if it is absent, damaged or of another kind. */
    public static ElmDetector load(Path file) {
        if (ModelFile.open(file) instanceof Detector detector) {
            return new ElmDetector(detector);
        }
        throw new BadInputException(file + " is no anomaly model; 'elmrt train --anomaly' makes one");
    }

    public List<Channel> inputs() {
        return detector.inputs();
    }

    /** For a model that was trained with {@code --window}, a new stage that turns raw samples into its inputs. */
    public ElmWindow window() {
        return new ElmWindow(detector.model());
    }

    /** Takes the next sample and returns its score, which is 1 at the threshold and always finite. */
    public double judge(double... inputs) {
        Elm.requireLength("inputs", inputs, inputs().size());
        status = detector.judge(inputs);
        return detector.score();
    }

    /** Whether the last score was 1 or more. */
    public boolean alarm() {
        return detector.alarm();
    }

    /** The input most to blame for the last score. */
    public Channel cause() {
        return inputs().get(detector.cause());
    }

    /** The status flags of the last sample. Zero means that all is well with the stream. */
    public int status() {
        return status;
    }

    /** Ends any alarm, and learns the next samples as the normal state. */
    public void declareNormal() {
        detector.declareNormal();
    }

    /** Tells the model that samples were missed; 0 when their number is unknown. */
    public void gap(long samplesMissed) {
        detector.gap(samplesMissed);
    }

    /** Stops or resumes following the seasons. */
    public void setLearning(boolean on) {
        detector.setLearning(on);
    }

    /** Replaces the file atomically with all that is needed to go on exactly from here. Allocates, and waits for the disk. */
    public void save(Path file) throws IOException {
        ModelFile.write(file, detector);
    }
}
