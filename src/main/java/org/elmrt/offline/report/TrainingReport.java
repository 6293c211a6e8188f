package org.elmrt.offline.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Scale;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.ErrorWindows.Predictor;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.Page.Width;
import org.elmrt.offline.report.TargetReport.Extent;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.validate.Summary;

/** The page for {@code train}: the summary's figures, and the held-out predictions that they were measured on. */
public final class TrainingReport {
    private static final List<Predictor> PREDICTORS = List.of(
            new Predictor("model", Pen.MODEL), new Predictor("frozen", Pen.OTHER),
            new Predictor("linear", Pen.GOOD), new Predictor("last reference", Pen.FAINT));

    private final Table table;
    private final Trained trained;
    private final HeldOut heldOut;
    private final List<Channel> targets;
    private final TimeAxis axis;

    public TrainingReport(Table table, Trained trained, HeldOut heldOut) {
        this.table = table;
        this.trained = trained;
        this.heldOut = heldOut;
        targets = trained.estimator().model().targets();
        axis = new TimeAxis(table);
    }

    /** {@code source} names the table's files, and {@code summary} is what training told the user. */
    public Page page(String title, String source, List<String> summary) {
        Page page = new Page(title, axis.describe(source));
        Influence influence = Influence.of(trained.estimator(), table);
        for (int t = 0; t < targets.size(); t++) {
            if (targets.size() > 1) {
                page.heading(targets.get(t).name());
            }
            StepResponses.addTo(page, trained.estimator(), targets.get(t).name());
            addHeldOut(page, t);
            influence.addTo(page, t);
        }
        if (trained.sizes().stream().mapToInt(Trained.Size::nodes).distinct().count() > 1) {
            page.chart(
                    Width.HALF,
                    "Error against node count",
                    "The best of each size that training tried. The model's count includes any spare nodes.",
                    sizes());
        }
        page.lines("Summary", summary);
        return page;
    }

    private void addHeldOut(Page page, int t) {
        Channel target = targets.get(t);
        HeldOut.Errors errors = heldOut.targets().get(t);
        page.figures(Stream.of(
                        figure(
                                target,
                                errors.model(),
                                (target.isCategorical() ? "Accuracy of " : "RMSE of ") + target.name(),
                                "held out: " + heldOut.how()),
                        figure(target, errors.frozen(), "Frozen", "the same model without learning"),
                        figure(target, errors.linear(), "Linear", "a model without nodes"),
                        figure(target, errors.lastReference(), "Last reference", "repeating the newest one"))
                .flatMap(Optional::stream)
                .toList());
        List<HeldOut.Row> rows = errors.rows();
        TargetReport report = new TargetReport(
                target, target.labels()::get, PREDICTORS, new Extent(rows.size(), rows.size(), targets.size()));
        Map<Long, Double> own = target.isCategorical() ? Map.of() : OwnDeviations.of(table, heldOut, t);
        double rmse = target.isCategorical() ? Double.NaN : errors.model();
        ToDoubleFunction<HeldOut.Row> deviation = row -> own.getOrDefault(row.number(), rmse);
        rows.forEach(row -> report.add(
                row.number(),
                row.reference(),
                deviation.applyAsDouble(row),
                row.model(),
                row.frozen(),
                row.linear(),
                row.lastReference()));
        report.addTo(
                page,
                axis,
                "The predictions behind the figures above."
                        + (Double.isNaN(rmse) ? "" : interval(rows, deviation, own.size())));
    }

    private static String interval(List<HeldOut.Row> rows, ToDoubleFunction<HeldOut.Row> deviation, int own) {
        long within = rows.stream()
                .filter(row -> Math.abs(row.reference() - row.model()) <= Score.INTERVAL * deviation.applyAsDouble(row))
                .count();
        String usual = Digits.of(Score.INTERVAL, 3) + " times their RMSE each way";
        String kind = own == 0
                ? usual
                : own == rows.size()
                        ? "each prediction's own"
                        : "each prediction's own for the last " + Digits.count(own) + ", and before those " + usual;
        return " The interval is " + kind + ". It holds " + Digits.percent((double) within / rows.size())
                + " of the references.";
    }

    private static Optional<Figure> figure(Channel target, double error, String label, String note) {
        return Double.isNaN(error)
                ? Optional.empty()
                : Optional.of(new Figure(label, Summary.figure(target, error), note));
    }

    private Chart sizes() {
        boolean classes = targets.get(0).isCategorical();
        TreeMap<Integer, Double> best = new TreeMap<>();
        trained.sizes().forEach(size -> best.merge(size.nodes(), size.error() * (classes ? 100 : 1), Math::min));
        int chosen = trained.estimator().model().hidden().nodes();
        // With its spare nodes the model may be larger than any that was tried, and the axis must reach it.
        if (chosen > best.lastKey()) {
            best.put(chosen, Double.NaN);
        }
        double[] nodes =
                best.keySet().stream().mapToDouble(Integer::doubleValue).toArray();
        double[] errors =
                best.values().stream().mapToDouble(Double::doubleValue).toArray();
        return new Chart(
                        "nodes",
                        Scale.WHOLE,
                        classes ? "% wrong" : "RMSE of " + targets.get(0).name(),
                        nodes)
                .line("error", Pen.MODEL, Shape.MARKED, errors)
                .mark("the model", Pen.OTHER, chosen, chosen);
    }
}
