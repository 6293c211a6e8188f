package org.elmrt.offline.train;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.elmrt.learn.Estimator;

/**
 * How a model did on rows that it was not fitted to.
 *
 * @param how which rows, and how they were predicted, for the user
 * @param unseen the model as it stood before it had learned any row from {@code from} on
 */
public record HeldOut(String how, List<Errors> targets, Estimator unseen, long from) {
    /**
     * One target's root mean square errors in its own units, or for classes the shares that are wrong.
     *
     * @param frozen the model without learning; NaN where it was only judged so
     * @param lastReference the newest reference that was known, taken as the prediction
     * @param rows the predictions that these errors sum up
     */
    public record Errors(double model, double frozen, double linear, double lastReference, List<Row> rows) {
        /** Those of a number's rows. */
        public static Errors of(List<Row> rows) {
            return new Errors(
                    rms(rows, Row::model),
                    rms(rows, Row::frozen),
                    rms(rows, Row::linear),
                    rms(rows, Row::lastReference),
                    rows);
        }

        private static double rms(List<Row> rows, ToDoubleFunction<Row> prediction) {
            return Math.sqrt(rows.stream()
                    .mapToDouble(row -> Math.pow(row.reference() - prediction.applyAsDouble(row), 2))
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN));
        }
    }

    /**
     * One held-out row of a target, in its units or as the index of a label. A baseline that has none is NaN.
     *
     * @param number in the table, from 0
     */
    public record Row(
            long number, double reference, double model, double frozen, double linear, double lastReference) {}
}
