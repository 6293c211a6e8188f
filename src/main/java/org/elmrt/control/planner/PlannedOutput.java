package org.elmrt.control.planner;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.control.plant.Lags;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.elmrt.kernel.Kernels;

/**
 * One output's course under a plan, from the first step that a command can reach, with its cost and its derivatives by
 * the plan's levels. Scaled units.
 */
final class PlannedOutput {
    /**
     * Commands that share an output may first move it one way and in the end the other. The end must then count for more,
     * or the loop settles on the wrong side: its error is taken to last for this many horizons.
     */
    private static final double TAILS = 4;

    /** The steps before a command can show. */
    final int delay;
    /** By step, what it should be. Read only if it {@link #tracks}. */
    final double[] setpoints;

    /** Whether its state is known, so that it counts at all. */
    boolean counts = true;

    boolean tracks = true;
    double least = Double.NEGATIVE_INFINITY;
    double most = Double.POSITIVE_INFINITY;
    // The same limits without room for a stepped command's ripple.
    double floor = Double.NEGATIVE_INFINITY;
    double ceiling = Double.POSITIVE_INFINITY;
    /** A plan that ends further than this from the setpoint may be caught in a local minimum. */
    double tolerance;

    private final Simulation observed;
    // Holds the observed lags, then the horizon. The last step of a plan has age 0.
    private final Simulation future;
    private final PlannedCommand[] commands;
    private final Lags[] commandLags;
    private final Lags outputLags;
    private final boolean linear;
    private final int length;
    // The steps beyond the plan for which its last error is taken to last.
    private double tail;
    private final boolean shared;
    private final double[] outputs;
    private final double[] errors;
    // By level, then by step.
    private final double[][] sensitivity;
    private final double[] response;
    private final double[] feedback;
    private boolean differentiated;

    PlannedOutput(PlantModel plant, Simulation observed, PlannedCommand[] commands, int length) {
        this.observed = observed;
        this.commands = commands;
        this.length = length;
        commandLags = IntStream.range(0, commands.length)
                .mapToObj(i -> Lags.ofCommand(plant.signals(), i))
                .toArray(Lags[]::new);
        outputLags = Lags.ofOutput(plant.signals());
        linear = plant.model().hidden().nodes() == 0;
        delay = Arrays.stream(commandLags)
                .filter(lags -> lags.count() > 0)
                .mapToInt(Lags::shortest)
                .min()
                .orElse(1);
        shared = Arrays.stream(commandLags).filter(lags -> lags.count() > 0).count() > 1;
        future = new Simulation(plant, delay + length);
        setpoints = new double[length];
        outputs = new double[length];
        errors = new double[length];
        sensitivity = new double[commands[commands.length - 1].end()][length];
        response = new double[length];
        feedback = new double[outputLags.count()];
    }

    boolean isLinear() {
        return linear;
    }

    /** Starts from the observed state, and runs through the steps that no new command can reach. */
    void start() {
        // While a profile moves, the plan's end is not where the plant will stay.
        tail = shared && setpoints[0] == setpoints[length - 1] ? TAILS * length : 0;
        future.copyLagsFrom(observed);
        future.setLoad(observed.load());
        future.holdInputs(delay + length - 1);
        for (int step = 1; step < delay; step++) {
            future.simulate(age(step));
        }
    }

    /** Whether the plan last linearised ends away from the setpoint, or beyond a limit. */
    boolean endsAstray() {
        double end = outputs[length - 1];
        return (tracks && Math.abs(end - setpoints[length - 1]) > tolerance)
                || Math.abs(SoftLimits.excess(end, least, most)) > tolerance;
    }

    /** The cost of the commands' courses, or some value above {@code enough} once that is sure. */
    double cost(double enough) {
        double cost = 0;
        for (int step = 0; step < length && cost < enough; step++) {
            cost += cost(step, simulate(step));
        }
        return cost;
    }

    /** The squared excess over the outer limits under those courses. */
    double excess() {
        double sum = 0;
        for (int step = 0;
                step < length && (floor > Double.NEGATIVE_INFINITY || ceiling < Double.POSITIVE_INFINITY);
                step++) {
            double excess = SoftLimits.excess(simulate(step), floor, ceiling);
            sum += excess * excess;
        }
        return sum;
    }

    /** Simulates the next step of a linearisation, with fresh derivatives or not, and returns its cost. */
    double linearise(int step, boolean fresh) {
        outputs[step] = simulate(step);
        errors[step] = outputs[step] - setpoints[step];
        if (!linear && (fresh || !differentiated)) {
            differentiate(step);
        }
        return cost(step, outputs[step]);
    }

    /** After the last step, adds the cost's gradient and Gauss-Newton curvature to the program. */
    void addTo(MoveProgram program, boolean fresh) {
        if (linear && (fresh || !differentiated)) {
            superpose();
        }
        differentiated = true;
        Kernels kernels = Kernels.active();
        for (int i = 0; tracks && i < sensitivity.length; i++) {
            double last = tail * sensitivity[i][length - 1];
            program.gradient[i] += kernels.dot(sensitivity[i], 0, errors, 0, length) + last * errors[length - 1];
            for (int j = 0; j <= i; j++) {
                program.curvature[i * sensitivity.length + j] +=
                        kernels.dot(sensitivity[i], 0, sensitivity[j], 0, length) + last * sensitivity[j][length - 1];
            }
        }
        if (least > Double.NEGATIVE_INFINITY || most < Double.POSITIVE_INFINITY) {
            program.soft.add(outputs, sensitivity, length, least, most);
        }
    }

    private double cost(int step, double output) {
        double error = tracks ? output - setpoints[step] : 0;
        double excess = SoftLimits.excess(output, least, most);
        return (step == length - 1 ? 1 + tail : 1) * error * error + SoftLimits.WEIGHT * excess * excess;
    }

    /** Applies a step's commands, and returns the first output that they can reach. */
    private double simulate(int step) {
        for (int command = 0; command < commands.length; command++) {
            future.setCommand(command, age(step), commands[command].course[step]);
        }
        return future.simulate(age(delay + step));
    }

    /** The row that lies this many steps after the present. */
    private int age(int step) {
        return delay + length - 1 - step;
    }

    /** The chain rule through the lags, for the output just simulated. */
    private void differentiate(int step) {
        future.differentiate();
        for (double[] byStep : sensitivity) {
            byStep[step] = 0;
        }
        for (int command = 0; command < commands.length; command++) {
            Lags lags = commandLags[command];
            for (int tap = 0; tap < lags.count(); tap++) {
                int from = step + delay - lags.lag(tap);
                if (from >= 0) {
                    double slope = future.slope(lags.regressor(tap));
                    double[] shares = commands[command].knots.shares(from);
                    for (int knot = 0; knot < shares.length; knot++) {
                        sensitivity[commands[command].at + knot][step] += slope * shares[knot];
                    }
                }
            }
        }
        for (int tap = 0; tap < outputLags.count(); tap++) {
            int from = step - outputLags.lag(tap);
            if (from >= 0) {
                double slope = future.slope(outputLags.regressor(tap));
                for (double[] byStep : sensitivity) {
                    byStep[step] += slope * byStep[from];
                }
            }
        }
    }

    /** A linear model's slopes are the same at each step, so a level's effect is a sum of shifted responses to ramps. */
    private void superpose() {
        future.differentiate();
        for (int tap = 0; tap < feedback.length; tap++) {
            feedback[tap] = future.slope(outputLags.regressor(tap));
        }
        Kernels kernels = Kernels.active();
        for (int command = 0; command < commands.length; command++) {
            Knots knots = commands[command].knots;
            int at = commands[command].at;
            findPulseResponse(commandLags[command]);
            double step = 0;
            double ramp = 0;
            for (int k = 0; k < length; k++) {
                step += response[k];
                sensitivity[at][k] = step;
                response[k] = ramp;
                ramp += step;
            }
            for (int knot = 1; knot < knots.count(); knot++) {
                // The effect of the rise from the knot before to this one moves from that level to this.
                double[] own = sensitivity[at + knot];
                int from = Math.min(length, knots.step(knot - 1));
                int to = Math.min(length, knots.step(knot));
                Arrays.fill(own, 0);
                kernels.addScaled(1.0 / knots.gap(knot), response, 0, own, from, length - from);
                kernels.addScaled(-1.0 / knots.gap(knot), response, 0, own, to, length - to);
                kernels.addScaled(-1, own, 0, sensitivity[at + knot - 1], 0, length);
            }
        }
    }

    private void findPulseResponse(Lags lags) {
        Arrays.fill(response, 0);
        for (int tap = 0; tap < lags.count(); tap++) {
            if (lags.lag(tap) - delay < length) {
                response[lags.lag(tap) - delay] += future.slope(lags.regressor(tap));
            }
        }
        for (int k = 1; k < length; k++) {
            double sum = response[k];
            for (int tap = feedback.length - 1; tap >= 0; tap--) {
                sum += k < outputLags.lag(tap) ? 0 : feedback[tap] * response[k - outputLags.lag(tap)];
            }
            response[k] = sum;
        }
    }
}
