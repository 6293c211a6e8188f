package org.elmrt.offline.train;

import org.elmrt.learn.Estimator;
import org.elmrt.learn.Readout;
import org.elmrt.model.Model;
import org.elmrt.offline.linalg.LeastSquares;

/** The last step of every trainer: the readout of a given hidden layer, with the state that it needs to learn on. */
public final class ReadoutFit {
    // Directions weaker than this share of the strongest are rounding, as a pseudo-inverse's cut-off has it.
    private static final double RANK_CUT = 1e-10;
    // Below this ridge per row, the Gram matrix's own rounding would show in the weights.
    private static final double LEAST_GRAM_RIDGE = 1e-11;

    private ReadoutFit() {}

    /** Ridge regression over all samples, weighted equally (Pan, eq. 13). Ridge 0 is the pseudo-inverse (Pan, eq. 8). */
    public static Estimator fit(TrainingSet data, Model model, double ridge, Settings settings) {
        if (ridge >= LEAST_GRAM_RIDGE * (data.to() - data.from())) {
            Gram gram = Gram.of(data, model);
            return deploy(data, model, readout(gram.reduce(ridge), gram.samples()), gram.samples(), settings);
        }
        return fitInChunks(data, model, ridge, RowReducer.USUAL_CHUNK, settings);
    }

    /** The same fit, with the rows rotated in {@code chunkRows} at a time. */
    public static Estimator fitInChunks(TrainingSet data, Model model, double ridge, int chunkRows, Settings settings) {
        RowReducer reducer =
                new RowReducer(model, data.to() - 1, atLeastRankCut(ridge, data.to() - data.from()), chunkRows);
        data.forEach(reducer);
        LeastSquares problem = reducer.reduced();
        Readout readout = readout(problem, reducer.samples());
        if (ridge == 0) {
            dropRounding(problem, readout);
        }
        return deploy(data, model, readout, reducer.samples(), settings);
    }

    /** The ridge that stands for a smaller one, or for none, over this many rows of features near 1. */
    public static double atLeastRankCut(double ridge, long rows) {
        return Math.max(ridge, RANK_CUT * RANK_CUT * Math.max(1, rows));
    }

    /** The weights, covariance and noise of a problem over this many samples. */
    public static Readout readout(LeastSquares problem, long samples) {
        Readout readout = new Readout(problem.size(), problem.outputs(), 1);
        double used = problem.size() - problem.ridge() * problem.covariance(readout.factors());
        double[] weights = new double[problem.size()];
        for (int output = 0; output < problem.outputs(); output++) {
            problem.solve(output, weights);
            for (int j = 0; j < weights.length; j++) {
                readout.setWeight(output, j, weights[j]);
            }
            readout.setNoise(output, problem.cost(output) / Math.max(1, samples - used));
        }
        return readout;
    }

    /** Readies a fitted readout for the device. The clock goes on from the set's end. */
    public static Estimator deploy(TrainingSet data, Model model, Readout readout, long samples, Settings settings) {
        if (samples == 0) {
            throw data.noSamples();
        }
        return new Estimator(model, Blueprint.adaptation(model, settings), readout, samples, data.to());
    }

    /**
     * β -= ridge Pβ. A direction of strength s then keeps (s² / (s² + ridge))² of its weight: all of a real one, and
     * none of one that only rounding made. That is the pseudo-inverse, without the far slower SVD.
     */
    private static void dropRounding(LeastSquares problem, Readout readout) {
        double[] excess = new double[problem.size()];
        for (int output = 0; output < problem.outputs(); output++) {
            problem.solve(output, excess);
            problem.divideTransposed(excess);
            problem.divide(excess);
            for (int j = 0; j < excess.length; j++) {
                readout.setWeight(output, j, readout.weight(output, j) - problem.ridge() * excess[j]);
            }
        }
    }
}
