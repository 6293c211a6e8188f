package org.elmrt.control;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.elmrt.api.ElmController;
import org.elmrt.control.LinearMachine.Path;
import org.elmrt.learn.Estimator;

/** A machine at its setpoints, which a test then breaks. -Dmachine.first and -Dmachine.count choose the random ones, and -Dmachine.size their size. */
final class MachineRig {
    static final int FIRST = Integer.getInteger("machine.first", 0);
    static final int COUNT = Integer.getInteger("machine.count", 4);
    static final int SIZE = Integer.getInteger("machine.size", 2);
    static final double[] NONE = {};
    private static final Map<Object, Estimator> MODELS = new ConcurrentHashMap<>();

    /** u1 moves both outputs, and u2 only the second. */
    static final LinearMachine CHAIN =
            new LinearMachine(0.004, new Path[] {new Path(1.5, 12, 0, 2), Path.NONE}, new Path[] {
                new Path(-0.7, 20, 0, 7), new Path(1.2, 9, 2, 1)
            });

    final ElmController controller;
    final LinearMachine.Process process;
    final double[] setpoints;
    final double[] commands;
    final SplittableRandom random = new SplittableRandom(5);
    UnaryOperator<double[]> sensors = readings -> readings;
    UnaryOperator<double[]> actuators = sent -> sent;

    MachineRig(LinearMachine machine, Estimator model, ControlSettings settings, double... setpoints) {
        controller = new ElmController(model, settings);
        process = machine.new Process();
        this.setpoints = setpoints;
        commands = new double[machine.commands];
        run(machine.hold);
    }

    /** Returns the commands' mean distances from the safe 0. */
    double[] run(int samples) {
        double[] means = new double[commands.length];
        for (int k = 0; k < samples; k++) {
            controller.step(sensors.apply(process.read(random)), setpoints, NONE, commands);
            process.advance(actuators.apply(commands.clone()));
            Arrays.setAll(means, j -> means[j] + Math.abs(commands[j]) / samples);
        }
        return means;
    }

    static Estimator model(LinearMachine machine, Object key) {
        return MODELS.computeIfAbsent(key, unused -> machine.model()).copy();
    }

    static UnaryOperator<double[]> replacing(int index, DoubleUnaryOperator change) {
        return values -> {
            values[index] = change.applyAsDouble(values[index]);
            return values;
        };
    }
}
