package org.elmrt.hil.board;

import java.util.List;
import java.util.Map;
import org.elmrt.wire.binary.BoardChannel;

/** What is wired to a simulated board. It moves by one sample a period, however long a period lasts. */
public interface Rig extends AutoCloseable {
    /** The inputs and references, then the outputs. */
    List<BoardChannel> channels();

    /** The labels of the channels that hold a category, by the channel's name. */
    default Map<String, List<String>> labels() {
        return Map.of();
    }

    /** This sample's inputs and references, in a new array. Call it before each {@link #advance}. */
    double[] measure();

    /**
     * Moves on to the next sample.
     *
     * @param outputs the host's latest value for each output, or NaN before its first
     * @return the size of this sample's error, or NaN where there is nothing to compare
     */
    double advance(double[] outputs);

    @Override
    default void close() {}
}
