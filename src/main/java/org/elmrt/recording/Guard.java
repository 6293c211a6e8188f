package org.elmrt.recording;

import org.elmrt.model.BadInputException;
import org.elmrt.wire.Decimal;

/** The range in which one measurement must stay for a test of the plant to go on. Either end may be infinite. */
public record Guard(String column, double low, double high) {
    public Guard {
        if (!(low < high) || (Double.isInfinite(low) && Double.isInfinite(high))) {
            throw new BadInputException("the range of '" + column + "' must be two numbers, the lower first");
        }
    }

    /** False for NaN. */
    public boolean excludes(double value) {
        return value < low || value > high;
    }

    /** As the user gives it. */
    public String range() {
        return (Double.isFinite(low) ? Decimal.spell(low) : "") + ":"
                + (Double.isFinite(high) ? Decimal.spell(high) : "");
    }
}
