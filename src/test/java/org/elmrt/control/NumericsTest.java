package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NumericsTest {
    @Property(seed = "1")
    void noAllowedPlanBeatsTheProgramsSolution(@ForAll long seed) {
        Random random = new Random(seed);
        double[] reach = random.nextBoolean() ? random.doubles(3, 0.05, 1).toArray() : new double[] {9, 9, 9};
        MoveProgram program = new MoveProgram(-1, 1, reach);
        for (int row = 0; row < 5; row++) {
            double[] slope = random.doubles(3, -1, 1).toArray();
            double error = 3 * random.nextGaussian();
            for (int i = 0; i < 3; i++) {
                program.gradient[i] += slope[i] * error;
                for (int j = 0; j < 3; j++) {
                    program.curvature[i][j] += slope[i] * slope[j] + (i == j ? 0.01 : 0);
                }
            }
        }
        double before = random.nextDouble(-1, 1);
        double[] start = random.doubles(3, -2, 2).toArray();
        program.makeFeasible(start, before);
        double[] best = new double[3];
        program.solve(start, before, best);

        double[] allowed = best.clone();
        program.makeFeasible(allowed, before);
        assertThat(allowed).isEqualTo(best);
        double least = Double.POSITIVE_INFINITY;
        for (int trial = 0; trial < 500; trial++) {
            double radius = Math.pow(10, random.nextDouble(-2, 0.5));
            for (int i = 0; i < 3; i++) {
                allowed[i] = best[i] + radius * random.nextGaussian();
            }
            program.makeFeasible(allowed, before);
            least = Math.min(least, cost(program, start, allowed));
        }
        assertThat(cost(program, start, best)).isLessThanOrEqualTo(least + 1e-5);
    }

    private static double cost(MoveProgram program, double[] start, double[] levels) {
        double cost = 0;
        for (int i = 0; i < 3; i++) {
            cost += program.gradient[i] * (levels[i] - start[i]);
            for (int j = 0; j < 3; j++) {
                cost += program.curvature[i][j] * (levels[i] - start[i]) * (levels[j] - start[j]) / 2;
            }
        }
        return cost;
    }

    @Property(seed = "1")
    void polesAreGradedByTheLargest(@ForAll long seed) {
        Random random = new Random(seed);
        double real = random.nextDouble(-1.3, 1.3);
        double radius = random.nextDouble(1.3);
        double twiceReal = 2 * radius * Math.cos(random.nextDouble(Math.PI));
        // (z - real) (z² - twiceReal z + radius²)
        double[] recursion = {real + twiceReal, -real * twiceReal - radius * radius, real * radius * radius};
        double largest = Math.max(Math.abs(real), radius);
        assertThat(new Poles(3).instability(recursion))
                .isEqualTo(largest > 1.2 ? 3 : largest > 1.05 ? 2 : largest > 1.005 ? 1 : 0);
    }
}
