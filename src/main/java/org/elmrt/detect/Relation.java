package org.elmrt.detect;

import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Readout;
import org.elmrt.model.HiddenLayer;

/**
 * A small ELM that predicts one channel from {@link Views} of the others. Its features are [1, regressors, hidden nodes].
 * One thread; no allocation after creation.
 */
public final class Relation {
    /** The prior variance of a weight, over the noise's, is the inverse of this. */
    public static final double RIDGE = 1e-3;

    private static final Adaptation NO_FORGETTING = new Adaptation(1, 0, 0, 1);

    /** The memory while a season changes the relation. */
    public static final Adaptation SEASONAL = new Adaptation(1 - 1.0 / 500, 0, 0, 1);

    private final int[] sources;
    private final HiddenLayer hidden;
    private final Readout readout;
    private final double[] features;
    private final double[] error = new double[1];
    // The weights as trained, or as last declared normal.
    private final double[] accepted;
    private double leverage;

    /** One that has learned nothing. A source is an encoded input times {@link Views#COUNT}, plus a view. */
    public Relation(int[] sources, HiddenLayer hidden) {
        this.sources = sources.clone();
        this.hidden = hidden;
        readout = new Readout(1 + sources.length + hidden.nodes(), 1, RIDGE);
        features = readout.factors().newVector();
        accepted = new double[readout.coefficients()];
    }

    public int[] sources() {
        return sources.clone();
    }

    public HiddenLayer hidden() {
        return hidden;
    }

    /** The live readout. */
    public Readout readout() {
        return readout;
    }

    /** The value less its prediction from the regressors; NaN if any of them is. */
    public double residual(double value, double[] regressors) {
        double sum = value;
        features[Kernels.ALIGNED] = 1;
        for (int i = 0; i < sources.length; i++) {
            features[Kernels.ALIGNED + 1 + i] = regressors[i];
            sum += regressors[i];
        }
        if (Double.isNaN(sum)) {
            leverage = 0;
            return sum;
        }
        int first = Kernels.ALIGNED + 1 + sources.length;
        for (int node = 0; node < hidden.nodes(); node++) {
            double argument = hidden.weights()[hidden.index(0, 0, node)];
            for (int i = 0; i < sources.length; i++) {
                argument += hidden.weights()[hidden.index(0, i + 1, node)] * regressors[i];
            }
            features[first + node] = argument;
        }
        hidden.activation().apply(features, first, hidden.nodes());
        leverage = readout.factors().project(features);
        return value - readout.predict(0, features);
    }

    /** gᵀPg of the last {@link #residual}: how little the rows learned so far say about that one. */
    public double leverage() {
        return leverage;
    }

    /** Learns an error at the regressors of the last {@link #residual}, with the {@link #SEASONAL} memory or a full one. */
    public void learn(double residual, boolean forgetting) {
        error[0] = residual;
        readout.update(error, forgetting ? SEASONAL : NO_FORGETTING);
    }

    /** Keeps the present weights, with this much more bias, as those to which a repair would lead back. */
    public void accept(double bias) {
        for (int j = 0; j < accepted.length; j++) {
            accepted[j] = readout.weight(0, j) + (j == 0 ? bias : 0);
        }
    }

    /** How much all learning since {@link #accept} adds to the prediction of the last {@link #residual}. */
    double learned() {
        double sum = 0;
        for (int j = 0; j < accepted.length; j++) {
            sum += (readout.weight(0, j) - accepted[j]) * features[Kernels.ALIGNED + j];
        }
        return sum;
    }

    /** Goes back to the accepted weights. */
    void revert() {
        for (int j = 0; j < accepted.length; j++) {
            readout.setWeight(0, j, accepted[j]);
        }
    }

    void transfer(StateTransfer state) {
        state.readout(readout);
        state.numbers(accepted);
    }

    void gather(Views[] views, double[] regressors) {
        for (int i = 0; i < sources.length; i++) {
            regressors[i] = views[sources[i] / Views.COUNT].get(sources[i] % Views.COUNT);
        }
    }

    /** Keeps the weights, but as a guess with this variance over the noise's. */
    void doubt(double variance) {
        for (int column = 0; column < readout.coefficients(); column++) {
            readout.factors().setDiagonal(column, variance);
            for (int row = 0; row < column; row++) {
                readout.factors().setUpper(row, column, 0);
            }
        }
    }
}
