package org.elmrt.offline.linalg;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.la4j.Matrix;
import org.la4j.decomposition.EigenDecompositor;

/**
 * Prolate spheroidal wave functions of order zero, as Legendre series. In the normalised Legendre basis their
 * differential operator is a symmetric matrix with three diagonals, whose eigenvectors are the series.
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
            double atOne = 0;
            for (int k = 0; k < terms; k++) {
                series[b * terms + k] = eigen[0].get(k, order.get(b)) * Math.sqrt(2 * k + 1.0);
                atOne += series[b * terms + k];
            }
            for (int k = 0; k < terms; k++) {
                series[b * terms + k] *= Math.copySign(1, atOne);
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
                double coupling = c2 * (k + 2) * (k + 1) / ((2 * k + 3) * Math.sqrt((2 * k + 1.0) * (2 * k + 5)));
                operator.set(k, k + 2, coupling);
                operator.set(k + 2, k, coupling);
            }
        }
        return operator;
    }
}
