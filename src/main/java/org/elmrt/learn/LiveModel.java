package org.elmrt.learn;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.elmrt.model.Channel;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/** What a model file holds and a service runs: a trained model with all that it has learned. One thread at a time. */
public interface LiveModel {
    /** The channels that it reads. */
    List<Channel> inputs();

    /** The channels that it takes references of. */
    List<Channel> targets();

    /** The stage whose features are the inputs, if it reads raw samples. */
    @Nullable
    Window window();

    /** Named details that training wants kept. */
    Map<String, String> facts();

    /** The time between rows, or 0 where it is unknown. */
    double periodSeconds();

    /** Names the training result that this state descends from. Learning does not change it. */
    long lineage();

    /** The samples learned so far, offline and online. */
    long samples();

    /** Notes a break in the stream, in which {@code frames} rows passed unseen. */
    void gap(long frames);

    /** This switch is not part of the saved state. */
    void setLearning(boolean on);

    boolean isLearning();

    /** The most that {@link #save} writes. */
    int maxStateBytes();

    /** Writes all that changes as the model runs, without allocating. The layout is part of the model file's format. */
    void save(ByteBuffer state);
}
