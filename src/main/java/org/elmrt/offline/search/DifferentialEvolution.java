package org.elmrt.offline.search;

import java.util.random.RandomGenerator;

/**
 * The rule by which differential evolution breeds a population; {@link GroupSelection} runs it.
 *
 * @param scale F, the share of a difference between two members that a mutant moves by
 * @param crossover CR, the chance that each coordinate of a child comes from the mutant
 */
public record DifferentialEvolution(Mutation mutation, double scale, double crossover) {
    /** A parent and three others. */
    public static final int LEAST_POPULATION = 4;

    /** Where a mutant starts from. */
    public enum Mutation {
        /** A random member, as in E-ELM: DE/rand/1. */
        RANDOM,
        /** The parent, moved towards the best member: DE/current-to-best/1. It converges in far fewer generations. */
        BEST
    }

    /** One child for each parent. */
    double[][] breed(Problem problem, Candidate[] parents, RandomGenerator random) {
        double[] best = Candidate.best(parents).point();
        double[][] children = new double[parents.length][];
        for (int i = 0; i < parents.length; i++) {
            int[] others = threeOthers(i, parents.length, random);
            double[] base = parents[others[0]].point();
            double[] from = parents[others[1]].point();
            double[] to = parents[others[2]].point();
            double[] child = parents[i].point().clone();
            int certain = random.nextInt(child.length);
            for (int d = 0; d < child.length; d++) {
                if (random.nextDouble() < crossover || d == certain) {
                    double start = mutation == Mutation.RANDOM ? base[d] : child[d] + scale * (best[d] - child[d]);
                    double mutant = start + scale * (to[d] - from[d]);
                    double inside = Math.max(problem.low(), Math.min(problem.high(), mutant));
                    // Halfway to a wall that it would cross, so that the population does not pile up on it.
                    child[d] = inside == mutant ? mutant : (child[d] + inside) / 2;
                }
            }
            children[i] = child;
        }
        return children;
    }

    private static int[] threeOthers(int parent, int population, RandomGenerator random) {
        int[] picked = {-1, -1, -1};
        int count = 0;
        while (count < picked.length) {
            int next = random.nextInt(population);
            if (next != parent && next != picked[0] && next != picked[1]) {
                picked[count++] = next;
            }
        }
        return picked;
    }
}
