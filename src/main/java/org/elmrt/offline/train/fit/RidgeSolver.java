package org.elmrt.offline.train.fit;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.Products;
import org.elmrt.offline.linalg.LeastSquares;

/**
 * Fits a readout to rows of a feature matrix again and again, by the cheapest way that keeps enough digits: in the dual when
 * rows are fewer than unknowns, else from the Gram matrix, else by reflections. One thread; no allocation after
 * creation.
 */
final class RidgeSolver {
    private static final int BLOCK_ROWS = 128;
    // Below this share of its column's square, a pivot shows that the Gram matrix has lost too many digits.
    private static final double LEAST_PIVOT_SHARE = 1e-8;

    private final FeatureMatrix features;
    private final double[] matrix;
    private final int rows;
    private final int unknowns;
    private final int outputs;
    private final int order;
    private final double ridge;
    private final LeastSquares problem;
    private final double[] gram;
    private final double[] block;
    private final double[] whole;
    private final double[] multipliers;
    private boolean subtracts;

    /** For fits to {@code rows} of the matrix's samples. Ridge 0 stands for the least-squares solution of least norm. */
    RidgeSolver(FeatureMatrix features, int rows, double ridge) {
        this.features = features;
        this.rows = rows;
        this.ridge = ridge;
        matrix = features.values();
        unknowns = features.coefficients();
        outputs = features.samples().outputs();
        problem = new LeastSquares(Math.min(rows, unknowns), outputs);
        order = Products.stride(problem.size() + outputs);
        gram = new double[order * order];
        whole = new double[gram.length];
        block = new double[ALIGNED + BLOCK_ROWS * order + Kernels.SLACK];
        multipliers = new double[problem.size()];
    }

    /** Whether it solves a system in the rows, in place of one in the unknowns. */
    boolean isDual() {
        return rows < unknowns;
    }

    /**
     * Prepares for this many fits to the features as they now are. For several, it is quicker to sum the Gram matrix of
     * all samples once, and to take out those that each fit leaves out.
     */
    void expect(int fits) {
        int count = features.samples().count();
        subtracts = !isDual() && count + (long) fits * (count - rows) < (long) fits * rows;
        if (subtracts) {
            Arrays.fill(whole, 0);
            for (int first = 0; first < count; first += BLOCK_ROWS) {
                int length = Math.min(BLOCK_ROWS, count - first);
                Products.addGram(matrix, features.at(first), length, unknowns + outputs, whole);
            }
        }
    }

    /** Writes each output's β. {@code picked} holds every sample's index, those to fit first. */
    void solve(int[] picked, double[][] weights) {
        Arrays.fill(gram, 0);
        if (isDual()) {
            solveDual(picked, weights);
            return;
        }
        if (subtracts) {
            addToGram(picked, rows, picked.length);
            for (int i = 0; i < gram.length; i++) {
                gram[i] = whole[i] - gram[i];
            }
        } else {
            addToGram(picked, 0, rows);
        }
        // β = (GᵀG + CI)⁻¹GᵀT (Pan, eq. 13)
        problem.factor(gram, ridge);
        if (ridge < ReadoutFit.leastGramRidge(rows) && problem.leastPivotShare(gram) < LEAST_PIVOT_SHARE) {
            reflect(picked);
        }
        for (int output = 0; output < outputs; output++) {
            problem.solve(output, weights[output]);
        }
    }

    private void addToGram(int[] picked, int from, int to) {
        for (int first = from; first < to; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, to - first);
            for (int i = 0; i < count; i++) {
                System.arraycopy(matrix, features.at(picked[first + i]), block, ALIGNED + i * order, order);
            }
            Products.addGram(block, ALIGNED, count, unknowns + outputs, gram);
        }
    }

    private void reflect(int[] picked) {
        problem.clear(ReadoutFit.atLeastRankCut(ridge, rows));
        for (int first = 0; first < rows; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - first);
            for (int i = 0; i < count; i++) {
                int row = features.at(picked[first + i]);
                for (int column = 0; column < unknowns + outputs; column++) {
                    block[column * BLOCK_ROWS + i] = matrix[row + column];
                }
            }
            problem.addRows(block, BLOCK_ROWS, count);
        }
    }

    /** β = Gᵀ(GGᵀ + CI)⁻¹T (Pan, eq. 13, whose second line must be read with HHᵀ). */
    private void solveDual(int[] picked, double[][] weights) {

        for (int first = 0; first < unknowns; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, unknowns - first);
            for (int i = 0; i < rows; i++) {
                int row = features.at(picked[i]) + first;
                for (int j = 0; j < count; j++) {
                    block[ALIGNED + j * order + i] = matrix[row + j];
                }
            }
            Products.addGram(block, ALIGNED, count, rows + outputs, gram);
        }
        for (int i = 0; i < rows; i++) {
            System.arraycopy(matrix, features.at(picked[i]) + unknowns, gram, i * order + rows, outputs);
        }
        problem.factor(gram, Math.max(ridge, ReadoutFit.leastGramRidge(unknowns)));
        for (int output = 0; output < outputs; output++) {
            problem.solve(output, multipliers);
            Arrays.fill(weights[output], 0);
            for (int i = 0; i < rows; i++) {
                Kernels.active()
                        .addScaled(multipliers[i], matrix, features.at(picked[i]), weights[output], 0, unknowns);
            }
        }
    }
}
