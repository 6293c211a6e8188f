package org.elmrt.control;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.model.Signals;

/** The taps of a model that read one signal: where each stands among the regressors, and its lag. */
final class Lags {
    final int[] regressors;
    final int[] lags;

    private Lags(Signals signals, int source) {
        regressors = IntStream.range(0, signals.taps().size())
                .filter(i -> signals.taps().get(i).source() == source)
                .toArray();
        lags = Arrays.stream(regressors).map(i -> signals.taps().get(i).lag()).toArray();
    }

    static Lags ofCommand(Signals signals) {
        return new Lags(signals, commandSource(signals));
    }

    static Lags ofOutput(Signals signals) {
        return new Lags(signals, signals.inputWidth());
    }

    static int commandSource(Signals signals) {
        return Signals.width(signals.inputs().subList(0, signals.command()));
    }

    int shortest() {
        return Arrays.stream(lags).min().orElse(1);
    }

    int longest() {
        return Arrays.stream(lags).max().orElse(1);
    }
}
