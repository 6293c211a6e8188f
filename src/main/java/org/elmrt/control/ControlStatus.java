package org.elmrt.control;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.learn.Status;

/**
 * The controller's flag bits in a reply's {@code status}, above the learner's. {@link #SAFE} and {@link #FALLBACK} say
 * what drives the actuator in place of the model, and the others say why.
 */
public final class ControlStatus {
    /** An output reads beyond the range that it is to keep. A closed loop has no labels, so it takes their bit, which boards get. */
    public static final int LIMIT_EXCEEDED = Status.NEW_LABEL;

    /** The command is the safe one. */
    public static final int SAFE = 1 << 9;

    /** The command is the fallback PID's. */
    public static final int FALLBACK = 1 << 10;

    /** No sample came in time. */
    public static final int STALE = 1 << 11;

    /** A measurement is missing, implausible or stuck. */
    public static final int BAD_MEASUREMENT = 1 << 12;

    /** The output does not answer the command as the model expects. */
    public static final int MODEL_DISTRUSTED = 1 << 13;

    /** No setpoint has been given yet, or the last one was implausible. */
    public static final int NO_SETPOINT = 1 << 14;

    /** The controller is shutting down. */
    public static final int STOPPED = 1 << 15;

    /** With any of these the command is not the model's. A test of the plant has only its reason's bit. */
    public static final int NOT_THE_MODEL = SAFE | FALLBACK | BAD_MEASUREMENT | MODEL_DISTRUSTED;

    private static final List<String> NAMES = List.of(
            "safe command", "fallback PID", "stale", "bad measurement", "model distrusted", "no setpoint", "stopped");

    private ControlStatus() {}

    /** The names of this class's bits that are set in a status, lowest first. Allocates. */
    public static List<String> names(int status) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < NAMES.size(); i++) {
            if ((status & SAFE << i) != 0) {
                names.add(NAMES.get(i));
            }
        }
        return names;
    }
}
