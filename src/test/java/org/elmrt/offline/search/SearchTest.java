package org.elmrt.offline.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import org.elmrt.offline.search.DifferentialEvolution.Mutation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SearchTest {
    private static final DifferentialEvolution EVOLUTION = new DifferentialEvolution(Mutation.BEST, 0.7, 0.9);

    @Test
    void chaosFindsSchwefelsFarMinimumWithFewerEvaluations() {
        AtomicInteger evaluations = new AtomicInteger();
        Problem schwefel = new Problem(2, -500, 500, () -> (x, seed) -> {
            evaluations.incrementAndGet();
            return Arrays.stream(x)
                    .map(v -> 418.9829 - v * Math.sin(Math.sqrt(Math.abs(v))))
                    .sum();
        });

        int plain = successes(ParticleSwarm.PAN.withChaosSteps(0), schwefel, 170);
        int plainEvaluations = evaluations.getAndSet(0);
        int chaotic = successes(ParticleSwarm.PAN, schwefel, 150);

        assertThat(evaluations.get()).isLessThan(plainEvaluations);
        assertThat(chaotic).isGreaterThanOrEqualTo(2 * plain).isGreaterThan(20);
    }

    @Test
    void aStagnantSwarmRestartsOnceAndThenGivesUp() {
        Effort effort = new Effort(5, 100, 15, Double.NEGATIVE_INFINITY);

        ParticleSwarm.Result result = ParticleSwarm.PAN.minimise(problem(x -> 1), effort, 1, Watcher.NONE);

        assertThat(result.restarts()).isEqualTo(1);
        assertThat(result.generations()).isEqualTo(15);
    }

    @Test
    void noSearchLeavesTheBoxThoughTheMinimumLiesOutside() {
        Queue<double[]> seen = new ConcurrentLinkedQueue<>();
        Problem beyond = problem(x -> {
            seen.add(x);
            return distance(x, 3);
        });

        Candidate swarm = ParticleSwarm.PAN
                .minimise(beyond, Effort.of(10, 60), 1, Watcher.NONE)
                .best();
        Candidate evolved = new GroupSelection(EVOLUTION, 1)
                .minimise(List.of(beyond), Effort.of(20, 60), 1, Watcher.NONE)
                .best();

        assertThat(seen.stream().flatMapToDouble(Arrays::stream).allMatch(v -> Math.abs(v) <= 1))
                .isTrue();
        assertThat(swarm.point()).containsExactly(new double[] {1, 1, 1}, within(1e-3));
        assertThat(evolved.point()).containsExactly(new double[] {1, 1, 1}, within(1e-3));
    }

    @ParameterizedTest
    @EnumSource
    void evolutionStopsAtItsGoal(Mutation mutation) {
        GroupSelection.Result result = new GroupSelection(new DifferentialEvolution(mutation, 0.7, 0.9), 1)
                .minimise(List.of(problem(x -> distance(x, 0.3))), new Effort(20, 500, 500, 1e-12), 1, Watcher.NONE);

        assertThat(result.best().cost()).isLessThanOrEqualTo(1e-12);
        assertThat(result.generations()).isLessThan(500);
    }

    @Test
    void everyIntervalTheFittestGroupReplacesTheLeastFit() {
        List<Problem> problems = List.of(
                problem(x -> 100 + distance(x, 0)), problem(x -> distance(x, 0)), problem(x -> 50 + distance(x, 0)));
        GroupSelection selection = new GroupSelection(EVOLUTION, 5);

        assertThat(selection
                        .minimise(problems, Effort.of(18, 4), 1, Watcher.NONE)
                        .survivors())
                .containsExactly(0, 1, 2);
        assertThat(selection
                        .minimise(problems, Effort.of(18, 9), 1, Watcher.NONE)
                        .survivors())
                .containsExactly(1, 1, 2);
        assertThat(selection
                        .minimise(problems, Effort.of(18, 10), 1, Watcher.NONE)
                        .survivors())
                .containsExactly(1, 1, 1);
    }

    @Test
    void aStoppedSearchReturnsTheBestPointThatItSaw() {
        Queue<Double> costs = new ConcurrentLinkedQueue<>();
        Problem bowl = problem(x -> {
            costs.add(distance(x, 0));
            return x[0] > 0.9 ? Double.NaN : distance(x, 0);
        });
        Watcher impatient = new Watcher() {
            @Override
            public boolean shouldStop() {
                return costs.size() >= 75;
            }
        };

        ParticleSwarm.Result result = ParticleSwarm.PAN.minimise(bowl, Effort.of(10, 1000), 1, impatient);

        assertThat(result.generations()).isEqualTo(7);
        assertThat(result.best().cost())
                .isEqualTo(costs.stream().min(Double::compare).orElseThrow());
    }

    /** Of 30 seeds. The next best minimum costs 118. */
    private static int successes(ParticleSwarm swarm, Problem problem, int generations) {
        int found = 0;
        for (int seed = 0; seed < 30; seed++) {
            Candidate best = swarm.minimise(problem, Effort.of(20, generations), seed, Watcher.NONE)
                    .best();
            found += best.cost() < 100 ? 1 : 0;
        }
        return found;
    }

    private static Problem problem(ToDoubleFunction<double[]> cost) {
        return new Problem(3, -1, 1, () -> (x, seed) -> cost.applyAsDouble(x));
    }

    private static double distance(double[] x, double center) {
        return Arrays.stream(x).map(v -> (v - center) * (v - center)).sum();
    }
}
