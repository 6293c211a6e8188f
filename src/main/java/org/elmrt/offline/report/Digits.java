package org.elmrt.offline.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as people read them. */
public final class Digits {
    private Digits() {}

    /** Rounded to four significant digits. */
    public static String of(double value) {
        return of(value, 4);
    }

    /** With an exponent only where the number is very large or very small; a dash for NaN and infinity. */
    public static String of(double value, int significant) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(significant)).stripTrailingZeros();
        return Math.abs(value) >= 1 && Math.abs(value) < 1e12 ? rounded.toPlainString() : rounded.toString();
    }

    static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String percent(double share) {
        return Double.isFinite(share) ? String.format(Locale.ROOT, "%.1f %%", 100 * share) : "-";
    }
}
