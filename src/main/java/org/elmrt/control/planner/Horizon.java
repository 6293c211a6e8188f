package org.elmrt.control.planner;

import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.StepResponse;

/** How far a plan looks, from the first step that a command can reach, and where its knots lie. */
final class Horizon {
    /** More knots plan no better on any plant tried. */
    private static final int KNOTS = 3;

    /** The last knot's place in the horizon. The long hold after it keeps an inverse response from being inverted. */
    private static final double LAST_KNOT = 0.35;

    /** Bounds the work per sample. */
    private static final int LONGEST = 48;

    /** A plant has all but settled after this many times its rise. */
    private static final double RISES = 3;

    final int length;

    /** With each output's paths, and each command's scaled limits. */
    Horizon(List<List<StepResponse>> paths, List<CommandLimits> limits, double smoothness) {
        int longest = 1;
        for (List<StepResponse> own : paths) {
            int delay = own.stream().mapToInt(StepResponse::delay).min().orElseThrow();
            for (StepResponse path : own) {
                CommandLimits moving = limits.get(path.command());
                // A slow actuator must see time to brake.
                double braking = moving.range() / moving.maxStep() / 2 + smoothness / 2;
                // Commands that share an output can undo each other's early effect, which shows only as the plant
                // settles.
                double seen = own.size() == 1 ? path.horizon() : Math.max(path.horizon(), RISES * path.rise());
                longest = Math.max(longest, path.delay() - delay + (int) Math.min(1 + seen + braking, LONGEST));
            }
        }
        length = longest;
    }

    static Knots knots(int length, boolean stepped) {
        return stepped ? new Knots(2, 1, length) : new Knots(KNOTS, (int) Math.max(1, LAST_KNOT * length), length);
    }
}
