package org.elmrt.learn;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A copy of what an estimator remembers beside its readout, for carrying on elsewhere. Values are in scaled units.
 *
 * @param heldInputs the encoded inputs that stand in for missing ones
 * @param doubted per input, its last value if that was held back as a jump, else NaN
 * @param farEvidence with {@code taintedRows}, the state of the {@link RangeGuard}
 * @param guards one for each target
 * @param rows the newest rows of the present run, oldest first
 */
public record Memory(
        double[] heldInputs, double[] doubted, int farEvidence, int taintedRows, List<Guard> guards, List<Row> rows) {
    /** The bounds and the state of a {@link ReferenceGuard}. */
    public record Guard(double floor, double ceiling, double harmless, int surprises, int doubt, double previous) {}

    /**
     * One row of the history.
     *
     * @param values the encoded inputs, then the encoded targets
     * @param spread 1 + gᵀPg as predicted, or 0 for a row that is unfit to learn from
     * @param own per target: a number's noise as predicted, or a class's answer and margin
     * @param known per target, 1 if the row has its reference, else 0
     * @param deferred per target, a reference in the user's units that the label delay holds back, else NaN
     */
    public record Row(
            double[] values,
            double[] predictions,
            double spread,
            double novelty,
            boolean jumped,
            double[][] own,
            double[] known,
            double[] deferred) {
        static Row of(double[] cells, int row, RowLayout layout, int targets) {
            return new Row(
                    Arrays.copyOfRange(cells, row, row + layout.predictions()),
                    Arrays.copyOfRange(cells, row + layout.predictions(), row + layout.spread()),
                    cells[row + layout.spread()],
                    cells[row + layout.novelty()],
                    cells[row + layout.jumped()] != 0,
                    IntStream.range(0, targets)
                            .mapToObj(t -> Arrays.copyOfRange(cells, row + layout.own(t), row + layout.own(t) + 2))
                            .toArray(double[][]::new),
                    IntStream.range(0, targets)
                            .mapToDouble(t -> cells[row + layout.known(t)])
                            .toArray(),
                    IntStream.range(0, targets)
                            .mapToDouble(t -> cells[row + layout.deferred(t)])
                            .toArray());
        }
    }
}
