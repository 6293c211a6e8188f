package org.elmrt.kernel;

/**
 * The inner loops. All are stateless, safe on any thread, and allocate nothing once compiled.
 *
 * <p>Those marked <em>whole vectors</em> round their count up to a multiple of {@link #lanes}, so they read and
 * overwrite up to {@link #SLACK} values past the end.
 */
public interface Kernels {

    /** Values in the widest vector, of 512 bits. */
    int SLACK = 8;

    /** The most lanes that a vector set uses on this kind of processor, which is known before any is loaded. */
    int WIDEST =
            switch (System.getProperty("os.arch")) {
                case "amd64", "x86_64" -> SLACK;
                case "aarch64" -> 2;
                default -> 1;
            };

    /** Rows of the result that {@link #addProducts} computes at once. */
    int TILE_ROWS = 4;

    /** The index that starts a cache line when the JVM aligns objects to 64 bytes, as the launcher asks. */
    int ALIGNED = 6;

    /** The set in use. Ask anew for each call, since a running loop moves from the plain set to the vector one. */
    static Kernels active() {
        return KernelChoice.active();
    }

    /** Rounds up to {@link #WIDEST}. Layouts are padded so, whichever set runs. */
    static int padded(int count) {
        return (count + WIDEST - 1) & -WIDEST;
    }

    static int roundUp(int count, int multiple) {
        return (count + multiple - 1) / multiple * multiple;
    }

    String name();

    int lanes();

    /** The loops for windows that belong to this set. */
    WindowKernels windows();

    /** Columns of the result that {@link #addProducts} computes at once; a multiple of {@link #TILE_ROWS}. */
    default int tileColumns() {
        return Math.max(TILE_ROWS, 2 * lanes());
    }

    double dot(double[] a, int aAt, double[] b, int bAt, int count);

    /** y += factor x. */
    void addScaled(double factor, double[] x, int xAt, double[] y, int yAt, int count);

    /** y = factor x. Whole vectors. */
    void scale(double factor, double[] x, int xAt, double[] y, int yAt, int count);

    /** y[k] = w[0][k] + Σ x[i] w[i + 1][k], where each row of w is {@link #padded}. Whole vectors. */
    void affine(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count);

    /** y[k] = -w[0][k]² mean((x[i] - w[i + 1][k])²), laid out as for {@link #affine}. Whole vectors. */
    void radial(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count);

    /** x = base + height / (1 + exp(-slope x)). Whole vectors. */
    void logistic(double slope, double height, double base, double[] x, int at, int count);

    /** x = exp(x) to within 1e-14, for x up to 0. Whole vectors. */
    void exp(double[] x, int at, int count);

    /**
     * One tile of a matrix product: c[i][j] += Σ a[aAt + r aDepth + i] b[bAt + r bDepth + j] over r below
     * {@code depth}, for {@link #TILE_ROWS} i and {@link #tileColumns} j. See {@link Products}.
     */
    void addProducts(
            double[] a, int aAt, int aDepth, double[] b, int bAt, int bDepth, int depth, double[] c, int cAt, int cRow);

    /** f = Uᵀg for {@code columns} columns of U in the layout of {@link UdFactors}. All start at {@link #ALIGNED}. */
    void project(double[] u, int columns, double[] g, double[] f);

    /**
     * The scalar part of Bierman's update, for each j: v = d f, p = -f / α(j), and d = min(cap, d α(j) / (α(j + 1) λ)),
     * where α = noise + sums. All start at {@link #ALIGNED}. Whole vectors.
     */
    void rescale(
            double[] d,
            double[] f,
            double[] sums,
            double noise,
            double lambda,
            double cap,
            double[] p,
            double[] v,
            int count);

    /**
     * The step of weights kept in the orthogonal basis: c[j] += v[j] (y - partial[j]) / (λ + sums[j + 1]). The weights and
     * their partial sums start at {@code at}, the rest at {@link #ALIGNED}. Whole vectors.
     */
    void correctNested(
            double[] c, double[] partial, int at, double[] v, double[] sums, double lambda, double y, int count);

    /**
     * From k = 0, for each column j of U in turn, both at once: u[j] += p[j] k and k += v[j] u[j]. The same pass then gives
     * f = Uᵀg with the new U, as {@link #project} would. */
    void rotate(double[] u, int columns, double[] p, double[] v, double[] k, double[] g, double[] f);
}
