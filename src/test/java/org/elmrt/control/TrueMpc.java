package org.elmrt.control;

import java.util.stream.IntStream;

/**
 * The peer: dynamic matrix control that is given the plant's true step response. It has four moves for each command, a
 * filtered bias, and limits that it meets by projected coordinate descent.
 */
final class TrueMpc implements LinearMachine.Driver {
    private static final int[] STARTS = {0, 2, 5, 12};
    private static final double BIAS_RATE = 0.3;

    private final int horizon;

    // By sample, output and command.
    private final double[][][] response;
    private final double[][] free;
    private final double[][] hessian;
    private final double[] levels;
    private double[] before;

    TrueMpc(LinearMachine machine, double penalty) {

        horizon = Math.max(20, machine.hold / 3);
        response = new double[2 * machine.hold + horizon][machine.outputs][machine.commands];
        for (int j = 0; j < machine.commands; j++) {
            LinearMachine.Process process = machine.new Process();
            double[] unit = new double[machine.commands];
            unit[j] = 1;
            for (double[][] sample : response) {
                double[] outputs = process.outputs();
                for (int i = 0; i < outputs.length; i++) {
                    sample[i][j] = outputs[i];
                }
                process.advance(unit);
            }
        }
        free = new double[response.length][machine.outputs];
        before = new double[machine.commands];
        levels = new double[STARTS.length * machine.commands];
        hessian = new double[levels.length][levels.length];
        for (int a = 0; a < levels.length; a++) {
            for (int b = 0; b < levels.length; b++) {
                for (int k = 1; k <= horizon; k++) {
                    for (int i = 0; i < machine.outputs; i++) {
                        hessian[a][b] += effect(a, k, i) * effect(b, k, i);
                    }
                }
                boolean neighbours = a / STARTS.length == b / STARTS.length && Math.abs(a - b) == 1;
                hessian[a][b] +=
                        penalty * (a == b ? (a % STARTS.length == STARTS.length - 1 ? 1 : 2) : neighbours ? -1 : 0);
            }
        }
    }

    /** Of one level, held from its start to the next one's. */
    private double effect(int level, int sample, int output) {
        int move = level % STARTS.length;
        int command = level / STARTS.length;
        double on = response[Math.max(0, sample - STARTS[move])][output][command];
        return move == STARTS.length - 1 ? on : on - response[Math.max(0, sample - STARTS[move + 1])][output][command];
    }

    @Override
    public double[] commands(double[] readings, double[] setpoints, double[] applied) {
        for (int i = 0; i < readings.length; i++) {
            double bias = 0;
            for (int k = 0; k < free.length; k++) {
                int from = Math.min(k + 1, free.length - 1);
                double value = free[from][i];
                for (int j = 0; j < applied.length; j++) {
                    value += response[from][i][j] * (applied[j] - before[j]);
                }
                bias = k == 0 ? BIAS_RATE * (readings[i] - value) : bias;
                free[k][i] = value + bias;
            }
        }
        before = applied.clone();
        double[] gradient = new double[levels.length];
        for (int a = 0; a < levels.length; a++) {
            for (int k = 1; k <= horizon; k++) {
                for (int i = 0; i < readings.length; i++) {
                    gradient[a] += effect(a, k, i) * (free[k][i] - setpoints[i]);
                }
            }
            for (int b = 0; b < levels.length; b++) {
                gradient[a] += hessian[a][b] * (levels[b] - applied[b / STARTS.length]);
            }
        }
        descend(gradient);
        return IntStream.range(0, applied.length)
                .mapToDouble(j -> levels[j * STARTS.length])
                .toArray();
    }

    private void descend(double[] gradient) {
        double greatest = 1;
        for (int sweep = 0; sweep < 2000 && greatest > 1e-6; sweep++) {
            greatest = 0;
            for (int a = 0; a < levels.length; a++) {
                double step = CommandLimits.clamp(levels[a] - gradient[a] / hessian[a][a], -1, 1) - levels[a];
                levels[a] += step;
                greatest = Math.max(greatest, Math.abs(step));
                for (int b = 0; b < levels.length; b++) {
                    gradient[b] += hessian[a][b] * step;
                }
            }
        }
    }
}
