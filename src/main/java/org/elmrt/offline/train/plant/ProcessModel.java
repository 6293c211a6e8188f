package org.elmrt.offline.train.plant;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Two lags and a dead time, with a load that wanders: the usual model of a process, in scaled units and in rows.
 *
 * <pre>
 *   y = Σ (gain + lead s) exp(-delay s) u / (slow fast s² + slow s + 1)      over the commands u
 * </pre>
 *
 * <p>Where {@code fast} exceeds a quarter of {@code slow}, the plant overshoots. A very long {@code slow} is an
 * integrator. Commands that share an output share its lags, and each has a lead, which cancels the lag that is not its own.
 *
 * @param fast 0 for a single lag
 * @param delays by the source of each command that moves the output. From 1, which is the next row; a fraction is shared
 *     between the two nearest rows
 * @param wander the variance of the load's random step in each row, over that of the sensor's noise
 * @param curved whether a lone command first passes through a curve, as it does in most valves
 */
record ProcessModel(double slow, double fast, SortedMap<Integer, Double> delays, double wander, boolean curved) {
    /** The a of y(k) = a₁ y(k-1) + a₂ y(k-2) + ..., whose poles are exp(s) for the roots s. */
    double[] recursion() {
        if (fast == 0) {
            return new double[] {Math.exp(-1 / slow), 0};
        }
        double centre = -1 / (2 * fast);
        double discriminant = centre * centre - 1 / (slow * fast);
        double spread = Math.sqrt(Math.abs(discriminant));
        double sum = discriminant < 0
                ? 2 * Math.exp(centre) * Math.cos(spread)
                : Math.exp(centre + spread) + Math.exp(centre - spread);
        return new double[] {sum, -Math.exp(2 * centre)};
    }

    boolean isShared() {
        return delays.size() > 1;
    }

    /** The shortest dead time. */
    double delay() {
        return Collections.min(delays.values());
    }

    /** The same process in rows that are this many times as long. */
    ProcessModel slowed(double factor) {
        return new ProcessModel(
                slow / factor,
                fast / factor,
                delays((source, delay) -> 1 + (delay - 1) / factor),
                wander * Math.pow(factor, 6),
                curved);
    }

    /** Each dead time changed. */
    SortedMap<Integer, Double> delays(BiFunction<Integer, Double, Double> change) {
        SortedMap<Integer, Double> others = new TreeMap<>(delays);
        others.replaceAll(change);
        return others;
    }

    ProcessModel with(double otherFast, BiFunction<Integer, Double, Double> otherDelay) {
        return new ProcessModel(slow, otherFast, delays(otherDelay), wander, curved);
    }

    /** The same without one command's path. */
    ProcessModel without(int command) {
        SortedMap<Integer, Double> others = new TreeMap<>(delays);
        others.remove(command);
        return new ProcessModel(slow, fast, others, wander, curved);
    }
}
