package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.Samples;

/**
 * What a log shows of a controller that was driving. The command is fitted by its own past, with and without the output.
 *
 * @param sign that of the plant's gain, given that the controller opposed the output's moves; 0 without feedback
 * @param alone whether nothing but the output moved the command
 */
record Feedback(int sign, boolean alone) {
    private static final int LAGS = 6;

    /** Under feedback the output takes at least this share of the command's squared error away. */
    private static final double EXPLAINED = 0.3;

    // A change of setpoint stands out of what is left by this many deviations, and this much in scaled units.
    private static final double DEVIATIONS = 6;
    private static final double LEAST_CHANGE = 0.01;

    static Feedback in(PlantLog log, int command) {
        List<Tap> taps = new ArrayList<>();
        IntStream.rangeClosed(0, LAGS).forEach(lag -> taps.add(new Tap(command, lag)));
        IntStream.rangeClosed(0, LAGS).forEach(lag -> taps.add(new Tap(log.output(), lag)));
        LagRegression fits = new LagRegression(log, taps);
        double left = fits.cost(0, IntStream.range(1, taps.size()));
        // The present output is what a command cannot have caused.
        double without = fits.cost(0, IntStream.range(1, taps.size()).filter(tap -> tap != LAGS + 1));
        if (!(left < (1 - EXPLAINED) * without) || without < LEAST_CHANGE * LEAST_CHANGE) {
            return new Feedback(0, false);
        }
        double[] weights = fits.weights(0, IntStream.range(1, taps.size()));
        Samples samples = log.samples(taps, 0);
        double greatest = 0;
        for (int at = 0; at < samples.x().length; at += taps.size()) {
            double miss = samples.x()[at] - weights[0];
            for (int tap = 1; tap < taps.size(); tap++) {
                miss -= weights[tap] * samples.x()[at + tap];
            }
            greatest = Math.max(greatest, Math.abs(miss));
        }
        return new Feedback(
                weights[LAGS + 1] > 0 ? -1 : 1, greatest < LEAST_CHANGE + DEVIATIONS * Math.sqrt(left / fits.rows()));
    }
}
