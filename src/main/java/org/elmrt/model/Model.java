package org.elmrt.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * The part of a network that training fixes. Its features are [1, regressors, hidden nodes], or the hidden nodes alone,
 * times each output basis in turn (Ye, eq. 8). The readout on them goes on learning, so it belongs to the learner.
 *
 * @param linear whether the readout also has a bias and a direct term for each regressor
 * @param facts named details that training wants kept, such as {@link #METHOD}
 * @param window the stage whose features are the inputs, if the model reads raw samples
 */
public record Model(
        Signals signals,
        HiddenLayer hidden,
        TimeBasis time,
        boolean linear,
        Map<String, String> facts,
        @Nullable Window window)
        implements Signature {
    public static final String METHOD = "method";

    public Model {
        facts = Collections.unmodifiableMap(new TreeMap<>(facts));
        if (hidden.regressors() != signals.taps().size() || hidden.bases() != time.inputBases()) {
            throw new IllegalArgumentException("the hidden layer does not fit the signals and the time basis");
        }
        if (window != null
                && !signals.inputs().stream().map(Channel::name).toList().equals(window.features())) {
            throw new IllegalArgumentException("the inputs are not the window's features");
        }
        int terms = hidden.nodes() + (linear ? 1 + hidden.regressors() : 0);
        Limits.require(
                "the number of coefficients, (nodes + linear terms) x output bases,",
                (long) terms * time.outputBases(),
                1,
                Limits.COEFFICIENTS);
    }

    public Model(Signals signals, HiddenLayer hidden, TimeBasis time, boolean linear, Map<String, String> facts) {
        this(signals, hidden, time, linear, facts, null);
    }

    @Override
    public double periodSeconds() {
        return signals.periodSeconds();
    }

    @Override
    public List<Channel> inputs() {
        return signals.inputs();
    }

    @Override
    public List<Channel> targets() {
        return signals.targets();
    }

    /** The features before the hidden nodes: the bias and the direct terms. */
    public int linearTerms() {
        return linear ? 1 + hidden.regressors() : 0;
    }

    /** The features per output basis. */
    public int terms() {
        return linearTerms() + hidden.nodes();
    }

    /** The readout weights per output. */
    public int coefficients() {
        return terms() * time.outputBases();
    }

    /** Whether the origin of the output bases follows the present. */
    public boolean slides() {
        return time.clock() == Clock.SLIDING && time.outputBases() > 1;
    }

    public Model withHidden(HiddenLayer other) {
        return new Model(signals, other, time, linear, facts, window);
    }

    public Model withWindow(Window stage) {
        return new Model(signals, hidden, time, linear, facts, stage);
    }

    public Model withFact(String name, String value) {
        Map<String, String> more = new TreeMap<>(facts);
        more.put(name, value);
        return new Model(signals, hidden, time, linear, more, window);
    }
}
