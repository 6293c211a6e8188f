package org.elmrt.control;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.UdFactors;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Readout;
import org.elmrt.model.Model;

/** The rank-one update of the readout as a closed loop needs it: along a given gradient, and open to being undone. */
final class Adapter {
    /** The share of the load that each sample learned moves into the model's bias. */
    private static final double LOAD_HANDED_OVER = 0.01;

    private final Estimator estimator;
    private final Readout readout;
    private final double[] change;

    Adapter(Estimator estimator) {
        this.estimator = estimator;
        readout = estimator.readout();
        change = new double[readout.coefficients()];
    }

    /** What the last update added to each weight. */
    double[] change() {
        return change;
    }

    /**
     * Learns one error and returns 1 + gᵀPg, the factor by which doubt about the weights widens its variance.
     *
     * @param gradient the prediction's derivative g by the weights, in an array from {@link UdFactors#newVector}
     * @param noise the variance of such errors
     */
    double update(double[] gradient, double error, double noise) {
        UdFactors factors = readout.factors();
        double spread = 1 + factors.project(gradient);
        if (!Double.isFinite(spread)) {
            throw new IllegalStateException("the learner's covariance is not finite");
        }
        // Forgetting may take the variance of a node's weight back to the 1 that training starts from. The tighter cap
        // of the linear terms would push what belongs to the nodes into those terms, and bend the model's curve.
        Adaptation adaptation = estimator.adaptation();
        double step = error * factors.update(adaptation.forgetting(), Math.max(adaptation.cap(), 1 / noise));
        for (int j = 0; j < estimator.model().linearTerms(); j++) {
            factors.setDiagonal(j, Math.min(adaptation.cap(), factors.diagonal(j)));
        }
        for (int j = 0; j < change.length; j++) {
            change[j] = step * factors.gain()[ALIGNED + j];
        }
        apply(1);
        readout.setNoise(0, noise);
        estimator.countSample();
        return spread;
    }

    /** Takes the last change back. */
    void undo() {
        apply(-1);
        Arrays.fill(change, 0);
    }

    /** Moves a little of the load into the bias, which does the same but is kept in a checkpoint. Returns the rest. */
    double absorb(double load) {
        Model model = estimator.model();
        if (!model.linear() || model.time().outputBases() > 1) {
            return load;
        }
        readout.setWeight(0, 0, readout.weight(0, 0) + LOAD_HANDED_OVER * load);
        return (1 - LOAD_HANDED_OVER) * load;
    }

    private void apply(int sign) {
        for (int j = 0; j < change.length; j++) {
            readout.setWeight(0, j, readout.weight(0, j) + sign * change[j]);
        }
    }
}
