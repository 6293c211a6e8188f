package org.elmrt.respond;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Status;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/**
 * Answers each sample with its forecasts. A dated model takes a sample's time from the frame, else from the computer's clock.
 * Samples that come much faster than the period have waited in a buffer or a file, so those are counted on from the last.
 */
final class Forecasting implements ModelResponder {
    /** The field in which a frame may give its time, in seconds since 1970. */
    private static final String TIME = "unix_time";

    // The years 1980 and 2200: outside them, a time is that of a clock that was never set, or in another unit.
    private static final double EARLIEST_SECONDS = 3.15e8;
    private static final double LATEST_SECONDS = 7.25e9;

    private final Forecaster forecaster;
    private final LongSupplier unixMillis;
    private final Schema schema;
    private final WireChannel[] channels;
    private final double[] values;
    private final int timeSlot;
    private final boolean dated;
    private boolean started;
    private final boolean firstIsLive;
    private long lastMillis;

    /** With {@code live}, the first sample is of the present. Otherwise it follows the last that the model saw. */
    Forecasting(Forecaster forecaster, LongSupplier unixMillis, boolean live) {
        this.forecaster = forecaster;
        this.unixMillis = unixMillis;
        firstIsLive = live;
        ForecastPlan plan = forecaster.model();
        dated = plan.isDated();
        channels = plan.channels().stream().map(WireChannel::new).toArray(WireChannel[]::new);
        values = new double[channels.length];
        List<Schema.Field> fields = new ArrayList<>();
        for (WireChannel channel : channels) {
            fields.add(channel.field(Schema.Role.REQUIRED));
        }
        if (dated && fields.stream().noneMatch(field -> field.name().equals(TIME))) {
            fields.add(new Schema.Field(TIME, Schema.Role.OPTIONAL));
        }
        schema = new Schema(fields, plan.names(), List.of(), false, plan.periodSeconds());
        timeSlot = schema.indexOf(TIME);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Forecaster estimator() {
        return forecaster;
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        followLearningSwitch(sample);
        if (dated) {
            followTime(sample.values[timeSlot]);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = channels[i].toModel(sample.values[i]);
        }
        // A late reading is not that of this row.
        boolean late = sample.age > 0;
        Arrays.fill(values, late ? forecaster.model().inputs().size() : values.length, values.length, Double.NaN);
        reply.status = forecaster.forecast(values) | (late ? Status.REFERENCE_UNUSED : 0);
        for (int h = 0; h < reply.estimates.length; h++) {
            reply.estimates[h] = forecaster.value(h);
            reply.deviations[h] = forecaster.deviation(h);
        }
        return true;
    }

    private void followTime(double sentSeconds) {
        long now = unixMillis.getAsLong();
        if (sentSeconds > EARLIEST_SECONDS && sentSeconds < LATEST_SECONDS) {
            forecaster.setTime(Math.round(1000 * sentSeconds));
        } else if (started
                ? 2 * Math.abs(now - lastMillis) >= forecaster.model().periodMillis()
                : firstIsLive) {
            forecaster.setTime(now);
        }
        started = true;
        lastMillis = now;
    }

    @Override
    public void note(Frame message) {
        followLearningSwitch(message);
    }

    /** With a period, a break's length follows: from the date, or from the loop with the next sample. */
    @Override
    public boolean gap(long samples, boolean counted) {
        if (counted || (!dated && samples > 0)) {
            return forecaster.skip(samples) && counted;
        }
        if (forecaster.model().periodSeconds() == 0) {
            forecaster.restart();
        }
        return false;
    }
}
