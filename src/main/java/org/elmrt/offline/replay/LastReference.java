package org.elmrt.offline.replay;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;

/** The baseline that a model has to beat: repeating the newest reference that the label delay has let through. */
public final class LastReference implements Replay.Listener {
    private final List<Channel> targets;
    // The references of the last rows, in a ring as long as the label delay.
    private final double[][] waiting;
    private final double[] known;
    private final double[] losses;
    private final long[] counts;
    private int next;

    public LastReference(Signals signals) {
        targets = signals.targets();
        known = new double[targets.size()];
        Arrays.fill(known, Double.NaN);
        waiting = new double[signals.labelDelay()][];
        Arrays.setAll(waiting, row -> known.clone());
        losses = new double[known.length];
        counts = new long[known.length];
    }

    @Override
    public void predicted(Estimator estimator, int status, double[] references) {
        double[] due = waiting[next];
        next = (next + 1) % waiting.length;
        for (int t = 0; t < known.length; t++) {
            known[t] = Double.isNaN(due[t]) ? known[t] : due[t];
            due[t] = references[t];
            double error = Math.abs(references[t] - known[t]);
            if (Double.isFinite(error)) {
                counts[t]++;
                losses[t] += targets.get(t).isCategorical() ? Math.signum(error) : error * error;
            }
        }
    }

    /** The root mean square error of a number, or the share of wrong classes; NaN if no reference followed another. */
    public double error(int target) {
        double mean = losses[target] / counts[target];
        return targets.get(target).isCategorical() ? mean : Math.sqrt(mean);
    }

    /** What the baseline said for the last row, or NaN. */
    public double estimate(int target) {
        return known[target];
    }

    /** A line for each target that had references. */
    public List<String> lines() {
        return IntStream.range(0, known.length)
                .filter(t -> counts[t] > 0)
                .mapToObj(t -> "repeating the last reference of "
                        + targets.get(t).name() + " gives "
                        + (targets.get(t).isCategorical()
                                ? Score.figure(targets.get(t), error(t)) + " right"
                                : "an RMS error of " + Score.figure(targets.get(t), error(t))))
                .toList();
    }
}
