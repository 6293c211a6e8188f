package org.elmrt.monitor;

import org.elmrt.model.Channel;
import org.elmrt.telemetry.Trace;

/**
 * One target's errors over its last references, however far apart they came. Drift is judged by how many of them miss
 * and not by their size, so that one glitch raises no alarm.
 */
final class RecentError {
    private static final int WINDOW = 100;

    private static final int FEWEST_TO_JUDGE = 20;
    /** A sound model misses two deviations once in twenty times; one whose error has doubled, once in three. */
    private static final double RAISING_SHARE = 1.0 / 3;

    private static final double CLEARING_SHARE = 0.2;
    /** A fit to simulated data can be so exact that rounding on the link would count as a miss. */
    private static final double HARMLESS_SPAN = 0.005;

    private final int target;
    private final double[] errors = new double[WINDOW];
    private boolean categorical;
    private double tolerance = Double.NaN;
    private long added;
    private double newestSeconds = -1;
    private boolean drifting;

    RecentError(int target) {
        this.target = target;
    }

    /** Starts afresh for a model whose error in training had this variance, in scaled units. */
    void expect(Channel channel, double trainedNoise) {
        categorical = channel.isCategorical();
        double deviation = (channel.unscale(1) - channel.center()) * Math.sqrt(trainedNoise);
        tolerance = categorical ? 0.5 : Math.max(2 * deviation, HARMLESS_SPAN * (channel.high() - channel.low()));
        added = 0;
        drifting = false;
    }

    /** Takes in the references that have come since the last call. */
    void follow(Trace trace) {
        double seen = newestSeconds;
        for (int age = trace.rows() - 1; age >= 0; age--) {
            double error = trace.reference(age, target) - trace.estimate(age, target);
            if (trace.seconds(age) > seen && Double.isFinite(error) && !trace.isRefused(age, target)) {
                errors[(int) (added++ % WINDOW)] = categorical ? Math.signum(error) : error;
                newestSeconds = trace.seconds(age);
            }
        }
        drifting = count() >= FEWEST_TO_JUDGE && missShare() > (drifting ? CLEARING_SHARE : RAISING_SHARE);
    }

    int count() {
        return (int) Math.min(added, WINDOW);
    }

    /** The error beyond which a reference is a miss; NaN for a class, where a wrong label is one, and where none is expected. */
    double tolerance() {
        return categorical ? Double.NaN : tolerance;
    }

    /** NaN before the first reference. */
    double missShare() {
        double misses = 0;
        for (int i = 0; i < count(); i++) {
            misses += Math.abs(errors[i]) > tolerance ? 1 : 0;
        }
        return Double.isNaN(tolerance) ? Double.NaN : misses / count();
    }

    /** NaN before the first reference, and for a class. */
    double rootMeanSquare() {
        double squares = 0;
        for (int i = 0; i < count(); i++) {
            squares += errors[i] * errors[i];
        }
        return categorical ? Double.NaN : Math.sqrt(squares / count());
    }

    boolean isDrifting() {
        return drifting;
    }
}
