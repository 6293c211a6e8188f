package org.elmrt.learn;

import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * How a model goes on learning.
 *
 * @param forgetting λ of the long memory: each reference learned multiplies the weight of all earlier ones by this
 * @param biasDrift the variance of the bias's random step per reference, relative to the noise
 * @param maxAge the greatest age of a late reference, in frames
 * @param memories how many readouts learn side by side: the long memory, and short ones beside it
 */
public record Adaptation(double forgetting, double biasDrift, int maxAge, int memories) {
    /** The bound on each D while forgetting. Without it, directions that a quiet plant leaves unexcited blow up. */
    public static final double VARIANCE_CAP = 10;

    public static final int USUAL_MEMORIES = 3;
    public static final int MOST_MEMORIES = 5;

    private static final double USUAL_BIAS_DRIFT = 1e-3;

    public Adaptation {
        if (!(forgetting >= 0.5 && forgetting <= 1)) {
            throw new BadInputException("forgetting must be from 0.5 to 1, not " + forgetting);
        }
        if (!(biasDrift >= 0 && biasDrift <= VARIANCE_CAP)) {
            throw new BadInputException("bias drift must be from 0 to 10, not " + biasDrift);
        }
        Limits.require("the greatest age", maxAge, 0, Limits.AGE);
        Limits.require("the number of memories", memories, 1, MOST_MEMORIES);
    }

    /**
     * Several memories, of which the long one forgets nothing. A sliding trend holds only nearby, so there it forgets.
     * A controller learns along its observer's gradient, and has one memory.
     */
    public static Adaptation usual(Model model) {
        if (model.signals().hasCommand()) {
            return single(model);
        }
        return (model.slides() ? single(model) : of(model, 1)).withMemories(USUAL_MEMORIES);
    }

    /** One memory of ten references per coefficient, and at least 200, so that tracking adds little noise. */
    public static Adaptation single(Model model) {
        return of(model, 1 - 1.0 / Math.max(200, 10 * model.coefficients()));
    }

    /** One memory with this forgetting and the usual bias drift. With 1, learning equals batch ridge regression. */
    public static Adaptation of(Model model, double forgetting) {
        int maxAge = Math.max(1024, 2 * model.signals().labelDelay());
        return new Adaptation(forgetting, forgetting < 1 && model.linear() ? USUAL_BIAS_DRIFT : 0, maxAge, 1);
    }

    /** One memory with this forgetting. It keeps the bias drift, except that a model which forgets nothing has none. */
    public Adaptation withForgetting(double other) {
        return new Adaptation(other, other < 1 ? biasDrift : 0, maxAge, 1);
    }

    /**
     * With what a user sets for a model that is trained already; null keeps the model's own. A forgetting alone means
     * one memory, and a single memory that gets others beside it becomes the long one.
     */
    public Adaptation changed(Model model, @Nullable Double otherForgetting, @Nullable Integer otherMemories) {
        if (otherMemories == null) {
            return otherForgetting == null ? this : withForgetting(otherForgetting);
        }
        if (otherMemories > 1 && model.signals().hasCommand()) {
            throw new BadInputException("a model with a command has one memory; leave out --memories");
        }
        Adaptation base = memories == 1 && otherMemories > 1 ? usual(model).withMaxAge(maxAge) : this;
        return (otherForgetting == null ? base : withForgetting(otherForgetting)).withMemories(otherMemories);
    }

    public Adaptation withBiasDrift(double other) {
        return new Adaptation(forgetting, other, maxAge, memories);
    }

    public Adaptation withMaxAge(int other) {
        return new Adaptation(forgetting, biasDrift, other, memories);
    }

    public Adaptation withMemories(int other) {
        return new Adaptation(forgetting, biasDrift, maxAge, other);
    }

    public double cap() {
        return forgetting < 1 ? VARIANCE_CAP : Double.MAX_VALUE;
    }
}
