package org.elmrt.detect;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.model.Signature;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/** What a detector reads. It has no targets. */
public record Watched(
        List<Channel> inputs,
        double periodSeconds,
        Map<String, String> facts,
        @Nullable Window window) implements Signature {
    public Watched {
        inputs = List.copyOf(inputs);
        facts = Collections.unmodifiableMap(new TreeMap<>(facts));
    }

    /** The channels that a cause can name: the inputs, or with a window its raw channels. */
    public List<String> causes() {
        return window != null
                ? window.names()
                : inputs.stream().map(Channel::name).toList();
    }

    /** For each input, its index among the {@link #causes}. */
    public int[] causeOfInputs() {
        return window != null
                ? window.featureSources()
                : IntStream.range(0, inputs.size()).toArray();
    }

    @Override
    public List<Channel> targets() {
        return List.of();
    }
}
