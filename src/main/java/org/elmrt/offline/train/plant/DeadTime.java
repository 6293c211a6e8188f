package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.elmrt.model.Tap;

/**
 * A first estimate of an input's delay: the lag at which two of its values add most to a long autoregression of the
 * output. It tends to be late on a noisy plant that starts slowly, which the search then corrects.
 */
final class DeadTime {
    private static final int LONGEST = 200;

    /** Delays are tried up to this share of the log. */
    private static final double LOG_SHARE = 0.1;

    private static final int OUTPUT_LAGS = 8;
    private static final int WINDOW = 2;

    /** The significance threshold, in rows' worth of squared error: about p = 0.001 for the best of all lags. */
    private static final double SIGNIFICANT = 25;

    private DeadTime() {}

    /** The longest dead time that a log can show. */
    static int longest(PlantLog log) {
        return Math.max(1, Math.min(LONGEST, log.rows() / 4));
    }

    /** Each disturbance at its estimated delay, and a row either way. */
    static List<Tap> disturbanceTaps(PlantLog log) {
        List<Tap> taps = new ArrayList<>();
        IntStream.range(0, log.output())
                .filter(source -> !log.isCommand(source))
                .forEach(source -> {
                    int delay = of(log, source).orElse(0);
                    IntStream.rangeClosed(Math.max(0, delay - 1), delay + 1)
                            .forEach(lag -> taps.add(new Tap(source, lag)));
                });
        return taps;
    }

    /** Empty where the input shows no effect on the output at any lag. */
    static OptionalInt of(PlantLog log, int source) {
        int least = Structure.leastDelay(log, source);
        int lags = WINDOW + (int) Math.min(LONGEST, LOG_SHARE * log.rows());
        List<Tap> taps = new ArrayList<>();
        IntStream.rangeClosed(1, OUTPUT_LAGS).forEach(lag -> taps.add(new Tap(log.output(), lag)));
        IntStream.range(least, least + lags).forEach(lag -> taps.add(new Tap(source, lag)));
        LagRegression fits = new LagRegression(log, taps);
        double clearly = 1 - SIGNIFICANT / Math.max(1, fits.rows());
        OptionalInt best = OptionalInt.empty();
        double leastCost = cost(fits, 0, 0);
        boolean inValley = false;
        for (int first = 0; first + WINDOW <= lags; first++) {
            double cost = cost(fits, first, WINDOW);
            // A command that repeats fits as well a period later, and a square wave half of one later with the
            // opposite gain. So a lag beyond the best one's own valley must be clearly better.
            if (cost < (inValley ? leastCost : clearly * leastCost)) {
                leastCost = cost;
                best = OptionalInt.of(least + first);
                inValley = true;
            }
            inValley &= clearly * cost < leastCost;
        }
        return best;
    }

    /** The least squared error with the past outputs and {@code count} of the input's lags. */
    private static double cost(LagRegression fits, int first, int count) {
        return fits.cost(
                fits.output(), IntStream.range(0, OUTPUT_LAGS + count).map(i -> i < OUTPUT_LAGS ? i : i + first));
    }
}
