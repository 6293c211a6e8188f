package org.elmrt.detect;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

    @Override
    public List<Channel> targets() {
        return List.of();
    }
}
