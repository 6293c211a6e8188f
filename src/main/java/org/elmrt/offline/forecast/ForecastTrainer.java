package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.ForecastPlan.Horizon;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;

/**
 * Trains a forecaster: finds the log's cycles, chooses each horizon's terms, and trains a learner on them by any method.
 *
 * @param ahead the horizons, in rows
 * @param lags the number of past values of each channel; empty to choose the terms
 */
public record ForecastTrainer(List<Integer> ahead, OptionalInt lags, Trainer method, Settings settings) {
    /** The last part of this many is held out. */
    private static final int PARTS = 4;

    private static final int MOST_HELD_OUT = 100_000;

    /** The fewest forecasts that are fitted, and three times the fewest that are judged. */
    private static final int LEAST_EXAMPLES = 30;

    /** A found cycle this near to one of the calendar is that one. */
    private static final double SAME_CYCLE = 0.05;

    /**
     * What training gives.
     *
     * @param unseen trained in the same way, from the choice of terms on, on the rows before {@code from} alone
     */
    public record Result(Forecaster forecaster, Forecaster unseen, long from) {}

    public ForecastTrainer {
        ahead.forEach(rows -> Limits.require("--ahead", rows, 1, ForecastPlan.MOST_ROWS_AHEAD));
        ahead = ahead.stream().distinct().sorted().toList();
        Limits.require("--lags", lags.orElse(0), 0, Limits.REGRESSORS);
    }

    /** For the set's channels and period; its taps are ignored. */
    public Result train(TrainingSet data, Progress progress) {
        Table table = data.table();
        Signals signals = data.signals();
        requireUsable(signals, table.rows());
        long from = table.rows() - Math.min(MOST_HELD_OUT, table.rows() / PARTS);
        // Both fits have the same calendar, so that the one that is judged is like the one that is kept.
        double period =
                signals.periodSeconds() == 0 && LogSteps.isDaily(table) ? Timestamps.DAY : signals.periodSeconds();
        boolean showsDays =
                period >= 1 && period <= Timestamps.DAY && from * period >= TermPool.LEAST_CYCLES * Timestamps.DAY;
        ForecastPlan bare = ForecastPlan.of(
                signals.inputs(), signals.targets(), period, showsDays ? LogSteps.calendarOf(table) : LogCalendar.NONE);
        Forecaster whole = fit(table, bare, table.rows(), progress);
        if (!bare.isDated()) {
            // Nothing says that the next rows will go on from the log's last.
            whole.restart();
        }
        return new Result(whole, fit(table, bare, from, progress), from);
    }

    private void requireUsable(Signals signals, long rows) {
        for (Channel target : signals.targets()) {
            if (target.isCategorical()) {
                throw new BadInputException("--ahead forecasts numbers, and '" + target.name() + "' holds labels");
            }
        }
        Limits.require(
                "the number of forecasts, targets x horizons,",
                (long) signals.targets().size() * ahead.size(),
                1,
                Limits.TARGETS);
        int longest = ahead.get(ahead.size() - 1);
        long needed = PARTS * (longest + lags.orElse(1) + LEAST_EXAMPLES / (PARTS - 1L));
        if (rows < needed) {
            throw new BadInputException("to forecast " + longest + (longest == 1 ? " row" : " rows")
                    + " ahead, the log needs " + needed + " rows, and it has " + rows);
        }
    }

    private Forecaster fit(Table table, ForecastPlan bare, long to, Progress progress) {
        TargetSeries series = TargetSeries.of(table, bare, to);
        ForecastPlan plan = plan(table, bare, series, progress);
        List<Estimator> learners = new ArrayList<>();
        for (Horizon horizon : plan.horizons()) {
            learners.add(new LearnerFit(method, settings, progress)
                    .train(examples(table, plan, horizon, series), horizon.rows(), table));
        }
        return new Forecaster(plan, PastWalker.walk(table, plan, to, (row, position, status, past) -> {}), learners);
    }

    private ForecastPlan plan(Table table, ForecastPlan bare, TargetSeries series, Progress progress) {
        TermPool pool = new TermPool(bare, series.positions().length);
        List<Horizon> horizons = new ArrayList<>();
        progress.begin("lags", (long) bare.targets().size() * ahead.size());
        for (int t = 0; t < bare.targets().size(); t++) {
            List<Integer> cycles = lags.isPresent() ? List.of() : cycles(pool, series, t);
            for (int rows : ahead) {
                if (lags.isPresent()) {
                    horizons.add(new Horizon(t, rows, pool.given(lags.getAsInt())));
                } else {
                    Horizon all = new Horizon(t, rows, pool.candidates(t, rows, cycles));
                    List<Integer> chosen = examples(table, bare.with(pool.profiles(), List.of(all)), all, series)
                            .choose(pool.first(t).size());
                    horizons.add(new Horizon(
                            t, rows, chosen.stream().map(all.terms()::get).toList()));
                }
                progress.step();
            }
        }
        return TermPool.pruned(bare.with(pool.profiles(), horizons));
    }

    /** The calendar's cycles and then any others that the target shows. */
    private static List<Integer> cycles(TermPool pool, TargetSeries series, int target) {
        List<Integer> known = pool.calendarCycles();
        Stream<Integer> others = Cycles.of(series.evenly(target, Cycles.MOST_ROWS, Cycles.LONGEST)).stream()
                .filter(found -> known.stream().noneMatch(cycle -> Math.abs(found - cycle) <= SAME_CYCLE * cycle));
        return Stream.concat(known.stream(), others).toList();
    }

    private static Examples examples(Table table, ForecastPlan plan, Horizon horizon, TargetSeries series) {
        Examples examples = Examples.of(table, plan, horizon, series);
        if (examples.rows().length < LEAST_EXAMPLES) {
            throw new BadInputException(
                    "to forecast '" + plan.targets().get(horizon.target()).name() + "' " + horizon.rows()
                            + " ahead, the log needs " + LEAST_EXAMPLES
                            + " rows that have a value and another that many rows later, with no break between or in the "
                            + plan.reach() + " rows before; its first " + series.positions().length + " rows have "
                            + examples.rows().length);
        }
        return examples;
    }
}
