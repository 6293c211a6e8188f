package org.elmrt.offline.linalg;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.Products;
import org.elmrt.kernel.UdFactors;

/**
 * A ridge problem min |Gβ - T|² + ridge |β|², reduced to the triangle R with RᵀR = GᵀG + ridge I. It is reached either
 * from the Gram matrix, which is fast, or by rotating the rows in, which keeps twice the digits. One thread; reusable.
 */
public final class LeastSquares {
    private static final Kernels KERNELS = Kernels.active();

    // So many finished rows of a tile stay in the first-level cache while the rows below use them.
    private static final int CACHED_ROWS = 64;
    private static final double[] NO_PENALTIES = {};

    private final int size;
    private final int columns;
    private final int stride;
    // The upper triangle of [R | R⁻ᵀGᵀT], by rows. The diagonal goes on with each output's least cost.
    private final double[] r;
    private double ridge;

    /** For {@code size} unknowns and {@code outputs} right-hand sides. */
    public LeastSquares(int size, int outputs) {
        this.size = size;
        columns = size + outputs;
        stride = Products.stride(columns);
        r = new double[ALIGNED + stride * stride];
    }

    /** Cholesky on the Gram matrix of [G | T], as {@link Products#addGram} leaves it. That is not changed. */
    public LeastSquares factor(double[] gram, double ridge) {
        return factor(gram, ridge, NO_PENALTIES);
    }

    /** The same with a further penalty on each of the first unknowns. */
    LeastSquares factor(double[] gram, double ridge, double[] penalties) {
        this.ridge = ridge;
        for (int tile = 0; tile < columns; tile += Products.TILE_COLUMNS) {
            int end = Math.min(columns, tile + Products.TILE_COLUMNS);
            // The rows are negated so that the product, which can only add, subtracts the finished rows.
            for (int i = tile; i < end; i++) {
                KERNELS.scale(-1, gram, i * stride + tile, r, at(i, tile), stride - tile);
            }
            for (int from = 0; from < tile; from += CACHED_ROWS) {
                subtract(from, Math.min(tile, from + CACHED_ROWS), tile, end - tile, tile);
            }
            for (int first = tile; first < end; first += Kernels.TILE_ROWS) {
                subtract(tile, first, first, Kernels.TILE_ROWS, tile);
                for (int i = first; i < Math.min(end, first + Kernels.TILE_ROWS); i++) {
                    finishRow(i, first, tile, gram[i * stride + i], ridge + (i < penalties.length ? penalties[i] : 0));
                }
            }
        }
        return this;
    }

    /** Takes the finished rows {@code from} up to {@code to} out of {@code rows} rows, from the column {@code tile} on. */
    private void subtract(int from, int to, int first, int rows, int tile) {
        int depth = Math.min(to, size) - from;
        if (depth > 0) {
            Products.addProduct(
                    r,
                    at(from, first),
                    stride,
                    r,
                    at(from, tile),
                    stride,
                    r,
                    at(first, tile),
                    stride,
                    rows,
                    columns - tile,
                    depth);
        }
    }

    /** Takes out the rows from {@code first} on, and divides by the pivot. */
    private void finishRow(int i, int first, int tile, double square, double penalty) {
        for (int k = first; k < Math.min(i, size); k++) {
            KERNELS.addScaled(r[at(k, i)], r, at(k, tile), r, at(i, tile), stride - tile);
        }
        // In exact arithmetic a pivot is at least the ridge. The floor covers rounding in dependent columns.
        double pivot = Math.max(-r[at(i, i)], i < size ? 1e-14 * square : 0);
        double root = i < size ? Math.sqrt(pivot + penalty + Double.MIN_NORMAL) : 1;
        KERNELS.scale(-1 / root, r, at(i, tile), r, at(i, tile), stride - tile);
        Arrays.fill(r, at(i, tile), at(i, i), 0);
        r[at(i, i)] = i < size ? root : pivot;
    }

    private int at(int row, int column) {
        return ALIGNED + row * stride + column;
    }

    /** After {@link #factor}: the least share of a column's square that the columns before it leave unexplained. */
    public double leastPivotShare(double[] gram) {
        double least = 1;
        for (int i = 0; i < size; i++) {
            double pivot = r[at(i, i)];
            least = Math.min(least, pivot * pivot / (gram[i * stride + i] + 1));
        }
        return least;
    }

    /** Starts again with no rows, for {@link #addRows}. */
    public LeastSquares clear(double ridge) {
        this.ridge = ridge;
        Arrays.fill(r, 0);
        for (int i = 0; i < size; i++) {
            r[at(i, i)] = Math.sqrt(ridge);
        }
        return this;
    }

    /**
     * Takes in a chunk of [G | T] by Householder reflections: Ye's eq. 16 and 17 without forming GᵀG.
     *
     * @param chunk by columns, {@code height} apart; overwritten
     */
    public void addRows(double[] chunk, int height, int rows) {
        for (int j = 0; j < size; j++) {
            double below = KERNELS.dot(chunk, j * height, chunk, j * height, rows);
            if (below == 0) {
                continue;
            }
            int row = at(j, 0);
            double norm = Math.sqrt(r[row + j] * r[row + j] + below);
            double head = r[row + j] + norm;
            for (int k = j + 1; k < columns; k++) {
                double share =
                        (head * r[row + k] + KERNELS.dot(chunk, j * height, chunk, k * height, rows)) / (norm * head);
                r[row + k] = share * head - r[row + k];
                KERNELS.addScaled(-share, chunk, j * height, chunk, k * height, rows);
            }
            r[row + j] = norm;
        }
        for (int k = size; k < columns; k++) {
            r[at(k, k)] += KERNELS.dot(chunk, k * height, chunk, k * height, rows);
        }
    }

    public int size() {
        return size;
    }

    public int outputs() {
        return columns - size;
    }

    public double ridge() {
        return ridge;
    }

    /** The least value of |Gβ - t|² + ridge |β|² for one output. */
    public double cost(int output) {
        return r[at(size + output, size + output)];
    }

    /** Writes one output's β. */
    public void solve(int output, double[] weights) {
        for (int i = 0; i < size; i++) {
            weights[i] = r[at(i, size + output)];
        }
        divide(weights);
    }

    /** x = R⁻¹x. */
    public void divide(double[] x) {
        for (int i = size - 1; i >= 0; i--) {
            x[i] = (x[i] - KERNELS.dot(r, at(i, i + 1), x, i + 1, size - i - 1)) / r[at(i, i)];
        }
    }

    /** x = R⁻ᵀx. Its square is then xᵀPx, with P = (GᵀG + ridge I)⁻¹, and {@link #divide} goes on to Px. */
    public void divideTransposed(double[] x) {
        for (int i = 0; i < size; i++) {
            x[i] /= r[at(i, i)];
            KERNELS.addScaled(-x[i], r, at(i, i + 1), x, i + 1, size - i - 1);
        }
    }

    /** The diagonal of P: the squares of the columns of X = R⁻ᵀ, which is solved for a tile at a time. */
    public double[] variances() {
        double[] variances = new double[stride];
        int width = Products.TILE_COLUMNS;
        double[] negated = new double[ALIGNED + stride * width];
        for (int tile = 0; tile < size; tile += width) {
            Arrays.fill(negated, 0);
            for (int first = tile; first < size; first += Kernels.TILE_ROWS) {
                // -X(i) = -(e(i) + Σ R(k, i) · -X(k)) / R(i, i), over k < i
                Products.addProduct(
                        r,
                        at(tile, first),
                        stride,
                        negated,
                        ALIGNED + tile * width,
                        width,
                        negated,
                        ALIGNED + first * width,
                        width,
                        Kernels.TILE_ROWS,
                        width,
                        first - tile);
                for (int i = first; i < Math.min(size, first + Kernels.TILE_ROWS); i++) {
                    int row = ALIGNED + i * width;
                    if (i < tile + width) {
                        negated[row + i - tile] += 1;
                    }
                    for (int k = first; k < i; k++) {
                        KERNELS.addScaled(r[at(k, i)], negated, ALIGNED + k * width, negated, row, width);
                    }
                    KERNELS.scale(-1 / r[at(i, i)], negated, row, negated, row, width);
                    for (int j = 0; j < width; j++) {
                        variances[tile + j] += negated[row + j] * negated[row + j];
                    }
                }
            }
        }
        return Arrays.copyOf(variances, size);
    }

    /** Sets U D Uᵀ = P, and returns the trace of P. */
    public double covariance(UdFactors factors) {
        double[] row = new double[size];
        double trace = 0;
        for (int i = 0; i < size; i++) {
            // Row i of R⁻¹ = U √D.
            Arrays.fill(row, 0);
            row[i] = 1;
            for (int j = i; j < size; j++) {
                if (j > i) {
                    factors.setUpper(i, j, row[j]);
                }
                double element = row[j] / r[at(j, j)];
                trace += element * element;
                KERNELS.addScaled(-element, r, at(j, j + 1), row, j + 1, size - j - 1);
            }
            factors.setDiagonal(i, 1 / (r[at(i, i)] * r[at(i, i)]));
        }
        return trace;
    }
}
