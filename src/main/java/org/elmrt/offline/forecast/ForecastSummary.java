package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;

/** What {@code train --ahead} says at the end. */
public record ForecastSummary(List<String> lines, List<String> warnings) {
    /** Replays the held-out rows through a copy of the fit that has not seen them. */
    public static ForecastSummary of(ForecastTrainer.Result result, Table table) {
        ForecastScore score = new ForecastScore(result.unseen().model());
        ForecastReplay.run(result.unseen().copy(), table, result.from(), score);
        ForecastSummary summary = new ForecastSummary(new ArrayList<>(), new ArrayList<>());
        ForecastPlan plan = result.forecaster().model();
        summary.add(
                "held out",
                "the last " + (table.rows() - result.from())
                        + " rows, forecast and then learned by a model trained on those before");
        summary.lines.addAll(score.lines());
        for (int h = 0; h < plan.horizons().size(); h++) {
            if (score.rmse(h) > score.lastValueRmse(h)) {
                summary.warnings.add("warning: " + plan.names().get(h)
                        + " does not beat repeating the last value; the log may say nothing that far ahead");
            }
        }
        summary.add(
                "calendar",
                switch (plan.calendar()) {
                    case NONE -> "none; it needs an evenly dated log of at least 4 days";
                    case UTC -> "time of day and week, in UTC";
                    case LOCAL ->
                        "time of day and week, by the clock on the wall; run takes it in its computer's time zone";
                });
        summary.add("cycles", plan.cycles().isEmpty() ? "none" : joined(plan.cycles().stream()) + " rows");
        List<Estimator> learners = result.forecaster().learners();
        summary.add(
                "size",
                joined(learners.stream().map(learner -> learner.model().inputs().size())) + " terms and "
                        + joined(learners.stream()
                                .map(learner -> learner.model().hidden().nodes())) + " nodes, which look "
                        + plan.reach() + (plan.reach() == 1 ? " row" : " rows") + " back");
        return summary;
    }

    private void add(String name, String text) {
        lines.add(String.format(Locale.ROOT, "%-9s %s", name + ":", text));
    }

    private static String joined(Stream<Integer> numbers) {
        return numbers.map(String::valueOf).collect(Collectors.joining(", "));
    }
}
