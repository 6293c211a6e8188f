package org.elmrt.offline.train.plant;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Tap;

/** How predictable a log's command, named by its source, is from its own past. Only the unpredictable part separates the lags' effects. */
final class Waveform {
    /** Two sines obey a linear recurrence on this many values, however far apart those are taken. */
    private static final int RECURRENCE = 4;

    private static final int LONGEST_STRIDE = 64;
    private static final int LEAST_STRIDES_IN_LOG = 16;

    // What the recurrence leaves of the error of one past value alone. Of steps it leaves nearly all.
    private static final double SMOOTH = 0.2;
    private static final double TONAL = 0.02;

    /** The squared error per row, in scaled units, of a recurrence that holds exactly. */
    private static final double ROUNDING = 1e-8;

    private static final double STEP = 0.5;

    private Waveform() {}

    /** Whether the command has no steps. Weights on neighbouring lags could then be huge and cancel. */
    static boolean isSmooth(PlantLog log, int command) {
        return unexplained(log, command, 1) < SMOOTH;
    }

    /** Whether the command is a ramp, or one or two sines. A longer dead time then looks like a slower plant, or the opposite gain. */
    static boolean isTonal(PlantLog log, int command) {
        return unexplained(log, command, Math.min(LONGEST_STRIDE, log.rows() / LEAST_STRIDES_IN_LOG)) < TONAL;
    }

    /** The command's steps of over half a deviation. A change that goes on from row to row in one direction counts once. */
    static int steps(PlantLog log, int command) {
        int steps = 0;
        for (double[][] run : log.runs()) {
            double travelled = 0;
            for (int k = 1; k < run.length; k++) {
                double change = run[k][command] - run[k - 1][command];
                double before = change * travelled > 0 ? travelled : 0;
                travelled = before + change;
                steps += Math.abs(before) <= STEP && Math.abs(travelled) > STEP ? 1 : 0;
            }
        }
        return steps;
    }

    /** Whether the command only ever takes two values, as a relay does. Such a log says nothing of those between. */
    static boolean isSwitched(PlantLog log, int command) {
        return log.runs().stream()
                        .flatMap(Arrays::stream)
                        .mapToDouble(row -> row[command])
                        .distinct()
                        .limit(3)
                        .count()
                < 3;
    }

    private static double unexplained(PlantLog log, int command, long longestStride) {

        double byOne = 0;
        double byAll = 0;
        for (int stride = 1; stride <= longestStride; stride *= 2) {
            LagRegression fits = new LagRegression(log, taps(command, stride));
            byOne += fits.cost(0, IntStream.of(1));
            byAll += fits.cost(0, IntStream.rangeClosed(1, RECURRENCE));
        }
        return byAll < ROUNDING * log.rows() ? 0 : byAll / byOne;
    }

    private static List<Tap> taps(int source, int stride) {
        return IntStream.rangeClosed(0, RECURRENCE)
                .mapToObj(i -> new Tap(source, 1 + i * stride))
                .toList();
    }
}
