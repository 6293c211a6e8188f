package org.elmrt.control.plant;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.model.Signals;

/** The taps of a model that read one signal: where each stands among the regressors, and its lag. */
public final class Lags {
    private final int[] regressors;
    private final int[] lags;

    private Lags(Signals signals, int source) {
        regressors = IntStream.range(0, signals.taps().size())
                .filter(i -> signals.taps().get(i).source() == source)
                .toArray();
        lags = Arrays.stream(regressors).map(i -> signals.taps().get(i).lag()).toArray();
    }

    public static Lags ofCommand(Signals signals, int command) {
        return new Lags(signals, signals.commandSources().get(command));
    }

    public static Lags ofOutput(Signals signals) {
        return new Lags(signals, signals.inputWidth());
    }

    public int count() {
        return lags.length;
    }

    public int lag(int tap) {
        return lags[tap];
    }

    public int regressor(int tap) {
        return regressors[tap];
    }

    public int shortest() {
        return Arrays.stream(lags).min().orElse(1);
    }

    public int longest() {
        return Arrays.stream(lags).max().orElse(1);
    }
}
