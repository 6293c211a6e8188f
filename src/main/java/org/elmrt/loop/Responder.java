package org.elmrt.loop;

import org.elmrt.learn.Estimator;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/**
 * What the loop does with frames: estimate, or control. One thread at a time calls it, and no method may allocate.
 * Times are nanoseconds from an origin of the caller's choice, never negative. A frame lasts only for the call.
 */
public interface Responder {
    /** From {@link #deadlineNanos}: silence calls for nothing. */
    long NEVER = Long.MAX_VALUE;

    Schema schema();

    /** What learns, which the loop freezes and saves. */
    Estimator estimator();

    /** Fills the cleared {@code reply} to a sample. Work that the reply does not need belongs in {@link #learn}. */
    void answer(Frame sample, Reply reply, Cadence cadence, long nowNanos);

    /** Follows each {@link #answer}, once the reply has gone out and before any other call. */
    void learn();

    /** Takes references that came without a sample. Age 0, or none, is the last sample. */
    void refer(Frame note);

    /** Notes a break in the stream, in which {@code frames} samples passed unseen; 0 when their number is unknown. */
    void gap(long frames);

    /**
     * Takes an exact number of lost samples, so that later references can reach back across them. Returns false if it
     * has not, and a {@link #gap} follows.
     */
    default boolean bridge(long frames) {
        return false;
    }

    /** Whether, of several samples already waiting, all but the newest go to {@link #skip}. */
    default boolean answersNewestOnly() {
        return false;
    }

    /** Takes a sample that gets no reply, because a newer one is waiting. */
    default void skip(Frame sample, long nowNanos) {}

    /** When {@link #overdue} is next due, unless a sample moves it. */
    default long deadlineNanos() {
        return NEVER;
    }

    /** The deadline has passed. Moves it on, and returns whether it has filled the cleared reply to send unprompted. */
    default boolean overdue(Reply reply, long nowNanos) {
        return false;
    }

    /**
     * The loop is ending. Returns whether it has filled the cleared reply as its last word.
     *
     * @param failed whether an exception ends it, which may have left any state half-changed
     */
    default boolean stop(Reply reply, boolean failed) {
        return false;
    }

    /** This replaces {@code previous}, whose model was reloaded or reset. A {@link #gap} follows. */
    default void takeOver(Responder previous) {}

    /** The setpoint in force, or NaN. */
    default double setpoint() {
        return Double.NaN;
    }
}
