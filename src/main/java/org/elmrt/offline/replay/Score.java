package org.elmrt.offline.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;

/** The errors of a replay against its references, per target and in the target's units. */
public final class Score implements Replay.Listener {
    /** The half-width of the 95 % interval, in standard deviations. */
    public static final double INTERVAL = 1.96;

    private final List<Channel> targets;
    private final long[] counts;
    private final long[] hits;
    private final double[] squares;
    private final double[] magnitudes;
    private long held;
    private long outOfRange;

    public Score(List<Channel> targets) {
        this.targets = targets;
        counts = new long[targets.size()];
        hits = new long[counts.length];
        squares = new double[counts.length];
        magnitudes = new double[counts.length];
    }

    @Override
    public void predicted(Estimator estimator, int status, double[] references) {
        held += (status & Status.INPUT_HELD) != 0 ? 1 : 0;
        outOfRange += (status & Status.OUT_OF_RANGE) != 0 ? 1 : 0;
        for (int t = 0; t < counts.length; t++) {
            double error = Math.abs(references[t] - estimator.estimate(t));
            if (Double.isFinite(error)) {
                counts[t]++;
                squares[t] += error * error;
                magnitudes[t] += error;
                hits[t] += error <= (targets.get(t).isCategorical() ? 0 : INTERVAL * estimator.deviation(t)) ? 1 : 0;
            }
        }
    }

    /** The rows that had a reference for this target. */
    public long count(int target) {
        return counts[target];
    }

    public double rmse(int target) {
        return Math.sqrt(squares[target] / counts[target]);
    }

    /** The share of classes that were right, or of numbers within their 95 % interval. */
    public double hitRate(int target) {
        return (double) hits[target] / counts[target];
    }

    /** The RMSE of a number, or the share of classes that were wrong. */
    public double error(int target) {
        return targets.get(target).isCategorical() ? 1 - hitRate(target) : rmse(target);
    }

    /** A line for each target that had references, then one for each kind of flagged row. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (int t = 0; t < counts.length; t++) {
            if (counts[t] > 0) {
                lines.add(targets.get(t).name() + ": " + figures(t) + ", over " + counts[t] + " rows");
            }
        }
        if (held > 0) {
            lines.add("warning: rows with a missing or absurd input, held at its last value: " + held);
        }
        if (outOfRange > 0) {
            lines.add("warning: rows with an input far outside the known range: " + outOfRange);
        }
        return lines;
    }

    private String figures(int t) {
        String error = figure(targets.get(t), error(t));
        return targets.get(t).isCategorical()
                ? "accuracy " + error
                : String.format(
                        Locale.ROOT,
                        "RMSE %s, MAE %.5g, %.1f %% within the 95 %% interval",
                        error,
                        magnitudes[t] / counts[t],
                        100 * hitRate(t));
    }

    /** An {@link #error} as the summary spells it: for classes, the share that is right. */
    public static String figure(Channel target, double error) {
        return target.isCategorical()
                ? String.format(Locale.ROOT, "%.2f %%", 100 - 100 * error)
                : String.format(Locale.ROOT, "%.5g", error);
    }
}
