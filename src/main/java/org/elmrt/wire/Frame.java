package org.elmrt.wire;

import java.util.Arrays;
import java.util.List;
import org.elmrt.model.MissingNumbers;

/** A reusable slot for one decoded message from the board. A {@link Framing} clears it, then fills it. */
public final class Frame {
    /** In {@link #age}, {@link #sequence} and {@link #boardMicros}: the message does not say. */
    public static final int ABSENT = -1;

    /** In {@link #replyAge}: the references belong to the reply to come. */
    public static final int NEXT_REPLY = -2;

    /** In {@link #replyAge}: they belong to none. */
    public static final int NO_REPLY = Integer.MAX_VALUE;

    /** The most bytes that {@link #excerpt} keeps. */
    public static final int EXCERPT_BYTES = 400;

    /** What the board asks of the learner. */
    public enum Learning {
        UNCHANGED,
        FREEZE,
        RESUME
    }

    /** One value per field of the schema, finite or NaN for missing. */
    public final double[] values;

    /** How many samples before this one the references belong to. Outside a sample, 0 is the last sample. */
    public int age;

    /** The {@link #age} in replies, set by a responder that does not answer every sample. */
    public int replyAge;

    /** How many samples went missing just before this message. */
    public long lost;

    /** For a message that could not be read: how many samples it seems to have held. */
    public int damaged;

    /** Whether the board started again before this message, after an outage of unknown length. */
    public boolean rebooted;

    /** The board's number for this sample, which its reply echoes. */
    public int sequence;

    /** The board's clock in microseconds, with its wraps undone. */
    public long boardMicros;

    /** The sample period that the board announces, or NaN. */
    public double periodSeconds;

    public Learning learning = Learning.UNCHANGED;

    /** Whether this sample gets no reply, because a newer one is already waiting. */
    public boolean overtaken;

    /** Whether values are missing because a unit on a bus did not answer. */
    public boolean unanswered;

    /** Whether the message held names that the schema lacks. */
    public boolean hasUnknownNames;

    /** For a warning: the start of a bad line, or the names of a board that does not match, as UTF-8. */
    public final byte[] excerpt = new byte[EXCERPT_BYTES];

    public int excerptLength;

    private final MissingNumbers[] missing;

    public Frame(Schema schema) {
        missing = schema.fields().stream()
                .map(field -> new MissingNumbers(field.labels().isEmpty() ? field.missing() : List.of()))
                .toArray(MissingNumbers[]::new);
        values = new double[schema.fields().size()];
        clear();
    }

    public void clear() {
        Arrays.fill(values, Double.NaN);
        age = ABSENT;
        replyAge = ABSENT;
        lost = 0;
        damaged = 0;
        rebooted = false;
        sequence = ABSENT;
        boardMicros = ABSENT;
        periodSeconds = Double.NaN;
        learning = Learning.UNCHANGED;
        hasUnknownNames = false;
        overtaken = false;
        unanswered = false;
        excerptLength = 0;
    }

    /** Turns the codes that stand for "no value" into NaN. */
    public void dropMissingCodes() {
        for (int i = 0; i < values.length; i++) {
            values[i] = missing[i].filter(values[i]);
        }
    }

    /** Appends {@code bytes[from, to)} to the excerpt, as far as it fits. */
    public void quote(byte[] bytes, int from, int to) {
        int length = Math.min(to - from, EXCERPT_BYTES - excerptLength);
        System.arraycopy(bytes, from, excerpt, excerptLength, length);
        excerptLength += length;
    }
}
