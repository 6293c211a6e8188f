package org.elmrt.offline.search;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Costs a population on all cores. The seeds are drawn beforehand, so the order of the threads cannot matter. */
final class Evaluator {
    private final Problem problem;
    private final Watcher watcher;
    private final Queue<Objective> idle = new ConcurrentLinkedQueue<>();

    Evaluator(Problem problem, Watcher watcher) {
        this.problem = problem;
        this.watcher = watcher;
    }

    /** Once the watcher says stop, all points but the first cost infinity, as does any whose cost is not a number. */
    Candidate[] evaluate(double[][] points, RandomGenerator random) {
        long[] seeds = random.longs(points.length).toArray();
        return IntStream.range(0, points.length)
                .parallel()
                .mapToObj(i -> new Candidate(
                        points[i],
                        i > 0 && watcher.shouldStop() ? Double.POSITIVE_INFINITY : cost(points[i], seeds[i])))
                .toArray(Candidate[]::new);
    }

    private double cost(double[] point, long seed) {
        Objective spare = idle.poll();
        Objective objective = spare != null ? spare : problem.objectives().get();
        double cost = objective.cost(point, seed);
        idle.add(objective);
        return Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost;
    }
}
