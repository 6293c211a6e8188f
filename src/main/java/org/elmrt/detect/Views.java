package org.elmrt.detect;

/**
 * What one encoded value offers to the relations of other channels: its present value, the one before, and three running
 * means, which stand for a delay such as a housing's warming. One thread; no allocation.
 */
public final class Views {
    public static final int COUNT = 5;

    /** The rows that each view spans. From the third on, this is a mean's time constant. */
    private static final int[] ROWS = {0, 1, 4, 16, 64};

    /** Time constants after which a mean has forgotten its start. */
    public static final int SETTLING = 5;

    private final double[] values = new double[COUNT];
    // Per view, the rows until it no longer depends on a value that was missing.
    private final int[] waits = new int[COUNT];
    private boolean started;

    public static int rows(int view) {
        return ROWS[view];
    }

    /** Takes the next value. For NaN the last one stands in. */
    public void push(double value) {
        boolean missing = Double.isNaN(value);
        if (!started) {
            started = !missing;
            for (int view = 0; view < COUNT; view++) {
                values[view] = missing ? 0 : value;
                waits[view] = missing ? 1 : SETTLING * ROWS[view];
            }
            return;
        }
        values[1] = values[0];
        values[0] = missing ? values[0] : value;
        for (int view = 0; view < COUNT; view++) {
            if (view > 1) {
                values[view] += (values[0] - values[view]) / ROWS[view];
            }
            // A stand-in moves a mean of T rows by only 1 / T of its error, so a slow mean need not wait longer than a
            // quick one.
            int wait = waits[view] + Math.min(ROWS[view], SETTLING);
            waits[view] = missing ? Math.min(wait, SETTLING * ROWS[view]) + 1 : Math.max(0, waits[view] - 1);
        }
    }

    /** NaN while the view is not to be relied on. */
    public double get(int view) {
        return started && waits[view] == 0 ? values[view] : Double.NaN;
    }

    /** Notes values that passed unseen; 0 when their number is unknown. */
    void skip(long count) {
        if (count == 0 || count >= ROWS[COUNT - 1]) {
            restart();
        }
        for (int i = 0; started && i < count; i++) {
            push(Double.NaN);
        }
    }

    public void restart() {
        started = false;
    }

    void transfer(StateTransfer state) {
        started = state.flag(started);
        state.numbers(values);
        for (int view = 0; view < COUNT; view++) {
            waits[view] = state.count(waits[view]);
        }
    }
}
