package org.elmrt.offline.report;

import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Scale;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.Page.Width;
import org.elmrt.offline.train.plant.PlantPath;

/** Shows a control model as an engineer judges it: the step response, gain, dead time and rise of each path. */
final class StepResponses {
    /** A lag has all but ended after this many of its time constants. */
    private static final int RISES_SHOWN = 5;

    private StepResponses() {}

    /** Adds the paths to one output, if the model has any. */
    static void addTo(Page page, Estimator estimator, String output) {
        List<PlantPath> paths = PlantPath.of(estimator).stream()
                .filter(path -> path.output().equals(output))
                .toList();
        double period = estimator.model().signals().periodSeconds();
        for (PlantPath path : paths) {
            String from = paths.size() == 1 ? "" : " from " + path.command();
            String more = path.settles() ? "" : " or more";
            page.figures(List.of(
                    new Figure(
                            "Gain" + from,
                            path.gainFigure() + more,
                            "of " + output + " for each unit of " + path.command()),
                    new Figure("Dead time" + from, samples(path.deadTime()), seconds(path.deadTime(), period)),
                    new Figure(
                            "Rise" + from,
                            samples(path.rise()) + more,
                            seconds(path.rise(), period) + (period > 0 ? " " : "") + "to 63 % of the change")));
        }
        for (PlantPath path : paths) {
            page.chart(
                    paths.size() == 1 ? Width.FULL : Width.HALF,
                    "Step response of " + output + " to " + path.command(),
                    "The model's answer to a step of 1, in the middle of the log's range.",
                    chart(path, period));
        }
    }

    private static Chart chart(PlantPath path, double period) {
        double unit = period > 0 ? period : 1;
        int points =
                Math.min(path.response().size(), 2 + (path.deadTime() + RISES_SHOWN * path.rise()) / path.stride());
        double[] x = IntStream.range(0, points)
                .mapToDouble(i -> unit * path.stride() * i)
                .toArray();
        Chart chart = new Chart(
                        period > 0 ? "seconds after the step" : "samples after the step",
                        period > 0 ? Scale.NUMBER : Scale.WHOLE,
                        "change of " + path.output(),
                        x)
                .level("gain", Pen.FAINT, path.settles() ? path.gain() : Double.NaN)
                .line(
                        "response",
                        Pen.MODEL,
                        Shape.LINE,
                        path.response().stream()
                                .limit(points)
                                .mapToDouble(Double::doubleValue)
                                .toArray());
        if (path.deadTime() > 0) {
            chart.mark("dead time", Pen.OTHER, 0, unit * path.deadTime());
        }
        return chart.mark("rise", Pen.GOOD, unit * path.deadTime(), unit * (path.deadTime() + path.rise()));
    }

    private static String samples(int count) {
        return count + (count == 1 ? " sample" : " samples");
    }

    private static String seconds(int samples, double period) {
        return period > 0 ? Digits.of(samples * period) + " s" : "";
    }
}
