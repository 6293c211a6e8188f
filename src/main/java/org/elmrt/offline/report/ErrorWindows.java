package org.elmrt.offline.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Page.Width;

/** The errors of a model and of its baselines, summed over consecutive windows of rows. The model comes first. */
final class ErrorWindows {
    private static final int MOST_WINDOWS = 60;
    private static final int LEAST_REFERENCES = 20;

    /** One way to predict, as the chart names and draws it. */
    record Predictor(String name, Pen pen) {}

    /** The rows with a reference from {@code first} to {@code last}. */
    static final class Window {
        final long first;
        long last;
        private final double[] losses;
        private final long[] counts;

        private Window(long first, int predictors) {
            this.first = first;
            losses = new double[predictors];
            counts = new long[predictors];
        }
    }

    private final List<Predictor> predictors;
    private final boolean classes;
    private final long references;
    private final long count;
    private final List<Window> windows = new ArrayList<>();
    private long added;

    /** For about this many references. */
    ErrorWindows(List<Predictor> predictors, boolean classes, long references) {
        this.predictors = predictors;
        this.classes = classes;
        this.references = Math.max(1, references);
        count = Math.max(1, Math.min(MOST_WINDOWS, references / LEAST_REFERENCES));
    }

    /** The squared difference of two numbers, or 1 for two different classes; NaN if either is missing. */
    static double loss(boolean classes, double one, double other) {
        return classes ? Math.abs(Math.signum(one - other)) : (one - other) * (one - other);
    }

    void add(long row, double reference, double... predictions) {
        if (added++ * count / references == windows.size()) {
            windows.add(new Window(row, predictors.size()));
        }
        Window window = windows.get(windows.size() - 1);
        window.last = row;
        for (int p = 0; p < predictions.length; p++) {
            double loss = loss(classes, predictions[p], reference);
            if (!Double.isNaN(loss)) {
                window.losses[p] += loss;
                window.counts[p]++;
            }
        }
    }

    /** Where the model erred most, unless there is nothing to choose from. */
    Optional<Window> worst() {
        return windows.stream()
                .filter(window -> windows.size() > 1 && window.counts[0] >= LEAST_REFERENCES && error(window, 0) > 0)
                .max(Comparator.comparingDouble(window -> error(window, 0)));
    }

    /** Adds nothing if a single window holds every reference. */
    void addTo(Page page, TimeAxis axis, String target) {
        if (windows.size() < 2) {
            return;
        }
        double[] middles = windows.stream()
                .mapToDouble(window -> Math.floor((double) (window.first + window.last) / 2))
                .toArray();
        Chart chart = axis.chart(classes ? "% wrong" : "RMSE of " + target, middles);
        for (int p = predictors.size() - 1; p >= 0; p--) {
            int predictor = p;
            double[] errors = windows.stream()
                    .mapToDouble(window -> error(window, predictor))
                    .toArray();
            if (Arrays.stream(errors).anyMatch(Double::isFinite)) {
                chart.line(
                        predictors.get(p).name(),
                        predictors.get(p).pen(),
                        windows.size() < 20 ? Shape.MARKED : Shape.LINE,
                        errors);
            }
        }
        String worst = worst().map(window -> " The worst period is " + axis.span(window.first, window.last) + ", with "
                        + (classes
                                ? Digits.percent(error(window, 0) / 100) + " wrong."
                                : "an RMSE of " + Digits.of(error(window, 0)) + "."))
                .orElse("");
        page.chart(
                Width.HALF,
                "Error over time",
                "Each point sums up about " + Digits.count(added / windows.size()) + " references." + worst,
                chart);
    }

    private double error(Window window, int predictor) {
        double mean = window.losses[predictor] / (double) window.counts[predictor];
        return classes ? 100 * mean : Math.sqrt(mean);
    }
}
