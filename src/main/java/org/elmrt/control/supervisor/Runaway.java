package org.elmrt.control.supervisor;

import org.elmrt.control.regression.Trend;

/**
 * Finds an output that stays beyond its setpoint under the safe command, about where the whole command would put it. That is the
 * mark of an actuator that is stuck on or reversed. No test can confirm it, since the only move left leads further away.
 */
final class Runaway {
    /** The residual, as a share of the command's whole effect. */
    private static final double DEPARTURE = 2.0 / 3;
    /** An output is on its way back if a window brings it this share of that effect. */
    private static final double RETURNING = 0.05;

    private static final int WINDOWS = 2;

    private final LoopResponse loop;
    private final Residual residual;
    private int periods;

    Runaway(LoopResponse loop, Residual residual) {
        this.loop = loop;
        this.residual = residual;
    }

    /** Notes a working period under these commands. The setpoint may be NaN. */
    void step(Trend trend, double setpoint, double[] commands) {
        PathResponse path = loop.main;
        double side = Math.signum(trend.level() - setpoint);
        double effect = Math.abs(path.gain()) * path.limits.range();
        boolean spent = path.limitTowards(-side) == path.limits.safe()
                && path.push(commands[path.command]) < ResponseTest.LEAST_MOVE;
        boolean stays = isFound() || -side * trend.slope() * loop.window < RETURNING * effect;
        periods = !(side * residual.value() > DEPARTURE * effect)
                ? 0
                : spent && stays ? Math.min(periods + 1, WINDOWS * loop.window) : Math.max(0, periods - 1);
    }

    boolean isFound() {
        return periods == WINDOWS * loop.window;
    }
}
