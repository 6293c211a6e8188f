package org.elmrt.offline.report;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import org.elmrt.model.Channel;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.ErrorWindows.Predictor;
import org.elmrt.offline.report.Page.Width;

/** Gathers one target's predictions and references in the order of their rows, and draws them. */
final class TargetReport {
    private static final int POINTS_PER_PAGE = 20_000;
    private static final int LEAST_POINTS = 2000;
    private static final int CLOSE_UP_ROWS = 80;

    // The columns of a point.
    private static final int ROW = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int ESTIMATE = 3;
    private static final int REFERENCE = 4;
    private static final int COLUMNS = 5;

    /** How many predictions will come, how many of them with a reference, and how many targets share the page. */
    record Extent(long rows, long references, int targets) {}

    private final Channel target;
    private final IntFunction<String> labels;
    private final Envelope whole;
    private final Deque<double[]> closeUp = new ArrayDeque<>();
    private final ErrorWindows errors;
    private final Confusion confusion;
    private boolean hasReferences;

    /** {@code labels} names the index of a class, and {@code predictors} begin with the model. */
    TargetReport(Channel target, IntFunction<String> labels, List<Predictor> predictors, Extent extent) {
        this.target = target;
        this.labels = labels;
        whole = new Envelope(COLUMNS, extent.rows(), Math.max(LEAST_POINTS, POINTS_PER_PAGE / extent.targets()));
        errors = new ErrorWindows(predictors, target.isCategorical(), extent.references());
        confusion = new Confusion(target.labels());
    }

    /** With one prediction for each predictor. The deviation is the model's, or NaN. */
    void add(long row, double reference, double deviation, double... predictions) {
        double estimate = predictions[0];
        if (Double.isFinite(reference - estimate)) {
            hasReferences = true;
            errors.add(row, reference, predictions);
            if (target.isCategorical()) {
                confusion.add(labels.apply((int) reference), labels.apply((int) estimate));
            }
        }
        double margin = Score.INTERVAL * deviation;
        double[] point = {(double) row, estimate - margin, estimate + margin, estimate, reference};
        whole.add(point);
        closeUp.add(point);
        if (closeUp.size() > CLOSE_UP_ROWS) {
            closeUp.remove();
        }
    }

    /** {@code how} says how the rows were predicted. */
    void addTo(Page page, TimeAxis axis, String how) {
        if (target.isCategorical() && hasReferences) {
            confusion.addTo(page);
        } else if (target.isCategorical() && !closeUp.isEmpty()) {
            addClasses(page, axis);
        } else if (!closeUp.isEmpty()) {
            Chart all = predictions(axis, whole::column, false);
            errors.worst()
                    .map(window -> axis.x((double) window.first, (double) window.last))
                    .ifPresent(x -> all.mark("worst period", Pen.OTHER, x[0], x[1]));
            page.chart(Width.FULL, "Prediction against reference", how + " " + whole.caveat(), all);
            Chart last = predictions(
                    axis,
                    column ->
                            closeUp.stream().mapToDouble(point -> point[column]).toArray(),
                    true);
            page.chart(Width.HALF, "Close-up", "The last predictions, one by one.", last);
        }
        errors.addTo(page, axis, target.name());
    }

    private void addClasses(Page page, TimeAxis axis) {
        Chart chart = axis.chart(target.name(), whole.column(ROW))
                .withClasses(target.labels())
                .line("prediction", Pen.MODEL, Shape.STEPS, whole.column(ESTIMATE));
        page.chart(Width.FULL, "Predicted classes", whole.caveat(), chart);
    }

    private Chart predictions(TimeAxis axis, IntFunction<double[]> column, boolean dots) {
        Chart chart = axis.chart(target.name(), column.apply(ROW));
        if (Arrays.stream(column.apply(LOW)).anyMatch(Double::isFinite)) {
            chart.line("95 % interval", Pen.FAINT, Shape.EDGE, column.apply(LOW))
                    .line("95 % interval", Pen.FAINT, Shape.EDGE, column.apply(HIGH));
        }
        if (hasReferences) {
            chart.line("reference", Pen.TRUTH, dots ? Shape.DOTS : Shape.LINE, column.apply(REFERENCE));
        }
        return chart.line("prediction", Pen.MODEL, Shape.LINE, column.apply(ESTIMATE));
    }
}
