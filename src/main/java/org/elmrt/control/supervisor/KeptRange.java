package org.elmrt.control.supervisor;

import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings.Range;

/**
 * Decides when a limit must hold for the model's value too. A sensor that slips reads ever nearer to rest, and so seems to leave
 * room for more command. A helpful load looks the same, until the command moves: a sensor that shows a share of the way from
 * rest shows that share of each move too. So the room counts only as far as a test has measured the sensor's gain. It steps once a
 * working period.
 */
final class KeptRange {
    /** The model may overrate the way from rest to a limit by this share, and by this many deviations of the noise. */
    private static final double TOLERANCE = 0.1;

    private static final double NOISE_DEVIATIONS = 4;

    /** The residual is at rest once a rise changes it by less than this share. */
    private static final double RESTING = 0.05;

    /** A load that never rests gets its test after this many rises. */
    private static final int LONGEST_WAIT = 8;

    /** Each test that leaves the doubt doubles that wait, up to this many times. */
    private static final int DOUBLINGS = 3;

    private final Range keep;
    private final Residual residual;
    private final int rise;
    private final KnownSlip slip;

    /** The residual that is taken for a load. */
    private double believed;

    /** 1 where the reading is short of the high limit's side, -1 of the low one's. */
    private int side = 1;

    private boolean fallsShort;
    private boolean doubts;

    private double swing;
    private double tolerance;
    private boolean holdsBack;
    private int held;
    private double riseAgo;
    private boolean due;
    private int failures;

    // The last test: the residual and the reading's way from rest before it, and the periods until its verdict.
    private double testedResidual;
    private double testedWay;
    private int untilVerdict;

    KeptRange(Range keep, Residual residual, int rise) {
        this.keep = keep;
        this.residual = residual;
        this.rise = rise;
        slip = new KnownSlip(rise);
    }

    /** A plan leaves this much room for the cycles of stepped commands. */
    void setSwing(double value) {
        swing = value;
    }

    /** {@code testing} is whether a test is moving the commands. */
    void step(double level, double noise, boolean testing) {
        boolean open = doubts && (testing || untilVerdict > 0);
        int shortSide = open ? side : residual.value() < believed ? 1 : -1;
        doubts &= side == shortSide;
        side = shortSide;
        double way = wayToLimit(side);
        double modelWay = side * (residual.expected() - residual.rest());
        double shortfall = side * (believed - residual.value());
        tolerance = TOLERANCE * way + NOISE_DEVIATIONS * noise;
        // Only a limit that the safe commands keep is doubted: nothing is driven harder on a doubt.
        fallsShort = way > 0 && Double.isFinite(way) && shortfall > NOISE_DEVIATIONS * noise;
        // Less command shrinks a slipped sensor's shortfall too, so a doubt ends only once that is small beside the
        // present way.
        boolean lasts = doubts && shortfall > TOLERANCE / 2 * modelWay;
        // A reading beyond the model's value, as seen from rest, is no slip.
        doubts = open || (modelWay > 0 && (lasts || (fallsShort && shortfall > tolerance)));
        // The smoothed residual lags a test's moves.
        if (!open) {
            followSlip(shortfall, modelWay, noise);
        }
        failures = doubts ? failures : 0;
        holdsBack = doubts && way - side * (level - residual.rest()) < shortfall + tolerance + swing;
        // The count goes down instead of starting again, since a relay's cycle takes the reading off its limit.
        held = holdsBack ? held + 1 : Math.max(0, held - 1);
        if (holdsBack && held % rise == 1) {
            boolean rests = held > 1 && Math.abs(residual.value() - riseAgo) < RESTING * shortfall + 2 * noise;
            boolean untested = failures == 0 || Math.abs(residual.value() - testedResidual) > tolerance;
            due = (rests && untested) || held > (long) LONGEST_WAIT * rise << Math.min(failures, DOUBLINGS);
            riseAgo = residual.value();
        }
        if (untilVerdict == 0) {
            forgetLoadThatHasGone(level);
        }
    }

    private void followSlip(double shortfall, double modelWay, double noise) {
        if (doubts && shortfall > tolerance) {
            slip.set(side * hiddenShare(shortfall, modelWay));
        } else if (!doubts) {
            slip.forgetIfSound(
                    residual.expected() - residual.rest(),
                    residual.value() - believed,
                    TOLERANCE / 2 * slipScale() + NOISE_DEVIATIONS * noise);
        }
    }

    private static double hiddenShare(double shortfall, double modelWay) {
        return shortfall / Math.max(modelWay, shortfall);
    }

    /** The way on the side where the slip was found. This run's limit there may be far off, or absent. */
    private double slipScale() {
        return Math.min(Math.abs(wayToLimit(slip.side())), residual.trainedSpan());
    }

    private double wayToLimit(int towards) {
        return towards * ((towards > 0 ? keep.high() : keep.low()) - residual.rest());
    }

    /** The share of the way from rest that the sensor does not show, negative towards the low limit; else 0. */
    double slip() {
        return slip.share();
    }

    /** The {@link #slip} that would explain this one reading; 0 if none is needed, or none would, as for a fault code or NaN. */
    double slipBehind(double reading) {
        int towards = residual.expected() < residual.rest() ? -1 : 1;
        double modelWay = towards * (residual.expected() - residual.rest());
        double shortfall = towards * (residual.expected() + believed - reading);
        double error = TOLERANCE * wayToLimit(towards);
        boolean explains = residual.isRunning() && error > 0 && shortfall > error && shortfall < modelWay + error;
        return explains ? towards * hiddenShare(shortfall, modelWay) : 0;
    }

    /** Takes the {@link #slip} that an earlier run found. */
    void assumeSlip(double share) {
        slip.set(share);
    }

    /**
     * How near its limit the output may be at this reading. The model starts there after an outage: from a slipped
     * sensor's reading it would find room for full power.
     */
    double farthest(double reading, double noise) {
        int found = slip.side();
        // A slip hides its share on either side of rest, but a sensor that has fallen off does not tell the side.
        double across = found * (residual.rest() - reading);
        int towards = across > TOLERANCE * slipScale() + NOISE_DEVIATIONS * noise ? -found : found;
        double way = wayToLimit(towards);
        if (slip() == 0 || !(way > 0 && Double.isFinite(way))) {
            return reading;
        }
        double read = towards * (reading - residual.rest());
        double most = read + NOISE_DEVIATIONS * noise;
        double shown = 1 - Math.abs(slip());
        return residual.rest() + towards * Math.max(read, most >= shown * way ? way : most / shown);
    }

    /** Else it would excuse a sensor that slips later. A gain that has changed shows as the same load only at the same level. */
    private void forgetLoadThatHasGone(double level) {
        double limit = believed < 0 ? keep.high() : keep.low();
        if (Math.abs(level - limit) < TOLERANCE * Math.abs(limit - residual.rest())) {
            believed = CommandLimits.clamp(believed, Math.min(0, residual.value()), Math.max(0, residual.value()));
        }
    }

    /** The low limit for the reading. It gives way where it would take the model's value past the high one. */
    double low() {
        return Math.min(keep.low(), modelHigh() + residual.value());
    }

    /** As {@link #low}. */
    double high() {
        return Math.max(keep.high(), modelLow() + residual.value());
    }

    /** The low limit for the model's value, which has none while the reading keeps up with it. */
    double modelLow() {
        return side < 0 && (doubts || fallsShort)
                ? keep.low() - believed - (doubts ? 0 : tolerance)
                : Double.NEGATIVE_INFINITY;
    }

    /** As {@link #modelLow}. */
    double modelHigh() {
        return side > 0 && (doubts || fallsShort)
                ? keep.high() - believed + (doubts ? 0 : tolerance)
                : Double.POSITIVE_INFINITY;
    }

    /** Whether the reading is short of the model's value, for no proven reason. */
    boolean isInDoubt() {
        return doubts;
    }

    /** Whether the model's value lies at its limit, and a test has yet to clear the sensor or has failed to. */
    boolean staysHeldBack() {
        return untilVerdict > 0 || (failures > 0 && held > 0);
    }

    boolean needsTest() {
        return holdsBack && due && untilVerdict == 0;
    }

    /** A test is tried, at this reading. */
    void startTest(double level) {
        held = 0;
        due = false;
        testedResidual = residual.value();
        testedWay = level - residual.rest();
    }

    /** The limits leave no room for the test, so the doubt stays and the user must hear of it. */
    void skipTest() {
        failures++;
    }

    /** The test is over. The way back counts too, since a load that drifts adds to the one move what it takes from the other. */
    void awaitReturn(int periods) {
        untilVerdict = periods;
    }

    /** Counts a period of that way back, and returns whether it was the last. */
    boolean hasReturned() {
        return untilVerdict > 0 && --untilVerdict == 0;
    }

    /** The test is void. */
    void interrupt() {
        untilVerdict = 0;
    }

    /**
     * Takes the least share of a move that the sensor has proved to show, or NaN. Only the part of the residual that such
     * a sensor cannot explain is a load: a slip that passes the test would else get the tolerance a second time.
     */
    void judge(double gain) {
        double unread = gain > 0 ? Math.max(0, 1 / gain - 1) : Double.POSITIVE_INFINITY;
        boolean clear = unread < TOLERANCE;
        double explained = Math.min(Math.abs(testedResidual), unread * Math.max(Math.abs(testedWay), tolerance));
        believed = testedResidual - Math.copySign(explained, testedResidual);
        doubts = !clear;
        failures = clear ? 0 : failures + 1;
        if (clear) {
            slip.set(0);
        }
    }
}
