package org.elmrt.offline.train.anomaly;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.elmrt.detect.Relation;
import org.elmrt.detect.Views;
import org.elmrt.model.Activation;
import org.elmrt.model.HiddenLayer;

/** Fits a channel to some sources, each a series with NaN where it is missing. */
record RelationFit(int[] sources, HiddenLayer hidden, double[] target, List<double[]> regressors) {
    /** A fit to nothing but the mean. */
    static RelationFit ofMean(double[] target) {
        return new RelationFit(new int[0], layer(0, 0), target, List.of());
    }

    /** Random nodes that bend within the range of the regressors. The same shape always gets the same nodes. */
    static HiddenLayer layer(int regressors, int nodes) {
        Random random = new Random(1);
        double[] weights = new double[HiddenLayer.size(regressors, nodes, 1)];
        Arrays.setAll(weights, i -> (2 * random.nextDouble() - 1) * (i < nodes ? 1.5 : 1 / Math.sqrt(regressors)));
        return new HiddenLayer(Activation.TANH, regressors, nodes, 1, weights);
    }

    /** Learns all rows but those of one stretch; -1 leaves none out. */
    Relation without(int fold) {
        Relation relation = new Relation(sources, hidden);
        double[] values = new double[sources.length];
        for (int row = 0; row < target.length; row++) {
            double residual =
                    HealthyLog.fold(row, target.length) == fold ? Double.NaN : residual(relation, row, values);
            if (!Double.isNaN(residual)) {
                relation.learn(residual, false);
            }
        }
        return relation;
    }

    /** Each row's residual against a fit that has not seen its stretch. */
    double[] heldOut() {
        Relation[] fits =
                IntStream.range(0, HealthyLog.FOLDS).mapToObj(this::without).toArray(Relation[]::new);
        double[] values = new double[sources.length];
        return IntStream.range(0, target.length)
                .mapToDouble(row -> residual(fits[HealthyLog.fold(row, target.length)], row, values))
                .toArray();
    }

    /** The root mean square of a relation's residual, had the sensor of an encoded column been stuck at a value. */
    double residualIfStuck(Relation relation, int own, int column, double value) {
        if (column != own && Arrays.stream(sources).noneMatch(source -> source / Views.COUNT == column)) {
            return 0;
        }
        double[] stuck = new double[target.length];
        Arrays.fill(stuck, value);
        RelationFit faulty = new RelationFit(
                sources,
                hidden,
                column == own ? stuck : target,
                IntStream.range(0, sources.length)
                        .mapToObj(i -> sources[i] / Views.COUNT == column ? stuck : regressors.get(i))
                        .toList());
        double[] values = new double[sources.length];
        return Math.sqrt(Statistics.meanSquare(Statistics.present(IntStream.range(0, target.length)
                .mapToDouble(row -> faulty.residual(relation, row, values))
                .toArray())));
    }

    /** The leverage that 99 % of the rows stay within. */
    double usualLeverage(Relation relation) {
        double[] values = new double[sources.length];
        double[] all = IntStream.range(0, target.length)
                .mapToDouble(row -> Double.isNaN(residual(relation, row, values)) ? 0 : relation.leverage())
                .sorted()
                .toArray();
        return all[all.length - 1 - all.length / 100];
    }

    private double residual(Relation relation, int row, double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = regressors.get(i)[row];
        }
        return relation.residual(target[row], values);
    }
}
