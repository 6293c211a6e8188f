package org.elmrt.offline.train.refine;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.elmrt.model.Jacobian;
import org.elmrt.model.Model;
import org.elmrt.offline.linalg.NormalEquations;

/** The least-squares problems that hold near one trajectory. Each is summed on all cores. */
public record Linearization(WeightedSamples weighted, Trajectory trajectory) {
    /** JᵀJ and Jᵀe, where J holds the slopes of the predictions in all the weights of the trajectory's net. */
    NormalEquations inAllWeights(Net net) {
        boolean shared = net.outputs() > 1
                && !trajectory.hasFeedback()
                && net.model().time().outputBases() == 1;
        return shared ? spread(net, sum(part -> sharedRows(net, part, true))) : sum(part -> rows(net, part, true));
    }

    /**
     * The problem whose solution is the readout for another hidden layer. One-step predictions give the exact problem,
     * with a right-hand side per output. A simulation couples the outputs into one, and holds to first order.
     */
    public NormalEquations inReadout(Model model) {
        Net net = Net.of(model);
        return sum(part -> trajectory.hasFeedback() ? rows(net, part, false) : sharedRows(net, part, false));
    }

    private NormalEquations sum(Function<WeightedSamples.Part, NormalEquations> summer) {
        List<NormalEquations> parts = weighted.parts().parallelStream()
                .map(summer.andThen(NormalEquations::flush))
                .toList();
        return parts.stream().reduce(NormalEquations::plus).orElseThrow();
    }

    /** A row for each sample and output. */
    private NormalEquations rows(Net net, WeightedSamples.Part part, boolean hidden) {
        int outputs = net.outputs();
        int size = hidden ? net.size() : net.readout().length;
        NormalEquations sum = new NormalEquations(size, 1);
        Jacobian jacobian = net.jacobian();
        double[][][] ring = new double[trajectory.memory() + 1][outputs][sum.newRow().length];
        for (int sample = part.from(); sample < part.to(); sample++) {
            if (weighted.weights()[sample] > 0 || trajectory.hasFeedback()) {
                trajectory.evaluate(jacobian, sample);
                for (int output = 0; output < outputs; output++) {
                    double[] row = ring[sample % ring.length][output];
                    directSlopes(net, jacobian, output, hidden, row);
                    // A whole readout replaces the old predictions; a step in the weights only adds to them.
                    row[size] = hidden ? 0 : trajectory.predictions()[sample * outputs + output];
                    trajectory.addFeedback(sample, output, ring, size + 1);
                    addWithError(sum, row, trajectory.error(sample, output), weighted.weights()[sample]);
                }
            }
        }
        return sum;
    }

    private static void directSlopes(Net net, Jacobian jacobian, int output, boolean hidden, double[] row) {
        if (net.readout().length > net.model().coefficients()) {
            Arrays.fill(row, 0, net.readout().length, 0);
        }
        jacobian.features(row, output * net.model().coefficients());
        if (hidden) {
            jacobian.differentiate(output);
            jacobian.inHiddenWeights(row, net.readout().length);
        }
    }

    private static void addWithError(NormalEquations sum, double[] row, double error, double weight) {
        if (weight > 0) {
            double carried = row[sum.size()];
            row[sum.size()] += error;
            sum.add(row, weight);
            row[sum.size()] = carried;
        }
    }

    /** One row for all outputs: the features, perhaps the nodes' slopes, then the errors or else the targets. */
    private NormalEquations sharedRows(Net net, WeightedSamples.Part part, boolean hidden) {
        int outputs = net.outputs();
        int coefficients = net.model().coefficients();
        int size = coefficients + (hidden ? net.size() - net.readout().length : 0);
        NormalEquations sum = new NormalEquations(size, outputs);
        Jacobian jacobian = net.jacobian();
        double[] row = sum.newRow();
        for (int sample = part.from(); sample < part.to(); sample++) {
            if (weighted.weights()[sample] > 0) {
                trajectory.evaluate(jacobian, sample);
                jacobian.features(row, 0);
                if (hidden) {
                    jacobian.differentiateNodes();
                    jacobian.inHiddenWeights(row, coefficients);
                }
                for (int output = 0; output < outputs; output++) {
                    row[size + output] = hidden
                            ? trajectory.error(sample, output)
                            : weighted.samples().y()[sample * outputs + output];
                }
                sum.add(row, weighted.weights()[sample]);
            }
        }
        return sum;
    }

    /** An output's slope in a hidden weight is the node's slope times a constant, so one sum serves all outputs. */
    private static NormalEquations spread(Net net, NormalEquations shared) {
        int coefficients = net.model().coefficients();
        int readout = net.readout().length;
        int hidden = net.size() - readout;
        int nodes = net.nodes();
        NormalEquations all = new NormalEquations(net.size(), 1);
        double[][] overlap = new double[nodes][nodes];
        double[] gradient = new double[hidden];
        for (int output = 0, first = 0; output < net.outputs(); output++, first += coefficients) {
            double[] v = Arrays.copyOfRange(net.readout(), first + coefficients - nodes, first + coefficients);
            for (int i = 0; i < coefficients; i++) {
                for (int j = i; j < coefficients; j++) {
                    all.set(first + i, first + j, shared.get(i, j));
                }
                for (int j = 0; j < hidden; j++) {
                    all.set(first + i, readout + j, v[j % nodes] * shared.get(i, coefficients + j));
                }
                all.set(first + i, all.size(), shared.get(i, shared.size() + output));
            }
            for (int j = 0; j < hidden; j++) {
                gradient[j] += v[j % nodes] * shared.get(coefficients + j, shared.size() + output);
            }
            for (int k = 0; k < nodes * nodes; k++) {
                overlap[k / nodes][k % nodes] += v[k / nodes] * v[k % nodes];
            }
        }
        for (int i = 0; i < hidden; i++) {
            double[] with = overlap[i % nodes];
            for (int j = i; j < hidden; j++) {
                all.set(readout + i, readout + j, with[j % nodes] * shared.get(coefficients + i, coefficients + j));
            }
            all.set(readout + i, all.size(), gradient[i]);
        }
        return all;
    }
}
