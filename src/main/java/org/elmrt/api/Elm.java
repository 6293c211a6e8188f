package org.elmrt.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.store.ModelFile;

/**
 * A trained model inside a Java program. It runs the same step as {@code elmrt run}.
 *
 * <pre>{@code
 * Elm elm = Elm.load(Path.of("model.elm"));
 * double estimate = elm.predict(inputs);
 * elm.learn(reference);
 * elm.save(Path.of("learned.elm"));
 * }</pre>
 *
 * <p>Values are in the training file's units, in the order of {@link #inputs} and {@link #targets}. A label is its
 * index in {@link Channel#labels}, and NaN is a missing value. Use an instance from one thread at a time. Predicting and
 * learning allocate nothing once the JVM has compiled them. Start the JVM with {@code --add-modules
 * jdk.incubator.vector} for the SIMD kernels; without it the plain ones run.
 */
public final class Elm {
    private final Estimator estimator;
    private final int inputCount;
    private final int targetCount;
    private final double[] single = new double[1];
    private int status;

    /** Wraps an estimator, such as one fresh from a trainer. */
    public Elm(Estimator estimator) {
        this.estimator = estimator;
        inputCount = inputs().size();
        targetCount = targets().size();
    }

    /** Opens a model or a checkpoint. Throws {@code BadInputException} if it is absent or damaged. */
    public static Elm load(Path file) {
        return new Elm(ModelFile.read(file));
    }

    public List<Channel> inputs() {
        return estimator.model().inputs();
    }

    /** A new feature stage for a model that was trained with {@code --window}, whose {@link #inputs} are features. */
    public ElmWindow window() {
        return new ElmWindow(estimator.model());
    }

    /** A class target's labels include those learned since training. Allocates. */
    public List<Channel> targets() {
        return estimator.targets();
    }

    /** Takes the next sample's inputs and returns the estimate of the first target, which is always finite. */
    public double predict(double... inputs) {
        requireLength("inputs", inputs, inputCount);
        status = estimator.predict(inputs);
        return estimator.estimate(0);
    }

    /** The last estimate of a target. */
    public double estimate(int target) {
        return estimator.estimate(target);
    }

    /** The standard deviation of that estimate: 95 % of references lie within 1.96 of these. */
    public double deviation(int target) {
        return estimator.deviation(target);
    }

    /** For a class, the probability that the last answer is right; NaN for a number. */
    public double confidence(int target) {
        return estimator.confidence(target);
    }

    /**
     * The index of a class target's label, to learn from. A label that is new gets the next index, or -1 if the target
     * has no room for more. Allocates.
     */
    public int label(int target, String name) {
        return estimator.labels(target).findOrAdd(name);
    }

    /** Learns the reference for the last prediction of a model with one target. Returns whether it was learned. */
    public boolean learn(double reference) {
        single[0] = reference;
        return learnLate(0, single);
    }

    /** Learns the references for the last prediction. Returns whether any was learned. */
    public boolean learn(double[] references) {
        return learnLate(0, references);
    }

    /** Learns the references for the prediction made {@code age} predictions before the last. */
    public boolean learnLate(int age, double... references) {
        requireLength("references", references, targetCount);
        long before = estimator.samples();
        status |= estimator.learn(age, references);
        return estimator.samples() > before;
    }

    /** The {@code Status} flags of the last prediction and the references since. Zero means that all is well. */
    public int status() {
        return status;
    }

    /** Tells the model that samples were missed, so that no lag or late reference reaches across them. */
    public void gap(long samplesMissed) {
        estimator.gap(samplesMissed);
    }

    /** Freezes or resumes learning. Frozen, references still enter the lags. */
    public void setLearning(boolean on) {
        estimator.setLearning(on);
    }

    /** Replaces the file atomically with all that is needed to go on exactly from here. Allocates, and waits for the disk. */
    public void save(Path file) throws IOException {
        ModelFile.write(file, estimator);
    }

    /** The estimator underneath. */
    public Estimator estimator() {
        return estimator;
    }

    static void requireLength(String what, double[] values, int expected) {
        if (values.length != expected) {
            throw new IllegalArgumentException("the model takes " + expected + " " + what + ", not " + values.length);
        }
    }
}
