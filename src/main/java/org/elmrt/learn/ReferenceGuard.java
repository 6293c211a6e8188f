package org.elmrt.learn;

import java.nio.ByteBuffer;
import org.elmrt.model.Channel;

/**
 * Tells a glitch in one numeric reference from a change in the plant: a glitch passes, a change lasts. All values are
 * in scaled units.
 */
public final class ReferenceGuard {
    /** An error is a surprise beyond this many predicted deviations... */
    public static final double SURPRISE_DEVIATIONS = 6;

    /** ...and beyond this share of the training span, since a quiet plant makes the predicted deviation tiny. */
    public static final double SURPRISE_FLOOR = 0.1;

    /** The surprise that makes this many in a row is believed, and so are those after it. */
    public static final int LASTING = 5;

    /** The same for absurd values. */
    public static final int LASTING_ABSURD = 50;

    /** Nothing larger is ever learned, so that no square can overflow. */
    public static final double GREATEST = 1e9;

    /** The ends of the training range begin one surprise floor inside it, which is this many from its middle. */
    public static final double END_FLOORS = 0.5 / SURPRISE_FLOOR - 1;

    /** The most that an 8-bit board's int holds. */
    public static final int MOST_DOUBT = Short.MAX_VALUE;

    private final double floor;
    private final double ceiling;
    private final double harmless;
    private int surprises;
    // By how many the repeats of the previous value that spoke against it outnumber the others.
    private int doubt;
    private double previous;

    ReferenceGuard(Channel target) {
        harmless = SURPRISE_FLOOR * (target.high() - target.low()) * target.gain();
        floor = target.scale(target.floor(Channel.ABSURD_SPANS));
        ceiling = target.scale(target.ceiling(Channel.ABSURD_SPANS));
    }

    /** An infinite variance stands for a prediction that is no yardstick: then only an absurd value is refused. */
    boolean accepts(double reference, double predicted, double variance) {
        double error = reference - predicted;
        boolean absurd = reference < floor || reference > ceiling;
        boolean expected = isNear(reference, predicted)
                || (error * error <= SURPRISE_DEVIATIONS * SURPRISE_DEVIATIONS * variance
                        && !(absurd && variance == Double.POSITIVE_INFINITY));
        doubt = reference == previous ? doubtAfterRepeat(reference, predicted, expected) : 0;
        previous = reference;
        if (isStuck()) {
            return false;
        }
        if (expected) {
            surprises = 0;
            return true;
        }
        if (Math.abs(reference) > GREATEST) {
            return false;
        }
        surprises = Math.min(surprises + 1, LASTING_ABSURD);
        return surprises >= (absurd ? LASTING_ABSURD : LASTING);
    }

    /**
     * A value that repeats exactly, at an end of the range or beyond, is a fault code or a calibration standard. A
     * standard draws the prediction over halfway to it in most rows, and a code only by chance.
     */
    private int doubtAfterRepeat(double reference, double predicted, boolean expected) {
        double middle = (floor + ceiling) / 2;
        boolean against = !expected
                && Math.abs(reference - middle) > END_FLOORS * harmless
                && !(Math.abs(reference - predicted) < Math.abs(predicted - middle));
        return against ? Math.min(doubt + 1, MOST_DOUBT) : Math.max(doubt - 1, 0);
    }

    /** Whether the last reference was taken for a fault code. */
    boolean isStuck() {
        return doubt > 0;
    }

    boolean isNear(double reference, double other) {
        return Math.abs(reference - other) <= harmless;
    }

    /** Bounds a prediction that stands in for a reference in the lags, so that an unstable free run stays finite. */
    double bound(double predicted) {
        return predicted < floor ? floor : predicted > ceiling ? ceiling : predicted;
    }

    Memory.Guard memory() {
        return new Memory.Guard(floor, ceiling, harmless, surprises, doubt, previous);
    }

    void save(ByteBuffer state) {
        state.putShort((short) doubt).putShort((short) surprises).putDouble(previous);
    }

    void restore(ByteBuffer state) {
        doubt = state.getShort();
        surprises = state.getShort();
        previous = state.getDouble();
    }
}
