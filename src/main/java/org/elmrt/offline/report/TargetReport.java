package org.elmrt.offline.report;

import java.util.Arrays;
import java.util.List;
import org.elmrt.model.Channel;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Page.Width;

/** What the report gathers about one target during a replay, and the charts that show it. */
final class TargetReport {
    private static final int COLUMNS = 5;
    private static final int CLOSE_UP_ROWS = 80;

    private final Channel target;
    private final long closeUpFrom;
    private final Envelope whole;
    private final Envelope closeUp = new Envelope(COLUMNS, CLOSE_UP_ROWS, CLOSE_UP_ROWS);
    private final ErrorWindows errors;
    private final long[][] confusion;

    /** Rows are numbered from {@code firstRow}; about {@code references} of them have one. */
    TargetReport(Channel target, long firstRow, long rows, long references, int mostPoints) {
        this.target = target;
        closeUpFrom = firstRow + rows - CLOSE_UP_ROWS;
        whole = new Envelope(COLUMNS, rows, mostPoints);
        errors = new ErrorWindows(firstRow, rows, references);
        confusion = new long[target.labels().size()][target.labels().size()];
    }

    /** The squared difference of two numbers, or 1 for two different classes. */
    static double loss(Channel target, double one, double other) {
        if (target.isCategorical()) {
            return one == other ? 0 : 1;
        }
        return (one - other) * (one - other);
    }

    void add(long row, double reference, double estimate, double deviation, double frozenEstimate) {
        if (Double.isFinite(reference)) {
            errors.add(row, loss(target, estimate, reference), loss(target, frozenEstimate, reference));
        }
        if (target.isLabel(reference) && target.isLabel(estimate)) {
            confusion[(int) reference][(int) estimate]++;
        }
        if (!target.isCategorical()) {
            double margin = Score.INTERVAL * deviation;
            double[] point = {(double) row, estimate - margin, estimate + margin, estimate, reference};
            whole.add(point);
            if (row >= closeUpFrom) {
                closeUp.add(point);
            }
        }
    }

    /** Adds one chart of full width, for a number, and then one of half the width. */
    void addPredictions(Page page) {
        if (target.isCategorical()) {
            String caption = "A row for each true class, a column for each predicted one.";
            page.matrix(Width.HALF, "Confusion matrix", caption, target.labels(), confusion);
            return;
        }
        String caption = "Each row is predicted before its reference is learned. The band is the 95 % interval. ";
        page.chart(Width.FULL, "Prediction against reference", caption + whole.caveat(), predictions(whole));
        page.chart(Width.HALF, "Close-up", "The last rows, one by one.", predictions(closeUp));
    }

    void addErrors(Page page) {
        page.chart(
                Width.HALF, "Error with and without learning", errors.caption(), errors.chart(target.isCategorical()));
    }

    void addInfluence(Page page, List<Influence.Effect> effects, List<Channel> targets) {
        List<Page.Bar> bars = effects.stream()
                .map(effect -> new Page.Bar(
                        (targets.contains(effect.channel()) ? "past " : "")
                                + effect.channel().name(),
                        effect.size(),
                        target.isCategorical() ? Digits.percent(effect.size()) : Digits.of(effect.size(), 3)))
                .toList();
        String caption = target.isCategorical() ? "How often the class changes" : "How far the prediction moves (RMS)";
        page.bars(Width.HALF, "Which inputs matter", caption + " when an input is taken from another row.", bars);
    }

    private Chart predictions(Envelope rows) {
        double[] references = rows.column(4);
        // A line needs two neighbours, so rare references would not show at all.
        boolean rare = Arrays.stream(references).filter(Double::isNaN).count() > references.length / 4;
        return new Chart("row", Chart.Scale.WHOLE, target.name(), rows.column(0))
                .line("low", Pen.FAINT, Shape.EDGE, rows.column(1))
                .line("high", Pen.FAINT, Shape.EDGE, rows.column(2))
                .line("reference", Pen.TRUTH, rare || rows == closeUp ? Shape.DOTS : Shape.LINE, references)
                .line("prediction", Pen.MODEL, Shape.LINE, rows.column(3));
    }
}
