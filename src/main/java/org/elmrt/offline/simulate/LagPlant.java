package org.elmrt.offline.simulate;

import java.util.List;

/**
 * Outputs that are each a sum of paths. A path has a gain, a dead time and first-order lags in series, perhaps followed by
 * an integrator:
 *
 * <pre>
 *   y - y₀ = Σ K e^(-θs) (u - u₀) / Π (1 + τᵢ s)
 * </pre>
 */
public final class LagPlant implements CoupledPlant {
    /** Steps within a sample. Each lag is exact for a held input, and so the chain is nearly so. */
    private static final int STEPS = 50;

    /**
     * The constants of the way from one command to one output.
     *
     * @param gain output per unit of command; for an integrating path, per second too
     * @param lags in seconds, as is the dead time
     */
    public record Transfer(
            int command, int output, double gain, List<Double> lags, double deadTime, boolean integrates) {}

    private final List<State> paths;
    private final double[] restCommands;
    private final double[] restOutputs;

    private static final class State {
        private final Transfer transfer;
        private final double stepSeconds;
        private final double[] underway;
        private final double[] decays;
        private final double[] states;
        private int next;
        private double change;

        State(Transfer transfer, double stepSeconds) {
            this.transfer = transfer;
            this.stepSeconds = stepSeconds;
            underway = new double[1 + (int) Math.round(transfer.deadTime() / stepSeconds)];
            decays = transfer.lags().stream()
                    .mapToDouble(lag -> Math.exp(-stepSeconds / lag))
                    .toArray();
            states = new double[decays.length];
        }

        void advance(double fromRest) {
            for (int step = 0; step < STEPS; step++) {
                underway[next] = transfer.gain() * fromRest;
                next = (next + 1) % underway.length;
                double value = underway[next];
                for (int i = 0; i < states.length; i++) {
                    states[i] = value + decays[i] * (states[i] - value);
                    value = states[i];
                }
                change = transfer.integrates() ? change + value * stepSeconds : value;
            }
        }
    }

    public LagPlant(List<Transfer> transfers, double[] restCommands, double[] restOutputs, double periodSeconds) {
        paths = transfers.stream()
                .map(transfer -> new State(transfer, periodSeconds / STEPS))
                .toList();
        this.restCommands = restCommands.clone();
        this.restOutputs = restOutputs.clone();
    }

    @Override
    public double output(int output) {
        return restOutputs[output]
                + paths.stream()
                        .filter(path -> path.transfer.output() == output)
                        .mapToDouble(path -> path.change)
                        .sum();
    }

    @Override
    public void advance(double[] commands, double wear) {
        paths.forEach(path -> path.advance(commands[path.transfer.command()] - restCommands[path.transfer.command()]));
    }
}
