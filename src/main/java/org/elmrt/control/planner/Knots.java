package org.elmrt.control.planner;

import java.util.Arrays;

/**
 * The shape of a plan: a few levels of the command, joined by straight lines, with the last one held. The knots lie
 * ever further apart, so the near future is planned sample by sample and the far one roughly.
 */
final class Knots {
    private final int[] steps;
    // By step: the share of each level in that step's command.
    private final double[][] shares;

    /** At most {@code most} knots, from step 0 to step {@code last}, for a plan of this many steps. */
    Knots(int most, int last, int length) {
        steps = new int[Math.min(most, last + 1)];
        for (int i = 1; i < steps.length; i++) {
            steps[i] = Math.max(steps[i - 1] + 1, (int) Math.round(Math.pow(last + 1, i / (steps.length - 1.0))) - 1);
        }
        shares = new double[Math.max(length, last + 2)][steps.length];
        for (int step = 0, knot = 0; step < shares.length; step++) {
            if (knot + 1 < steps.length && step == steps[knot + 1]) {
                knot++;
            }
            shares[step][knot] = 1;
            if (knot + 1 < steps.length) {
                shares[step][knot + 1] = (step - steps[knot]) / (double) gap(knot + 1);
                shares[step][knot] -= shares[step][knot + 1];
            }
        }
    }

    int count() {
        return steps.length;
    }

    /** The samples from the knot before, or from the last command, to this one. */
    int gap(int knot) {
        return knot == 0 ? 1 : steps[knot] - steps[knot - 1];
    }

    int step(int knot) {
        return steps[knot];
    }

    double[] shares(int step) {
        return shares[step];
    }

    /** Writes the command at each step, for the levels from index {@code at} on. */
    void expand(double[] levels, int at, double[] commands) {
        int step = 0;
        for (int knot = 1; knot < steps.length; knot++) {
            for (; step < Math.min(steps[knot], commands.length); step++) {
                commands[step] = between(levels, at + knot, shares[step][knot]);
            }
        }
        Arrays.fill(commands, step, commands.length, levels[at + steps.length - 1]);
    }

    /** Turns a plan into the same plan one sample later. */
    void shift(double[] levels, int at) {
        for (int knot = 1; knot < steps.length; knot++) {
            levels[at + knot - 1] = between(levels, at + knot, 1.0 / gap(knot));
        }
    }

    private static double between(double[] levels, int next, double share) {
        return levels[next - 1] + share * (levels[next] - levels[next - 1]);
    }
}
