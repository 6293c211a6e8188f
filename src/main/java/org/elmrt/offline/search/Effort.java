package org.elmrt.offline.search;

/**
 * How large a search is, and when it ends.
 *
 * @param patience it ends once this many generations in a row have found nothing better
 * @param goal it ends once the cost is down to this
 */
public record Effort(int population, int generations, int patience, double goal) {
    /** A search that runs all its generations. */
    public static Effort of(int population, int generations) {
        return new Effort(population, generations, Integer.MAX_VALUE, Double.NEGATIVE_INFINITY);
    }

    boolean isSpent(int generation, int lastImproved, double cost) {
        return generation >= generations || generation - lastImproved >= patience || cost <= goal;
    }
}
