package org.elmrt.offline.train;

import java.util.List;
import org.elmrt.learn.Estimator;
import org.jspecify.annotations.Nullable;

/**
 * What training gives.
 *
 * @param notes what the method chose or found, a line each, for the user
 * @param sizes the error at each size that the method tried; empty where it tried only one
 * @param heldOut for a method that holds rows out by itself
 */
public record Trained(
        Estimator estimator,
        List<String> notes,
        List<Size> sizes,
        @Nullable HeldOut heldOut) {
    /** The root mean square error in the first target's units, or for classes the share that is wrong. */
    public record Size(int nodes, int coefficients, double error) {}

    public Trained {
        notes = List.copyOf(notes);
        sizes = List.copyOf(sizes);
    }

    public Trained(Estimator estimator, List<String> notes, List<Size> sizes) {
        this(estimator, notes, sizes, null);
    }

    public static Trained of(Estimator estimator, String... notes) {
        return new Trained(estimator, List.of(notes), List.of());
    }
}
