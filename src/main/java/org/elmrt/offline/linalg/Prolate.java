package org.elmrt.offline.linalg;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.la4j.Matrix;
import org.la4j.decomposition.EigenDecompositor;

/**
 * Prolate spheroidal wave functions of order zero, as Legendre series. In the Legendre basis their differential
 * operator is a matrix with three diagonals, whose eigenvectors are the series. Normalising the basis would make it
 * symmetric, but la4j's routine for symmetric matrices takes seconds here, and its general one milliseconds.
 */
public final class Prolate {
    private static final double GREATEST_BANDWIDTH = 40;

    private Prolate() {}

    /** The first {@code count} functions in turn, each positive at τ = 1 and with a mean square of 1 on [-1, 1]. */
    public static double[] series(int count, double bandwidth) {
        if (!(bandwidth > 0 && bandwidth <= GREATEST_BANDWIDTH)) {
            throw new BadInputException("the prolate bandwidth must be above 0 and at most 40, not " + bandwidth);
        }
        // Past about this many terms the coefficients are below rounding.
        int terms = count + (int) bandwidth + 20;
        Matrix[] eigen = new EigenDecompositor(operator(terms, bandwidth * bandwidth)).decompose();
        List<Integer> order = IntStream.range(0, terms)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> eigen[1].get(i, i)))
                .toList();
        double[] series = new double[count * terms];
        for (int b = 0; b < count; b++) {
            // The value at 1 is lost in rounding for wide bands, and the lowest coefficient for narrow ones. They agree
            // in sign.
            double sign = eigen[0].get(b % 2, order.get(b));
            double meanSquare = 0;
            for (int k = 0; k < terms; k++) {
                double coefficient = eigen[0].get(k, order.get(b));
                series[b * terms + k] = coefficient;
                sign += coefficient;
                meanSquare += coefficient * coefficient / (2 * k + 1);
            }
            for (int k = 0; k < terms; k++) {
                series[b * terms + k] *= Math.copySign(1 / Math.sqrt(meanSquare), sign);
            }
        }
        return series;
    }

    private static Matrix operator(int terms, double c2) {
        Matrix operator = Matrix.zero(terms, terms).toDenseMatrix();
        for (int k = 0; k < terms; k++) {
            double degree = k * (k + 1.0);
            operator.set(k, k, degree + c2 * (2 * degree - 1) / ((2 * k + 3.0) * (2 * k - 1)));
            if (k + 2 < terms) {
                double coupling = c2 * (k + 2) * (k + 1) / (2 * k + 3);
                operator.set(k, k + 2, coupling / (2 * k + 5));
                operator.set(k + 2, k, coupling / (2 * k + 1));
            }
        }
        return operator;
    }
}
