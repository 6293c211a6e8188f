package org.elmrt.control;

import static org.elmrt.kernel.Kernels.ALIGNED;

import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Readout;
import org.elmrt.model.Activation;
import org.elmrt.model.Features;
import org.elmrt.model.Model;

/** The model as a function from regressors to the next output, with its slopes. */
final class Dynamics {
    private static final double NUDGE = 1e-6;

    private final Estimator estimator;
    private final Model model;
    private final Readout readout;
    private final Features features;
    private final double[] weights;
    private final double[] values;
    private final double[] nudged;
    private final double[] nodeSlopes;
    private double phase;

    Dynamics(Estimator estimator) {
        this.estimator = estimator;
        model = estimator.model();
        readout = estimator.readout();
        features = new Features(model);
        weights = new double[model.coefficients()];
        values = readout.factors().newVector();
        nudged = readout.factors().newVector();
        nodeSlopes = new double[model.hidden().nodes()];
        refresh();
    }

    /** Takes the readout and the clock as they are now, and keeps them so until the next call. */
    void refresh() {
        approach(1);
    }

    /** As {@link #refresh}, but moves the weights only this share of the way. */
    void approach(double share) {
        for (int j = 0; j < weights.length; j++) {
            weights[j] = (1 - share) * weights[j] + share * readout.weight(0, j);
        }
        phase = model.time().count() == 1 ? 1 : model.time().phase(estimator.nextRow(), estimator.origin());
    }

    /** Puts these weights back into the readout. */
    void reinstate() {
        for (int j = 0; j < weights.length; j++) {
            readout.setWeight(0, j, weights[j]);
        }
    }

    double next(double[] regressors) {
        return next(regressors, values);
    }

    /** The features of the last {@link #next}, laid out for the readout. */
    double[] features() {
        return values;
    }

    /** The output's derivative by each regressor, for the regressors of the last {@link #next}. */
    void slopes(double[] regressors, double[] slopes) {
        Activation activation = model.hidden().activation();
        if (activation == Activation.RBF || model.time().count() > 1) {
            differences(regressors, slopes);
            return;
        }
        int nodes = nodeSlopes.length;
        int first = model.linearTerms();
        for (int node = 0; node < nodes; node++) {
            double h = values[ALIGNED + first + node];
            nodeSlopes[node] = weights[first + node] * (activation == Activation.TANH ? 1 - h * h : h - h * h);
        }
        double[] hidden = model.hidden().weights();
        for (int i = 0; i < slopes.length; i++) {
            slopes[i] = (first > 0 ? weights[1 + i] : 0)
                    + Kernels.ACTIVE.dot(hidden, (i + 1) * nodes, nodeSlopes, 0, nodes);
        }
    }

    private void differences(double[] regressors, double[] slopes) {
        double here = output(values);
        for (int i = 0; i < slopes.length; i++) {
            double kept = regressors[i];
            regressors[i] = kept + NUDGE;
            slopes[i] = (next(regressors, nudged) - here) / NUDGE;
            regressors[i] = kept;
        }
    }

    private double next(double[] regressors, double[] into) {
        features.compute(regressors, 0, phase, into, ALIGNED);
        return output(into);
    }

    private double output(double[] of) {
        return Kernels.ACTIVE.dot(weights, 0, of, ALIGNED, weights.length);
    }
}
