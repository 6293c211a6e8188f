package org.elmrt.learn;

/** The soft sensor's flag bits in a reply's {@code status}. Zero means that all is well. */
public final class Status {
    /** An input was missing or absurd and its last good value stood in. The row is not learned. */
    public static final int INPUT_HELD = 1;

    /** An input lay far outside the range that the model has learned. */
    public static final int OUT_OF_RANGE = 2;

    /** The lag history is not full yet. The row is not learned. */
    public static final int HISTORY_FILLING = 4;

    /** A reference was implausible and was left out. */
    public static final int REFERENCE_REJECTED = 8;

    /** A reference was not learned: its row is unknown, too old, unfit to learn from, or already has one. */
    public static final int REFERENCE_UNUSED = 16;

    /** Learning is switched off. */
    public static final int FROZEN = 32;

    /** The model gave no finite value, and the training mean went out in its place. */
    public static final int MODEL_FAULT = 64;

    /** A reference had a label that the model had not met, and that is now a class. */
    public static final int NEW_LABEL = 128;

    /** Samples come at a clearly different rate than the model's. */
    public static final int WRONG_RATE = 1 << 8;

    /** A periodic model may be at the wrong point of its cycle, since the computer's time is not set. */
    public static final int CLOCK_UNSET = 1 << 16;

    private Status() {}

    /**
     * The flags for a binary reply or one register. A clock that is not set shows as the other fault of timing, and any
     * higher flag, which says that a detector is not judging yet, as a history that is filling.
     */
    public static int inSixteenBits(int status) {
        return (status & 0xffff)
                | ((status & CLOCK_UNSET) != 0 ? WRONG_RATE : 0)
                | (status >= 2 * CLOCK_UNSET ? HISTORY_FILLING : 0);
    }
}
