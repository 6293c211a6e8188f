package org.elmrt.control;

import java.util.Arrays;
import org.elmrt.model.Signals;

/**
 * Finds the commands that minimise Σ (y - setpoint)² + penalty Σ (Δu)² over a horizon, within the limits, by a few
 * Gauss-Newton steps from the last sample's plan. All values are in scaled units.
 */
final class Planner {
    private static final int ITERATIONS = 3;
    private static final int FRESH_STARTS = 5;

    private final Timeline timeline;
    private final Lags commandLags;
    private final Lags outputLags;
    private final int delay;
    private final int length;
    private final Knots knots;
    private final MoveProgram program;
    private final double low;
    private final double high;
    private final double unitPenalty;
    private final double far;
    private final double[] slopes;
    // By step after the delay: the output's derivative by each level.
    private final double[][] sensitivity;
    private final double[] plan;
    private final double[] trial;
    private double setpoint;
    private double previous;
    private double penalty;
    private final double tol = 0.01, tail = 1;

    Planner(Signals signals, Timeline timeline, StepResponse response, double low, double high, double maxStep) {
        this.timeline = timeline;
        this.low = low;
        this.high = high;
        commandLags = Lags.ofCommand(signals);
        outputLags = Lags.ofOutput(signals);
        delay = response.delay();
        length = length(response, (high - low) / maxStep);
        knots = new Knots(4, (int) Math.max(1, length * 0.5), length);
        double[] reach = new double[knots.count()];
        Arrays.setAll(reach, knot -> maxStep * knots.gap(knot));
        program = new MoveProgram(low, high, reach);
        unitPenalty = response.gain() * response.gain() + 1e-12;
        far = 0.05 * Math.abs(response.gain()) * (high - low);
        slopes = new double[signals.taps().size()];
        sensitivity = new double[length][knots.count()];
        plan = new double[knots.count()];
        trial = new double[knots.count()];
    }

    /** The planned steps after the delay. A slow actuator must see far enough to brake: {@code travel} is its stroke. */
    static int length(StepResponse response, double travel) {
        return (int) (2 + 1 * response.rise() + Math.min(travel / 2, StepResponse.LONGEST_RISE));
    }

    /** Drops the last plan, for one that holds this command. */
    void reset(double command) {
        Arrays.fill(plan, command);
    }

    /**
     * The command for the present.
     *
     * @param weight the penalty on a move, relative to the squared change of the output that it would cause
     */
    double plan(double wanted, double last, double weight) {
        setpoint = wanted;
        previous = last;
        penalty = weight * unitPenalty;
        timeline.holdInputs(delay + length - 1);
        for (int step = 1; step < delay; step++) {
            timeline.simulate(step);
        }
        knots.shift(plan);
        program.makeFeasible(plan, previous);
        double cost = linearise(plan);
        if (Math.abs(timeline.output(delay + length - 1) - setpoint) > far) {
            cost = tryFreshStarts(cost);
        }
        if (!Double.isFinite(cost)) {
            throw new IllegalStateException("the model gives no number to plan with");
        }
        program.solve(plan, previous, trial);
        for (int iteration = 0; ; iteration++) {
            // So short a step needs no check on the model: the linearisation holds.
            if (distance(plan, trial) < tol * (high - low)) {
                System.arraycopy(trial, 0, plan, 0, plan.length);
                return plan[0];
            }
            if (iteration == ITERATIONS) {
                return plan[0];
            }
            double tried = linearise(trial);
            if (tried < cost) {
                cost = tried;
                System.arraycopy(trial, 0, plan, 0, plan.length);
                program.solve(plan, previous, trial);
            } else {
                for (int i = 0; i < plan.length; i++) {
                    trial[i] = plan[i] + 0.3 * (trial[i] - plan[i]);
                }
            }
        }
    }

    /** Tries constant commands across the range, as descent cannot cross a dead band or a hump of the plant's curve. */
    private double tryFreshStarts(double cost) {
        double best = cost;
        for (int start = 0; start < FRESH_STARTS; start++) {
            Arrays.fill(trial, low + (high - low) * start / (FRESH_STARTS - 1));
            program.makeFeasible(trial, previous);
            double tried = cost(trial, best);
            if (tried < best) {
                best = tried;
                System.arraycopy(trial, 0, plan, 0, plan.length);
            }
        }
        return best < cost ? linearise(plan) : cost;
    }

    /** A plan's cost, or some value above {@code enough} once that is sure. */
    private double cost(double[] levels, double enough) {
        double cost = moveCost(levels);
        for (int step = 0; step < length && cost < enough; step++) {
            double error = error(levels, step);
            cost += (step == length - 1 ? tail : 1) * error * error;
        }
        return cost;
    }

    /** Returns a plan's cost, and leaves the cost's gradient and Gauss-Newton curvature in the program. */
    private double linearise(double[] levels) {
        program.clear();
        double cost = moveCost(levels);
        for (int step = 0; step < length; step++) {
            double error = error(levels, step);
            double w = step == length - 1 ? tail : 1;
            cost += w * error * error;
            double[] row = differentiate(step);
            for (int i = 0; i < row.length; i++) {
                program.gradient[i] += w * row[i] * error;
                for (int j = 0; j <= i; j++) {
                    program.curvature[i][j] += w * row[i] * row[j];
                }
            }
        }
        for (int i = 0; i < levels.length; i++) {
            double weight = penalty / knots.gap(i);
            program.gradient[i] += weight * move(levels, i);
            program.curvature[i][i] += weight;
            if (i > 0) {
                program.gradient[i - 1] -= weight * move(levels, i);
                program.curvature[i - 1][i - 1] += weight;
                program.curvature[i][i - 1] -= weight;
            }
        }
        return cost;
    }

    /** Applies a step's command, and returns the error of the first output that it reaches. */
    private double error(double[] levels, int step) {
        timeline.setCommand(step, knots.command(levels, step));
        return timeline.simulate(delay + step) - setpoint;
    }

    /** The chain rule through the lags, for the output just simulated. */
    private double[] differentiate(int step) {
        timeline.slopes(slopes);
        double[] row = sensitivity[step];
        Arrays.fill(row, 0);
        for (int i = 0; i < commandLags.lags.length; i++) {
            int from = step + delay - commandLags.lags[i];
            if (from >= 0) {
                add(slopes[commandLags.regressors[i]], knots.shares(from), row);
            }
        }
        for (int i = 0; i < outputLags.lags.length; i++) {
            int from = step - outputLags.lags[i];
            if (from >= 0) {
                add(slopes[outputLags.regressors[i]], sensitivity[from], row);
            }
        }
        return row;
    }

    private double moveCost(double[] levels) {
        double cost = 0;
        for (int i = 0; i < levels.length; i++) {
            cost += penalty / knots.gap(i) * move(levels, i) * move(levels, i);
        }
        return cost;
    }

    private double move(double[] levels, int knot) {
        return levels[knot] - (knot == 0 ? previous : levels[knot - 1]);
    }

    private static void add(double factor, double[] from, double[] to) {
        for (int i = 0; i < to.length; i++) {
            to[i] += factor * from[i];
        }
    }

    private static double distance(double[] a, double[] b) {
        double most = 0;
        for (int i = 0; i < a.length; i++) {
            most = Math.max(most, Math.abs(a[i] - b[i]));
        }
        return most;
    }
}
