package org.elmrt.offline.train.validate;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Signals;
import org.elmrt.offline.train.refine.WeightedSamples;

/**
 * Cross-validation folds. A long log holds out its last quarter, and a short one several parts in turn. A tracking
 * model is fitted only to rows before those held out. Classes are stratified.
 */
public final class Folds {
    private static final int SHORT = 4000;
    private static final int LONG = 12_000;
    private static final int LEAST_HORIZON = 1024;

    private final Series series;
    private final Use use;
    private final int count;
    // The fold that holds out each row, or -1.
    private final int[] foldOf;

    public Folds(Series series, Use use) {
        this(series, use, series.completeRows() > LONG ? 1 : series.completeRows() > SHORT ? 2 : mostFolds(use));
    }

    Folds(Series series, Use use, int count) {
        this.series = series;
        this.use = use;
        this.count = count;
        int parts = use == Use.TRACKING && count > 1 ? 6 : 4;
        Strata strata = Strata.of(series.data().signals());
        int[] kinds = IntStream.range(0, series.count())
                .map(i -> strata.ofEncoded(series.targets(), i * series.outputs()))
                .toArray();
        long[] all = new long[strata.count()];
        for (int i = 0; i < kinds.length; i++) {
            all[kinds[i]] += series.isComplete(i) ? 1 : 0;
        }
        long[] seen = new long[all.length];
        foldOf = new int[kinds.length];
        for (int i = 0; i < foldOf.length; i++) {
            int part = (int) Math.min(parts - 1, seen[kinds[i]] * parts / Math.max(1, all[kinds[i]]));
            foldOf[i] = Math.max(-1, part - (parts - count));
            seen[kinds[i]] += series.isComplete(i) ? 1 : 0;
        }
    }

    public Series series() {
        return series;
    }

    public Use use() {
        return use;
    }

    public int count() {
        return count;
    }

    /** Whether the log is too short to rank models reliably. */
    public boolean isShort() {
        return series.count() <= SHORT && series.isWhole();
    }

    /** The rows that a simulation runs for: long against the plant's memory, yet several in a long log. */
    public int horizon() {
        return Math.max(LEAST_HORIZON, series.count() / 16);
    }

    /** All the rows under these taps, as the use calls for. */
    public WeightedSamples weighted(Signals signals) {
        return series.weighted(signals, horizon(), use == Use.SIMULATING);
    }

    /** The samples, with weight 0 outside the fold's training rows. Fold {@link #count} holds nothing out. */
    public WeightedSamples fitted(WeightedSamples weighted, int fold) {
        double[] weights = new double[foldOf.length];
        Arrays.setAll(weights, i -> fits(fold, i) ? weighted.weights()[i] : 0);
        return weighted.withWeights(weights);
    }

    /** The index after the last row that a fold is fitted to. */
    public int end(int fold) {
        int end = foldOf.length;
        while (end > 0 && !fits(fold, end - 1)) {
            end--;
        }
        return end;
    }

    public Predictions blank() {
        double[] values = new double[series.targets().length];
        Arrays.fill(values, Double.NaN);
        return new Predictions(series, use, values);
    }

    /** Records what an estimator, which this changes, predicts for the rows after those that the fold is fitted to. */
    public void replay(int fold, Estimator estimator, boolean learning, Predictions into) {
        series.replay(estimator, end(fold), end(fold + 1), learning, into.values());
    }

    /** What an estimator, which this changes, predicts for the fold's held-out rows without learning. */
    Predictions frozen(int fold, Estimator estimator) {
        Predictions predictions = blank();
        series.replay(estimator, 0, series.count(), false, predictions.values());
        IntStream.range(0, foldOf.length)
                .filter(i -> foldOf[i] != fold)
                .forEach(i -> Arrays.fill(
                        predictions.values(), i * series.outputs(), (i + 1) * series.outputs(), Double.NaN));
        return predictions;
    }

    /** Copies the predictions of the fold's held-out rows. */
    public void take(int fold, WeightedSamples weighted, double[] predictions, Predictions into) {
        int outputs = series.outputs();
        for (int i = 0; i < foldOf.length; i++) {
            if (foldOf[i] == fold && weighted.weights()[i] > 0) {
                System.arraycopy(predictions, i * outputs, into.values(), i * outputs, outputs);
            }
        }
    }

    /** The newest reference that a model with these signals would have had, for the rows that it predicted. A log sorted by class has none, since its order says nothing of service. */
    public Predictions lastReference(Signals signals, Predictions model) {
        Predictions last = blank();
        if (series.isSortedByClass()) {
            return last;
        }
        int[] reach = use == Use.SIMULATING ? weighted(signals).reach() : new int[foldOf.length];
        int outputs = series.outputs();
        for (int i = 0; i < foldOf.length; i++) {
            int source = i - Math.max(signals.labelDelay(), reach[i] + 1);
            if (source >= 0 && model.has(i)) {
                System.arraycopy(series.targets(), source * outputs, last.values(), i * outputs, outputs);
            }
        }
        return last;
    }

    boolean fits(int fold, int index) {
        return use == Use.TRACKING ? foldOf[index] < fold : foldOf[index] != fold;
    }

    private static int mostFolds(Use use) {
        return use == Use.TRACKING ? 3 : 4;
    }
}
