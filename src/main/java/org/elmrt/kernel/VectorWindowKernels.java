package org.elmrt.kernel;

import static org.elmrt.kernel.Kernels.ALIGNED;
import static org.elmrt.kernel.Kernels.SLACK;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** SIMD loops, under the same rules as {@link VectorKernels}. */
final class VectorWindowKernels implements WindowKernels {
    private static final VectorSpecies<Double> S = VectorKernels.S;
    private static final int LANES = S.length();

    private static final double LN_2 = Math.log(2);
    private static final int FRACTION_BITS = 52;
    private static final long FRACTION = (1L << FRACTION_BITS) - 1;
    private static final long ONE = Double.doubleToLongBits(1);
    private static final long ROOT_HALF = Double.doubleToLongBits(Math.sqrt(0.5));
    /** From 2⁵² on, a double's low bits are its units. */
    private static final long WHOLE = Double.doubleToLongBits(0x1p52);

    // For the butterflies whose two values lie 1, 2 or 4 lanes apart in one vector.
    private static final VectorShuffle<Double> SWAP_1 = VectorShuffle.fromOp(S, lane -> (lane ^ 1) % LANES);
    private static final VectorShuffle<Double> SWAP_2 = VectorShuffle.fromOp(S, lane -> (lane ^ 2) % LANES);
    private static final VectorShuffle<Double> SWAP_4 = VectorShuffle.fromOp(S, lane -> (lane ^ 4) % LANES);
    private static final DoubleVector SIGN_1 = vector(lane -> (lane & 1) == 0 ? 1 : -1);
    private static final DoubleVector SIGN_2 = vector(lane -> (lane & 2) == 0 ? 1 : -1);
    private static final DoubleVector SIGN_4 = vector(lane -> (lane & 4) == 0 ? 1 : -1);
    private static final DoubleVector COS_2 = vector(lane -> Math.cos(angle(lane, 2)));
    private static final DoubleVector SIN_2 = vector(lane -> Math.sin(angle(lane, 2)));
    private static final DoubleVector COS_4 = vector(lane -> Math.cos(angle(lane, 4)));
    private static final DoubleVector SIN_4 = vector(lane -> Math.sin(angle(lane, 4)));

    private static DoubleVector vector(IntToDoubleFunction lane) {
        return DoubleVector.fromArray(
                S, IntStream.range(0, LANES).mapToDouble(lane).toArray(), 0);
    }

    private static double angle(int lane, int half) {
        return (lane & half) == 0 ? 0 : -Math.PI * (lane % half) / half;
    }

    @Override
    public double mean(double[] x, int count, double[] sums) {
        DoubleVector first = DoubleVector.broadcast(S, x[ALIGNED]);
        DoubleVector partial = DoubleVector.zero(S);
        int whole = ALIGNED + count - count % LANES;
        for (int i = ALIGNED; i < whole; i += LANES) {
            partial = DoubleVector.fromArray(S, x, i).sub(first).add(partial);
        }
        partial.intoArray(sums, 0);
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += sums[lane];
        }
        for (int i = whole; i < ALIGNED + count; i++) {
            sum += x[i] - x[ALIGNED];
        }
        return x[ALIGNED] + sum / count;
    }

    @Override
    public void center(double[] x, int count, double mean, double[] taper, double[] y, double[] sums) {
        DoubleVector means = DoubleVector.broadcast(S, mean);
        DoubleVector squares = DoubleVector.zero(S);
        DoubleVector fourths = DoubleVector.zero(S);
        // Positive doubles are ordered as their bits are, and integers have a quicker maximum.
        LongVector greatest = DoubleVector.zero(S).reinterpretAsLongs();
        int whole = ALIGNED + count - count % LANES;
        for (int i = ALIGNED; i < whole; i += LANES) {
            DoubleVector c = DoubleVector.fromArray(S, x, i).sub(means);
            c.mul(DoubleVector.fromArray(S, taper, i)).intoArray(y, i);
            DoubleVector square = c.mul(c);
            squares = squares.add(square);
            fourths = square.mul(square).add(fourths);
            greatest = greatest.max(square.reinterpretAsLongs());
        }
        squares.intoArray(sums, 0);
        fourths.intoArray(sums, SLACK);
        greatest.reinterpretAsDoubles().intoArray(sums, 2 * SLACK);
        double second = 0;
        double fourth = 0;
        double most = 0;
        for (int lane = 0; lane < LANES; lane++) {
            second += sums[lane];
            fourth += sums[SLACK + lane];
            most = Math.max(most, sums[2 * SLACK + lane]);
        }
        for (int i = whole; i < ALIGNED + count; i++) {
            double c = x[i] - mean;
            y[i] = c * taper[i];
            second += c * c;
            fourth += c * c * c * c;
            most = Math.max(most, c * c);
        }
        sums[0] = second;
        sums[1] = fourth;
        sums[2] = Math.sqrt(most);
    }

    @Override
    public void fold(double[] z, int m, double[] w) {
        for (int n = ALIGNED; n < ALIGNED + m; n += LANES) {
            DoubleVector first = DoubleVector.fromArray(S, z, n);
            DoubleVector second = DoubleVector.fromArray(S, z, m + n);
            DoubleVector cos = DoubleVector.fromArray(S, w, m + n);
            DoubleVector sin = DoubleVector.fromArray(S, w, 3 * m + n);
            first.fma(cos, second.mul(sin)).intoArray(z, n);
            first.mul(sin).sub(second.mul(cos)).intoArray(z, m + n);
        }
    }

    @Override
    public void powers(double[] z, int m, double[] w) {
        for (int half = m / 2; half >= LANES; half /= 2) {
            butterflies(z, m, half, w);
        }
        if (LANES == 2) {
            PlainWindowKernels.powersOfPairs(z, m);
        } else {
            powersWithinVectors(z, m);
        }
    }

    /** With v = 2ᵉ f, f from √½ to √2, and s = (f - 1) / (f + 1): ln v = e ln 2 + 2 (s + s³ / 3 + s⁵ / 5 + ...). */
    @Override
    public void log(double scale, double floor, double[] x, int count) {
        for (int i = ALIGNED; i < ALIGNED + count; i += LANES) {
            DoubleVector v = DoubleVector.fromArray(S, x, i).mul(scale).add(floor);
            LongVector bits = v.reinterpretAsLongs().add(ONE - ROOT_HALF);
            DoubleVector f = bits.and(FRACTION).add(ROOT_HALF).reinterpretAsDoubles();
            DoubleVector e = bits.lanewise(VectorOperators.LSHR, FRACTION_BITS)
                    .or(WHOLE)
                    .reinterpretAsDoubles()
                    .sub(0x1p52 + Double.MAX_EXPONENT);
            DoubleVector s = f.sub(1).div(f.add(1));
            DoubleVector square = s.mul(s);
            DoubleVector series = square.mul(2.0 / 13)
                    .add(2.0 / 11)
                    .mul(square)
                    .add(2.0 / 9)
                    .mul(square)
                    .add(2.0 / 7);
            series = series.mul(square)
                    .add(2.0 / 5)
                    .mul(square)
                    .add(2.0 / 3)
                    .mul(square)
                    .add(2);
            series.fma(s, e.mul(LN_2)).add(v.sub(v)).intoArray(x, i);
        }
    }

    /** Two stages in one pass would be quicker, but that much vector code outgrows the compiler, and then allocates. */
    private static void butterflies(double[] z, int m, int half, double[] w) {
        for (int j = 0; j < half; j += LANES) {
            DoubleVector cos = DoubleVector.fromArray(S, w, ALIGNED + half + j);
            DoubleVector sin = DoubleVector.fromArray(S, w, ALIGNED + 2 * m + half + j);
            for (int a = ALIGNED + j; a < ALIGNED + m; a += 2 * half) {
                int b = a + half;
                DoubleVector aRe = DoubleVector.fromArray(S, z, a);
                DoubleVector aIm = DoubleVector.fromArray(S, z, m + a);
                DoubleVector bRe = DoubleVector.fromArray(S, z, b);
                DoubleVector bIm = DoubleVector.fromArray(S, z, m + b);
                aRe.add(bRe).intoArray(z, a);
                aIm.add(bIm).intoArray(z, m + a);
                DoubleVector re = aRe.sub(bRe);
                DoubleVector im = aIm.sub(bIm);
                re.mul(cos).sub(im.mul(sin)).intoArray(z, b);
                re.fma(sin, im.mul(cos)).intoArray(z, m + b);
            }
        }
    }

    private static void powersWithinVectors(double[] z, int m) {
        for (int n = ALIGNED; n < ALIGNED + m; n += LANES) {
            DoubleVector re = DoubleVector.fromArray(S, z, n);
            DoubleVector im = DoubleVector.fromArray(S, z, m + n);
            if (LANES == 8) {
                DoubleVector a = re.fma(SIGN_4, re.rearrange(SWAP_4));
                DoubleVector b = im.fma(SIGN_4, im.rearrange(SWAP_4));
                re = a.mul(COS_4).sub(b.mul(SIN_4));
                im = a.fma(SIN_4, b.mul(COS_4));
            }
            DoubleVector a = re.fma(SIGN_2, re.rearrange(SWAP_2));
            DoubleVector b = im.fma(SIGN_2, im.rearrange(SWAP_2));
            re = a.mul(COS_2).sub(b.mul(SIN_2));
            im = a.fma(SIN_2, b.mul(COS_2));
            re = re.fma(SIGN_1, re.rearrange(SWAP_1));
            im = im.fma(SIGN_1, im.rearrange(SWAP_1));
            re.fma(re, im.mul(im)).intoArray(z, n);
        }
    }
}
