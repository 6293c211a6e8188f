package org.elmrt.offline.simulate;

import org.elmrt.control.plant.FreeRun;

/** A model with commands, run free. */
public record ModelPlant(FreeRun model) implements CoupledPlant {
    @Override
    public double output(int output) {
        return model.output(output);
    }

    @Override
    public void advance(double[] commands, double wear) {
        model.advance(commands);
    }
}
