package org.elmrt.control.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.control.CommandLimits;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

class MoveProgramTest {
    /** A programme of up to four commands, with bounds, rate limits, held commands and soft limits, each or not. */
    private static final class Problem {
        final int size;
        final MoveProgram program;
        final double[] origin;
        final double[] outputs;
        final double[][] slopes;
        final double least;
        final double most;

        Problem(Random random, int mostRows) {
            int knots = random.nextInt(1, 5);
            size = knots * random.nextInt(1, 5);
            int rows = random.nextBoolean() ? 0 : random.nextInt(1, mostRows);
            program = new MoveProgram(size, rows);
            double pull = Math.pow(10, random.nextDouble(-1, 1.5));
            double ridge = Math.pow(10, random.nextDouble(-4, 0));
            double[] slope = new double[size];
            for (int row = 0; row < 2 * size; row++) {
                // Neighbouring levels have much the same effect.
                Arrays.setAll(slope, i -> (i == 0 ? 0 : slope[i - 1]) + random.nextGaussian());
                double error = pull * random.nextGaussian();
                for (int i = 0; i < size; i++) {
                    program.gradient[i] += slope[i] * error;
                    for (int j = 0; j <= i; j++) {
                        program.curvature[i * size + j] += slope[i] * slope[j] + (i == j ? ridge : 0);
                    }
                }
            }
            for (int at = 0; at < size; at += knots) {
                double step = random.nextBoolean() ? Double.POSITIVE_INFINITY : random.nextInt(1, 5) / 8.0;
                PlannedCommand command =
                        new PlannedCommand(at, new Knots(knots, 5, 9), 9, new CommandLimits(-1, 1, 0, step), null);
                // Whole eighths make bounds and reaches meet exactly, which is the degenerate case.
                command.previous = random.nextInt(-8, 9) / 8.0;
                command.held = random.nextInt(6) == 0 ? command.previous : Double.NaN;
                command.constrain(program);
            }
            origin = random.doubles(size, -2, 2).toArray();
            outputs = random.doubles(rows, -1, 1).toArray();
            slopes = IntStream.range(0, size)
                    .mapToObj(i -> random.doubles(rows, -0.3, 0.3).toArray())
                    .toArray(double[][]::new);
            least = random.nextBoolean() ? Double.NEGATIVE_INFINITY : -random.nextDouble();
            most = random.nextDouble();
            program.soft.add(outputs, slopes, rows, least, most);
        }

        double cost(double[] levels) {
            double cost = 0;
            for (int i = 0; i < size; i++) {
                cost += program.gradient[i] * (levels[i] - origin[i]);
                for (int j = 0; j <= i; j++) {
                    cost += (i == j ? 0.5 : 1)
                            * program.curvature[i * size + j]
                            * (levels[i] - origin[i])
                            * (levels[j] - origin[j]);
                }
            }
            for (int row = 0; row < outputs.length; row++) {
                double value = outputs[row];
                for (int i = 0; i < size; i++) {
                    value += slopes[i][row] * (levels[i] - origin[i]);
                }
                cost += SoftLimits.WEIGHT / 2 * Math.pow(Math.max(0, Math.max(value - most, least - value)), 2);
            }
            return cost;
        }

        /** By ojAlgo's convex solver, in the steps from the origin and with a slack for each soft row. */
        double[] oracle() {
            ExpressionsBasedModel model = new ExpressionsBasedModel();
            for (int i = 0; i < size; i++) {
                model.addVariable().lower(program.low[i] - origin[i]).upper(program.high[i] - origin[i]);
            }
            Expression cost = model.addExpression().weight(1);
            for (int i = 0; i < size; i++) {
                cost.set(i, program.gradient[i]);
                for (int j = 0; j < size; j++) {
                    cost.set(i, j, program.curvature[Math.max(i, j) * size + Math.min(i, j)] / 2);
                }
                if (Double.isFinite(program.reach[i])) {
                    double apart = origin[i] - origin[i - 1];
                    model.addExpression()
                            .set(i, 1)
                            .set(i - 1, -1)
                            .lower(-program.reach[i] - apart)
                            .upper(program.reach[i] - apart);
                }
            }
            for (int row = 0; row < outputs.length; row++) {
                model.addVariable();
                cost.set(size + row, size + row, 0.5);
                Expression limit = model.addExpression()
                        .set(size + row, 1 / Math.sqrt(SoftLimits.WEIGHT))
                        .upper(most - outputs[row]);
                if (Double.isFinite(least)) {
                    limit.lower(least - outputs[row]);
                }
                for (int i = 0; i < size; i++) {
                    limit.set(i, slopes[i][row]);
                }
            }
            Optimisation.Result result = model.minimise();
            assertThat(result.getState().isOptimal()).isTrue();
            return IntStream.range(0, size)
                    .mapToDouble(i -> origin[i] + result.doubleValue(i))
                    .toArray();
        }
    }

    @Property(seed = "1", tries = 300)
    void itFindsWhatAnIndependentSolverFinds(@ForAll long seed) {
        Problem problem = new Problem(new Random(seed), 12);
        double[] best = new double[problem.size];
        problem.program.solve(problem.origin, best);
        double[] theirs = problem.oracle();
        assertThat(best).containsExactly(theirs, within(1e-4));
        assertThat(problem.cost(best))
                .isCloseTo(problem.cost(theirs), within(1e-6 * (1 + Math.abs(problem.cost(theirs)))));
    }

    @Property(seed = "2", tries = 5000)
    void itEndsWithinItsBoundOnAnAllowedPlan(@ForAll long seed) {
        Problem problem = new Problem(new Random(seed), 200);
        double[] best = new double[problem.size];
        assertThat(problem.program.solve(problem.origin, best)).isTrue();
        double[] allowed = best.clone();
        problem.program.makeFeasible(allowed);
        assertThat(best).containsExactly(allowed, within(1e-9));
    }
}
