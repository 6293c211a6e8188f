package org.elmrt.control.plant;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How an output answers a step of one command, from the middle of its training log. Everything that a user would
 * otherwise tune follows from this. Times count working periods, and values are in scaled units.
 */
public final class StepResponse {
    /** How long it is followed after the dead time. */
    public static final int SAMPLES = 200;

    /** A slower plant is planned for as an integrator, which bounds the work per sample. */
    private static final int LONGEST_HORIZON = 40;
    /** Training chooses a working period that keeps a true lag well below this. */
    private static final int LONGEST_LAG = 1000;

    // Where the rise is long beside the dead time, the loop is much faster than the plant, and so short a horizon does.
    private static final int LEAST_HORIZON = 7;
    private static final int DEAD_TIMES = 3;

    /** The log's range of commands is cut into this many parts, to find the steepest. */
    private static final int PARTS = 4;

    private static final double SMALL_LOAD = 1e-4;

    private final PlantModel model;
    private final int command;
    private final int delay;
    private final double[] unit;
    private final int sign;
    private final int rise;
    private final double slope;
    private final double lateness;
    private final double steepest;
    private final double loadGain;

    StepResponse(PlantModel model, int command) {
        this.model = model;
        this.command = command;
        delay = Lags.ofCommand(model.signals(), command).shortest();
        unit = between(0.25, 0.75);
        double end = unit[SAMPLES - 1];
        sign = end < 0 ? -1 : 1;
        rise = 1
                + IntStream.range(0, SAMPLES)
                        .filter(step -> unit[step] / end >= 0.63)
                        .findFirst()
                        .orElse(0);
        int fastest = fastest(unit);
        slope = Math.max(1e-12, sign * change(unit, fastest));
        lateness = Math.max(0, fastest + 1 - sign * unit[fastest] / slope);
        double greatest = slope;
        for (double part = 0; part < PARTS; part++) {
            double[] local = between(part / PARTS, (part + 1) / PARTS);
            greatest = Math.max(greatest, slope * sign * local[horizon() - 1] / Math.max(slope, gain()));
        }
        steepest = greatest;
        double[] plain = simulate(1, 0.5, 0);
        double[] loaded = simulate(1, 0.5, SMALL_LOAD);
        loadGain = IntStream.range(0, horizon())
                .mapToDouble(step -> Math.abs(loaded[step] - plain[step]) / SMALL_LOAD)
                .reduce(1, Math::max);
    }

    /** The command's place among the plant's. */
    public int command() {
        return command;
    }

    /** The output's units for each of the command's, where the scaled values are equal. */
    public double units() {
        return model.command(command).gain() / model.output().gain();
    }

    /** The samples before a command first shows in the output; at least 1. */
    public int delay() {
        return delay;
    }

    /** 1 where more command raises the output in the end, else -1. */
    public int sign() {
        return sign;
    }

    /** The samples after the delay until the output has gone 63 % of its way. */
    public int rise() {
        return rise;
    }

    /** Whether it has all but ended within {@link #SAMPLES}. */
    public boolean settles() {
        return 4 * rise < SAMPLES;
    }

    /** The {@link #rise} of a plant however slow, from the decay of its tail; infinite for one that integrates. */
    public double wholeRise() {
        if (settles()) {
            return rise;
        }
        int span = SAMPLES / 4;
        double decay = (unit[SAMPLES - 1] - unit[SAMPLES - 1 - span])
                / (unit[SAMPLES - 1 - span] - unit[SAMPLES - 1 - 2 * span]);
        double lag = -span / Math.log(decay);
        return lag > 0 && lag < LONGEST_LAG ? Math.max(rise, lag) : Double.POSITIVE_INFINITY;
    }

    /** The part of the rise that matters for control. */
    public int horizon() {
        return (int) Math.min(Math.min(rise, LONGEST_HORIZON), LEAST_HORIZON + DEAD_TIMES * (delay + lateness));
    }

    /** The output's change this many samples after a unit step, in the direction of {@link #sign}. */
    public double after(int samples) {
        return samples < delay ? 0 : sign * unit[Math.min(samples - delay, SAMPLES - 1)];
    }

    /** The output's change by the end of the horizon, for a unit step. */
    public double gain() {
        return after(delay + horizon() - 1);
    }

    /** Its greatest change from one sample to the next. */
    public double slope() {
        return slope;
    }

    /** The same wherever in the log's range of commands the plant is fastest. */
    public double steepest() {
        return steepest;
    }

    /** How long after the delay the tangent at the greatest slope starts: the mark of further lags. */
    public double lateness() {
        return lateness;
    }

    /** The output's greatest change within the horizon, when a unit is added to the model's every step. */
    public double loadGain() {
        return loadGain;
    }

    private int fastest(double[] response) {
        int fastest = 0;
        for (int step = 1; step < SAMPLES; step++) {
            fastest = sign * change(response, step) > sign * change(response, fastest) ? step : fastest;
        }
        return fastest;
    }

    private static double change(double[] response, int step) {
        return response[step] - (step == 0 ? 0 : response[step - 1]);
    }

    /** The response per unit of command, between two shares of the log's range. */
    private double[] between(double low, double high) {
        double[] up = simulate(delay, high, 0);
        double[] down = simulate(delay, low, 0);
        Arrays.setAll(
                up, step -> (up[step] - down[step]) / (model.commandAt(command, high) - model.commandAt(command, low)));
        return up;
    }

    /** The outputs from step {@code first} on. */
    private double[] simulate(int first, double share, double load) {
        Simulation plant = new Simulation(model, 0);
        double[] inputs = new double[model.signals().inputWidth()];
        plant.rest(
                inputs,
                model.output().scale((model.output().low() + model.output().high()) / 2));
        plant.setLoad(load);
        inputs[model.signals().commandSources().get(command)] = model.commandAt(command, share);
        double[] outputs = new double[SAMPLES];
        for (int step = 1; step < first + SAMPLES; step++) {
            plant.advance(inputs);
            outputs[Math.max(0, step - first)] = plant.simulate(0);
        }
        return outputs;
    }
}
