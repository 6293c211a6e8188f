package org.elmrt.learn;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;

/** The textbook step as a careful EJML user would write it, with every matrix preallocated. */
final class EjmlStep {
    private final DMatrixRMaj weights;
    private final DMatrixRMaj bias;
    private final DMatrixRMaj x;
    private final DMatrixRMaj hidden;
    private final DMatrixRMaj g;
    private final DMatrixRMaj gain;
    private final DMatrixRMaj beta;
    private final DMatrixRMaj p;

    EjmlStep(int inputs, int nodes, int bases, Random random) {
        weights = RandomMatrices_DDRM.rectangle(nodes, inputs, -1, 1, random);
        bias = RandomMatrices_DDRM.rectangle(nodes, 1, -1, 1, random);
        x = new DMatrixRMaj(inputs, 1);
        hidden = new DMatrixRMaj(nodes, 1);
        g = new DMatrixRMaj(nodes * bases, 1);
        gain = g.createLike();
        beta = g.createLike();
        p = CommonOps_DDRM.identity(nodes * bases);
    }

    double step(double[] inputs, double[] functions, double reference) {
        x.data = inputs;
        CommonOps_DDRM.mult(weights, x, hidden);
        for (int k = 0; k < hidden.numRows; k++) {
            double h = 1 / (1 + Math.exp(-hidden.data[k] - bias.data[k]));
            for (int b = 0; b < functions.length; b++) {
                g.data[b * hidden.numRows + k] = h * functions[b];
            }
        }
        double predicted = CommonOps_DDRM.dot(g, beta);
        CommonOps_DDRM.mult(p, g, gain);
        double spread = 1 + CommonOps_DDRM.dot(g, gain);
        VectorVectorMult_DDRM.rank1Update(-1 / spread, p, gain, gain);
        CommonOps_DDRM.addEquals(beta, (reference - predicted) / spread, gain);
        return predicted + Math.sqrt(spread);
    }
}
