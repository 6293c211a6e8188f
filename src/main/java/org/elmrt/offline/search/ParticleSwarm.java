package org.elmrt.offline.search;

import java.util.SplittableRandom;

/**
 * Particle swarm optimisation, with Pan's chaotic restart on stagnation (Pan, sections 2.4 and 2.5).
 *
 * @param ownPull c1, towards the particle's own best point
 * @param swarmPull c2, towards the swarm's best point
 * @param maxVelocity the longest move in one generation, as a share of the box's width
 * @param stagnation generations without an obvious improvement before a chaotic restart
 * @param chaosSteps points tried on each particle's chaotic orbit at a restart; 0 gives the plain swarm
 */
public record ParticleSwarm(
        double inertia, double ownPull, double swarmPull, double maxVelocity, int stagnation, int chaosSteps) {
    /** The parameters of Pan's table 1. The paper gives no velocity limit, and diverges without one. */
    public static final ParticleSwarm PAN = new ParticleSwarm(1, 2.05, 2.05, 0.05, 10, 1);

    // An improvement by less than this share of the cost is "no obvious change".
    private static final double OBVIOUS = 1e-3;
    // The logistic map never leaves 0, and 1/2 and 1 lead there; 1/4 and 3/4 end on its other fixed point.
    private static final double NUDGE = 1e-3;

    /** The best point found, the generations that it took and the chaotic restarts among them. */
    public record Result(Candidate best, int generations, int restarts) {}

    public ParticleSwarm withChaosSteps(int steps) {
        return new ParticleSwarm(inertia, ownPull, swarmPull, maxVelocity, stagnation, steps);
    }

    public Result minimise(Problem problem, Effort effort, long seed, Watcher watcher) {
        SplittableRandom random = new SplittableRandom(seed);
        Evaluator evaluator = new Evaluator(problem, watcher);
        Candidate[] particles = evaluator.evaluate(problem.randomPoints(effort.population(), random), random);
        Candidate[] ownBest = particles.clone();
        double[][] velocities = new double[particles.length][problem.dimensions()];
        Candidate best = Candidate.best(ownBest);
        double landmark = best.cost();
        int generation = 0;
        int lastImproved = 0;
        int lastObvious = 0;
        int restarts = 0;
        while (!effort.isSpent(generation, lastImproved, best.cost()) && !watcher.shouldStop()) {
            generation++;
            double[][] moved = new double[particles.length][];
            for (int i = 0; i < moved.length; i++) {
                moved[i] = move(problem, particles[i].point(), velocities[i], ownBest[i].point(), best.point(), random);
            }
            particles = evaluator.evaluate(moved, random);
            if (Candidate.best(particles).cost() < landmark - OBVIOUS * Math.abs(landmark)) {
                landmark = Candidate.best(particles).cost();
                lastObvious = generation;
            } else if (chaosSteps > 0 && generation - lastObvious >= stagnation) {
                for (int step = 0; step < chaosSteps; step++) {
                    moved = chaoticStep(problem, moved, random);
                    Candidate.keepBetter(particles, evaluator.evaluate(moved, random));
                }
                lastObvious = generation;
                restarts++;
            }
            Candidate.keepBetter(ownBest, particles);
            if (Candidate.best(ownBest).cost() < best.cost()) {
                best = Candidate.best(ownBest);
                lastImproved = generation;
            }
            watcher.generationDone();
        }
        return new Result(best, generation, restarts);
    }

    /** v = ωv + c1 r1 (own - x) + c2 r2 (best - x), then x + v, both within their limits (eq. 14 and 15). */
    private double[] move(
            Problem problem, double[] x, double[] velocity, double[] own, double[] best, SplittableRandom random) {
        double limit = maxVelocity * problem.width();
        double[] moved = new double[x.length];
        for (int d = 0; d < x.length; d++) {
            double free = inertia * velocity[d]
                    + ownPull * random.nextDouble() * (own[d] - x[d])
                    + swarmPull * random.nextDouble() * (best[d] - x[d]);
            velocity[d] = Math.max(-limit, Math.min(limit, free));
            moved[d] = Math.max(problem.low(), Math.min(problem.high(), x[d] + velocity[d]));
        }
        return moved;
    }

    /**
     * Into the unit box, through c = 4c(1 - c), and back (eq. 16 to 18, with eq. 16 read as dividing by the range).
     * This helps where the best minimum lies far away, as on Schwefel's function; on Rastrigin's it makes no clear
     * difference.
     */
    private static double[][] chaoticStep(Problem problem, double[][] points, SplittableRandom random) {
        double[][] next = new double[points.length][problem.dimensions()];
        for (int i = 0; i < points.length; i++) {
            for (int d = 0; d < problem.dimensions(); d++) {
                double c = (points[i][d] - problem.low()) / problem.width();
                if (4 * c == Math.rint(4 * c)) {
                    c += (c < 0.5 ? NUDGE : -NUDGE) * random.nextDouble();
                }
                next[i][d] = problem.low() + 4 * c * (1 - c) * problem.width();
            }
        }
        return next;
    }
}
