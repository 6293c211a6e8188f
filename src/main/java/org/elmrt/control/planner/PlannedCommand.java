package org.elmrt.control.planner;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;
import org.jspecify.annotations.Nullable;

/** One command's part of a plan: its levels among all, their limits, and what its moves cost. Scaled units. */
final class PlannedCommand {
    /** Where its levels start in a plan. */
    final int at;

    final Knots knots;
    /** By step, for the plan last {@link #expand expanded}. */
    final double[] course;
    /** Null for a command that takes any value. */
    final @Nullable Switching switching;
    /** What takes its place while a limit on an output is in the way: the cycle that suits that output. */
    @Nullable
    Switching atLimit;

    double previous;
    double penalty;
    /** The value at which it rests, and the penalty on a last level that lies away from there. */
    double rest;

    double pull;
    /** The value that it is held at, or NaN while it is the planner's to move. */
    double held = Double.NaN;

    private final double low;
    private final double high;
    private final double maxStep;

    PlannedCommand(int at, Knots knots, int length, CommandLimits limits, @Nullable Switching switching) {
        this.at = at;
        this.knots = knots;
        this.switching = switching;
        course = new double[length];
        low = limits.low();
        high = limits.high();
        maxStep = limits.maxStep();
    }

    int end() {
        return at + knots.count();
    }

    boolean isFree() {
        return Double.isNaN(held);
    }

    /** Whether a plan ends at one of its limits. */
    boolean isSpent(double[] levels) {
        return levels[end() - 1] <= low || levels[end() - 1] >= high;
    }

    double range() {
        return high - low;
    }

    /** Makes its levels the constant at this share of its range. */
    void fill(double[] levels, double share) {
        Arrays.fill(levels, at, end(), low + share * range());
    }

    void expand(double[] levels) {
        knots.expand(levels, at, course);
    }

    void constrain(MoveProgram program) {
        for (int level = at; level < end(); level++) {
            program.low[level] = isFree() ? low : held;
            program.high[level] = isFree() ? high : held;
            program.reach[level] = level == at ? Double.POSITIVE_INFINITY : maxStep * knots.gap(level - at);
        }
        if (isFree()) {
            program.low[at] = CommandLimits.clamp(previous - maxStep, low, high);
            program.high[at] = CommandLimits.clamp(previous + maxStep, low, high);
        }
    }

    double moveCost(double[] levels) {
        double cost = pull * (levels[end() - 1] - rest) * (levels[end() - 1] - rest);
        for (int knot = 0; knot < knots.count(); knot++) {
            cost += penalty / knots.gap(knot) * move(levels, knot) * move(levels, knot);
        }
        return cost;
    }

    /** Adds that cost's gradient and curvature. */
    void penalise(MoveProgram program, double[] levels) {
        program.penalise(end() - 1, -1, pull, levels[end() - 1] - rest);
        for (int knot = 0; knot < knots.count(); knot++) {
            program.penalise(at + knot, knot == 0 ? -1 : at + knot - 1, penalty / knots.gap(knot), move(levels, knot));
        }
    }

    private double move(double[] levels, int knot) {
        return levels[at + knot] - (knot == 0 ? previous : levels[at + knot - 1]);
    }
}
