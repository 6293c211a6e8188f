package org.elmrt.offline.train.plant;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.elmrt.offline.train.Ladder;
import org.elmrt.offline.train.Progress;

/** Finds a lone command's delay and the plant's order: the simplest that predict the held-out rows about as well as any. */
final class StructureSearch {
    private static final int GREATEST_ORDER = 6;

    /** The most steps that a search shows as progress. */
    static final int STEPS = GREATEST_ORDER + 1;

    /** A larger model must lower the error by this factor. */
    private static final double WORTHWHILE = 0.97;

    // The observer's gain in the fit. Low suits sensor noise; high suits process disturbances.
    private static final double LOW_GAIN = 0.03;
    private static final double HIGH_GAIN = 0.2;

    private static final int TRIAL_STEPS = 40;

    // How far before and after the first estimate the delay is looked for.
    private static final int EARLIER = 16;
    private static final int LATER = 3;

    private final PlantLog log;
    private final int skipped;
    // The source of the only command that moves the output, or -1. Several keep the delays of their process model.
    private final int command;
    private final boolean smooth;
    private final int nodes;
    private final long seed;
    private final Progress progress;
    private final List<Integer> guess;
    private final Map<Structure, Double> trials = new HashMap<>();

    /** Compares structures on models with this many nodes, starting from a guess at each input's delay. */
    StructureSearch(PlantLog log, List<Integer> guess, int nodes, long seed, Progress progress) {
        // All candidates start at the same row, so that they are judged on the same rows.
        this.log = log;
        skipped = Collections.max(guess) + LATER + GREATEST_ORDER;
        this.guess = guess;
        this.nodes = nodes;
        this.seed = seed;
        this.progress = progress;
        List<Integer> moving = log.commands().stream()
                .filter(source -> guess.get(source) != Structure.NO_EFFECT)
                .toList();
        command = moving.size() == 1 ? moving.get(0) : -1;
        smooth = moving.stream().anyMatch(source -> Waveform.isSmooth(log, source));
    }

    Structure best() {
        // One order too few can be no better than two too few, as with a pair of resonant poles.
        return new Ladder<Structure>(this::beats, 2, 0, progress)
                .climb(
                        withBestDelay(1, LOW_GAIN),
                        IntStream.rangeClosed(2, GREATEST_ORDER).boxed().toList(),
                        (order, last, best) ->
                                order == 2 ? bestOfOrder(order) : withBestDelay(order, best.correction()));
    }

    Structure bestOfOrder(int order) {
        return better(withBestDelay(order, LOW_GAIN), withBestDelay(order, HIGH_GAIN));
    }

    private Structure better(Structure simple, Structure other) {
        return beats(other, simple) ? other : simple;
    }

    private boolean beats(Structure other, Structure simple) {
        return trial(other) < WORTHWHILE * trial(simple);
    }

    /** Linear fits, which are cheap, scan the delays; fits with nodes then walk from the best of them. */
    private Structure withBestDelay(int order, double correction) {
        Structure first = new Structure(guess, order, smooth, correction);
        if (command < 0) {
            progress.step();
            return first;
        }
        Structure best = first;
        double least = Double.POSITIVE_INFINITY;
        for (int delay = Math.max(1, guess.get(command) - EARLIER); delay <= guess.get(command) + LATER; delay++) {
            double error =
                    first.withDelay(command, delay).fitLinear(log, skipped).error();
            if (error < least) {
                least = error;
                best = first.withDelay(command, delay);
            }
        }
        progress.step();
        return walk(walk(best, -1), 1);
    }

    private Structure walk(Structure from, int direction) {
        int delay = from.delays().get(command) + direction;
        if (delay < 1 || delay > guess.get(command) + LATER || progress.shouldStop()) {
            return from;
        }
        Structure next = from.withDelay(command, delay);
        return trial(next) < trial(from) ? walk(next, direction) : from;
    }

    private double trial(Structure structure) {
        return trials.computeIfAbsent(structure, untried -> {
            PlantFit linear = untried.fitLinear(log, skipped);
            return Math.min(
                    linear.heldOutError(),
                    linear.withNodes(nodes, seed).refine(TRIAL_STEPS).heldOutError());
        });
    }
}
