package org.elmrt.control.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.LinearPlant;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.la4j.LinearAlgebra;
import org.la4j.Matrix;
import org.la4j.Vector;

class PlannerTest {
    private static final int PAST = 6;

    /** Dynamic matrix control: with y = free + G v and the moves D v - d, v = (GᵀG + DᵀWD)⁻¹(Gᵀ(r - free) + DᵀWd). */
    @Property(seed = "1", tries = 100)
    void onALinearPlantWithinItsLimitsItFindsTheLeastSquaresPlan(@ForAll long seed) {
        Random random = new Random(seed);
        LinearPlant truth = LinearPlant.random(random);
        int length = random.nextInt(4, 30);
        double penalty = Math.pow(10, random.nextDouble(-2, 1));
        double setpoint = random.nextGaussian();
        double load = 0.1 * random.nextGaussian();
        double[] y = random.doubles(PAST + truth.delay() + length, -1, 1).toArray();
        double[] u = random.doubles(y.length, -1, 1).toArray();

        PlantModel model = PlantModel.of(truth.estimator()).get(0);
        Simulation observed = new Simulation(model, 0);
        observed.rest(new double[1], 0);
        for (int k = 1; k <= PAST; k++) {
            observed.advance(new double[] {u[k - 1]});
            observed.setOutput(0, y[k]);
        }
        observed.setLoad(load);
        Knots knots = Horizon.knots(length, false);
        PlannedCommand[] commands = {new PlannedCommand(0, knots, length, new CommandLimits(-1e3, 1e3, 0), null)};
        PlannedOutput[] outputs = {new PlannedOutput(model, observed, commands, length)};
        Planner planner = new Planner(commands, outputs, length);
        planner.reset(0, u[PAST - 1]);
        commands[0].previous = u[PAST - 1];
        commands[0].penalty = penalty;
        Arrays.fill(outputs[0].setpoints, setpoint);
        planner.plan();
        int count = knots.count();
        Vector free = response(truth, y, u, load, knots, new double[count], length);
        Matrix g = Matrix.zero(length, count);
        Matrix moves = Matrix.identity(count);
        Matrix weights = Matrix.zero(count, count);
        for (int i = 0; i < count; i++) {
            double[] unit = new double[count];
            unit[i] = 1;
            g.setColumn(i, response(truth, y, u, load, knots, unit, length).subtract(free));
            weights.set(i, i, penalty / knots.gap(i));
            if (i > 0) {
                moves.set(i, i - 1, -1);
            }
        }
        Matrix penalised = moves.transpose().multiply(weights);
        Vector best = g.transpose()
                .multiply(g)
                .add(penalised.multiply(moves))
                .withSolver(LinearAlgebra.GAUSSIAN)
                .solve(g.transpose()
                        .multiply(free.multiply(-1).add(setpoint))
                        .add(penalised.getColumn(0).multiply(u[PAST - 1])));

        assertThat(planner.first(0)).isCloseTo(best.get(0), within(1e-8));
    }

    /** The outputs that a plan can reach, from the plant's own equation. */
    private static Vector response(
            LinearPlant truth, double[] y, double[] u, double load, Knots knots, double[] levels, int length) {
        double[] course = new double[length];
        knots.expand(levels, 0, course);
        System.arraycopy(course, 0, u, PAST, length);
        for (int k = PAST + 1; k < y.length; k++) {
            y[k] = truth.output(y, u, k) + load;
        }
        return Vector.fromArray(Arrays.copyOfRange(y, PAST + truth.delay(), y.length));
    }
}
