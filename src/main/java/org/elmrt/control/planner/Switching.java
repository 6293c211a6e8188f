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

    private final CommandLimits limits;
    private final double hold;
    private final double lag;
    private final double deadTime;
    // In the command's units.
    private final double band;

    /** Scaled units, with {@code hold} in steps and the deviation of one frame's reading. */
    Switching(CommandLimits limits, double hold, StepResponse response, double noise, double smoothness) {
        this.limits = limits;
        this.hold = hold;
        double gain = Math.max(response.slope(), response.after(Integer.MAX_VALUE));
        lag = gain / response.slope();
        deadTime = response.delay() - 1 + response.lateness();
        band = smoothness * Math.max(BAND_DEVIATIONS * noise, LEAST_BAND * limits.range() * response.gain()) / gain;
    }

    /** The level that should follow the present one. */
    double level(double present, double holding, double debt) {
        double lower = limits.levelBelow(Math.min(holding, Math.nextDown(limits.high())));
        double step = limits.levelAbove(Math.nextUp(lower)) - lower;
        double duty = duty((holding - lower) / step, step);
        double period = period(duty, step);
        double peak = peak(duty, period);
        double trough = peak * Math.exp(-(1 - duty) * period / lag);
        // What is owed beyond the cycle's own swing calls for further levels, to be paid within a cycle.
        double owed = debt - lag * step * (duty - trough);
        double overpaid = -debt - lag * step * (peak - duty);
        if (owed > 0) {
            return Math.max(present, limits.levelAbove(holding + owed / period));
        }
        return overpaid > 0 ? Math.min(present, limits.levelBelow(holding - overpaid / period)) : present;
    }

    /** How far the debt swings to one side, at most. */
    double swing(double holding, double direction) {
        double lower = limits.levelBelow(Math.min(holding, Math.nextDown(limits.high())));
        double step = limits.levelAbove(Math.nextUp(lower)) - lower;
        double duty = duty((holding - lower) / step, step);
        double period = period(duty, step);
        double peak = peak(duty, period);
        double trough = peak * Math.exp(-(1 - duty) * period / lag);
        return step + lag * step * (direction > 0 ? peak - duty : duty - trough);
    }

    /** Within its band of a level a thermostat rests, so no cycle is longer than the one just outside. */
    private double duty(double share, double step) {
        return CommandLimits.clamp(share, 2 * half(step), 1 - 2 * half(step));
    }

    private double half(double step) {
        return Math.min(band / step, 0.25);
    }

    private double period(double duty, double step) {
        double q = Math.exp(-deadTime / lag);
        double below = duty - half(step);
        double above = 1 - duty - half(step);
        double cycle = 2 * deadTime + lag * Math.log((1 - below * q) / above * (1 - above * q) / below);
        return Math.max(cycle, hold / Math.min(duty, 1 - duty));
    }

    private double peak(double duty, double period) {
        return Math.expm1(-duty * period / lag) / Math.expm1(-period / lag);
    }
}
