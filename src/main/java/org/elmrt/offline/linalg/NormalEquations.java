package org.elmrt.offline.linalg;

import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.Products;

/** [J | E]ᵀ W [J | E] of a weighted least-squares problem, summed a block of rows at a time. One thread. */
public final class NormalEquations {
    private static final int BLOCK_ROWS = 64;

    private final int size;
    private final int sides;
    private final int stride;
    private final double[] block;
    private final double[] sums;
    private int waiting;

    /** For {@code size} unknowns and {@code sides} right-hand sides. */
    public NormalEquations(int size, int sides) {
        this.size = size;
        this.sides = sides;
        stride = Products.stride(size + sides);
        block = new double[Kernels.ALIGNED + BLOCK_ROWS * stride + Kernels.SLACK];
        sums = new double[stride * stride];
    }

    public int size() {
        return size;
    }

    public int sides() {
        return sides;
    }

    /** An array with room for a row of [J | E] and for the kernels' overrun. */
    public double[] newRow() {
        return new double[stride + Kernels.SLACK];
    }

    public void add(double[] row, double weight) {
        Kernels.active().scale(Math.sqrt(weight), row, 0, block, nextRowAt(), size + sides);
        endRow();
    }

    /** To add a row of weight 1 without a copy, write it here at {@link #nextRowAt} and call {@link #endRow}. */
    public double[] block() {
        return block;
    }

    public int nextRowAt() {
        return Kernels.ALIGNED + waiting * stride;
    }

    public void endRow() {
        if (++waiting == BLOCK_ROWS) {
            flush();
        }
    }

    /** Adds another sum to this one, and returns this. */
    public NormalEquations plus(NormalEquations other) {
        Kernels.active().addScaled(1, other.flush().sums, 0, sums, 0, sums.length);
        return this;
    }

    public double get(int i, int j) {
        return flush().sums[Math.min(i, j) * stride + Math.max(i, j)];
    }

    /** Factors JᵀWJ + ridge I. */
    public LeastSquares factor(double ridge) {
        return new LeastSquares(size, sides).factor(flush().sums, ridge);
    }

    /** Factors JᵀWJ + diag(penalties). */
    public LeastSquares factor(double[] penalties) {
        return new LeastSquares(size, sides).factor(flush().sums, 0, penalties);
    }

    public void set(int i, int j, double value) {
        sums[Math.min(i, j) * stride + Math.max(i, j)] = value;
    }

    /** Sums the rows still in the block, and returns this. Reading does so too. */
    public NormalEquations flush() {
        if (waiting > 0) {
            Products.addGram(block, Kernels.ALIGNED, waiting, size + sides, sums);
            waiting = 0;
        }
        return this;
    }
}
