package org.elmrt.offline.report;

import java.util.stream.IntStream;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;

/** The errors of a learning model and of a frozen copy, summed over consecutive windows of rows. */
final class ErrorWindows {
    private static final int MOST_WINDOWS = 100;
    private static final int LEAST_REFERENCES = 20;

    private final long firstRow;
    private final long rows;
    private final long[] counts;
    private final double[] learning;
    private final double[] frozen;

    ErrorWindows(long firstRow, long rows, long references) {
        this.firstRow = firstRow;
        this.rows = rows;
        counts = new long[(int) Math.max(1, Math.min(MOST_WINDOWS, references / LEAST_REFERENCES))];
        learning = new double[counts.length];
        frozen = new double[counts.length];
    }

    /** A loss is a squared error, or 1 for a wrong class. */
    void add(long row, double learningLoss, double frozenLoss) {
        int window = (int) ((row - firstRow) * counts.length / rows);
        counts[window]++;
        learning[window] += learningLoss;
        frozen[window] += frozenLoss;
    }

    String caption() {
        return "Each point sums up about " + Digits.count(rows / counts.length) + " rows.";
    }

    Chart chart(boolean classes) {
        int[] used =
                IntStream.range(0, counts.length).filter(w -> counts[w] > 0).toArray();
        double[] middles = IntStream.of(used)
                .mapToDouble(w -> Math.floor((double) firstRow + (w + 0.5) * (double) rows / counts.length))
                .toArray();
        Shape shape = used.length < 20 ? Shape.MARKED : Shape.LINE;
        return new Chart("row", Chart.Scale.WHOLE, classes ? "% wrong" : "RMSE", middles)
                .line("frozen", Pen.OTHER, shape, errors(used, frozen, classes))
                .line("learning", Pen.MODEL, shape, errors(used, learning, classes));
    }

    private double[] errors(int[] windows, double[] losses, boolean classes) {
        return IntStream.of(windows)
                .mapToDouble(w -> losses[w] / (double) counts[w])
                .map(mean -> classes ? 100 * mean : Math.sqrt(mean))
                .toArray();
    }
}
