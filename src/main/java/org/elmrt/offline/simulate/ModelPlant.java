package org.elmrt.offline.simulate;

import java.util.stream.Collectors;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.FreeRun;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;

/** A model with a command, run free. */
public final class ModelPlant implements Plant {
    private final FreeRun model;
    private final double[] commands = new double[1];

    /** Settled under the rest command. */
    public ModelPlant(Estimator trained, double restCommand) {
        model = new FreeRun(trained, new double[] {restCommand});
    }

    /** The names and the resting disturbances of a model. */
    public static Wiring wiring(PlantModel model) {
        return new Wiring(
                model.output().name(),
                model.command(0).name(),
                Controllable.disturbances(model.signals()).stream()
                        .collect(Collectors.toMap(Channel::name, Channel::center)));
    }

    @Override
    public double output() {
        return model.output(0);
    }

    @Override
    public void advance(double command, double wear) {
        commands[0] = command;
        model.advance(commands);
    }

    @Override
    public boolean isReady() {
        return true;
    }
}
