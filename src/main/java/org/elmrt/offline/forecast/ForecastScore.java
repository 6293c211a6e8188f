package org.elmrt.offline.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Status;
import org.elmrt.offline.replay.Score;

/** The errors of a replay at each horizon, beside those of repeating the last value, in the targets' units. */
public final class ForecastScore implements ForecastReplay.Listener {
    private final List<String> names;
    private final Errors[] horizons;
    private final Due listener;
    private long held;
    private long outOfRange;

    /** Hears of each forecast as it is scored, when its row has come. */
    @FunctionalInterface
    public interface Due {
        void scored(int horizon, double reading, double forecast, double deviation, double lastValue);
    }

    /** One horizon's forecasts that are not due yet, in a ring by position, and the sums over those that were. */
    private final class Errors {
        final int index;
        final int target;
        final long[] due;
        final double[] forecasts;
        final double[] deviations;
        final double[] lastValues;
        double last = Double.NaN;
        long count;
        long hits;
        double squares;
        double lastSquares;

        Errors(int index, ForecastPlan.Horizon horizon) {
            this.index = index;
            target = horizon.target();
            due = new long[horizon.rows()];
            Arrays.fill(due, -1);
            forecasts = new double[due.length];
            deviations = new double[due.length];
            lastValues = new double[due.length];
        }

        void add(long position, double reading, double forecast, double deviation) {
            int slot = Math.floorMod(position, due.length);
            double lastError = reading - lastValues[slot];
            if (due[slot] == position && Double.isFinite(lastError)) {
                double error = reading - forecasts[slot];
                count++;
                hits += Math.abs(error) <= Score.INTERVAL * deviations[slot] ? 1 : 0;
                squares += error * error;
                lastSquares += lastError * lastError;
                listener.scored(index, reading, forecasts[slot], deviations[slot], lastValues[slot]);
            }
            last = Double.isNaN(reading) ? last : reading;
            due[slot] = position + due.length;
            forecasts[slot] = forecast;
            deviations[slot] = deviation;
            lastValues[slot] = last;
        }
    }

    public ForecastScore(ForecastPlan plan) {
        this(plan, (horizon, reading, forecast, deviation, lastValue) -> {});
    }

    public ForecastScore(ForecastPlan plan, Due listener) {
        this.listener = listener;
        names = plan.names();
        horizons = IntStream.range(0, names.size())
                .mapToObj(h -> new Errors(h, plan.horizons().get(h)))
                .toArray(Errors[]::new);
    }

    /** An RMSE as the summary spells it. */
    public static String figure(double rmse) {
        return String.format(Locale.ROOT, "%.4g", rmse);
    }

    @Override
    public void forecast(Forecaster forecaster, long position, int status, double[] readings) {
        held += (status & Status.INPUT_HELD) != 0 ? 1 : 0;
        outOfRange += (status & Status.OUT_OF_RANGE) != 0 ? 1 : 0;
        for (int h = 0; h < horizons.length; h++) {
            horizons[h].add(position, readings[horizons[h].target], forecaster.value(h), forecaster.deviation(h));
        }
    }

    /** The forecasts whose row came, with a reading. */
    public long count(int horizon) {
        return horizons[horizon].count;
    }

    public double rmse(int horizon) {
        return Math.sqrt(horizons[horizon].squares / count(horizon));
    }

    /** The RMSE of taking the newest reading for the forecast. */
    public double lastValueRmse(int horizon) {
        return Math.sqrt(horizons[horizon].lastSquares / count(horizon));
    }

    /** The share of readings within the 95 % interval. */
    public double hitRate(int horizon) {
        return (double) horizons[horizon].hits / count(horizon);
    }

    /** A line for each horizon. */
    public List<String> lines() {
        return IntStream.range(0, horizons.length)
                .mapToObj(h -> names.get(h) + ": "
                        + (count(h) == 0
                                ? "no forecast's row came"
                                : String.format(
                                        Locale.ROOT,
                                        "RMSE %s; last value %s; %.1f %% within the 95 %% interval, over %d rows",
                                        figure(rmse(h)),
                                        figure(lastValueRmse(h)),
                                        100 * hitRate(h),
                                        count(h))))
                .toList();
    }

    /** A line for each kind of flagged row. */
    public List<String> warnings() {
        List<String> lines = new ArrayList<>();
        if (held > 0) {
            lines.add("warning: rows with a missing or absurd value, for which another stood in: " + held);
        }
        if (outOfRange > 0) {
            lines.add("warning: rows with a value far outside the known range: " + outOfRange);
        }
        return lines;
    }
}
