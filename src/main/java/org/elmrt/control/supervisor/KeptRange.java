package org.elmrt.control.supervisor;

import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings.Range;

/**
 * The range in which the plan keeps an output's reading. A sensor that slips off reads ever nearer to rest, and so seems to leave
 * room for more command. A helpful load looks the same. So that room counts only once the {@link Residual} has come to rest and the
 * output has answered a test in full; until then the range narrows by it. It steps once a working period.
 */
final class KeptRange {
    /** The model may overrate the way from rest to a limit by this share, and by this many deviations of the noise. */
    private static final double TOLERANCE = 0.1;

    private static final double NOISE_DEVIATIONS = 4;
    /** The residual is at rest once a rise changes it by less than this share. */
    private static final double RESTING = 0.05;
    /** A load that never rests gets its test after this many rises. */
    private static final int LONGEST_WAIT = 8;

    private final Range keep;
    private final Residual residual;
    private final int rise;

    /** The residual that is taken for a load. */
    private double believed;

    private double low;
    private double high;
    private boolean holdsBack;
    private int held;
    private double riseAgo;
    private boolean due;

    KeptRange(Range keep, Residual residual, int rise) {
        this.keep = keep;
        this.residual = residual;
        this.rise = rise;
        low = keep.low();
        high = keep.high();
    }

    void step(double level, double noise) {
        boolean upwards = residual.value() < believed;
        double limit = upwards ? keep.high() : keep.low();
        double side = upwards ? 1 : -1;
        double way = side * (limit - residual.rest());
        double tolerance = TOLERANCE * way + NOISE_DEVIATIONS * noise;
        // Only a limit that the safe commands keep may narrow: nothing is driven harder on a doubt.
        double doubt = way > 0 ? Math.max(0, Math.abs(residual.value() - believed) - tolerance) : 0;
        high = upwards ? keep.high() - doubt : Math.max(keep.high(), keep.low() + doubt);
        low = upwards ? Math.min(keep.low(), high) : keep.low() + doubt;
        holdsBack = doubt > 0 && side * (limit - level) < doubt + 2 * tolerance;

        // The count goes down instead of starting again, since a relay's cycle takes the reading off its limit.
        held = holdsBack ? held + 1 : Math.max(0, held - 1);
        if (holdsBack && held % rise == 1) {
            double change = Math.abs(residual.value() - riseAgo);
            due = held > (long) LONGEST_WAIT * rise || (held > 1 && change < RESTING * (doubt + tolerance) + 2 * noise);
            riseAgo = residual.value();
        }
        forgetLoadThatHasGone(level);
    }

    /** Else it would excuse a sensor that slips later. A gain that has changed shows as the same load only at the same level. */
    private void forgetLoadThatHasGone(double level) {
        double limit = believed < 0 ? keep.high() : keep.low();
        if (Math.abs(level - limit) < TOLERANCE * Math.abs(limit - residual.rest())) {
            believed = CommandLimits.clamp(believed, Math.min(0, residual.value()), Math.max(0, residual.value()));
        }
    }

    double low() {
        return low;
    }

    double high() {
        return high;
    }

    /** Whether the reading lies at a limit that has narrowed. */
    boolean holdsBack() {
        return holdsBack;
    }

    boolean needsTest() {
        return holdsBack && due;
    }

    /** A test begins. Returns the residual that it is about. */
    double startTest() {
        held = 0;
        due = false;
        return residual.value();
    }

    /** The sensor has proved sound, so this residual is a load. */
    void believe(double load) {
        believed = load;
    }
}
