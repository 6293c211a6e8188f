package org.elmrt.model;

import java.util.List;
import java.util.Map;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/** What a model reads, as training has fixed it. Immutable. */
public interface Signature {
    List<Channel> inputs();

    /** The channels that it takes references of. */
    List<Channel> targets();

    /** The stage whose features are the inputs, if it reads raw samples. */
    @Nullable
    Window window();

    /** The time between rows, or 0 where it is unknown. */
    double periodSeconds();

    /** Named details that training wants kept. */
    Map<String, String> facts();
}
