package org.elmrt.offline.train.validate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.kernel.Kernels;
import org.elmrt.model.Signals;
import org.elmrt.offline.train.TrainingSet;

/** Finds inputs that give a target away, such as the same measurement in other units. */
final class Copies {
    private static final double CORRELATION = 0.999;
    private static final int LEAST_ROWS = 10;

    private Copies() {}

    static List<String> warnings(TrainingSet data) {
        Series series = Retrial.latest(data);
        Signals signals = data.signals();
        int[] rows =
                IntStream.range(0, series.count()).filter(series::isComplete).toArray();
        int width = signals.inputWidth();
        List<double[]> targets = IntStream.range(width, width + signals.outputs())
                .mapToObj(source -> direction(series, rows, source))
                .toList();
        return IntStream.range(0, rows.length < LEAST_ROWS ? 0 : width)
                .boxed()
                .flatMap(source -> {
                    double[] input = direction(series, rows, source);
                    return IntStream.range(0, targets.size())
                            .filter(t -> Math.abs(Kernels.ACTIVE.dot(input, 0, targets.get(t), 0, rows.length))
                                    >= CORRELATION)
                            .mapToObj(t ->
                                    "the input '" + signals.channelOf(source).name()
                                            + "' is nearly a copy of '"
                                            + signals.channelOf(width + t).name()
                                            + "'. If the device will not have it, leave it out with --inputs");
                })
                .distinct()
                .toList();
    }

    /** The column less its mean, of length 1; near 0 for a constant one. */
    private static double[] direction(Series series, int[] rows, int source) {
        double[] values =
                Arrays.stream(rows).mapToDouble(i -> series.value(i, source)).toArray();
        double mean = Arrays.stream(values).average().orElse(0);
        Arrays.setAll(values, i -> values[i] - mean);
        double length = Math.sqrt(Kernels.ACTIVE.dot(values, 0, values, 0, values.length)) + 1e-9;
        Arrays.setAll(values, i -> values[i] / length);
        return values;
    }
}
