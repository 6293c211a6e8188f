package org.elmrt.offline.bench;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.elmrt.learn.Estimator;
import org.elmrt.telemetry.AllocationMeter;

/**
 * How long a model's step takes here, in nanoseconds.
 *
 * @param best the mean step of the fastest of five rounds, which other programs disturbed least
 * @param typical the mean step of the median round
 * @param p99 of single steps, each with one reading of the clock
 * @param learnedShare the share of the timed steps that included an update; for a forecaster, the mean over its horizons
 * @param flaggedShare the share of those steps whose reply had a status flag
 */
public record StepTiming(
        double best,
        double typical,
        long p99,
        long p999,
        long worst,
        double bytesPerStep,
        double learnedShare,
        double flaggedShare) {
    private static final int ROUNDS = 5;
    private static final long LONGEST_WARM_UP_NANOS = 15_000_000_000L;
    private static final long LONGEST_STEP_NANOS = 100_000_000_000L;

    /** Of the learning step alone, as {@link Workload#Workload(Estimator)} runs it. */
    public static StepTiming of(Estimator model, double seconds) {
        return of(new Workload(model), seconds);
    }

    /** Warms up until the step is compiled, then measures for about {@code seconds}. */
    public static StepTiming of(Workload work, double seconds) {
        long roundNanos = (long) (seconds * 1e9 / (ROUNDS + 1));
        warmUp(work, roundNanos);
        double[] rounds = new double[ROUNDS];
        double learned = work.learned();
        long flagged = work.flagged();
        long allocated = AllocationMeter.ofThisThread();
        long steps = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            long done = runFor(work, roundNanos);
            rounds[round] = (double) (System.nanoTime() - start) / done;
            steps += done;
        }
        double bytesPerStep = (double) (AllocationMeter.ofThisThread() - allocated) / steps;
        double learnedShare = (work.learned() - learned) / steps;
        double flaggedShare = (double) (work.flagged() - flagged) / steps;
        Arrays.sort(rounds);
        Histogram singles = singleSteps(work, roundNanos);
        return new StepTiming(
                rounds[0],
                rounds[ROUNDS / 2],
                singles.getValueAtPercentile(99),
                singles.getValueAtPercentile(99.9),
                singles.getMaxValue(),
                bytesPerStep,
                learnedShare,
                flaggedShare);
    }

    /** Samples a second at which all but one step in a thousand take at most half the period. The link is extra. */
    public double safeRate() {
        // A long window does its work in fewer steps than that, so it shows only in the mean.
        return 0.5e9 / Math.max(p999, typical);
    }

    /** Vector code allocates until the optimising compiler has reached it, which makes that moment visible. */
    private static void warmUp(Workload work, long roundNanos) {
        long start = System.nanoTime();
        int quietRounds = 0;
        while (quietRounds < 2 && System.nanoTime() - start < LONGEST_WARM_UP_NANOS) {
            long allocated = AllocationMeter.ofThisThread();
            runFor(work, roundNanos / 2);
            quietRounds = AllocationMeter.ofThisThread() == allocated ? quietRounds + 1 : 0;
        }
    }

    private static long runFor(Workload work, long nanos) {
        long start = System.nanoTime();
        long steps = 0;
        // Batches grow, so that reading the clock costs a small model nothing and a large one still stops in time.
        do {
            long batch = Math.min(256, steps / 8 + 1);
            for (int i = 0; i < batch; i++) {
                work.step();
            }
            steps += batch;
        } while (System.nanoTime() - start < nanos);
        return steps;
    }

    private static Histogram singleSteps(Workload work, long nanos) {
        Histogram times = new Histogram(LONGEST_STEP_NANOS, 2);
        long start = System.nanoTime();
        for (long before = start; before - start < nanos; before = System.nanoTime()) {
            work.step();
            times.recordValue(Math.min(System.nanoTime() - before, LONGEST_STEP_NANOS));
        }
        return times;
    }
}
