package org.elmrt.learn;

import java.util.Random;
import org.la4j.Matrix;
import org.la4j.Vector;

/** The step with Ye's eq. 24 and 25 as they are printed, on la4j. */
final class La4jStep {
    private final Matrix weights;
    private final Vector bias;
    private Matrix p;
    private Vector beta;

    La4jStep(int inputs, int nodes, int bases, Random random) {
        weights = Matrix.random(nodes, inputs, random).multiply(2).subtract(1);
        bias = Vector.random(nodes, random).multiply(2).subtract(1);
        p = Literal.identity(nodes * bases);
        beta = Vector.fromArray(new double[nodes * bases]);
    }

    double step(double[] inputs, double[] functions, double reference) {
        Vector hidden =
                weights.multiply(Vector.fromArray(inputs)).add(bias).transform((k, z) -> 1 / (1 + Math.exp(-z)));
        Vector g = beta.transform((j, unused) -> hidden.get(j % hidden.length()) * functions[j / hidden.length()]);
        double predicted = g.innerProduct(beta);
        Vector pg = p.multiply(g);
        double spread = 1 + g.innerProduct(pg);
        p = p.subtract(pg.outerProduct(pg).divide(spread));
        beta = beta.add(p.multiply(g).multiply(reference - predicted));
        return predicted + Math.sqrt(spread);
    }
}
