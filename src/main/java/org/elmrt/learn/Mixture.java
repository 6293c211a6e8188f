package org.elmrt.learn;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;

/**
 * Mixes the {@link Experts} by their recent errors. Recent success counts only near recent inputs: the weight that an
 * expert loses away from them, the row's {@link #novelty}, goes to the long memory and the trained readout. Between
 * those two, only rows on which the target moves decide, since a plant at rest says nothing of the rest of its range.
 * One thread; no allocation after creation.
 */
public final class Mixture {
    /** Each reference discounts this share of the scores: many experts need about 200 to be told apart... */
    public static final double DISCOUNT = 0.005;

    /** ...and the two steady ones about 30. */
    public static final double STEADY_DISCOUNT = 0.03;

    /** How soon a target's level, from which its movement is measured, follows the references. */
    public static final double LEVEL_RATE = 0.05;

    /** A row counts in full once the target is this share of its training span from that level. */
    public static final double FULL_MOVEMENT = 0.25;

    /** A smaller share of a row is noise, and would add up over a long rest. */
    public static final double LEAST_SHARE = 0.05;

    /**
     * Short memories also profit from labels that come in runs, which lasts only while references keep coming. So for a
     * class, they are half trusted after this many of the usual intervals between references.
     */
    public static final double SILENT_INTERVALS = 20;

    /** With few references, the noise follows those of about this many rows... */
    public static final double NOISE_ROWS = 1000;

    /** ...but one of them has at most this weight. */
    public static final double MOST_NOISE_RATE = 0.2;

    /** The long memory takes rows in full until it holds about this many, however short the training log was. */
    private static final double LEAST_SAMPLES = 1000;

    private final Readout readout;
    private final Experts experts;
    private final int[] targetOf;
    private final ExpertScores[] recent;
    private final ExpertScores[] steady;
    private final int trainedOutputs;
    private final boolean[] classes;
    private final double[] fullSquares;
    private final double[] trainedNoise;
    private final double[] levels;
    private final double[] shares;
    private final double[] squares;
    private final double[] completed;
    private final double[] mixed;

    private final SentPredictions sent;

    private boolean started;
    private double usualLeverage;
    private double novelty;
    // Rows since the last reference was learned, and their running mean.
    private double silence;
    private double usualSilence = 1;

    /** {@code targetOf} names the target of each output, in use or reserved, and may change for a reserved one. */
    Mixture(Model model, Adaptation adaptation, Readout readout, int[] targetOf) {
        this.readout = readout;
        this.targetOf = targetOf;
        int targets = model.targets().size();
        trainedOutputs = model.signals().outputs();
        experts = new Experts(model, readout, adaptation.memories() - 1, targetOf.length);
        recent = new ExpertScores[targets];
        steady = new ExpertScores[targets];
        Arrays.setAll(
                recent,
                t -> new ExpertScores(
                        experts.count(), DISCOUNT, model.targets().get(t).isCategorical()));
        Arrays.setAll(
                steady,
                t -> new ExpertScores(
                        Experts.STEADY, STEADY_DISCOUNT, model.targets().get(t).isCategorical()));
        fullSquares = model.targets().stream().mapToDouble(Mixture::fullSquare).toArray();
        classes = new boolean[targets];
        for (int t = 0; t < targets; t++) {
            classes[t] = model.targets().get(t).isCategorical();
        }
        trainedNoise = new double[targetOf.length];
        levels = new double[targetOf.length];
        shares = new double[experts.count()];
        squares = new double[experts.count()];
        completed = new double[targetOf.length];
        mixed = new double[targetOf.length];
        sent = new SentPredictions(
                experts.count(), targetOf.length, model.signals().labelDelay(), adaptation.maxAge());
    }

    /** False until the first reference is learned. Before that, every expert equals the trained readout. */
    public boolean isStarted() {
        return started;
    }

    public Experts experts() {
        return experts;
    }

    public ExpertScores recentScores(int target) {
        return recent[target];
    }

    public ExpertScores steadyScores(int target) {
        return steady[target];
    }

    public double trainedNoise(int output) {
        return trainedNoise[output];
    }

    public double silence() {
        return silence;
    }

    public double usualSilence() {
        return usualSilence;
    }

    public double level(int output) {
        return levels[output];
    }

    /** The squared movement, in scaled units, from which a row counts in full for the steady experts. */
    public static double fullSquare(Channel target) {
        return target.isCategorical() ? 1 : Math.pow(FULL_MOVEMENT * (target.high() - target.low()) * target.gain(), 2);
    }

    /** The leverage from which a row counts in full for the long memory: that of a typical training row. */
    public double usualLeverage() {
        return usualLeverage;
    }

    /** Takes the long memory as it is, after this many samples, for the trained readout. */
    public void start(long samples) {
        usualLeverage = readout.coefficients() / Math.max(LEAST_SAMPLES, (double) samples);
        started = true;
        experts.start();
        for (int t = 0; t < recent.length; t++) {
            double noise = 0;
            for (int output = 0; output < readout.outputs(); output++) {
                noise += targetOf[output] == t ? readout.noise(output) : 0;
                trainedNoise[output] = readout.noise(output);
            }
            recent[t].start(noise);
            steady[t].start(noise);
        }
    }

    /** Mixes the experts for a row's features, given the long memory's outputs. */
    void evaluate(double[] features, double[] outputs) {
        boolean doubted = experts.evaluate(features, outputs);
        novelty = 0;
        for (int t = 0; t < recent.length; t++) {
            double stale = classes[t] ? Experts.doubt(silence / (SILENT_INTERVALS * usualSilence)) : 0;
            double[] weights = doubted || stale > 0 ? byTrust(t, 1 / (1 + stale)) : recent[t].weights();
            for (int output = 0; output < readout.outputs(); output++) {
                if (targetOf[output] == t) {
                    mixed[output] = Kernels.active()
                            .dot(weights, 0, experts.predictions(), output * weights.length, weights.length);
                }
            }
        }
    }

    /** A target's weights, with what is not trusted moved to the steady experts. Raises the novelty by that much. */
    private double[] byTrust(int target, double fresh) {
        double[] trust = experts.trust();
        double lost = 0;
        for (int i = 0; i < shares.length; i++) {
            shares[i] = fresh * trust[i] * recent[target].weights()[i];
            lost += recent[target].weights()[i] - shares[i];
        }
        for (int i = 0; i < Experts.STEADY; i++) {
            shares[i] += lost * steady[target].weights()[i];
        }
        novelty = Math.max(novelty, Math.min(1, lost));
        return shares;
    }

    /** The one readout that the mixture amounts to near recent inputs. Allocates. */
    public double[] recentWeights(int output) {
        return experts.blend(output, recent[targetOf[output]].weights());
    }

    double[] outputs() {
        return mixed;
    }

    /** From 0, for a row like recent ones, to 1. */
    double novelty() {
        return novelty;
    }

    /**
     * The noise variance of a wholly novel row: what the steady experts have shown, at least that of training, and the
     * square of the recent offset, which may or may not hold here.
     */
    double novelNoise(int output) {
        double offset = experts.predictions()[output * experts.count() + Experts.STEADY] - mixed[output];
        return Math.max(trainedNoise[output], steady[targetOf[output]].meanSquare() + offset * offset);
    }

    /** Keeps the predictions last evaluated as those of the newest row. */
    void keep() {
        experts.noteRow();
        silence++;
        sent.add(experts.predictions(), readout.outputs());
    }

    public SentPredictions sent() {
        return sent;
    }

    /**
     * Scores the experts and teaches the short memories, at the row last evaluated.
     *
     * @param references by output; NaN where missing
     * @param leverage the row's gᵀPg in the long memory
     * @return the row's weight for the long memory. It is its leverage over the usual one, so that a million rows at one
     *     operating point do not drown the rest
     */
    double learn(int age, double[] references, double leverage) {
        double credit = 1;
        for (int output = 0; output < trainedOutputs; output++) {
            // A label that fills the recent rows would crowd out its neighbours.
            credit *= classes[targetOf[output]] && references[output] == 1 ? 1 - levels[output] : 1;
        }
        for (int t = 0; t < recent.length; t++) {
            credit *= score(t, age, references);
        }
        for (int output = 0; output < readout.outputs(); output++) {
            // The outputs share their factors, so one without a reference learns its own answer.
            completed[output] = Double.isNaN(references[output]) ? mixed[output] : references[output];
        }
        experts.learn(completed);
        usualSilence += LEVEL_RATE * (Math.max(1, silence) - usualSilence);
        silence = 0;
        return Math.max(Estimator.LEAST_NOISE, Math.min(1, credit * leverage / usualLeverage));
    }

    /** The weight of a new error in the noise, which follows about 100 references, or fewer if they are far apart. */
    double noiseRate() {
        return Math.max(Learner.NOISE_RATE, Math.min(MOST_NOISE_RATE, usualSilence / NOISE_ROWS));
    }

    /**
     * By what went out: a short memory that has since seen the rows in between would look better than it was. Returns how
     * far the long memory should believe the reference, which is little if it has surprised every expert.
     */
    private double score(int target, int age, double[] references) {
        double[] predictions = age < sent.rows() ? sent.values() : experts.predictions();
        int from = age < sent.rows() ? sent.at(age) : 0;
        boolean any = false;
        double movement = 0;
        Arrays.fill(squares, 0);
        for (int output = 0; output < readout.outputs(); output++, from += squares.length) {
            if (targetOf[output] == target && !Double.isNaN(references[output])) {
                any = true;
                double step = references[output] - levels[output];
                levels[output] += LEVEL_RATE * step;
                movement += step * step;
                for (int i = 0; i < squares.length; i++) {
                    double error = references[output] - predictions[from + i];
                    squares[i] += error * error;
                }
            }
        }
        if (!any) {
            return 1;
        }
        double credit = recent[target].forgiveSurprise(squares);
        recent[target].add(squares, 1);
        if (movement > LEAST_SHARE * fullSquares[target]) {
            steady[target].add(squares, Math.min(1, movement / fullSquares[target]));
        }
        return credit;
    }

    int maxStateBytes() {
        return experts.maxStateBytes()
                + recent.length * (recent[0].stateBytes() + steady[0].stateBytes())
                + Double.BYTES * (3 + 2 * levels.length)
                + sent.maxStateBytes();
    }

    /** For a mixture that has started. */
    void save(ByteBuffer state) {
        state.putDouble(usualLeverage).putDouble(silence).putDouble(usualSilence);
        StateBuffers.put(state, trainedNoise, 0, readout.outputs());
        StateBuffers.put(state, levels, 0, readout.outputs());
        experts.save(state);
        for (int t = 0; t < recent.length; t++) {
            recent[t].save(state);
            steady[t].save(state);
        }
        sent.save(state, readout.outputs());
    }

    void restore(ByteBuffer state) {
        started = true;
        usualLeverage = state.getDouble();
        silence = state.getDouble();
        usualSilence = state.getDouble();
        StateBuffers.get(state, trainedNoise, 0, readout.outputs());
        StateBuffers.get(state, levels, 0, readout.outputs());
        experts.restore(state);
        for (int t = 0; t < recent.length; t++) {
            recent[t].restore(state);
            steady[t].restore(state);
        }
        sent.restore(state, readout.outputs());
    }
}
