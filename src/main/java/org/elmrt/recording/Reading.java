package org.elmrt.recording;

import java.util.Map;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Frame;

/**
 * One message from the board. Values are spelt as the log will hold them, and a missing one is empty.
 *
 * @param values the sample, in the board's order; none if the message holds only references
 * @param late references for the sample {@code age} rows before the newest, which may be this one
 * @param sequence with the next three, what a binary frame says of its place in the stream; see {@link Frame}
 * @param portWasAway whether the port was lost since the last sample
 */
record Reading(
        Map<String, String> values,
        Map<String, String> late,
        int age,
        long arrivalMicros,
        int sequence,
        long boardMicros,
        long lost,
        boolean rebooted,
        boolean portWasAway) {
    static Reading ofText(Map<String, String> values, Map<String, String> late, int age, long arrivalMicros) {
        return new Reading(values, late, age, arrivalMicros, Frame.ABSENT, Frame.ABSENT, 0, false, false);
    }

    Reading afterLoss(long samples) {
        return new Reading(values, late, age, arrivalMicros, sequence, boardMicros, samples, rebooted, portWasAway);
    }

    Reading afterOutage() {
        return new Reading(values, late, age, arrivalMicros, sequence, boardMicros, lost, rebooted, true);
    }

    /** A float32 is written with the fewest digits that give it back: 13.6, not 13.6000004. A whole number keeps all. */
    static String spellShortest(double value) {
        if (value == Math.rint(value) && Math.abs(value) <= 0xffff_ffffL) {
            return Long.toString((long) value);
        }
        return Decimal.spell((float) value == value ? Double.parseDouble(Float.toString((float) value)) : value);
    }

    /** As {@link Decimal#parse}. */
    static double number(String cell) {
        return Decimal.parse(cell.toCharArray(), 0, cell.length(), '.');
    }
}
