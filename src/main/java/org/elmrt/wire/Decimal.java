package org.elmrt.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes decimal numbers in place. Any thread may call it, and only {@link #spell} allocates.
 *
 * <p>Parsing has three outcomes: a finite number; NaN for a missing value (blank, {@code nan}, {@code inf}, {@code
 * infinity} or {@code ovf} in any case and with any sign, or a number beyond the range of a double); and {@link #TEXT}
 * for anything else. Up to 15 digits with a decimal exponent within ±22 are read exactly, the rest within an ulp.
 */
public final class Decimal {
    /** What parsing returns for text that is neither a number nor a missing value. Compare with {@code ==}. */
    public static final double TEXT = Double.POSITIVE_INFINITY;

    /** The most bytes that {@link #format} writes, as in {@code -1.23456789e-308}. */
    public static final int MAX_LENGTH = 16;

    /** The most bytes that {@link #formatPlain} writes: a sign and 309 digits. */
    public static final int MAX_PLAIN_LENGTH = 310;

    private static final int DIGITS = 9;
    private static final long FULL_MANTISSA = 1_000_000_000_000_000_000L;
    private static final String[] MISSING = {"nan", "inf", "ovf", "infinity"};
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };
    private static final int EXACT_POWER = POWERS.length - 1;
    private static final byte[] NO_BYTES = {};

    private Decimal() {}

    /** Parses {@code text[from, to)}, ignoring white space around it. */
    public static double parse(byte[] text, int from, int to) {
        return parse(text, null, from, to, '.');
    }

    /** As {@link #parse(byte[], int, int)}, with {@code point} as the decimal mark. */
    public static double parse(byte[] text, int from, int to, char point) {
        return parse(text, null, from, to, point);
    }

    /** Parses {@code text[from, to)} with {@code point} as the decimal mark, ignoring white space around it. */
    public static double parse(char[] text, int from, int to, char point) {
        return parse(NO_BYTES, text, from, to, point);
    }

    private static double parse(byte[] bytes, char @Nullable [] chars, int from, int to, char point) {
        int i = from;
        int end = to;
        while (i < end && at(bytes, chars, i) <= ' ') {
            i++;
        }
        while (i < end && at(bytes, chars, end - 1) <= ' ') {
            end--;
        }
        if (i == end) {
            return Double.NaN;
        }
        boolean negative = at(bytes, chars, i) == '-';
        if (negative || at(bytes, chars, i) == '+') {
            i++;
        }
        int first = i;
        int pointAt = -1;
        int dropped = 0;
        long mantissa = 0; // unsigned: 19 digits pass 2^63
        for (; i < end; i++) {
            int c = at(bytes, chars, i);
            if (isDigit(c)) {
                if (mantissa >= 0 && mantissa < FULL_MANTISSA) {
                    mantissa = mantissa * 10 + (c - '0');
                } else {
                    dropped++;
                }
            } else if (c == point && pointAt < 0) {
                pointAt = i;
            } else {
                break;
            }
        }
        if (i - first == (pointAt < 0 ? 0 : 1)) {
            return spellsMissing(bytes, chars, first, end) ? Double.NaN : TEXT;
        }
        int exponent = dropped - (pointAt < 0 ? 0 : i - pointAt - 1);
        if (i < end) {
            int written = exponent(bytes, chars, i, end);
            if (written == Integer.MIN_VALUE) {
                return TEXT;
            }
            exponent += written;
        }
        double size = scale(mantissa, exponent);
        return negative ? -size : size;
    }

    private static double scale(long mantissa, int exponent) {
        if (mantissa >>> 53 != 0 || Math.abs(exponent) > EXACT_POWER) {
            return PowersOfTen.multiply(mantissa, exponent);
        }
        // Both operands are exact doubles, so the one rounding gives the nearest result.
        return exponent < 0 ? (double) mantissa / POWERS[-exponent] : (double) mantissa * POWERS[exponent];
    }

    /** The value of a suffix such as {@code e-5}, or {@code Integer.MIN_VALUE} when the rest is something else. */
    private static int exponent(byte[] bytes, char @Nullable [] chars, int from, int end) {
        int i = from + 1;
        if ((at(bytes, chars, from) | 0x20) != 'e' || i == end) {
            return Integer.MIN_VALUE;
        }
        boolean negative = at(bytes, chars, i) == '-';
        if (i + 1 < end && (negative || at(bytes, chars, i) == '+')) {
            i++;
        }
        int size = 0;
        for (; i < end; i++) {
            int c = at(bytes, chars, i);
            if (!isDigit(c)) {
                return Integer.MIN_VALUE;
            }
            size = Math.min(size * 10 + (c - '0'), 100_000_000);
        }
        return negative ? -size : size;
    }

    private static boolean spellsMissing(byte[] bytes, char @Nullable [] chars, int from, int end) {
        for (String word : MISSING) {
            boolean same = word.length() == end - from;
            for (int i = 0; same && i < word.length(); i++) {
                same = (at(bytes, chars, from + i) | 0x20) == word.charAt(i);
            }
            if (same) {
                return true;
            }
        }
        return false;
    }

    private static int at(byte[] bytes, char @Nullable [] chars, int index) {
        return chars == null ? bytes[index] & 0xff : chars[index];
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /**
     * Writes {@code value} to nine significant digits, without trailing zeros, and with an exponent below 0.0001 and
     * from 1e9 on. A value that is not finite writes nothing, which reads back as missing.
     *
     * @param out needs {@link #MAX_LENGTH} bytes of room from {@code at}
     * @return the index after the last byte written
     */
    public static int format(double value, byte[] out, int at) {
        return format(value, false, out, at);
    }

    /** What {@link #format} writes, as a string. */
    public static String spell(double value) {
        byte[] text = new byte[MAX_LENGTH];
        return new String(text, 0, format(value, text, 0), StandardCharsets.US_ASCII);
    }

    /**
     * As {@link #format}, but never with an exponent, at which Arduino's {@code parseFloat} stops. What is too small for
     * any float goes as 0.
     *
     * @param out needs {@link #MAX_PLAIN_LENGTH} bytes of room from {@code at}
     */
    public static int formatPlain(double value, byte[] out, int at) {
        return format(Math.abs(value) < Float.MIN_VALUE ? 0 : value, true, out, at);
    }

    private static int format(double value, boolean alwaysPlain, byte[] out, int at) {
        if (!Double.isFinite(value)) {
            return at;
        }
        if (value == 0) {
            out[at] = '0';
            return at + 1;
        }
        int i = at;
        if (value < 0) {
            out[i++] = '-';
        }
        double size = Math.abs(value);
        // floor(log10(2) × binary exponent) is the decimal exponent, or one less.
        int binary = size < Double.MIN_NORMAL ? Math.getExponent(size * 0x1p54) - 54 : Math.getExponent(size);
        int exponent = (binary * 78_913) >> 18;
        double rounded = Math.rint(shift(size, DIGITS - 1 - exponent));
        while (rounded >= POWERS[DIGITS]) {
            rounded = Math.rint(shift(size, DIGITS - 1 - ++exponent));
        }
        int digits = (int) rounded;
        int count = DIGITS;
        if (alwaysPlain && exponent >= DIGITS) {
            i = writeDigits(digits, DIGITS, DIGITS, out, i);
            Arrays.fill(out, i, i + exponent + 1 - DIGITS, (byte) '0');
            return i + exponent + 1 - DIGITS;
        }
        boolean plain = alwaysPlain || (exponent >= -4 && exponent < DIGITS);
        int whole = plain ? exponent + 1 : 1;
        while (count > whole && digits % 10 == 0) {
            digits /= 10;
            count--;
        }
        i = writeDigits(digits, whole > 0 ? count : count + 1 - whole, Math.max(whole, 1), out, i);
        if (plain) {
            return i;
        }
        out[i] = 'e';
        out[i + 1] = (byte) (exponent < 0 ? '-' : '+');
        int width = Math.abs(exponent) < 100 ? 2 : 3;
        return writeDigits(Math.abs(exponent), width, width, out, i + 2);
    }

    /** Writes {@code digits} padded with leading zeros to {@code count}, with a point after the first {@code whole}. */
    private static int writeDigits(int digits, int count, int whole, byte[] out, int at) {
        int end = at + count + (whole < count ? 1 : 0);
        int rest = digits;
        for (int i = end - 1; i >= at; i--) {
            if (i == at + whole) {
                out[i] = '.';
            } else {
                out[i] = (byte) ('0' + rest % 10);
                rest /= 10;
            }
        }
        return end;
    }

    private static double shift(double size, int places) {
        double shifted = size;
        int left = places;
        for (; left > EXACT_POWER; left -= EXACT_POWER) {
            shifted *= POWERS[EXACT_POWER];
        }
        for (; left < -EXACT_POWER; left += EXACT_POWER) {
            shifted /= POWERS[EXACT_POWER];
        }
        return left < 0 ? shifted / POWERS[-left] : shifted * POWERS[left];
    }
}
