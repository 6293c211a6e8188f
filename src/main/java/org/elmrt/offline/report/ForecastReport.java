package org.elmrt.offline.report;

import java.util.List;
import java.util.stream.Stream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.forecast.ForecastReplay;
import org.elmrt.offline.forecast.ForecastScore;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.ErrorWindows.Predictor;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.TargetReport.Extent;

/** The page for a forecaster: at each horizon, the forecasts beside the readings that they were of. */
public final class ForecastReport {
    private static final List<Predictor> PREDICTORS =
            List.of(new Predictor("forecast", Pen.MODEL), new Predictor("last value", Pen.FAINT));

    private final Table table;
    private final ForecastPlan plan;
    private final ForecastScore score;
    private final List<TargetReport> reports;
    private final boolean heldOut;
    private long row;

    /** Replays the rows from {@code from} on, on a copy of the forecaster. */
    public ForecastReport(Forecaster start, Table table, long from) {
        this.table = table;
        plan = start.model();
        Extent extent = new Extent(
                table.rows() - from, table.rows() - from, plan.horizons().size());
        reports = plan.horizons().stream()
                .map(horizon ->
                        new TargetReport(plan.targets().get(horizon.target()), String::valueOf, PREDICTORS, extent))
                .toList();
        heldOut = from > 0;
        row = from;
        score = new ForecastScore(plan, this::gather);
        ForecastReplay.run(start.copy(), table, from, score.and((forecaster, position, status, readings) -> row++));
    }

    private void gather(int horizon, double reading, double forecast, double deviation, double lastValue) {
        reports.get(horizon).add(row, reading, deviation, forecast, lastValue);
    }

    /** What {@code replay} prints. */
    public List<String> summary() {
        return Stream.concat(score.lines().stream(), score.warnings().stream()).toList();
    }

    public Page page(String title, String source, List<String> summary) {
        TimeAxis axis = new TimeAxis(table);
        Page page = new Page(title, axis.describe(source));
        for (int h = 0; h < reports.size(); h++) {
            ForecastPlan.Horizon horizon = plan.horizons().get(h);
            String ahead = Digits.count(horizon.rows()) + (horizon.rows() == 1 ? " row" : " rows");
            page.heading(plan.targets().get(horizon.target()).name() + ", " + ahead + " ahead");
            if (score.count(h) > 0) {
                page.figures(List.of(
                        new Figure(
                                "RMSE of " + plan.names().get(h),
                                ForecastScore.figure(score.rmse(h)),
                                "over " + Digits.count(score.count(h)) + (heldOut ? " held-out" : "") + " forecasts"),
                        new Figure(
                                "Last value",
                                ForecastScore.figure(score.lastValueRmse(h)),
                                "repeating the reading of " + ahead + " before"),
                        new Figure("Within the 95 % interval", Digits.percent(score.hitRate(h)), "")));
            }
            reports.get(h)
                    .addTo(
                            page,
                            axis,
                            "Each forecast stands at the row that it was for, and was made " + ahead + " before.");
        }
        page.lines("Summary", summary);
        return page;
    }
}
