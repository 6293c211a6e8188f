package org.elmrt.offline.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Differential evolution in equal groups, each on a problem of its own. Now and then a copy of the fittest group
 * replaces the least fit (Ye, algorithm 1). With one problem it is plain differential evolution.
 *
 * @param interval d, the generations from one selection to the next
 */
public record GroupSelection(DifferentialEvolution evolution, int interval) {
    private static final Comparator<Group> FITTEST_FIRST =
            Comparator.comparingDouble(group -> group.best().cost());

    /**
     * The best point found.
     *
     * @param problem the index of the problem that it belongs to
     * @param survivors the problem of each group at the end
     */
    public record Result(Candidate best, int problem, List<Integer> survivors, int generations) {}

    private record Group(int problem, Candidate[] members) {
        Candidate best() {
            return Candidate.best(members);
        }
    }

    /** The effort's population is that of all the groups together. */
    public Result minimise(List<Problem> problems, Effort effort, long seed, Watcher watcher) {
        int size = effort.population() / problems.size();
        if (size < DifferentialEvolution.LEAST_POPULATION) {
            throw new IllegalArgumentException("each group needs at least 4 members, not " + size);
        }
        SplittableRandom random = new SplittableRandom(seed);
        List<Evaluator> evaluators =
                problems.stream().map(p -> new Evaluator(p, watcher)).toList();
        List<Group> groups = new ArrayList<>();
        for (int p = 0; p < problems.size(); p++) {
            groups.add(new Group(p, evaluators.get(p).evaluate(problems.get(p).randomPoints(size, random), random)));
        }
        double cost = Collections.min(groups, FITTEST_FIRST).best().cost();
        int generation = 0;
        int lastImproved = 0;
        while (!effort.isSpent(generation, lastImproved, cost) && !watcher.shouldStop()) {
            generation++;
            for (Group group : groups) {
                double[][] children = evolution.breed(problems.get(group.problem()), group.members(), random);
                Candidate.keepBetter(
                        group.members(), evaluators.get(group.problem()).evaluate(children, random));
            }
            Group fittest = Collections.min(groups, FITTEST_FIRST);
            if (generation % interval == 0) {
                int weakest = groups.indexOf(Collections.max(groups, FITTEST_FIRST));
                groups.set(
                        weakest, new Group(fittest.problem(), fittest.members().clone()));
            }
            if (fittest.best().cost() < cost) {
                cost = fittest.best().cost();
                lastImproved = generation;
            }
            watcher.generationDone();
        }
        Group fittest = Collections.min(groups, FITTEST_FIRST);
        List<Integer> survivors = groups.stream().map(Group::problem).toList();
        return new Result(fittest.best(), fittest.problem(), survivors, generation);
    }
}
