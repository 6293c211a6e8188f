package org.elmrt.forecast;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.model.Signature;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * What training fixes of a forecaster, beside its learners.
 *
 * @param horizons by target, then by rows
 */
public record ForecastPlan(
        List<Channel> inputs,
        List<Channel> targets,
        double periodSeconds,
        LogCalendar calendar,
        List<CycleProfile> profiles,
        List<Horizon> horizons,
        Map<String, String> facts)
        implements Signature {
    public static final int MOST_ROWS_AHEAD = 20_000;

    /** One target, forecast this many rows ahead from these terms. */
    public record Horizon(int target, int rows, List<Term> terms) {
        public Horizon {
            terms = List.copyOf(terms);
            Limits.require("the number of rows ahead", rows, 1, MOST_ROWS_AHEAD);
        }
    }

    public ForecastPlan {
        inputs = List.copyOf(inputs);
        targets = List.copyOf(targets);
        profiles = List.copyOf(profiles);
        horizons = List.copyOf(horizons);
        facts = Collections.unmodifiableMap(new TreeMap<>(facts));
        Limits.require("the number of forecasts, targets x horizons,", horizons.size(), 0, Limits.TARGETS);
    }

    public ForecastPlan with(List<CycleProfile> otherProfiles, List<Horizon> otherHorizons) {
        return new ForecastPlan(inputs, targets, periodSeconds, calendar, otherProfiles, otherHorizons, facts);
    }

    /** One that has no horizons yet. */
    public static ForecastPlan of(
            List<Channel> inputs, List<Channel> targets, double periodSeconds, LogCalendar calendar) {
        return new ForecastPlan(inputs, targets, periodSeconds, calendar, List.of(), List.of(), Map.of());
    }

    ForecastPlan withFacts(Map<String, String> others) {
        return new ForecastPlan(inputs, targets, periodSeconds, calendar, profiles, horizons, others);
    }

    @Override
    public @Nullable Window window() {
        return null;
    }

    /** The inputs, then the targets. */
    public List<Channel> channels() {
        return Stream.concat(inputs.stream(), targets.stream()).toList();
    }

    /** The number of encoded inputs and targets, and so the track of the first profile. */
    public int width() {
        return source(targets.size());
    }

    /** A target's place among the encoded values. */
    public int source(int target) {
        return Signals.width(inputs) + target;
    }

    public boolean isDated() {
        return calendar != LogCalendar.NONE;
    }

    public long periodMillis() {
        return Math.round(1000 * periodSeconds);
    }

    /** As replies and files name each forecast. */
    public List<String> names() {
        return horizons.stream()
                .map(some -> targets.get(some.target).name() + "_ahead_" + some.rows)
                .toList();
    }

    /** The lags at which terms read an encoded input or target, rising. */
    public List<Integer> lags(int source) {
        return cells().filter(cell -> cell.track() == source)
                .map(Term.Cell::lag)
                .distinct()
                .sorted()
                .toList();
    }

    /** The periods of the profiles that are more than a level, rising. */
    public List<Integer> cycles() {
        return profiles.stream()
                .map(CycleProfile::period)
                .filter(period -> period > 1)
                .distinct()
                .sorted()
                .toList();
    }

    /** The shortest of the {@link #cycles}; without any, a length beyond every lag. */
    public int shortestCycle() {
        return cycles().stream().findFirst().orElse(reach() + 1);
    }

    /** How many rows back the terms look. */
    public int reach() {
        int width = width();
        return IntStream.concat(
                        cells().filter(cell -> cell.track() < width).mapToInt(Term.Cell::lag),
                        profiles.stream().mapToInt(profile -> profile.period() - 1))
                .max()
                .orElse(0);
    }

    /** The rows that are kept: for the terms, and for the value from which each forecast set out. */
    public int keptRows() {
        return 1
                + Math.max(
                        reach(), horizons.stream().mapToInt(Horizon::rows).max().orElse(0));
    }

    /** The rows for which forecasts are rough after a gap longer than the {@link #reach}. Dates keep the profiles in step, so a day will do. */
    public int refillRows() {
        return isDated() ? (int) Math.min(reach(), LogCalendar.DAY_MILLIS / periodMillis()) : reach();
    }

    /** The profile of a source's longest cycle, which shapes the stand-ins for its missing values; or -1. */
    public int shapeOf(int source) {
        return IntStream.range(0, profiles.size())
                .boxed()
                .filter(p ->
                        profiles.get(p).source() == source && profiles.get(p).period() > 1)
                .max(Comparator.comparingInt(p -> profiles.get(p).period()))
                .orElse(-1);
    }

    public Stream<Term> terms() {
        return horizons.stream().flatMap(horizon -> horizon.terms.stream());
    }

    public Stream<Term.Cell> cells() {
        return terms().flatMap(term -> Stream.of(term.value(), term.base()));
    }
}
