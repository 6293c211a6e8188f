package org.elmrt.control.plant;

import java.util.Arrays;
import java.util.List;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;

/** A trained model run as a plant, frame by frame. Its disturbances stay at their means, and between its steps it runs straight. */
public final class FreeRun {
    private final List<PlantModel> models;
    private final List<Simulation> simulations;
    private final Signals signals;
    private final double[] inputs;
    private final double[] sums;
    private final double[] before;
    private int frames;

    /** Settled under these commands. */
    public FreeRun(Estimator trained, double[] rest) {
        models = PlantModel.of(trained);
        simulations = models.stream().map(model -> new Simulation(model, 0)).toList();
        signals = trained.model().signals();
        InputEncoder encoder = new InputEncoder(signals.inputs());
        encoder.encode(signals.inputs().stream().mapToDouble(Channel::center).toArray());
        inputs = encoder.encoded();
        sums = new double[rest.length];
        before = new double[models.size()];
        setCommands(rest, 1);
        simulations.forEach(simulation -> simulation.rest(inputs, 0));
        for (int step = 0; step < StepResponse.SAMPLES; step++) {
            step();
        }
        Arrays.setAll(before, output -> simulations.get(output).output(0));
    }

    /** In the output's own units. */
    public double output(int output) {
        // A step's output is the mean of its period, so the line goes on from the last two.
        double after = simulations.get(output).output(0);
        return models.get(output).output().unscale(after + (after - before[output]) * frames / stride());
    }

    /** The deviation of that output's noise in the log. */
    public double noise(int output) {
        return models.get(output).noise();
    }

    /** Applies the commands for one frame. */
    public void advance(double[] commands) {
        Arrays.setAll(sums, command -> sums[command] + commands[command]);
        if (++frames == stride()) {
            setCommands(sums, frames);
            step();
            Arrays.fill(sums, 0);
            frames = 0;
        }
    }

    private int stride() {
        return models.get(0).stride();
    }

    private void setCommands(double[] totals, int count) {
        for (int command = 0; command < totals.length; command++) {
            inputs[signals.commandSources().get(command)] =
                    models.get(0).command(command).scale(totals[command] / count);
        }
    }

    private void step() {
        for (int output = 0; output < before.length; output++) {
            Simulation simulation = simulations.get(output);
            before[output] = simulation.output(0);
            simulation.advance(inputs);
            simulation.simulate(0);
        }
    }
}
