package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * SIMD loops for two, four or eight lanes. No vector crosses a call that the compiler might not inline: it would be
 * boxed, and the step would allocate. Sums across more than two lanes are spelt out, since {@code reduceLanes} may
 * change its order once compiled, and the same seed would then not give the same model.
 */
final class VectorKernels implements Kernels {
    // On ARM always NEON's width: JDK 17 emulates much of SVE.
    static final VectorSpecies<Double> S =
            System.getProperty("os.arch").equals("aarch64") ? DoubleVector.SPECIES_128 : DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = S.length();
    // On x86 a mask clamps faster than min and max, but JDK 17 emulates masks of two lanes.
    private static final boolean MASKS = LANES > 2;

    private static final VectorShuffle<Double> SWAP_1 = VectorShuffle.fromOp(S, lane -> (lane ^ 1) % LANES);
    private static final VectorShuffle<Double> SWAP_2 = VectorShuffle.fromOp(S, lane -> (lane ^ 2) % LANES);
    private static final VectorShuffle<Double> SWAP_4 = VectorShuffle.fromOp(S, lane -> (lane ^ 4) % LANES);
    private static final VectorMask<Double> ODD_LANES = VectorMask.fromLong(S, 0b10101010);
    private static final VectorMask<Double> ODD_PAIRS = VectorMask.fromLong(S, 0b11001100);

    // Beyond 40 a sigmoid is 0 or 1 to the last bit.
    private static final double REDUCED_LIMIT = 40.0 / 16;

    @Override
    public String name() {
        return "vector, " + LANES + " lanes";
    }

    @Override
    public WindowKernels windows() {
        return Windows.KERNELS;
    }

    /** Loaded on first use, since most models have no window. */
    private static final class Windows {
        static final WindowKernels KERNELS = new VectorWindowKernels();
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public double dot(double[] a, int aAt, double[] b, int bAt, int count) {
        DoubleVector sums = DoubleVector.zero(S);
        int whole = count - count % LANES;
        for (int i = 0; i < whole; i += LANES) {
            sums = DoubleVector.fromArray(S, a, aAt + i)
                    .mul(DoubleVector.fromArray(S, b, bAt + i))
                    .add(sums);
        }
        if (LANES == 8) {
            sums = sums.add(sums.rearrange(SWAP_4));
        }
        if (LANES >= 4) {
            sums = sums.add(sums.rearrange(SWAP_2));
        }
        double sum = LANES == 2 ? sums.reduceLanes(VectorOperators.ADD) : sums.lane(0) + sums.lane(1);
        for (int i = whole; i < count; i++) {
            sum += a[aAt + i] * b[bAt + i];
        }
        return sum;
    }

    @Override
    public void addScaled(double factor, double[] x, int xAt, double[] y, int yAt, int count) {
        DoubleVector factors = DoubleVector.broadcast(S, factor);
        int whole = count - count % LANES;
        for (int i = 0; i < whole; i += LANES) {
            DoubleVector.fromArray(S, x, xAt + i)
                    .fma(factors, DoubleVector.fromArray(S, y, yAt + i))
                    .intoArray(y, yAt + i);
        }
        for (int i = whole; i < count; i++) {
            y[yAt + i] = Math.fma(factor, x[xAt + i], y[yAt + i]);
        }
    }

    @Override
    public void scale(double factor, double[] x, int xAt, double[] y, int yAt, int count) {
        for (int i = 0; i < count; i += LANES) {
            DoubleVector.fromArray(S, x, xAt + i).mul(factor).intoArray(y, yAt + i);
        }
    }

    @Override
    public void affine(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count) {
        int stride = Kernels.padded(count);
        int end = (count + LANES - 1) & -LANES;
        for (int k = 0; k < end; k += 2 * LANES) {
            // Two vectors a pass, the last twice if it is alone, and two inputs a turn: four sums run at once.
            int second = Math.min(LANES, end - k - LANES);
            int at = wAt + k;
            DoubleVector sum0 = DoubleVector.fromArray(S, w, at);
            DoubleVector sum1 = DoubleVector.fromArray(S, w, at + second);
            DoubleVector odd0 = DoubleVector.zero(S);
            DoubleVector odd1 = odd0;
            int i = xAt;
            for (; i < xAt + inputs - 1; i += 2) {
                at += stride;
                DoubleVector input = DoubleVector.broadcast(S, x[i]);
                sum0 = DoubleVector.fromArray(S, w, at).fma(input, sum0);
                sum1 = DoubleVector.fromArray(S, w, at + second).fma(input, sum1);
                at += stride;
                input = DoubleVector.broadcast(S, x[i + 1]);
                odd0 = DoubleVector.fromArray(S, w, at).fma(input, odd0);
                odd1 = DoubleVector.fromArray(S, w, at + second).fma(input, odd1);
            }
            if (i < xAt + inputs) {
                DoubleVector input = DoubleVector.broadcast(S, x[i]);
                sum0 = DoubleVector.fromArray(S, w, at + stride).fma(input, sum0);
                sum1 = DoubleVector.fromArray(S, w, at + stride + second).fma(input, sum1);
            }
            sum0.add(odd0).intoArray(y, yAt + k);
            sum1.add(odd1).intoArray(y, yAt + k + second);
        }
    }

    @Override
    public void radial(double[] w, int wAt, double[] x, int xAt, int inputs, double[] y, int yAt, int count) {
        int stride = Kernels.padded(count);
        for (int k = 0; k < count; k += LANES) {
            int at = wAt + k;
            DoubleVector sum = DoubleVector.zero(S);
            for (int i = 0; i < inputs; i++) {
                at += stride;
                DoubleVector distance = DoubleVector.fromArray(S, w, at).sub(x[xAt + i]);
                sum = distance.fma(distance, sum);
            }
            DoubleVector sharpness = DoubleVector.fromArray(S, w, wAt + k);
            sum.mul(sharpness).mul(sharpness).mul(-1.0 / inputs).intoArray(y, yAt + k);
        }
    }

    @Override
    public void logistic(double slope, double height, double base, double[] x, int at, int count) {
        exp(-slope, true, height, base, x, at, count);
    }

    @Override
    public void exp(double[] x, int at, int count) {
        exp(1, false, 0, 0, x, at, count);
    }

    /**
     * exp(z) = exp(z / 16)^16, by the series to the twelfth power. JDK 17 has no vector exp on ARM, and now and then
     * fails to compile the bit casts that the usual reduction by powers of two needs. The series errs only where z is
     * so large that the result hardly counts: an activation is within 1e-14 of the exact one.
     */
    private static void exp(
            double factor, boolean logistic, double height, double base, double[] x, int at, int count) {
        for (int i = 0; i < count; i += LANES) {
            DoubleVector r = DoubleVector.fromArray(S, x, at + i).mul(factor / 16);
            r = MASKS
                    ? r.blend(REDUCED_LIMIT, r.compare(VectorOperators.GT, REDUCED_LIMIT))
                            .blend(-REDUCED_LIMIT, r.compare(VectorOperators.LT, -REDUCED_LIMIT))
                    : r.min(REDUCED_LIMIT).max(-REDUCED_LIMIT);
            DoubleVector r2 = r.mul(r);
            DoubleVector r4 = r2.mul(r2);
            DoubleVector low = r.fma(1.0 / 6, 1.0 / 2).fma(r2, r.add(1));
            DoubleVector middle = r.fma(1.0 / 5040, 1.0 / 720).fma(r2, r.fma(1.0 / 120, 1.0 / 24));
            DoubleVector high = r.fma(1.0 / 39916800, 1.0 / 3628800).fma(r2, r.fma(1.0 / 362880, 1.0 / 40320));
            DoubleVector top = r4.fma(DoubleVector.broadcast(S, 1.0 / 479001600), high);
            DoubleVector series = top.fma(r4.mul(r4), middle.fma(r4, low));
            DoubleVector square = series.mul(series);
            DoubleVector fourth = square.mul(square);
            DoubleVector eighth = fourth.mul(fourth);
            if (logistic) {
                DoubleVector.broadcast(S, height)
                        .div(eighth.fma(eighth, DoubleVector.broadcast(S, 1.0)))
                        .add(base)
                        .intoArray(x, at + i);
            } else {
                eighth.mul(eighth).intoArray(x, at + i);
            }
        }
    }

    @Override
    public void addProducts(
            double[] a,
            int aAt,
            int aDepth,
            double[] b,
            int bAt,
            int bDepth,
            int depth,
            double[] c,
            int cAt,
            int cRow) {
        DoubleVector c00 = DoubleVector.fromArray(S, c, cAt);
        DoubleVector c01 = DoubleVector.fromArray(S, c, cAt + LANES);
        DoubleVector c10 = DoubleVector.fromArray(S, c, cAt + cRow);
        DoubleVector c11 = DoubleVector.fromArray(S, c, cAt + cRow + LANES);
        DoubleVector c20 = DoubleVector.fromArray(S, c, cAt + 2 * cRow);
        DoubleVector c21 = DoubleVector.fromArray(S, c, cAt + 2 * cRow + LANES);
        DoubleVector c30 = DoubleVector.fromArray(S, c, cAt + 3 * cRow);
        DoubleVector c31 = DoubleVector.fromArray(S, c, cAt + 3 * cRow + LANES);
        for (int r = 0; r < depth; r++) {
            int left = aAt + r * aDepth;
            int right = bAt + r * bDepth;
            DoubleVector b0 = DoubleVector.fromArray(S, b, right);
            DoubleVector b1 = DoubleVector.fromArray(S, b, right + LANES);
            DoubleVector a0 = DoubleVector.broadcast(S, a[left]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            // The two ends first, so that their bounds checks cover the rows between.
            DoubleVector a3 = DoubleVector.broadcast(S, a[left + 3]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
            DoubleVector a1 = DoubleVector.broadcast(S, a[left + 1]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            DoubleVector a2 = DoubleVector.broadcast(S, a[left + 2]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
        }
        c00.intoArray(c, cAt);
        c01.intoArray(c, cAt + LANES);
        c10.intoArray(c, cAt + cRow);
        c11.intoArray(c, cAt + cRow + LANES);
        c20.intoArray(c, cAt + 2 * cRow);
        c21.intoArray(c, cAt + 2 * cRow + LANES);
        c30.intoArray(c, cAt + 3 * cRow);
        c31.intoArray(c, cAt + 3 * cRow + LANES);
    }

    @Override
    public void project(double[] u, int columns, double[] g, double[] f) {
        int panel = ALIGNED;
        for (int j = 0; j < columns; j += 4) {
            DoubleVector f0 = DoubleVector.zero(S);
            DoubleVector f1 = f0;
            DoubleVector f2 = f0;
            DoubleVector f3 = f0;
            int i = 0;
            int at = panel;
            do {
                DoubleVector features = DoubleVector.fromArray(S, g, ALIGNED + i);
                f0 = DoubleVector.fromArray(S, u, at).fma(features, f0);
                f1 = DoubleVector.fromArray(S, u, at + WIDEST).fma(features, f1);
                f2 = DoubleVector.fromArray(S, u, at + 2 * WIDEST).fma(features, f2);
                f3 = DoubleVector.fromArray(S, u, at + 3 * WIDEST).fma(features, f3);
                i += LANES;
                at = LANES == WIDEST ? at + 4 * LANES : panel + UdFactors.offset(i);
            } while (i < j + 4);
            panel += 4 * Kernels.padded(j + 4);
            if (LANES == 2) {
                f[ALIGNED + j] = f0.reduceLanes(VectorOperators.ADD);
                f[ALIGNED + j + 1] = f1.reduceLanes(VectorOperators.ADD);
                f[ALIGNED + j + 2] = f2.reduceLanes(VectorOperators.ADD);
                f[ALIGNED + j + 3] = f3.reduceLanes(VectorOperators.ADD);
            } else {
                // Each stage halves the vectors and keeps their sums side by side, until lane c holds column c's.
                DoubleVector f01 =
                        f0.blend(f1, ODD_LANES).add(f1.blend(f0, ODD_LANES).rearrange(SWAP_1));
                DoubleVector f23 =
                        f2.blend(f3, ODD_LANES).add(f3.blend(f2, ODD_LANES).rearrange(SWAP_1));
                DoubleVector all =
                        f01.blend(f23, ODD_PAIRS).add(f23.blend(f01, ODD_PAIRS).rearrange(SWAP_2));
                (LANES == 8 ? all.add(all.rearrange(SWAP_4)) : all).intoArray(f, ALIGNED + j);
            }
        }
    }

    @Override
    public void rescale(
            double[] d,
            double[] f,
            double[] sums,
            double noise,
            double lambda,
            double cap,
            double[] p,
            double[] v,
            int count) {
        for (int j = ALIGNED; j < ALIGNED + count; j += LANES) {
            DoubleVector variance = DoubleVector.fromArray(S, d, j);
            DoubleVector projection = DoubleVector.fromArray(S, f, j);
            DoubleVector before = DoubleVector.fromArray(S, sums, j).add(noise);
            variance.mul(projection).intoArray(v, j);
            projection.mul(-1).div(before).intoArray(p, j);
            DoubleVector after = DoubleVector.fromArray(S, sums, j + 1).add(noise);
            DoubleVector grown = variance.mul(before).div(after.mul(lambda));
            (MASKS ? grown.blend(cap, grown.compare(VectorOperators.GT, cap)) : grown.min(cap)).intoArray(d, j);
        }
    }

    @Override
    public void correctNested(
            double[] c, double[] partial, int at, double[] v, double[] sums, double lambda, double y, int count) {
        for (int j = 0; j < count; j += LANES) {
            DoubleVector gain = DoubleVector.fromArray(S, v, ALIGNED + j)
                    .div(DoubleVector.fromArray(S, sums, ALIGNED + j + 1).add(lambda));
            DoubleVector.broadcast(S, y)
                    .sub(DoubleVector.fromArray(S, partial, at + j))
                    .fma(gain, DoubleVector.fromArray(S, c, at + j))
                    .intoArray(c, at + j);
        }
    }

    @Override
    public void rotate(double[] u, int columns, double[] p, double[] v, double[] k, double[] g, double[] f) {
        for (int i = 0; i < columns; i += LANES) {
            DoubleVector.zero(S).intoArray(k, ALIGNED + i);
        }
        int panel = ALIGNED;
        for (int j = ALIGNED; j < ALIGNED + columns; j += 4) {
            DoubleVector p0 = DoubleVector.broadcast(S, p[j]);
            DoubleVector p1 = DoubleVector.broadcast(S, p[j + 1]);
            DoubleVector p2 = DoubleVector.broadcast(S, p[j + 2]);
            DoubleVector p3 = DoubleVector.broadcast(S, p[j + 3]);
            DoubleVector v0 = DoubleVector.broadcast(S, v[j]);
            DoubleVector v1 = DoubleVector.broadcast(S, v[j + 1]);
            DoubleVector v2 = DoubleVector.broadcast(S, v[j + 2]);
            DoubleVector v3 = DoubleVector.broadcast(S, v[j + 3]);
            DoubleVector f0 = DoubleVector.zero(S);
            DoubleVector f1 = f0;
            DoubleVector f2 = f0;
            DoubleVector f3 = f0;
            int i = ALIGNED;
            int at = panel;
            do {
                DoubleVector u0 = DoubleVector.fromArray(S, u, at);
                DoubleVector u1 = DoubleVector.fromArray(S, u, at + WIDEST);
                DoubleVector u2 = DoubleVector.fromArray(S, u, at + 2 * WIDEST);
                DoubleVector u3 = DoubleVector.fromArray(S, u, at + 3 * WIDEST);
                DoubleVector k0 = DoubleVector.fromArray(S, k, i);
                DoubleVector k1 = u0.fma(v0, k0);
                DoubleVector k2 = u1.fma(v1, k1);
                DoubleVector k3 = u2.fma(v2, k2);
                DoubleVector features = DoubleVector.fromArray(S, g, i);
                DoubleVector new0 = k0.fma(p0, u0);
                new0.intoArray(u, at);
                f0 = new0.fma(features, f0);
                DoubleVector new1 = k1.fma(p1, u1);
                new1.intoArray(u, at + WIDEST);
                f1 = new1.fma(features, f1);
                DoubleVector new2 = k2.fma(p2, u2);
                new2.intoArray(u, at + 2 * WIDEST);
                f2 = new2.fma(features, f2);
                DoubleVector new3 = k3.fma(p3, u3);
                new3.intoArray(u, at + 3 * WIDEST);
                f3 = new3.fma(features, f3);
                u3.fma(v3, k3).intoArray(k, i);
                i += LANES;
                at = LANES == WIDEST ? at + 4 * LANES : panel + UdFactors.offset(i - ALIGNED);
            } while (i < j + 4);
            panel += 4 * Kernels.padded(j - ALIGNED + 4);
            if (LANES == 2) {
                f[j] = f0.reduceLanes(VectorOperators.ADD);
                f[j + 1] = f1.reduceLanes(VectorOperators.ADD);
                f[j + 2] = f2.reduceLanes(VectorOperators.ADD);
                f[j + 3] = f3.reduceLanes(VectorOperators.ADD);
            } else {
                // As in project. A shared method would box these vectors whenever it was not inlined.
                DoubleVector f01 =
                        f0.blend(f1, ODD_LANES).add(f1.blend(f0, ODD_LANES).rearrange(SWAP_1));
                DoubleVector f23 =
                        f2.blend(f3, ODD_LANES).add(f3.blend(f2, ODD_LANES).rearrange(SWAP_1));
                DoubleVector all =
                        f01.blend(f23, ODD_PAIRS).add(f23.blend(f01, ODD_PAIRS).rearrange(SWAP_2));
                (LANES == 8 ? all.add(all.rearrange(SWAP_4)) : all).intoArray(f, j);
            }
        }
    }
}
