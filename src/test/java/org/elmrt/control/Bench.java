package org.elmrt.control;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Plant;

/** A plant with a noisy sensor, in a loop with whatever a test puts there. */
public final class Bench {
    /** Means over a run: the error in the plant's units, and the move as a share of the range. */
    public record Score(double error, double move, double worstError, double greatestMove) {}

    /** What reaches the plant of each command. */
    public DoubleUnaryOperator actuator = command -> command;

    private final Benchmark benchmark;
    private final Plant plant;
    private final Random random = new Random(7);
    private double last;

    public Bench(Benchmark benchmark) {
        this.benchmark = benchmark;
        plant = benchmark.atRest();
        last = benchmark.restCommand();
    }

    public double output() {
        return plant.output();
    }

    public double read() {
        return plant.output() + benchmark.noise() * random.nextGaussian();
    }

    /** Advances the unworn plant, and returns the command. */
    public double apply(double command) {
        return apply(command, 0);
    }

    private double apply(double command, double wear) {
        plant.advance(actuator.applyAsDouble(command), wear);
        last = command;
        return command;
    }

    public double lastCommand() {
        return last;
    }

    /** The benchmark's scored run, with drift. */
    public Score track(DoubleBinaryOperator controller) {
        return run(controller, benchmark.schedule(Benchmark.SAMPLES), true);
    }

    public Score hold(DoubleBinaryOperator controller, double setpoint, int samples) {
        double[] setpoints = new double[samples];
        Arrays.fill(setpoints, setpoint);
        return run(controller, setpoints, false);
    }

    public Score run(DoubleBinaryOperator controller, double[] setpoints, boolean drift) {
        double error = 0;
        double move = 0;
        double worstError = 0;
        double greatestMove = 0;
        for (int k = 0; k < setpoints.length; k++) {
            double command = controller.applyAsDouble(read(), setpoints[k]);
            error += Math.abs(setpoints[k] - output());
            move += Math.abs(command - last);
            worstError = Math.max(worstError, Math.abs(setpoints[k] - output()));
            greatestMove = Math.max(greatestMove, Math.abs(command - last));
            apply(command, drift ? Benchmark.wear(k) : 0);
        }
        return new Score(
                error / setpoints.length,
                move / setpoints.length / benchmark.limits().width(),
                worstError,
                greatestMove);
    }
}
