package org.elmrt.control.supervisor;

/**
 * The share of the way from rest that a sensor was last seen not to show, negative if that was below rest. Near rest a slipped sensor reads
 * right, so only a rise that it shows in full ends the slip. It steps once a working period.
 */
final class KnownSlip {
    private final int rise;
    private double share;
    private int soundPeriods;

    KnownSlip(int rise) {
        this.rise = rise;
    }

    double share() {
        return share;
    }

    /** -1 if it was found below rest, else 1. */
    int side() {
        return share < 0 ? -1 : 1;
    }

    void set(double value) {
        share = value;
        soundPeriods = 0;
    }

    /**
     * Ends the slip once the reading has been nearer to a sound sensor's than to a slipped one's for a whole rise.
     *
     * @param way the model's value less the rest
     * @param residual the reading less the model's value
     * @param error how far the two may differ on a sound sensor
     */
    void forgetIfSound(double way, double residual, double error) {
        double hidden = Math.abs(share * way);
        soundPeriods = hidden > error && -Math.signum(way) * residual < hidden / 2 ? soundPeriods + 1 : 0;
        if (soundPeriods > rise) {
            set(0);
        }
    }
}
