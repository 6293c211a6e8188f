package org.elmrt.offline.forecast;

import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.forecast.Past;
import org.elmrt.offline.data.Table;

/** Feeds a table's rows through a forecaster, as the device would get them. */
public final class ForecastReplay implements LogSteps.Walker {
    /** Hears of each row once its forecasts are made. */
    @FunctionalInterface
    public interface Listener {
        /**
         * The forecaster holds the row's forecasts.
         *
         * @param position rises by one with each row, and by more across a gap: the forecast for H rows later is of the row at
         *     {@code position + H}
         * @param readings the row's targets, NaN where missing; the array is reused
         */
        void forecast(Forecaster forecaster, long position, int status, double[] readings);

        default Listener and(Listener next) {
            return (forecaster, position, status, readings) -> {
                forecast(forecaster, position, status, readings);
                next.forecast(forecaster, position, status, readings);
            };
        }
    }

    private final Forecaster forecaster;
    private final Listener listener;
    private final double[] readings;
    private long position;

    private ForecastReplay(Forecaster forecaster, Listener listener) {
        this.forecaster = forecaster;
        this.listener = listener;
        readings = new double[forecaster.model().targets().size()];
    }

    /** Replays the rows from {@code from} on. Refuses a table that lacks an input or a target. */
    public static void run(Forecaster forecaster, Table table, long from, Listener listener) {
        LogSteps.walk(table, forecaster.model(), from, table.rows(), new ForecastReplay(forecaster, listener));
    }

    /** Whether the model follows dates, and the table has none. */
    public static boolean lacksDates(Forecaster forecaster, Table table) {
        return forecaster.model().isDated() && LogSteps.calendarOf(table) == LogCalendar.NONE;
    }

    @Override
    public Past past() {
        return forecaster.past();
    }

    @Override
    public void skip(long rows) {
        position += PastWalker.positions(rows, forecaster.skip(rows));
    }

    @Override
    public void restart() {
        forecaster.restart();
        position += PastWalker.BREAK;
    }

    @Override
    public void take(long row, double[] values) {
        int status = forecaster.forecast(values);
        System.arraycopy(values, values.length - readings.length, readings, 0, readings.length);
        listener.forecast(forecaster, position++, status, readings);
    }
}
