package org.elmrt.learn;

import java.nio.ByteBuffer;

/**
 * Keeps a brief excursion of the inputs from being learned, for as long as it is among the lags. An excursion that
 * lasts is a new operating point, and is learned.
 */
public final class RangeGuard {
    /** Far rows are believed once they outnumber the ordinary rows among them by this many. */
    public static final int LASTING = 20;

    private final int longestLag;
    private int evidence;
    private int taintedRows;

    RangeGuard(int longestLag) {
        this.longestLag = longestLag;
    }

    /** Whether the next row, which is or is not far out of range, may be learned. */
    boolean allows(boolean far) {
        if (far) {
            evidence = Math.min(evidence + 1, 2 * LASTING);
            taintedRows = evidence < LASTING ? longestLag + 1 : 0;
        } else if (evidence > 0) {
            evidence--;
        }
        if (taintedRows == 0) {
            return true;
        }
        taintedRows--;
        return false;
    }

    int evidence() {
        return evidence;
    }

    int taintedRows() {
        return taintedRows;
    }

    void save(ByteBuffer state) {
        state.putInt(evidence).putInt(taintedRows);
    }

    void restore(ByteBuffer state) {
        evidence = state.getInt();
        taintedRows = state.getInt();
    }
}
