package org.elmrt.model;

/**
 * The fixed hidden nodes. With several bases each weight is a combination of time functions (Ye, eq. 5).
 *
 * @param weights indexed by {@link #index}: by basis, then by row, then by node. Not to be changed afterwards.
 */
public record HiddenLayer(Activation activation, int regressors, int nodes, int bases, double[] weights) {
    public HiddenLayer {
        if (weights.length != size(regressors, nodes, bases)) {
            throw new IllegalArgumentException("expected " + size(regressors, nodes, bases) + " hidden weights");
        }
    }

    /** The number of weights of such a layer; refuses one beyond the limits. */
    public static int size(int regressors, int nodes, int bases) {
        Limits.require("the number of nodes", nodes, 0, Limits.NODES);
        Limits.require("the number of input bases", bases, 1, Limits.BASES);
        return Limits.require(
                "the number of hidden weights", bases * (regressors + 1L) * nodes, 0, Limits.HIDDEN_WEIGHTS);
    }

    /** Row 0 is the node's bias, or an RBF node's sharpness; row i + 1 goes with regressor i. */
    public int index(int basis, int row, int node) {
        return (basis * (regressors + 1) + row) * nodes + node;
    }

    public HiddenLayer withWeights(double[] others) {
        return new HiddenLayer(activation, regressors, nodes, bases, others);
    }
}
