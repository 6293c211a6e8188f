package org.elmrt.offline.report;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.Page.Width;
import org.elmrt.offline.train.Trained;

/** The page for {@code train} and {@code replay}: a model that learns beside a frozen copy, on the same rows. */
public final class ReplayReport {
    private static final int POINTS_PER_PAGE = 20_000;
    private static final int LEAST_POINTS_PER_TARGET = 2000;

    private final Estimator learning;
    private final Estimator frozen;
    private final List<Channel> targets;
    private final Score learningScore;
    private final Score frozenScore;
    private final Influence influence;
    private final List<TargetReport> reports = new ArrayList<>();
    private final long firstRow;
    private long row;

    /** Replays the rows from {@code from} on, counted from 0, on copies of the estimator. */
    public ReplayReport(Estimator start, Table table, long from) {
        learning = start.copy();
        learning.setLearning(true);
        frozen = start.copy();
        frozen.setLearning(false);
        targets = start.model().targets();
        learningScore = new Score(targets);
        frozenScore = new Score(targets);
        influence = new Influence(learning);
        firstRow = from + 1;
        row = firstRow;
        long rows = table.rows() - from;
        int points = Math.max(LEAST_POINTS_PER_TARGET, POINTS_PER_PAGE / targets.size());
        for (Channel target : targets) {
            int column = table.find(target.name());
            long present =
                    column < 0 ? 0 : table.rows() - table.columns().get(column).missing();
            reports.add(new TargetReport(target, firstRow, rows, present * rows / table.rows(), points));
        }
        Replay withoutLearning = new Replay(frozen, table, frozenScore);
        Replay withLearning = new Replay(learning, table, learningScore.and(this::gather));
        table.forEach(from, table.rows(), (values, startsRun) -> {
            withoutLearning.accept(values, startsRun);
            withLearning.accept(values, startsRun);
        });
    }

    /**
     * Lays the results out.
     *
     * @param sizes the errors of the sizes that training tried
     * @param summary what training told the user
     */
    public Page page(String title, String source, List<Trained.Size> sizes, List<String> summary) {
        String rows = "rows " + Digits.count(firstRow) + " to " + Digits.count(row - 1);
        Page page = new Page(title, source + ", " + rows + ". " + shape(learning.model()));
        List<List<Influence.Effect>> effects = influence.effects();
        for (int t = 0; t < targets.size(); t++) {
            TargetReport report = reports.get(t);
            if (targets.size() > 1) {
                page.heading(targets.get(t).name());
            }
            boolean scored = learningScore.count(t) > 0;
            if (scored) {
                page.figures(figures(t));
            }
            report.addPredictions(page);
            if (scored) {
                report.addErrors(page);
            }
            report.addInfluence(page, effects.get(t), targets);
            if (t == 0 && !sizes.isEmpty()) {
                page.chart(
                        Width.HALF,
                        "Error against node count",
                        "The best of each size that training tried.",
                        chart(sizes));
            }
        }
        if (!summary.isEmpty()) {
            page.lines(Width.FULL, "Training summary", summary);
        }
        return page;
    }

    private void gather(Estimator estimator, int status, double[] references) {
        influence.observe();
        for (int t = 0; t < references.length; t++) {
            reports.get(t).add(row, references[t], estimator.estimate(t), estimator.deviation(t), frozen.estimate(t));
        }
        row++;
    }

    private List<Figure> figures(int t) {
        Channel target = targets.get(t);
        Figure references = new Figure("References", Digits.count(learningScore.count(t)));
        if (target.isCategorical()) {
            return List.of(
                    new Figure("Accuracy, learning", Digits.percent(learningScore.hitRate(t))),
                    new Figure("Accuracy, frozen", Digits.percent(frozenScore.hitRate(t))),
                    references);
        }
        return List.of(
                new Figure("RMSE of " + target.name() + ", learning", Digits.of(learningScore.rmse(t))),
                new Figure("RMSE of " + target.name() + ", frozen", Digits.of(frozenScore.rmse(t))),
                new Figure("Within the 95 % interval", Digits.percent(learningScore.hitRate(t))),
                references);
    }

    private Chart chart(List<Trained.Size> sizes) {
        boolean classes = targets.get(0).isCategorical();
        TreeMap<Integer, Double> best = new TreeMap<>();
        sizes.forEach(size -> best.merge(size.nodes(), size.error() * (classes ? 100 : 1), Math::min));
        double[] nodes =
                best.keySet().stream().mapToDouble(Integer::doubleValue).toArray();
        double[] errors =
                best.values().stream().mapToDouble(Double::doubleValue).toArray();
        int chosen = learning.model().hidden().nodes();
        return new Chart("nodes", Chart.Scale.WHOLE, classes ? "% wrong" : "RMSE", nodes)
                .line("error", Pen.MODEL, Shape.MARKED, errors)
                .mark("chosen", Pen.OTHER, chosen - 0.2, chosen + 0.2);
    }

    private static String shape(Model model) {
        return "The model has " + model.hidden().nodes() + " nodes and " + model.coefficients() + " coefficients.";
    }
}
