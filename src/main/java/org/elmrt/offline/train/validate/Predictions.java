package org.elmrt.offline.train.validate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.offline.train.HeldOut;

/**
 * One model's predictions of held-out rows.
 *
 * @param values encoded, by row and then by output; NaN for a row that was not predicted
 */
public record Predictions(Series series, Use use, double[] values) {
    // Neighbouring errors are correlated, so standard errors come from this many blocks of rows.
    private static final int BLOCKS = 20;
    private static final int LEAST_ROWS = 8;
    // A smaller gain in squared error is not worth a larger model, however sure it is.
    private static final double LEAST_GAIN = 0.01;
    private static final double NEGLIGIBLE_SHARE = 0.002;
    private static final double ROUNDING = 1e-11;

    /** The rows that have both a prediction and all their values. */
    public int count() {
        return (int) scored().count();
    }

    /** Whether there are enough rows to compare models. */
    public boolean hasEnoughRows() {
        return count() >= LEAST_ROWS;
    }

    /** The root mean square error of a target in its units, or the share of wrong classes; NaN from too few rows. */
    public double error(int target) {
        if (!hasEnoughRows()) {
            return Double.NaN;
        }
        List<Channel> targets = series.data().signals().targets();
        Channel channel = targets.get(target);
        int output = series.data().signals().firstOutput(target);
        if (!channel.isCategorical()) {
            return Math.sqrt(meanSquare(output)) / channel.gain();
        }
        return scored().map(i -> wrong(i, output, channel.width())).average().orElse(Double.NaN);
    }

    /** Whether the accuracy is higher by over two standard errors (McNemar's test). */
    public boolean isMoreAccurateThan(Predictions other) {
        int[] gains = gainsOver(other);
        return Arrays.stream(gains).sum() > 2 * Math.sqrt(gains.length);
    }

    /** Whether the accuracy is no lower than the other's, or by too little to matter. */
    public boolean isAsAccurateAs(Predictions other) {
        return Arrays.stream(gainsOver(other)).sum() >= -NEGLIGIBLE_SHARE * count();
    }

    /** For each row on which just one of the two is right: 1 if that is this one, else -1. */
    private int[] gainsOver(Predictions other) {
        Strata classes = Strata.of(series.data().signals());
        return scored().filter(other::has)
                .map(i ->
                        other.wrong(i, classes.output(), classes.count()) - wrong(i, classes.output(), classes.count()))
                .filter(gain -> gain != 0)
                .toArray();
    }

    /** In scaled units. */
    public double meanSquare(int output) {
        return scored().map(i -> i * series.outputs() + output)
                .mapToDouble(at -> Math.pow(series.targets()[at] - values[at], 2))
                .average()
                .orElse(Double.NaN);
    }

    /** This loss over the other's, on the rows that both predicted; NaN if there are none. */
    public double relativeTo(Predictions other) {
        double[][] losses = blockLosses(other);
        return Arrays.stream(losses[0]).sum() / Arrays.stream(losses[1]).sum();
    }

    /** Whether the loss is lower than the other's by more than so many standard errors of their difference. */
    public boolean beats(Predictions other, double standardErrors) {
        double[][] losses = blockLosses(other);
        double sum = 0;
        double squares = 0;
        for (int block = 0; block < BLOCKS; block++) {
            double gain = losses[1][block] - losses[0][block];
            sum += gain;
            squares += gain * gain;
        }
        double noise = Math.sqrt(Math.max(0, squares - sum * sum / BLOCKS) * BLOCKS / (BLOCKS - 1));
        return hasEnoughRows()
                && sum
                        > Math.max(
                                        standardErrors * noise,
                                        LEAST_GAIN * Arrays.stream(losses[1]).sum())
                                + ROUNDING * series.count();
    }

    /** These errors beside those of the baselines, for each target. */
    public List<HeldOut.Errors> beside(Predictions frozen, Predictions linear, Predictions lastReference) {
        List<HeldOut.Errors> errors = new ArrayList<>();
        for (int t = 0; t < series.data().signals().targets().size(); t++) {
            int target = t;
            List<HeldOut.Row> rows = scored().mapToObj(i -> new HeldOut.Row(
                            series.row(i),
                            decoded(series.targets(), i, target),
                            decoded(values, i, target),
                            decoded(frozen.values, i, target),
                            decoded(linear.values, i, target),
                            decoded(lastReference.values, i, target)))
                    .toList();
            errors.add(new HeldOut.Errors(error(t), frozen.error(t), linear.error(t), lastReference.error(t), rows));
        }
        return errors;
    }

    private double decoded(double[] encoded, int index, int target) {
        Channel channel = series.data().signals().targets().get(target);
        int at = index * series.outputs() + series.data().signals().firstOutput(target);
        return channel.isCategorical() && !Double.isNaN(encoded[at])
                ? Strata.largest(encoded, at, channel.width())
                : channel.unscale(encoded[at]);
    }

    boolean has(int index) {
        return series.isComplete(index) && !Double.isNaN(values[index * series.outputs()]);
    }

    private int wrong(int index, int output, int classes) {
        int at = index * series.outputs() + output;
        return series.targets()[at + Strata.largest(values, at, classes)] == 1 ? 0 : 1;
    }

    private IntStream scored() {
        return IntStream.range(0, series.count()).filter(this::has);
    }

    /** The Huber loss of each block, for both models. */
    private double[][] blockLosses(Predictions other) {
        int[] common = scored().filter(other::has).toArray();
        double[][] norms = {norms(common), other.norms(common)};
        double threshold = Math.max(threshold(norms[0]), threshold(norms[1]));
        double[][] losses = new double[2][BLOCKS];
        for (int k = 0; k < common.length; k++) {
            double weight = series.weight(series.targets(), common[k] * series.outputs());
            for (int side = 0; side < 2; side++) {
                double norm = norms[side][k];
                losses[side][k * BLOCKS / common.length] +=
                        weight * (norm < threshold ? norm * norm : threshold * (2 * norm - threshold));
            }
        }
        return losses;
    }

    /** The length of each row's error. A class score beyond 0 or 1 on the right side is no error. */
    private double[] norms(int[] indices) {
        double[] squares = new double[indices.length];
        int output = 0;
        for (Channel target : series.data().signals().targets()) {
            for (int end = output + target.width(); output < end; output++) {
                for (int k = 0; k < indices.length; k++) {
                    int at = indices[k] * series.outputs() + output;
                    double value = target.isCategorical() ? Math.max(0, Math.min(1, values[at])) : values[at];
                    squares[k] += (series.targets()[at] - value) * (series.targets()[at] - value);
                }
            }
        }
        Arrays.setAll(squares, k -> Math.sqrt(squares[k]));
        return squares;
    }

    private double threshold(double[] norms) {
        double[] sorted = norms.clone();
        Arrays.sort(sorted);
        return sorted.length == 0 ? 0 : sorted[(int) ((1 - use.outlierShare) * (sorted.length - 1))];
    }
}
