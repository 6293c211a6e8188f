package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.Tap;

/**
 * Which past values a plant's model reads. No taps are spent on dead time.
 *
 * @param delays for each encoded input, the lag at which it first shows in the output, or {@link #NO_EFFECT}
 * @param order the number of past outputs, and of values of each input from its delay on
 * @param smooth whether a command of the log {@linkplain Waveform#isSmooth has no steps}, and so gets one value only
 * @param correction the share of each error that goes back into the lags while fitting
 */
record Structure(List<Integer> delays, int order, boolean smooth, double correction) {
    static final int NO_EFFECT = -1;

    Structure {
        delays = List.copyOf(delays);
    }

    Structure withDelay(int input, int delay) {
        List<Integer> others = new ArrayList<>(delays);
        others.set(input, delay);
        return new Structure(others, order, smooth, correction);
    }

    /** The least delay that an input can have: a row's command is applied after its output is measured. */
    static int leastDelay(PlantLog log, int source) {
        return log.isCommand(source) ? 1 : 0;
    }

    /** Leaves out this many rows at the start of each run. */
    PlantFit fitLinear(PlantLog log, int skipped) {
        return PlantFit.linear(log.signals().withTaps(taps(log)), log.samples(taps(log), skipped), correction);
    }

    private List<Tap> taps(PlantLog log) {
        List<Tap> taps = new ArrayList<>();
        for (int source = 0; source < delays.size(); source++) {
            // A disturbance's delay is only estimated roughly, so its taps reach one further each way.
            int margin = log.isCommand(source) ? 0 : 1;
            int delay = delays.get(source);
            int values = delay == NO_EFFECT ? 0 : smooth && log.isCommand(source) ? 1 : order;
            for (int lag = Math.max(0, delay - margin); lag < delay + values + margin; lag++) {
                taps.add(new Tap(source, lag));
            }
        }
        for (int lag = 1; lag <= order; lag++) {
            taps.add(new Tap(log.output(), lag));
        }
        return taps;
    }
}
