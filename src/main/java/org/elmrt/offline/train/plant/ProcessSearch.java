package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.Tap;
import org.elmrt.offline.search.Simplex;

/** Finds the {@link ProcessModel} of a log, and from it the working period: the rows that are averaged into one. */
final class ProcessSearch {
    /** The rows that a search looks at. More cost time, and add little to five parameters. */
    private static final int MOST_ROWS = 3000;

    private static final int LEAST_ROWS = 100;
    private static final int PASSES = 3;

    // The working periods, at least, in the time that no command shows in, and in the rise.
    private static final double PERIODS_BLIND = 10;
    private static final double PERIODS_RISING = 16;

    /** A difference in deviance that is no difference. */
    private static final double TOLERANCE = 0.1;

    /**
     * A command that repeats fits as well a period later, and a square wave half of one later with the opposite gain. So
     * a dead time e times as long must lower the deviance by this.
     */
    private static final double LATER_DEVIANCE = 10;

    /** In a grid of dead times, stands for the first estimate. */
    private static final double GUESSED = 0;

    private static final double[][] DELAYS = {
        {1, 2, 3.5, 5}, {GUESSED, 7, 10, 14, 19}, {25, 33, 44, 58, 76, 100, 140, 190}
    };

    /** A path has a gain, a lead and a dead time. */
    private static final int PATH_PARAMETERS = 3;

    /** A path whose effect is this many standard errors is not worth a trial without it. */
    private static final double CERTAIN = 10;

    private ProcessSearch() {}

    /** The best fit, on the log averaged to the working period that suits it. */
    static ProcessFit atWorkingPeriod(PlantLog log) {
        // Means over long periods show a slow plant's dead time, which a fine grid may step over.
        ProcessFit coarse = best(log.averaged(Math.max(1, log.rows() / (2 * LEAST_ROWS))), List.of());
        ProcessFit fit = restated(log, coarse, Math.max(1, 2 * log.rows() / MOST_ROWS));
        for (int pass = 0; pass < PASSES; pass++) {
            int stride = Math.max(1, Math.min(stride(fit), log.rows() / LEAST_ROWS));
            double factor = (double) stride / fit.log().stride();
            if (Math.abs(factor - 1) < 0.25) {
                break;
            }
            fit = restated(log, fit, stride);
        }
        return simplified(fit);
    }

    /** The same at a shorter working period, which another output needs. */
    static ProcessFit atStride(PlantLog log, ProcessFit known, int stride) {
        return known.log().stride() == stride ? known : simplified(restated(log, known, stride));
    }

    private static ProcessFit restated(PlantLog log, ProcessFit known, int stride) {
        return best(
                log.averaged(stride),
                List.of(known.model().slowed((double) stride / known.log().stride())));
    }

    /**
     * A longer period averages noise away and shortens the plan, but acts as dead time. So it is kept small beside the
     * plant's rise, and beside the time in which no command could show anyway: dead time, the fast lag, and the time
     * that a small step takes to rise out of the noise.
     */
    private static int stride(ProcessFit fit) {
        ProcessModel model = fit.model();
        int stride = fit.log().stride();
        double swing = Math.sqrt(model.slow() * model.fast());
        double slow = Math.max(model.slow(), swing);
        double noisy = slow * Math.sqrt(fit.noise() * stride) / fit.gain();
        double blind = model.delay() - 1 + Math.min(model.fast(), swing) + noisy;
        return (int) (stride * Math.min(blind / PERIODS_BLIND, (model.delay() + slow) / PERIODS_RISING));
    }

    /** Descends from these models, and from the best of a grid in each of three ranges of dead time. */
    private static ProcessFit best(PlantLog whole, List<ProcessModel> known) {
        PlantLog log = whole.last(MOST_ROWS);
        List<Tap> disturbances = DeadTime.disturbanceTaps(log);
        double longest = DeadTime.longest(log);
        List<ProcessFit> starts = new ArrayList<>();
        known.forEach(model -> starts.add(new ProcessFit(log, model, disturbances)));
        SortedMap<Integer, Double> guesses = new TreeMap<>();
        log.commands()
                .forEach(command ->
                        guesses.put(command, (double) DeadTime.of(log, command).orElse(1)));
        // Several commands' dead times are then scanned one by one, from one start.
        List<double[]> ranges = guesses.size() > 1 ? List.of(new double[] {GUESSED, 1}) : Arrays.asList(DELAYS);
        for (double[] delays : ranges) {
            // A restless load explains much under any model, so a calm one gets a start of its own.
            for (double wander : new double[] {1e-4, 1}) {
                Arrays.stream(delays)
                        .boxed()
                        .flatMap(delay -> grid(guesses, wander)
                                .map(model ->
                                        model.with(model.fast(), (command, guess) -> delay == GUESSED ? guess : delay)))
                        .filter(model -> Collections.max(model.delays().values()) <= longest)
                        .map(model -> new ProcessFit(log, model, disturbances))
                        .min(Comparator.comparingDouble(ProcessFit::deviance))
                        .ifPresent(starts::add);
            }
        }
        ProcessFit best = starts.stream()
                .map(start -> refined(scanned(start), false))
                .min(Comparator.comparingDouble(ProcessSearch::score))
                .orElseThrow();
        return refined(scanned(best), false);
    }

    private static double score(ProcessFit fit) {
        return fit.deviance()
                + LATER_DEVIANCE
                        * fit.model().delays().values().stream()
                                .mapToDouble(Math::log)
                                .sum();
    }

    /** Where commands share an output, gives each in turn the best dead time of the grid. */
    private static ProcessFit scanned(ProcessFit start) {
        ProcessFit best = start;
        for (int command : start.model().isShared() ? start.model().delays().keySet() : Set.<Integer>of()) {
            ProcessModel model = best.model();
            for (double delay = 1;
                    delay <= DeadTime.longest(start.log());
                    delay += Math.max(1, Math.floor(delay / 4))) {
                double tried = delay;
                ProcessFit fit = start.of(model.with(model.fast(), (source, old) -> source == command ? tried : old));
                best = score(fit) < score(best) ? fit : best;
            }
        }
        return best;
    }

    private static Stream<ProcessModel> grid(SortedMap<Integer, Double> delays, double wander) {
        return Stream.of(1.0, 4.0, 16.0, 64.0, 256.0)
                .flatMap(slow -> Stream.of(slow / 8, 4 * slow)
                        .filter(fast -> fast < 100)
                        .map(fast -> new ProcessModel(
                                slow, fast, delays, wander / Math.pow((1 + slow) * (1 + fast), 2), false)));
    }

    /** The fit with a curve for a lone command, if the log clearly shows one; else the same fit. */
    static ProcessFit curvedIfShown(ProcessFit straight) {
        ProcessModel model = straight.model();
        if (model.isShared()) {
            return straight;
        }
        ProcessModel start =
                new ProcessModel(model.slow(), Math.max(0.5, model.fast()), model.delays(), model.wander(), true);
        ProcessFit curved = refined(refined(straight.of(start), false), false);
        double price = 2 * ProcessFit.NODES * Math.log(straight.log().rows());
        return curved.deviance() + price < straight.deviance() ? simplified(curved) : straight;
    }

    /** Drops paths, the second lag and the fractions of dead times, unless the log shows them (Schwarz's criterion). */
    private static ProcessFit simplified(ProcessFit full) {
        double price = Math.log(full.log().rows());
        ProcessFit fit = full;
        for (int command : full.model().delays().keySet().stream()
                .sorted(Comparator.comparingDouble(full::certainty))
                .toList()) {
            if (fit.model().isShared() && fit.certainty(command) < CERTAIN) {
                ProcessFit fewer = refined(fit.of(fit.model().without(command)), false);
                fit = fewer.deviance() < fit.deviance() + PATH_PARAMETERS * price ? fewer : fit;
            }
        }
        ProcessModel model = fit.model();
        double second = Math.min(model.fast(), model.slow());
        ProcessFit single = refined(fit.of(model.with(0, (command, delay) -> delay + second)), false);
        ProcessFit simple = single.deviance() < fit.deviance() + price ? single : fit;
        model = simple.model();
        ProcessFit whole = refined(fit.of(model.with(model.fast(), (command, delay) -> Math.rint(delay))), true);
        return whole.deviance() < simple.deviance() + model.delays().size() * price ? whole : simple;
    }

    /** The nearest minimum of the deviance. A model with one lag keeps one. */
    static ProcessFit refined(ProcessFit start, boolean keepDelay) {
        ProcessModel first = start.model();
        double longest = DeadTime.longest(start.log());
        List<Integer> commands = List.copyOf(first.delays().keySet());
        Function<double[], ProcessModel> model = x -> new ProcessModel(
                CommandLimits.clamp(first.slow() * Math.exp(x[0]), 0.05, 1e5),
                first.fast() == 0 ? 0 : CommandLimits.clamp(first.fast() * Math.exp(x[1]), 0.05, 1e5),
                first.delays((command, delay) -> keepDelay
                        ? delay
                        : Math.min(1 + Math.abs(delay - 1 + x[2 + commands.indexOf(command)]), longest)),
                CommandLimits.clamp(first.wander() * Math.exp(x[x.length - 1]), 1e-14, 1e4),
                first.curved());
        double[] steps = Stream.of(
                        DoubleStream.of(0.5, 0.5),
                        first.delays().values().stream().mapToDouble(delay -> 0.5 + 0.15 * delay),
                        DoubleStream.of(3))
                .flatMapToDouble(part -> part)
                .toArray();
        return start.of(model.apply(Simplex.minimise(
                x -> start.of(model.apply(x)).deviance(), new double[steps.length], steps, TOLERANCE)));
    }
}
