package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.elmrt.forecast.CycleProfile;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.ForecastPlan.Horizon;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.forecast.Term;
import org.elmrt.forecast.Term.Cell;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;

/** The terms from which a horizon's are chosen, and the profiles that they read. */
final class TermPool {
    /** The search's time grows with the square of this. */
    private static final int MOST_TERMS = 500;

    private static final int LONGEST_SHAPED_LAG = 20;
    private static final int LONGEST_PLAIN_LAG = 64;
    private static final int[] LEVEL_ROWS = {4, 16, 64, 256};

    /** A quick profile follows the weather, and a slow one averages out the noise. */
    private static final double[] PROFILE_RATES = {0.3, 0.08};

    private static final int DAILY_HARMONICS = 4;
    private static final int WEEKLY_HARMONICS = 3;
    private static final int SHAPING_HARMONICS = 3;

    /** A calendar's cycle is used once the log holds this many. */
    static final int LEAST_CYCLES = 3;

    private final ForecastPlan plan;
    private final int rows;
    private final int longest;
    private final List<CycleProfile> profiles = new ArrayList<>();

    /** For a plan without horizons, and a log of this many rows. */
    TermPool(ForecastPlan plan, int rows) {
        this.plan = plan;
        this.rows = rows;
        // Rows whose lags are not full are lost to the fit.
        longest = Math.max(1, rows / 20);
    }

    /** Those that the terms made so far read. */
    List<CycleProfile> profiles() {
        return profiles;
    }

    /** The day and the week in rows, as far as the log shows them. */
    List<Integer> calendarCycles() {
        return LongStream.of(LogCalendar.DAY_MILLIS, LogCalendar.WEEK_MILLIS)
                .filter(this::shows)
                .map(millis -> Math.round((double) millis / plan.periodMillis()))
                .filter(cycle -> cycle > 1 && cycle <= Limits.LAG)
                .mapToObj(Math::toIntExact)
                .toList();
    }

    /** Exactly the present values, this many past ones of each number, and the calendar. */
    List<Term> given(int lags) {
        List<Term> terms = new ArrayList<>();
        for (int source = 0; source < plan.width(); source++) {
            terms.add(present(source));
            for (int lag = 1; isNumber(source) && lag <= lags; lag++) {
                terms.add(since(source, lag));
            }
        }
        terms.addAll(waves());
        return terms;
    }

    /** The terms that a horizon always has: the last step, and the time of day, by which the nodes can shape the others. */
    List<Term> first(int target) {
        return Stream.concat(
                        Stream.of(since(plan.source(target), 1)),
                        turns(Term.DAILY, 1).map(Term::wave))
                .toList();
    }

    /** All that may help, the {@link #first} first and the least likely last. */
    List<Term> candidates(int target, int ahead, List<Integer> cycles) {
        int own = plan.source(target);
        Set<Term> terms = new LinkedHashSet<>(first(target));
        // The terms whose weight may change with the time of day.
        List<Term> shaped = new ArrayList<>(List.of(present(own)));
        spreadLags(LONGEST_SHAPED_LAG).forEach(lag -> shaped.add(since(own, lag)));
        for (int cycle : cycles) {
            List<Term> seasonal = seasonal(own, ahead, cycle);
            terms.addAll(seasonal);
            shaped.addAll(cycle == cycles.get(0) ? seasonal : List.of());
        }
        spreadLags(LONGEST_PLAIN_LAG).forEach(lag -> terms.add(since(own, lag)));
        shaped.addAll(levels(own));
        terms.addAll(shaped);
        terms.addAll(waves());
        IntStream.range(0, plan.width()).forEach(source -> terms.add(present(source)));
        List<Integer> others = IntStream.range(0, plan.width())
                .filter(source -> source != own && isNumber(source))
                .boxed()
                .toList();
        others.forEach(source -> terms.add(since(source, 1)));
        turns(Term.DAILY, SHAPING_HARMONICS).forEach(turns -> shaped.forEach(term -> terms.add(term.times(turns))));
        spreadLags(LONGEST_PLAIN_LAG).forEach(lag -> others.forEach(source -> terms.add(since(source, lag))));
        for (int cycle : cycles) {
            others.forEach(source ->
                    terms.addAll(List.of(since(source, cycle), since(source, Math.floorMod(-ahead, cycle)))));
        }
        // An input's dead time can be any number of rows.
        for (int lag = 2; lag <= Math.min(longest, LONGEST_PLAIN_LAG) && terms.size() < MOST_TERMS; lag++) {
            for (int source : others) {
                terms.add(since(source, lag));
            }
        }
        return terms.stream()
                .filter(term -> !term.value().equals(term.base()))
                .limit(MOST_TERMS)
                .toList();
    }

    /** What the target did from here a cycle ago, and what it usually does. */
    private List<Term> seasonal(int source, int ahead, int cycle) {
        int due = Math.floorMod(-ahead, cycle);
        Cell present = new Cell(source, 0);
        Cell before = new Cell(source, cycle);
        List<Term> terms = new ArrayList<>(List.of(
                since(source, due),
                since(source, cycle),
                new Term(new Cell(source, due), before, 0),
                new Term(before, new Cell(source, cycle + 1), 0)));
        for (double rate : PROFILE_RATES) {
            int track = track(new CycleProfile(source, cycle, rate));
            Cell usual = new Cell(track, 0);
            terms.add(new Term(new Cell(track, due), usual, 0));
            terms.add(new Term(usual, present, 0));
            terms.add(new Term(usual, new Cell(track, 1), 0));
        }
        return terms;
    }

    private List<Term> levels(int source) {
        return Arrays.stream(LEVEL_ROWS)
                .filter(memory -> memory <= longest)
                .mapToObj(memory ->
                        new Term(new Cell(track(new CycleProfile(source, 1, 1.0 / memory)), 0), new Cell(source, 0), 0))
                .toList();
    }

    private List<Term> waves() {
        return Stream.concat(turns(Term.DAILY, DAILY_HARMONICS), turns(1, WEEKLY_HARMONICS))
                .map(Term::wave)
                .toList();
    }

    /** The sine and cosine of each harmonic that the log is long and fine enough to show. */
    private Stream<Integer> turns(int first, int harmonics) {
        return IntStream.rangeClosed(1, shows(LogCalendar.WEEK_MILLIS / first) ? harmonics : 0)
                .map(harmonic -> harmonic * first)
                .filter(turns -> 2 * turns * plan.periodMillis() <= LogCalendar.WEEK_MILLIS)
                .boxed()
                .flatMap(turns -> Stream.of(turns, -turns));
    }

    private boolean shows(long cycleMillis) {
        return plan.isDated() && rows * plan.periodMillis() >= LEAST_CYCLES * cycleMillis;
    }

    /** Lags that grow by half. */
    private IntStream spreadLags(int most) {
        return IntStream.iterate(1, lag -> lag <= Math.min(longest, most), lag -> lag + Math.max(1, lag / 2));
    }

    private static Term present(int source) {
        return new Term(new Cell(source, 0), Cell.ZERO, 0);
    }

    private static Term since(int source, int lag) {
        return new Term(new Cell(source, lag), new Cell(source, 0), 0);
    }

    private boolean isNumber(int source) {
        int end = 0;
        for (Channel channel : plan.inputs()) {
            end += channel.width();
            if (source < end) {
                return !channel.isCategorical();
            }
        }
        return true;
    }

    private int track(CycleProfile profile) {
        if (!profiles.contains(profile)) {
            profiles.add(profile);
        }
        return plan.width() + profiles.indexOf(profile);
    }

    /** A lag that reaches most of a cycle back needs stand-ins with that cycle's shape. */
    private static boolean fillsLags(CycleProfile profile, ForecastPlan plan) {
        return profile.period() > 1
                && profile.rate() == PROFILE_RATES[0]
                && plan.lags(profile.source()).stream().anyMatch(lag -> 2 * lag > profile.period());
    }

    /** The plan without the profiles that its terms do not need. */
    static ForecastPlan pruned(ForecastPlan plan) {
        int width = plan.width();
        List<Integer> used = IntStream.range(width, width + plan.profiles().size())
                .filter(track -> plan.cells().anyMatch(cell -> cell.track() == track)
                        || fillsLags(plan.profiles().get(track - width), plan))
                .boxed()
                .toList();
        UnaryOperator<Cell> moved =
                cell -> cell.track() < width ? cell : new Cell(width + used.indexOf(cell.track()), cell.lag());
        return plan.with(
                used.stream().map(track -> plan.profiles().get(track - width)).toList(),
                plan.horizons().stream()
                        .map(horizon -> new Horizon(
                                horizon.target(),
                                horizon.rows(),
                                horizon.terms().stream()
                                        .map(term -> new Term(
                                                moved.apply(term.value()), moved.apply(term.base()), term.turns()))
                                        .toList()))
                        .toList());
    }
}
