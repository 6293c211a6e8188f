package org.elmrt.learn;

import java.nio.ByteBuffer;
import org.elmrt.model.Signature;

/** What a model file holds and a service runs: a trained model with all that it has learned. One thread at a time. */
public interface LiveModel {
    Signature model();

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
