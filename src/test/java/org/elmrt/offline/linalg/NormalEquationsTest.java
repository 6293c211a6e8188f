package org.elmrt.offline.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.la4j.LinearAlgebra;
import org.la4j.Matrix;

class NormalEquationsTest {
    /** The sizes fall on each side of the tiles and of the rows that are subtracted at once. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4, 15, 16, 17, 63, 65, 82})
    void penalizedWeightsAndVariancesAreThoseOfTheInverse(int size) {
        SplittableRandom random = new SplittableRandom(size);
        int sides = 1 + size % 19;
        NormalEquations equations = new NormalEquations(size, sides);
        for (int row = 0; row < 70; row++) {
            equations.add(random.doubles(equations.newRow().length, -1, 1).toArray(), random.nextDouble());
        }
        double[] penalties = random.doubles(size, 0.01, 1).toArray();
        Matrix penalized =
                Matrix.zero(size, size).transform((i, j, zero) -> equations.get(i, j) + (i == j ? penalties[i] : 0));
        Matrix inverse = penalized.withInverter(LinearAlgebra.GAUSS_JORDAN).inverse();
        Matrix expected =
                inverse.multiply(Matrix.zero(size, sides).transform((i, side, zero) -> equations.get(i, size + side)));

        LeastSquares factored = equations.factor(penalties);

        double[] variances = factored.variances();
        double[] weights = new double[size];
        for (int side = 0; side < sides; side++) {
            factored.solve(side, weights);
            for (int i = 0; i < size; i++) {
                assertThat(weights[i]).isCloseTo(expected.get(i, side), within(1e-9));
                assertThat(variances[i]).isCloseTo(inverse.get(i, i), within(1e-9));
            }
        }
    }
}
