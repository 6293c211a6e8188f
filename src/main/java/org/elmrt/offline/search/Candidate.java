package org.elmrt.offline.search;

/** A point and its cost. The point is never changed, so populations share it. */
public record Candidate(double[] point, double cost) {
    /** This one, unless the other costs less. */
    Candidate orBetter(Candidate other) {
        return other.cost < cost ? other : this;
    }

    /** The first of those that cost least. */
    static Candidate best(Candidate[] candidates) {
        Candidate best = candidates[0];
        for (Candidate candidate : candidates) {
            best = best.orBetter(candidate);
        }
        return best;
    }

    /** Replaces each holder with its challenger where that costs less. */
    static void keepBetter(Candidate[] holders, Candidate[] challengers) {
        for (int i = 0; i < holders.length; i++) {
            holders[i] = holders[i].orBetter(challengers[i]);
        }
    }
}
