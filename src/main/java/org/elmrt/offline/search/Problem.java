package org.elmrt.offline.search;

import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * What to minimise, with every coordinate between {@code low} and {@code high}.
 *
 * @param objectives makes an equal objective for each thread that needs one
 */
public record Problem(int dimensions, double low, double high, Supplier<Objective> objectives) {
    double width() {
        return high - low;
    }

    double[][] randomPoints(int count, RandomGenerator random) {
        double[][] points = new double[count][dimensions];
        for (double[] point : points) {
            for (int d = 0; d < dimensions; d++) {
                point[d] = low + width() * random.nextDouble();
            }
        }
        return points;
    }
}
