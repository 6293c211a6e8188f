package org.elmrt.wire;

import java.math.BigInteger;

/** Scales mantissas too long, or by powers too large, for plain double arithmetic. The table is built on first use. */
final class PowersOfTen {
    private static final int LEAST = -343;
    private static final int GREATEST = 308;

    // 10^e = (HIGH + LOW / 2^64) × 2^SHIFT, both unsigned, with HIGH's top bit set.
    private static final long[] HIGH = new long[GREATEST - LEAST + 1];
    private static final long[] LOW = new long[HIGH.length];
    private static final int[] SHIFT = new int[HIGH.length];

    static {
        int headroom = 1280;
        BigInteger up = BigInteger.ONE.shiftLeft(headroom);
        BigInteger down = up;
        for (int exponent = 0; exponent <= -LEAST; exponent++) {
            store(Math.min(exponent, GREATEST), up, headroom);
            store(-exponent, down, headroom);
            up = exponent < GREATEST ? up.multiply(BigInteger.TEN) : up;
            down = down.divide(BigInteger.TEN);
        }
    }

    private PowersOfTen() {}

    private static void store(int exponent, BigInteger scaled, int headroom) {
        BigInteger top = scaled.shiftRight(scaled.bitLength() - 128);
        HIGH[exponent - LEAST] = top.shiftRight(64).longValue();
        LOW[exponent - LEAST] = top.longValue();
        SHIFT[exponent - LEAST] = scaled.bitLength() - 64 - headroom;
    }

    /** The unsigned {@code mantissa} times 10^{@code exponent}, or NaN when that overflows. */
    static double multiply(long mantissa, int exponent) {
        if (mantissa == 0 || exponent < LEAST) {
            return 0;
        }
        if (exponent > GREATEST) {
            return Double.NaN;
        }
        int row = exponent - LEAST;
        int zeros = Long.numberOfLeadingZeros(mantissa);
        long normal = mantissa << zeros;
        long carried = upperHalf(normal, LOW[row]);
        long low = normal * HIGH[row] + carried;
        long high = upperHalf(normal, HIGH[row]) + (Long.compareUnsigned(low, carried) < 0 ? 1 : 0);
        // The last bit stands for everything cut off, so that the conversion rounds the right way.
        long kept = high >>> 1 | (high & 1) | (low == 0 ? 0 : 1);
        double product = Math.scalb((double) kept, SHIFT[row] + 65 - zeros);
        return Double.isInfinite(product) ? Double.NaN : product;
    }

    private static long upperHalf(long a, long b) {
        return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
    }
}
