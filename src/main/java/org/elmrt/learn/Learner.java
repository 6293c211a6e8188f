package org.elmrt.learn;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import java.util.List;
import org.elmrt.model.Channel;
import org.elmrt.model.ClassLabels;
import org.elmrt.model.Features;
import org.elmrt.model.History;
import org.elmrt.model.Model;
import org.elmrt.model.TimeBasis;
import org.jspecify.annotations.Nullable;

/**
 * The learned state of a model at work: its readout, its clock and its recent rows. The soft sensor and the controller
 * both predict from it and teach it. All values are in scaled units. One thread at a time; no allocation after creation.
 *
 * <p>An update is one step of recursive least squares with forgetting λ (Ye, eq. 24 and 25), on the derivative g of a
 * prediction by the weights β. For a one-step prediction, g is the features.
 *
 * <pre>
 *   β += P g e / (λ + gᵀP g)
 *   P  = (P - P g gᵀP / (λ + gᵀP g)) / λ + q e₀e₀ᵀ      q: the bias drift
 * </pre>
 */
public final class Learner {
    /** The weight of each new error in a running noise variance. */
    public static final double NOISE_RATE = 0.01;

    private static final long NONE = Long.MIN_VALUE;

    private final Model model;
    private final TimeBasis time;
    private final Adaptation adaptation;
    private final Readout readout;
    private final History history;
    private final Features features;
    private final boolean slides;
    private final SlidingOrigin sliding;
    private final boolean readsRowDirectly;
    private final double[] regressors;
    private final double[] values;
    private final double[] outputs;
    private final double[] errors;
    private final int[] targetOf;
    private final @Nullable Mixture mixture;
    // The long memory's outputs, or the mixture's.
    private double[] answers;
    private double novelty;
    private double spread;
    private long samples;
    private long nextRow;
    private long origin;
    private boolean learning = true;
    // A reference usually follows its own prediction, and then reuses that row's features and projection.
    private long evaluatedRow = NONE;

    Learner(Model model, Adaptation adaptation, Readout readout, History history) {
        this.model = model;
        this.adaptation = adaptation;
        this.readout = readout;
        this.history = history;
        time = model.time();
        features = new Features(model);
        slides = model.slides();
        sliding = new SlidingOrigin(model);
        readsRowDirectly = model.signals().isStatic();
        regressors = new double[model.hidden().regressors()];
        values = readout.factors().newVector();
        List<Channel> targets = model.targets();
        int spare = ClassLabels.SPARE
                * (int) targets.stream().filter(Channel::isCategorical).count();
        targetOf = new int[model.signals().outputs() + spare];
        for (int t = 0, output = 0;
                t < targets.size();
                output += targets.get(t++).width()) {
            Arrays.fill(targetOf, output, output + targets.get(t).width(), t);
        }
        readout.reserve(targetOf.length);
        outputs = new double[targetOf.length];
        errors = new double[targetOf.length];
        answers = outputs;
        mixture = adaptation.memories() > 1 ? new Mixture(model, adaptation, readout, targetOf) : null;
    }

    /** Null with one memory. */
    public @Nullable Mixture mixture() {
        return mixture;
    }

    public Model model() {
        return model;
    }

    public Adaptation adaptation() {
        return adaptation;
    }

    public Readout readout() {
        return readout;
    }

    public History history() {
        return history;
    }

    /** Moves the clock on to the row that is added to the history next. */
    public void tick() {
        nextRow++;
    }

    /** Moves the clock on by rows that passed unseen. No lag reaches across them. */
    public void skip(long rows) {
        nextRow += rows;
        history.clear();
        invalidate();
    }

    /** The time τ of the bases at the row of this age. */
    public double phase(int age) {
        return time.count() == 1 ? 1 : time.phase(nextRow - 1 - age, origin);
    }

    /** Whether the user lets it learn. The switch is not part of the saved state. */
    public boolean isLearning() {
        return learning;
    }

    /**
     * Learns an error of each output along a gradient, and overwrites the errors.
     *
     * @param gradient in an array from {@link UdFactors#newVector}
     * @param nodeCap the bound on the variance of a node's weight, if that is to be looser than {@link Adaptation#cap}
     * @return 1 + gᵀPg, the factor by which the weights' uncertainty widens the errors' variance
     */
    public double update(double[] gradient, double[] errors, double nodeCap) {
        double factor = 1 + readout.factors().project(gradient);
        if (!Double.isFinite(factor)) {
            throw new IllegalStateException("the learner's covariance is not finite");
        }
        update(errors, Math.max(adaptation.cap(), nodeCap), 1);
        for (int j = 0; j < model.linearTerms(); j++) {
            readout.factors()
                    .setDiagonal(j, Math.min(adaptation.cap(), readout.factors().diagonal(j)));
        }
        return factor;
    }

    /**
     * Learns a reference for each output, NaN where it has none, at the row last {@link #revisit revisited}.
     *
     */
    void learn(int age, double[] references) {
        for (int output = 0; output < readout.outputs(); output++) {
            errors[output] = Double.isNaN(references[output]) ? 0 : references[output] - outputs[output];
        }
        update(errors, adaptation.cap(), mixture == null ? 1 : mixture.learn(age, references, spread - 1));
    }

    private void update(double[] errors, double cap, double weight) {
        readout.update(errors, adaptation, cap, weight);
        if (slides) {
            sliding.restrain(readout, samples, adaptation.cap(), values, errors);
        }
        samples++;
        invalidate();
    }

    /**
     * Moves a sliding clock's origin up to a row that is being learned, if it has fallen behind. That changes the
     * weights and not the predictions, so it must not come between taking a gradient and learning along it.
     */
    public void slideTo(int age) {
        long row = nextRow - 1 - age;
        if (slides && row - origin >= SlidingOrigin.STRIDE * time.horizon()) {
            sliding.shift(readout, phase(age) - 1);
            origin = row;
            invalidate();
        }
    }

    /** Computes {@link #output}, {@link #spread} and {@link #novelty} for the row that was just added. */
    void predict() {
        evaluate(0);
        if (mixture != null && mixture.isStarted()) {
            mixture.keep();
        }
    }

    private void evaluate(int age) {
        if (!readsRowDirectly) {
            history.gather(age, regressors, 0);
        }
        double[] x = readsRowDirectly ? history.cells() : regressors;
        features.compute(x, readsRowDirectly ? history.at(age) : 0, phase(age), values, ALIGNED);
        spread = 1 + readout.factors().project(values);
        for (int output = 0; output < readout.outputs(); output++) {
            outputs[output] = readout.predict(output, values);
        }
        if (mixture != null && mixture.isStarted()) {
            mixture.evaluate(values, outputs);
            answers = mixture.outputs();
            novelty = mixture.novelty();
        }
        evaluatedRow = nextRow - 1 - age;
    }

    /** Gets ready to learn the row of this age. */
    void revisit(int age) {
        if (mixture != null && !mixture.isStarted()) {
            mixture.start(samples);
            invalidate();
        }
        slideTo(age);
        if (nextRow - 1 - age != evaluatedRow) {
            evaluate(age);
        }
    }

    /** Call when something that the last evaluation read has changed. */
    void invalidate() {
        evaluatedRow = NONE;
    }

    double output(int index) {
        return answers[index];
    }

    /** From 0, for a row like those learned lately, to 1. */
    double novelty() {
        return novelty;
    }

    /** The variance of an output's error in the row last evaluated, over its {@link #spread}. */
    double noise(int output) {
        double familiar = readout.noise(output);
        return mixture == null || novelty == 0
                ? familiar
                : familiar + novelty * (mixture.novelNoise(output) - familiar);
    }

    /** Moves the noise of familiar rows toward a squared error that has been divided by its spread. */
    void noteError(int output, double square, double ofNovelty) {
        double familiar = readout.noise(output);
        readout.setNoise(
                output,
                familiar
                        + (mixture == null ? NOISE_RATE : mixture.noiseRate())
                                * (1 - ofNovelty)
                                * (square + Estimator.LEAST_NOISE - familiar));
    }

    /** Outputs in use and in reserve. */
    int mostOutputs() {
        return targetOf.length;
    }

    /** Takes an output into use for a new label of a target, with the noise of another. Returns its index. */
    int addOutput(int target, int like) {
        int output = readout.addOutput(readout.noise(like));
        assign(output, target);

        invalidate();
        return output;
    }

    void assign(int output, int target) {
        targetOf[output] = target;
    }

    /** 1 + gᵀPg: the prediction's variance over the noise's. */
    double spread() {
        return spread;
    }

    void setLearning(boolean on) {
        learning = on;
    }

    public long samples() {
        return samples;
    }

    public long nextRow() {
        return nextRow;
    }

    long origin() {
        return origin;
    }

    /** Takes on the clock and the count of a learner that has run in its place. */
    public void catchUpWith(Learner other) {
        setCounts(Math.max(samples, other.samples), other.nextRow, origin);
    }

    void setCounts(long learned, long next, long originRow) {
        samples = learned;
        nextRow = next;
        origin = originRow;
        invalidate();
    }
}
