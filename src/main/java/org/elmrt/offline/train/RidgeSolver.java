package org.elmrt.offline.train;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.Products;
import org.elmrt.offline.linalg.LeastSquares;

/**
 * Solves ridge problems of one shape again and again, by the cheapest way that keeps enough digits: in the dual when
 * rows are fewer than unknowns, else from the Gram matrix, else by reflections. One thread; no allocation after
 * creation.
 */
public final class RidgeSolver {
    private static final int BLOCK_ROWS = 128;
    // Below this share of its column's square, a pivot shows that the Gram matrix has lost too many digits.
    private static final double LEAST_PIVOT_SHARE = 1e-8;

    private final int rows;
    private final int unknowns;
    private final int outputs;
    private final int stride;
    private final double ridge;
    private final LeastSquares problem;
    private final double[] gram;
    private final double[] block;
    private final double[] multipliers;

    /** Ridge 0 stands for the least-squares solution of least norm. */
    public RidgeSolver(int rows, int unknowns, int outputs, double ridge) {
        this.rows = rows;
        this.unknowns = unknowns;
        this.outputs = outputs;
        this.ridge = ridge;
        stride = Products.stride(unknowns + outputs);
        problem = new LeastSquares(Math.min(rows, unknowns), outputs);
        int order = Products.stride(problem.size() + outputs);
        gram = new double[order * order];
        block = new double[ALIGNED + BLOCK_ROWS * order + Kernels.SLACK];
        multipliers = new double[problem.size()];
    }

    /** Whether it solves a system in the rows, in place of one in the unknowns. */
    boolean isDual() {
        return rows < unknowns;
    }

    /**
     * Writes each output's β.
     *
     * @param picked the rows to fit come first in this
     */
    public void solve(FeatureMatrix features, int[] picked, double[][] weights) {
        double[] matrix = features.values();
        Arrays.fill(gram, 0);
        if (isDual()) {
            solveDual(matrix, picked, weights);
            return;
        }
        for (int first = 0; first < rows; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - first);
            for (int i = 0; i < count; i++) {
                System.arraycopy(matrix, ALIGNED + picked[first + i] * stride, block, ALIGNED + i * stride, stride);
            }
            Products.addGram(block, ALIGNED, count, unknowns + outputs, gram);
        }
        // β = (GᵀG + CI)⁻¹GᵀT (Pan, eq. 13)
        problem.factor(gram, ridge);
        if (ridge < ReadoutFit.leastGramRidge(rows) && problem.leastPivotShare(gram) < LEAST_PIVOT_SHARE) {
            reflect(matrix, picked);
        }
        for (int output = 0; output < outputs; output++) {
            problem.solve(output, weights[output]);
        }
    }

    private void reflect(double[] matrix, int[] picked) {
        problem.clear(ReadoutFit.atLeastRankCut(ridge, rows));
        for (int first = 0; first < rows; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - first);
            for (int i = 0; i < count; i++) {
                int row = ALIGNED + picked[first + i] * stride;
                for (int column = 0; column < unknowns + outputs; column++) {
                    block[column * BLOCK_ROWS + i] = matrix[row + column];
                }
            }
            problem.addRows(block, BLOCK_ROWS, count);
        }
    }

    /** β = Gᵀ(GGᵀ + CI)⁻¹T (Pan, eq. 13). */
    private void solveDual(double[] matrix, int[] picked, double[][] weights) {
        int order = Products.stride(rows + outputs);
        for (int first = 0; first < unknowns; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, unknowns - first);
            for (int i = 0; i < rows; i++) {
                int row = ALIGNED + picked[i] * stride + first;
                for (int j = 0; j < count; j++) {
                    block[ALIGNED + j * order + i] = matrix[row + j];
                }
            }
            Products.addGram(block, ALIGNED, count, rows + outputs, gram);
        }
        for (int i = 0; i < rows; i++) {
            System.arraycopy(matrix, ALIGNED + picked[i] * stride + unknowns, gram, i * order + rows, outputs);
        }
        problem.factor(gram, Math.max(ridge, ReadoutFit.leastGramRidge(unknowns)));
        for (int output = 0; output < outputs; output++) {
            problem.solve(output, multipliers);
            Arrays.fill(weights[output], 0);
            for (int i = 0; i < rows; i++) {
                Kernels.ACTIVE.addScaled(
                        multipliers[i], matrix, ALIGNED + picked[i] * stride, weights[output], 0, unknowns);
            }
        }
    }
}
