package org.elmrt.control.plant;

import java.util.List;
import java.util.function.ToIntFunction;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Tap;

/**
 * The controller of a slow plant works on means over several frames. Its model counts lags in frames like any other, so
 * every command can read it, and names the number of frames in a fact.
 */
public final class WorkingPeriod {
    private static final String FACT = "working period";

    private WorkingPeriod() {}

    /** Restates a model whose lags count working periods of {@code stride} frames. */
    public static Model inFrames(Model model, int stride) {
        List<Integer> commands = model.signals().commandSources();
        // A period's command starts to act at its last frame.
        Model restated =
                withLags(model, tap -> tap.lag() * stride - (commands.contains(tap.source()) ? stride - 1 : 0));
        return stride == 1 ? model : restated.withFact(FACT, String.valueOf(stride));
    }

    static Model inPeriods(Model model) {
        int stride = stride(model);
        return withLags(model, tap -> (tap.lag() + stride - 1) / stride);
    }

    static int stride(Model model) {
        String frames = model.facts().getOrDefault(FACT, "1");
        return Limits.require(
                "the model's working period", frames.matches("\\d{1,9}") ? Integer.parseInt(frames) : 0, 1, Limits.LAG);
    }

    private static Model withLags(Model model, ToIntFunction<Tap> lag) {
        List<Tap> taps = model.signals().taps().stream()
                .map(tap -> new Tap(tap.source(), lag.applyAsInt(tap)))
                .toList();
        return new Model(model.signals().withTaps(taps), model.hidden(), model.time(), model.linear(), model.facts());
    }
}
