package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.TILE_ROWS;

/**
 * Matrix products on flat row-major arrays, for offline work. They run in whole tiles: give each matrix rows of
 * {@link #stride} values, and room for a multiple of {@link Kernels#TILE_ROWS} rows in a result and a left factor.
 */
public final class Products {
    private static final Kernels KERNELS = KernelChoice.fastest();
    public static final int TILE_COLUMNS = KERNELS.tileColumns();

    // Rows a multiple of 2 KiB apart compete for the same few sets of the first-level cache, which halves the speed.
    private static final int ALIASING_STRIDE = 256;

    private Products() {}

    public static int stride(int columns) {
        int stride = Kernels.roundUp(columns, TILE_COLUMNS);
        return stride % ALIASING_STRIDE == 0 && stride > 0 ? stride + TILE_COLUMNS : stride;
    }

    /**
     * gram += AᵀA on and above the diagonal, for {@code rows} rows of A from index {@code at}. Both matrices have rows
     * of {@code stride(columns)}. Fastest when the rows fit the first-level cache or nearly so.
     */
    public static void addGram(double[] a, int at, int rows, int columns, double[] gram) {
        int stride = stride(columns);
        for (int j = 0; j < columns; j += TILE_COLUMNS) {
            int end = Math.min(columns, j + TILE_COLUMNS);
            for (int i = 0; i < end; i += TILE_ROWS) {
                KERNELS.addProducts(a, at + i, stride, a, at + j, stride, rows, gram, i * stride + j, stride);
            }
        }
    }

    /** C += AᵀB, where C is rows × columns, and A and B have {@code depth} rows. */
    public static void addProduct(
            double[] a,
            int aAt,
            int aStride,
            double[] b,
            int bAt,
            int bStride,
            double[] c,
            int cAt,
            int cStride,
            int rows,
            int columns,
            int depth) {
        for (int j = 0; j < columns; j += TILE_COLUMNS) {
            for (int i = 0; i < rows; i += TILE_ROWS) {
                KERNELS.addProducts(a, aAt + i, aStride, b, bAt + j, bStride, depth, c, cAt + i * cStride + j, cStride);
            }
        }
    }
}
