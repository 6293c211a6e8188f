package org.elmrt.control.planner;

import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.StepResponse;

/**
 * Chooses a stepped actuator's level. The plan says which value would hold the setpoint, and what is owed: the pulse, in
 * command times steps, that would bring the output there. Unlike the error, that debt turns round the moment that the level
 * does. So the level switches on the debt, where a cycle at the holding value's duty peaks, and the output's swings lie evenly
 * about the setpoint.
 *
 * <p>The cycle is as long as a thermostat's on the same plant, taken as a lag τ and a dead time θ. With the duty d and half
 * the thermostat's band β, both as shares of the step between two levels, and q = exp(-θ / τ):
 *
 * <pre>
 *   on  = θ + τ ln((1 - (d - β) q) / (1 - d - β))
 *   off = θ + τ ln((1 - (1 - d - β) q) / (d - β))
 * </pre>
 */
final class Switching {
    /** A thermostat's band reaches this many deviations of the noise each way, so that no noise switches it. */
    private static final double BAND_DEVIATIONS = 6;

    /** Or at least this share of the way that the whole range moves the output in its horizon. */
    private static final double LEAST_BAND = 0.01;

    /** A second lag delays a turn by its whole time constant, which is about this many times what the tangent shows of it. */
    private static final double LAG_DELAY = 1.4;

    private final CommandLimits limits;
    private final double hold;
    private final double lag;
    private final double deadTime;
    // In the command's units.
    private final double band;
    private final double decay;

    // The last cycle: the step between its two levels, its duty and length, and the debts at which it turns.
    private double step;
    private double duty;
    private double period;
    private double mostOwed;
    private double mostOverpaid;

    /** Scaled units, with {@code hold} in steps and the deviation of one frame's reading. */
    Switching(CommandLimits limits, double hold, StepResponse response, double noise, double smoothness) {
        this.limits = limits;
        this.hold = hold;
        double gain = Math.max(response.slope(), response.after(Integer.MAX_VALUE));
        lag = gain / response.slope();
        // A thermostat acts at the first sample past its band, half a step late on average.
        deadTime = response.delay() - 0.5 + LAG_DELAY * response.lateness();
        band = smoothness * Math.max(BAND_DEVIATIONS * noise, LEAST_BAND * limits.range() * response.gain()) / gain;
        decay = Math.exp(-deadTime / lag);
        findCycle((limits.low() + limits.high()) / 2);
    }

    /** The level that should follow the present one. */
    double level(double present, double holding, double debt) {
        findCycle(holding);
        // What is owed beyond the cycle's own swing, and one step past it, calls for further levels.
        double dwell = Math.max(hold, 2 * (deadTime + 1));
        if (debt > mostOwed) {
            return Math.max(present, limits.levelAbove(holding + Math.max(0, debt - mostOwed - step) / dwell));
        }
        if (-debt > mostOverpaid) {
            return Math.min(present, limits.levelBelow(holding - Math.max(0, -debt - mostOverpaid - step) / dwell));
        }
        return present;
    }

    /** How far the last cycle's debt takes the command's effect up, or down, at most. */
    double swing(int direction) {
        return step + (direction > 0 ? mostOverpaid : mostOwed);
    }

    /** The steps for which the last cycle stays at its upper level, or at its lower. */
    int stay(boolean upper) {
        return (int) Math.ceil(Math.max(hold, period * (upper ? duty : 1 - duty) - 1));
    }

    /** The next level up or down, or at the end the same. */
    double beside(double level, int direction) {
        return direction > 0 ? limits.levelAbove(Math.nextUp(level)) : limits.levelBelow(Math.nextDown(level));
    }

    void findCycle(double holding) {
        double lower = limits.levelBelow(Math.min(holding, Math.nextDown(limits.high())));
        step = limits.levelAbove(Math.nextUp(lower)) - lower;
        double half = Math.min(band / step, 0.25);
        // Within its band of a level a thermostat rests, so no cycle is longer than the one just outside.
        duty = CommandLimits.clamp((holding - lower) / step, 2 * half, 1 - 2 * half);
        double below = duty - half;
        double above = 1 - duty - half;
        double cycle = 2 * deadTime + lag * Math.log((1 - below * decay) / above * (1 - above * decay) / below);
        period = Math.max(cycle, hold / Math.min(duty, 1 - duty));
        double peak = Math.expm1(-duty * period / lag) / Math.expm1(-period / lag);
        double trough = peak * Math.exp(-(1 - duty) * period / lag);
        // It turns at the step that is nearest to the peak, so half a step's change early.
        mostOverpaid = step * Math.max(0, lag * (peak - duty) - (1 - peak) / 2);
        mostOwed = step * Math.max(0, lag * (duty - trough) - trough / 2);
    }
}
