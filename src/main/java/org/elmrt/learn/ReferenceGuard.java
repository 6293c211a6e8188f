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

    /** How far inside the absurd bounds a value is still {@link Channel#FAR_SPANS far} out of range, in surprise floors. */
    public static final double FAR_INSET = (Channel.ABSURD_SPANS - Channel.FAR_SPANS) / SURPRISE_FLOOR;

    private final double floor;
    private final double ceiling;
    private final double harmless;
    private int surprises;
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
        boolean repeated = reference == previous;
        previous = reference;
        if (isNear(reference, predicted)
                || (error * error <= SURPRISE_DEVIATIONS * SURPRISE_DEVIATIONS * variance
                        && !(absurd && variance == Double.POSITIVE_INFINITY))) {
            surprises = 0;
            return true;
        }
        // A value far out of range that repeats exactly is a fault code or a stuck sensor, however long it lasts,
        // unless the
        // prediction has gone over halfway there, as it does for a calibration standard.
        boolean far = reference < floor + FAR_INSET * harmless || reference > ceiling - FAR_INSET * harmless;
        boolean stuck = far && repeated && !(Math.abs(error) < Math.abs(predicted - (floor + ceiling) / 2));
        if (Math.abs(reference) > GREATEST || stuck) {
            return false;
        }
        surprises = Math.min(surprises + 1, LASTING_ABSURD);
        return surprises >= (absurd ? LASTING_ABSURD : LASTING);
    }

    boolean isNear(double reference, double other) {
        return Math.abs(reference - other) <= harmless;
    }

    /** Bounds a prediction that stands in for a reference in the lags, so that an unstable free run stays finite. */
    double bound(double predicted) {
        return predicted < floor ? floor : predicted > ceiling ? ceiling : predicted;
    }

    Memory.Guard memory() {
        return new Memory.Guard(floor, ceiling, harmless, surprises, previous);
    }

    void save(ByteBuffer state) {
        state.putInt(surprises).putDouble(previous);
    }

    void restore(ByteBuffer state) {
        surprises = state.getInt();
        previous = state.getDouble();
    }
}
