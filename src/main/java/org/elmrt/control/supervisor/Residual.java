package org.elmrt.control.supervisor;

import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.elmrt.control.regression.GainFit;
import org.elmrt.model.Channel;

/**
 * How far an output reads from where its inputs should have brought it. The model runs free, with the weights that it had at
 * the start, since an observer or a learner would soon explain a fault away. Values are in the output's units.
 */
final class Residual {
    private static final int RISES_TO_REST = 8;

    final PlantModel frozen;
    final Simulation plant;

    /** Of the working periods since the last test of a limit began. */
    final GainFit fit = new GainFit();

    private final Channel output;
    private final int stride;

    private final boolean settles;
    private final double rest;

    private boolean running;
    private double value;

    // The present working period.
    private final double[] meanInputs;
    private int frames;

    /** {@code frozen} is a copy of the model that nothing teaches. */
    Residual(PlantModel frozen, LoopResponse loop, List<CommandLimits> limits) {
        this.frozen = frozen;
        plant = new Simulation(frozen, 0);
        output = frozen.output();
        stride = frozen.stride();

        settles = Double.isFinite(loop.rise);
        meanInputs = new double[frozen.signals().inputWidth()];
        for (int command = 0; command < limits.size(); command++) {
            meanInputs[frozen.signals().commandSources().get(command)] =
                    frozen.command(command).scale(limits.get(command).safe());
        }
        plant.rest(meanInputs, output.scale(output.center()));
        for (int step = 0; settles && step < RISES_TO_REST * loop.rise; step++) {
            plant.advance(meanInputs);
            plant.simulate(0);
        }
        rest = settles ? expected() : Double.NaN;
    }

    boolean isRunning() {
        return running;
    }

    /** Starts the model at rest at {@code from}, if the output settles and the reading is not NaN. */
    void start(double[] inputs, double reading, double from) {
        running = settles && !Double.isNaN(reading);
        plant.rest(inputs, running ? output.scale(from) : 0);
        value = running ? reading - from : 0;
    }

    /** While it runs, takes a frame's scaled inputs, and its reading or NaN. */
    void observe(double[] inputs, double reading) {
        frames++;
        for (int i = 0; i < meanInputs.length; i++) {
            meanInputs[i] += (inputs[i] - meanInputs[i]) / frames;
        }
        if (frames == stride) {
            frames = 0;
            plant.advance(meanInputs);
            plant.simulate(0);
        }
        value += Double.isNaN(reading) ? 0 : (reading - expected() - value) / (2 * stride);
    }

    /** Starts again from the next reading, after an outage. */
    void restart() {
        running = false;
        frames = 0;
        value = 0;
    }

    /** The reading less {@link #expected}, smoothed. It stays 0 for an output that integrates, which any load takes anywhere. */
    double value() {
        return value;
    }

    double expected() {
        return output.unscale(plant.output(0));
    }

    /**
     * The share of the actuators' effect that is left, or 1 without proof of wear. Wear shows both in the way from rest and in the {@link
     * #fit}, where a load shows only in the one and an error in the model's lags only in the other.
     */
    double effectLeft() {
        double share = Math.max(fit.slope(), 1 + value / (expected() - rest));
        return fit.least() > 0 && fit.most() < 1 && share < 1 ? share : 1;
    }

    double trainedSpan() {
        return output.high() - output.low();
    }

    /** Where the output settles under the safe commands; NaN if it does not. */
    double rest() {
        return rest;
    }
}
