package org.elmrt.offline.train.refine;

import java.util.Arrays;
import org.elmrt.offline.linalg.LeastSquares;
import org.elmrt.offline.linalg.NormalEquations;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a net's weighted squared error plus its penalty, a step at a time. Each step moves the hidden weights by
 * Levenberg-Marquardt and then solves for the readout. Its time grows with the samples times the square of {@link
 * Net#size}. One caller at a time; uses all cores.
 */
public final class Refiner {
    private static final int ATTEMPTS = 10;
    private static final double FIRST_DAMPING = 1;
    private static final double LEAST_DAMPING = 1e-12;
    // A simulation is not linear in its readout, which is then damped too, but far less.
    private static final double READOUT_DAMPING = 0.01;

    private Net net;
    private WeightedSamples weighted;
    private Penalty penalty;
    private Trajectory trajectory;
    private @Nullable NormalEquations equations;
    private double damping = FIRST_DAMPING;

    /** Starts from these hidden weights, with the readout fitted to them. */
    public Refiner(Net start, WeightedSamples weighted, Penalty penalty) {
        this.weighted = weighted;
        this.penalty = penalty;
        net = start;
        trajectory = new Trajectory(start, weighted);
        descend(false);
        damping = FIRST_DAMPING;
    }

    public Net net() {
        return net;
    }

    public WeightedSamples weighted() {
        return weighted;
    }

    public Penalty penalty() {
        return penalty;
    }

    public Trajectory trajectory() {
        return trajectory;
    }

    /** What the steps lower. */
    public double cost() {
        return cost(net, trajectory);
    }

    /** Takes one step. False if none lowers the cost. */
    public boolean step() {
        return descend(net.nodes() > 0);
    }

    public void setPenalty(Penalty other) {
        penalty = other;
    }

    public void setSampleWeights(double[] weights) {
        weighted = weighted.withWeights(weights);
        equations = null;
    }

    /** For each of {@link Net#weights}, the share that the data determines rather than the penalty: from 0 to 1. */
    public double[] determined() {
        double[] factors = penalty.onWeights(net);
        double[] shares = equations().factor(factors).variances();
        for (int i = 0; i < shares.length; i++) {
            double share = 1 - factors[i] * shares[i];
            shares[i] = share > 0 ? share : 0;
        }
        return shares;
    }

    private boolean descend(boolean moveHidden) {
        double cost = cost();
        int attempts = moveHidden || trajectory.hasFeedback() ? ATTEMPTS : 1;
        for (int attempt = 0; attempt < attempts; attempt++) {
            Net trial = withFittedReadout(moveHidden ? stepped() : net);
            Trajectory tried = new Trajectory(trial, weighted);
            if (cost(trial, tried) < cost) {
                net = trial;
                trajectory = tried;
                equations = null;
                damping = Math.max(LEAST_DAMPING, damping / 3);
                return true;
            }
            damping *= 5;
        }
        damping = FIRST_DAMPING;
        return false;
    }

    /** (JᵀJ + A + μ I) δ = Jᵀe - A w, with the penalties A and the damping μ. */
    private Net stepped() {
        double[] weights = net.weights();
        double[] diagonal = penalty.onWeights(net);
        double[] step = new double[weights.length];
        for (int i = 0; i < weights.length; i++) {
            step[i] = equations().get(i, weights.length) - diagonal[i] * weights[i];
            diagonal[i] += i < net.readout().length ? readoutDamping() : damping;
        }
        LeastSquares factored = equations().factor(diagonal);
        factored.divideTransposed(step);
        factored.divide(step);
        Arrays.setAll(weights, i -> weights[i] + step[i]);
        return net.withWeights(weights);
    }

    private Net withFittedReadout(Net moved) {
        NormalEquations problem = new Linearization(weighted, trajectory).inReadout(moved.model());
        double[] diagonal = Arrays.copyOf(penalty.onWeights(net), problem.size());
        for (int i = 0; i < diagonal.length; i++) {
            diagonal[i] += readoutDamping();
            problem.set(i, problem.size(), problem.get(i, problem.size()) + readoutDamping() * net.readout()[i]);
        }
        LeastSquares factored = problem.factor(diagonal);
        double[] readout = new double[net.readout().length];
        double[] solution = new double[diagonal.length];
        for (int side = 0; side < problem.sides(); side++) {
            factored.solve(side, solution);
            System.arraycopy(solution, 0, readout, side * solution.length, solution.length);
        }
        return new Net(moved.model(), readout);
    }

    private double readoutDamping() {
        return trajectory.hasFeedback() ? READOUT_DAMPING * damping : 0;
    }

    private NormalEquations equations() {
        if (equations == null) {
            equations = new Linearization(weighted, trajectory).inAllWeights(net);
        }
        return equations;
    }

    private double cost(Net some, Trajectory its) {
        double[] weights = some.weights();
        double[] factors = penalty.onWeights(some);
        double cost = its.squaredError(weighted.weights());
        for (int i = 0; i < weights.length; i++) {
            cost += factors[i] * weights[i] * weights[i];
        }
        return cost;
    }
}
