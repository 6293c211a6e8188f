package org.elmrt.offline.search;

/** A function to minimise. One thread at a time uses each instance, so it may keep a workspace. */
@FunctionalInterface
public interface Objective {
    /** The cost of a point, which it must not change. Any randomness must come from {@code seed}. */
    double cost(double[] point, long seed);
}
