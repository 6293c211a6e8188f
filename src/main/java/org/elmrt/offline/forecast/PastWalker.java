package org.elmrt.offline.forecast;

import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Past;
import org.elmrt.offline.data.Table;

/** Walks a log into a {@link Past}, and numbers its rows as a forecaster would. */
final class PastWalker implements LogSteps.Walker {
    /** Hears of each row once the past has it. */
    @FunctionalInterface
    interface Visitor {
        /** Two rows whose positions differ by a horizon are that many rows apart in time. */
        void accept(long row, long position, int status, Past past);
    }

    /** Longer than any horizon. */
    static final long BREAK = ForecastPlan.MOST_ROWS_AHEAD + 1;

    private final Past past;
    private final Visitor visitor;
    private long position;

    private PastWalker(Past past, Visitor visitor) {
        this.past = past;
        this.visitor = visitor;
    }

    /** The past after the rows before {@code to}. */
    static Past walk(Table table, ForecastPlan plan, long to, Visitor visitor) {
        Past past = new Past(plan);
        LogSteps.walk(table, plan, 0, to, new PastWalker(past, visitor));
        return past;
    }

    @Override
    public Past past() {
        return past;
    }

    @Override
    public void skip(long rows) {
        position += positions(rows, past.skip(rows));
    }

    /** How far a skip moves the position. A clock that is set back a little moves no row. */
    static long positions(long rows, boolean bridged) {
        return bridged || rows > 0 ? Math.max(0, rows) : BREAK;
    }

    @Override
    public void restart() {
        past.restart();
        position += BREAK;
    }

    @Override
    public void take(long row, double[] values) {
        visitor.accept(row, position++, past.add(values), past);
    }
}
