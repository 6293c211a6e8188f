package org.elmrt.control.planner;

import java.util.Arrays;

/**
 * Nonlinear model predictive control by single shooting, with move blocking (Rawlings, Mayne and Diehl, Model
 * Predictive Control, chapter 8). In scaled units, over the levels v of each command's {@link Knots}:
 *
 * <pre>
 *   minimise    Σ (y(k) - setpoint(k))² + penalty Σ (u(k) - u(k-1))² + weight Σ (excess of y(k) over its limits)²
 *   subject to  y(k) = f(lags of y and u) + load,  low ≤ u ≤ high,  |u(k) - u(k-1)| ≤ maxStep
 * </pre>
 *
 * <p>Each sample takes a few Gauss-Newton steps from the last sample's plan. With J = ∂y/∂v, a step is the {@link
 * MoveProgram} whose curvature is JᵀJ and whose gradient is Jᵀ(y - setpoint), each plus the penalty's.
 */
final class Planner {
    /** The steps that descent, and also fresh starts, may simulate per sample: a short horizon gets more tries. */
    private static final int STEP_BUDGET = 32;

    private static final int MOST_TRIES = 8;

    /** A step below this share of the range is taken without a check on the model. */
    private static final double SHORT_STEP = 0.01;

    /** While the steps of a long plan are short, its derivatives hardly change, and serve for this many samples. */
    private static final int DERIVATIVES_LAST = 8;

    private static final double BACKTRACK = 0.3;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final PlannedCommand[] commands;
    private final PlannedOutput[] outputs;
    private final boolean linear;
    private final boolean slow;
    private final int length;
    private final int tries;
    private final MoveProgram program;
    private final LevelChoice levelChoice;
    private final double[] plan;
    private final double[] aim;
    private final double[] trial;
    private final double[] lastStarts;
    private int restarted;
    private int derivativesLeft;
    // The share of a Gauss-Newton step to try. One that has failed stays short into the next sample.
    private double stride = 1;

    Planner(PlannedCommand[] commands, PlannedOutput[] outputs, int length) {
        this.commands = commands;
        this.outputs = outputs;
        linear = Arrays.stream(outputs).allMatch(PlannedOutput::isLinear);
        this.length = length;
        slow = length > STEP_BUDGET;
        tries = Math.max(1, Math.min(MOST_TRIES, STEP_BUDGET / length));
        int size = commands[commands.length - 1].end();
        program = new MoveProgram(size, outputs.length * length);
        levelChoice = new LevelChoice(commands, outputs, program);
        plan = new double[size];
        aim = new double[size];
        trial = new double[size];
        lastStarts = new double[commands.length];
    }

    /** Drops a command's plan, for one that holds this value. */
    void reset(int command, double value) {
        Arrays.fill(plan, commands[command].at, commands[command].end(), value);
    }

    /** A command for the present, as last planned. */
    double first(int command) {
        return plan[commands[command].at];
    }

    /** Whether a limit on an output was in the last plan's way. */
    boolean meetsLimit() {
        return program.soft.isExceeded();
    }

    /** Whether the last plan ends with this command at a limit. */
    boolean isSpent(int command) {
        return commands[command].isSpent(plan);
    }

    /** Plans from the outputs' observed states, towards what they and the commands have been told. */
    void plan() {
        boolean astray = false;
        for (PlannedCommand command : commands) {
            command.knots.shift(plan, command.at);
            command.constrain(program);
        }
        program.makeFeasible(plan);
        for (PlannedOutput output : outputs) {
            if (output.counts) {
                output.start();
            }
        }
        boolean fresh = derivativesLeft == 0;
        derivativesLeft = fresh ? (slow ? DERIVATIVES_LAST - 1 : 0) : derivativesLeft - 1;
        double cost = linearise(plan, fresh);
        if (!Double.isFinite(cost)) {
            throw new IllegalStateException("the model gives no number to plan with");
        }
        for (PlannedOutput output : outputs) {
            astray |= output.counts && !output.isLinear() && output.endsAstray();
        }
        if (astray && tryFreshStarts(cost)) {
            derivativesLeft = 0;
            if (slow && !hasFree(true)) {
                // On so slow a plant the next sample is soon enough to improve on it.
                return;
            }
            cost = linearise(plan, true);
        }
        if (hasFree(true)) {
            levelChoice.choose(plan);
            if (!hasFree(false)) {
                return;
            }
            cost = linearise(plan, !linear);
        }
        descend(cost);
    }

    private boolean hasFree(boolean stepped) {
        for (PlannedCommand command : commands) {
            if (command.isFree() && (command.switching != null) == stepped) {
                return true;
            }
        }
        return false;
    }

    /** Improves the plan, which must be linearised and cost this much. */
    private void descend(double firstCost) {
        double cost = firstCost;
        boolean solved = false;
        for (int left = slow ? 1 : Math.max(2, tries); left > 0; left--) {
            if (!solved) {
                program.solve(plan, aim);
                solved = true;
            }
            for (int i = 0; i < plan.length; i++) {
                trial[i] = plan[i] + stride * (aim[i] - plan[i]);
            }
            boolean sure = linear || isShortStep();
            derivativesLeft = sure ? derivativesLeft : 0;
            double tried = sure ? 0 : left > 1 ? linearise(trial, true) : cost(trial, cost);
            if (!sure && !(tried < cost)) {
                stride *= BACKTRACK;
                continue;
            }
            adoptTrial();
            stride = 1;
            if (sure) {
                return;
            }
            cost = tried;
            solved = false;
        }
    }

    /**
     * Tries a command at constant values, as descent cannot cross a dead band or a hump of the plant's curve. Each falls
     * between the earlier ones, so over a few samples they cover the range ever more finely. Returns whether one won.
     */
    private boolean tryFreshStarts(double cost) {
        double best = cost;
        for (int start = 0; start < tries; start++) {
            restarted = (restarted + 1) % commands.length;
            lastStarts[restarted] = (lastStarts[restarted] + GOLDEN_RATIO) % 1;
            System.arraycopy(plan, 0, trial, 0, plan.length);
            commands[restarted].fill(trial, lastStarts[restarted]);
            program.makeFeasible(trial);
            double tried = cost(trial, best);
            if (tried < best) {
                best = tried;
                adoptTrial();
            }
        }
        return best < cost;
    }

    private void adoptTrial() {
        System.arraycopy(trial, 0, plan, 0, plan.length);
    }

    /** A plan's cost, or some value above {@code enough} once that is sure. */
    private double cost(double[] levels, double enough) {
        double cost = expand(levels);
        for (PlannedOutput output : outputs) {
            cost += output.counts ? output.cost(enough - cost) : 0;
        }
        return cost;
    }

    /** Returns a plan's cost, and leaves the cost's gradient and Gauss-Newton curvature in the program. */
    private double linearise(double[] levels, boolean fresh) {
        program.clear();
        double cost = expand(levels);
        // Each step waits for the last, so the outputs take turns and fill each other's waits.
        for (int step = 0; step < length; step++) {
            for (PlannedOutput output : outputs) {
                cost += output.counts ? output.linearise(step, fresh) : 0;
            }
        }
        for (PlannedOutput output : outputs) {
            if (output.counts) {
                output.addTo(program, fresh);
            }
        }
        for (PlannedCommand command : commands) {
            command.penalise(program, levels);
        }
        return cost;
    }

    /** Sets the commands' courses, and returns the cost of their moves. */
    private double expand(double[] levels) {
        double cost = 0;
        for (PlannedCommand command : commands) {
            command.expand(levels);
            cost += command.moveCost(levels);
        }
        return cost;
    }

    private boolean isShortStep() {
        for (PlannedCommand command : commands) {
            for (int level = command.at; level < command.end(); level++) {
                if (Math.abs(trial[level] - plan[level]) >= SHORT_STEP * command.range()) {
                    return false;
                }
            }
        }
        return true;
    }
}
