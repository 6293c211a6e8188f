package org.elmrt.offline.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.LastReference;
import org.elmrt.offline.replay.NewLabels;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.ErrorWindows.Predictor;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.TargetReport.Extent;

/** The page for {@code replay}: a model that learns, beside a frozen copy and the last reference. */
public final class ReplayReport {
    private static final List<Predictor> PREDICTORS = List.of(
            new Predictor("learning", Pen.MODEL),
            new Predictor("frozen", Pen.OTHER),
            new Predictor("last reference", Pen.FAINT));

    private final Table table;
    private final Estimator start;
    private final Estimator learning;
    private final Estimator frozen;
    private final List<Channel> targets;
    private final Score score;
    private final Score frozenScore;
    private final LastReference lastReference;
    private final Influence influence;
    private final List<TargetReport> reports = new ArrayList<>();
    private long row;

    /** Replays the table on copies of the estimator. */
    public ReplayReport(Estimator start, Table table) {
        this.table = table;
        this.start = start;
        learning = start.copy();
        frozen = start.copy();
        frozen.setLearning(false);
        targets = start.model().targets();
        score = new Score(targets);
        frozenScore = new Score(targets);
        lastReference = new LastReference(start.model().signals());
        influence = new Influence(learning);
        for (int t = 0; t < targets.size(); t++) {
            int target = t;
            int column = table.find(targets.get(t).name());
            long references =
                    column < 0 ? 0 : table.rows() - table.columns().get(column).missing();
            reports.add(new TargetReport(
                    targets.get(t),
                    label -> label < 0 ? "(unknown)" : learning.labels(target).name(label),
                    PREDICTORS,
                    new Extent(table.rows(), references, targets.size())));
        }
        Replay withoutLearning = new Replay(frozen, table, frozenScore);
        Replay withLearning = new Replay(
                learning, table, score.and(lastReference).and(influence).and(this::gather));
        table.forEach((values, startsRun) -> {
            withoutLearning.accept(values, startsRun);
            withLearning.accept(values, startsRun);
        });
    }

    private void gather(Estimator estimator, int status, double[] references) {
        for (int t = 0; t < references.length; t++) {
            reports.get(t)
                    .add(
                            row,
                            references[t],
                            estimator.deviation(t),
                            estimator.estimate(t),
                            frozen.estimate(t),
                            lastReference.estimate(t));
        }
        row++;
    }

    /** {@code source} names the table's files. */
    public Page page(String title, String source) {
        TimeAxis axis = new TimeAxis(table);
        Page page = new Page(title, axis.describe(source));
        for (int t = 0; t < targets.size(); t++) {
            if (targets.size() > 1) {
                page.heading(targets.get(t).name());
            }
            if (score.count(t) > 0) {
                page.figures(figures(t));
            }
            reports.get(t).addTo(page, axis, "Each row is predicted before its reference is learned.");
            influence.addTo(page, t);
            StepResponses.addTo(page, start, targets.get(t).name());
        }
        page.lines(
                "Summary",
                Stream.of(
                                score.lines(),
                                lastReference.lines(),
                                NewLabels.lines(table, start.targets(), learning.targets()))
                        .flatMap(List::stream)
                        .toList());
        return page;
    }

    private List<Figure> figures(int t) {
        Channel target = targets.get(t);
        List<Figure> figures = new ArrayList<>(List.of(
                new Figure(
                        (target.isCategorical() ? "Accuracy of " : "RMSE of ") + target.name(),
                        Score.figure(target, score.error(t)),
                        "learning, over " + Digits.count(score.count(t)) + " references"),
                new Figure("Frozen", Score.figure(target, frozenScore.error(t)), "the same model without learning")));
        if (!Double.isNaN(lastReference.error(t))) {
            figures.add(new Figure(
                    "Last reference", Score.figure(target, lastReference.error(t)), "repeating the newest one"));
        }
        if (!target.isCategorical()) {
            figures.add(new Figure("Within the 95 % interval", Digits.percent(score.hitRate(t)), ""));
        }
        return figures;
    }
}
