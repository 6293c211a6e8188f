package org.elmrt.learn;

import org.elmrt.model.Activation;
import org.elmrt.model.BasisFunctions;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.la4j.LinearAlgebra;
import org.la4j.Matrix;
import org.la4j.Vector;
import org.la4j.matrix.dense.Basic2DMatrix;

/** The papers' equations as they are printed, on la4j: the oracle for the tuned paths. */
public final class Literal {
    private Literal() {}

    /** Ye, eq. 5, 6 and 8, for scaled inputs without lags. The basis is the outer index. */
    public static Vector features(Model model, double[] x, double phase) {
        HiddenLayer hidden = model.hidden();
        double[] f = new BasisFunctions(model.time()).at(phase);
        Vector terms = Vector.zero(model.terms()).toDenseVector();
        for (int i = 0; i < model.linearTerms(); i++) {
            terms.set(i, i == 0 ? 1 : x[i - 1]);
        }
        for (int k = 0; k < hidden.nodes(); k++) {
            double[] w = new double[x.length + 1];
            for (int i = 0; i < w.length; i++) {
                for (int b = 0; b < hidden.bases(); b++) {
                    w[i] += (hidden.bases() == 1 ? 1 : f[b]) * hidden.weights()[hidden.index(b, i, k)];
                }
            }
            terms.set(model.linearTerms() + k, node(hidden.activation(), w, x));
        }
        int bases = model.time().outputBases();
        Vector g = Vector.zero(model.coefficients()).toDenseVector();
        for (int j = 0; j < g.length(); j++) {
            g.set(j, (bases == 1 ? 1 : f[j / model.terms()]) * terms.get(j % model.terms()));
        }
        return g;
    }

    /** Pan, eq. 13, first line. */
    public static Matrix ridge(Matrix g, Matrix t, double c) {
        return inverse(identity(g.columns()).multiply(c).add(g.transpose().multiply(g)))
                .multiply(g.transpose())
                .multiply(t);
    }

    /** Ye, eq. 11, by the singular value decomposition. */
    public static Matrix pseudoInverse(Matrix g) {
        if (g.rows() < g.columns()) {
            return pseudoInverse(g.transpose()).transpose();
        }
        Matrix[] usv = g.withDecompositor(LinearAlgebra.SVD).decompose();
        Matrix inverted = usv[1].transform((i, j, s) -> s > 1e-10 * usv[1].max() ? 1 / s : 0);
        return usv[2].multiply(inverted).multiply(usv[0].transpose());
    }

    /** Ye, eq. 22 and 23, which for one row are eq. 24 and 25. Returns P and Ω. */
    public static Matrix[] update(Matrix p, Matrix omega, Matrix g, Matrix t, double forgetting) {
        Matrix pgt = p.multiply(g.transpose());
        Matrix inner = inverse(identity(g.rows()).multiply(forgetting).add(g.multiply(pgt)));
        Matrix next = p.subtract(pgt.multiply(inner).multiply(g.multiply(p))).divide(forgetting);
        return new Matrix[] {next, omega.add(next.multiply(g.transpose()).multiply(t.subtract(g.multiply(omega))))};
    }

    public static Matrix identity(int size) {
        return Basic2DMatrix.identity(size);
    }

    public static Matrix inverse(Matrix matrix) {
        return matrix.rows() == 1
                ? identity(1).divide(matrix.get(0, 0))
                : matrix.withInverter(LinearAlgebra.GAUSS_JORDAN).inverse();
    }

    private static double node(Activation activation, double[] w, double[] x) {
        double sum = w[0];
        double squares = 0;
        for (int i = 0; i < x.length; i++) {
            sum += w[i + 1] * x[i];
            squares += (x[i] - w[i + 1]) * (x[i] - w[i + 1]);
        }
        return switch (activation) {
            case SIGMOID -> 1 / (1 + Math.exp(-sum));
            case TANH -> Math.tanh(sum);
            case RBF -> Math.exp(-w[0] * w[0] * squares / x.length);
        };
    }
}
