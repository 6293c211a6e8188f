package org.elmrt.forecast;

import java.util.Arrays;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.InputRange;
import org.elmrt.model.MissingNumbers;

/**
 * Scales a row of inputs and targets, and tells a glitch from a change. Every forecast sets out from the newest reading,
 * so one that jumps far out of range is believed only when the next goes on from it. One thread; no allocation.
 */
final class Readings {
    private final Channel[] channels;
    private final MissingNumbers[] codes;
    private final double[] believed;
    private final double[] doubted;
    private final double[] encoded;

    Readings(ForecastPlan plan) {
        channels = plan.channels().toArray(new Channel[0]);
        codes = plan.channels().stream().map(MissingNumbers::new).toArray(MissingNumbers[]::new);
        believed = plan.channels().stream().mapToDouble(Channel::center).toArray();
        doubted = new double[channels.length];
        Arrays.fill(doubted, Double.NaN);
        encoded = new double[plan.width()];
    }

    /** Fills {@link #encoded}, with NaN for what is missing or not believed. Returns {@link Status} flags. */
    int encode(double[] values) {
        int status = 0;
        for (int i = 0, at = 0; i < channels.length; at += channels[i++].width()) {
            Channel channel = channels[i];
            double value = codes[i].filter(values[i]);
            if (channel.isCategorical() ? channel.isLabel(value) : believes(i, value)) {
                channel.encode(value, encoded, at);
            } else {
                Arrays.fill(encoded, at, at + channel.width(), Double.NaN);
                status |= Status.INPUT_HELD | (Double.isFinite(value) ? Status.OUT_OF_RANGE : 0);
            }
        }
        return status;
    }

    double[] encoded() {
        return encoded;
    }

    /** Per channel, the last value that was believed. */
    double[] believed() {
        return believed;
    }

    /** Per channel, the last value if that was doubted, else NaN. */
    double[] doubted() {
        return doubted;
    }

    private boolean believes(int i, double value) {
        if (!Double.isFinite(value)) {
            return false;
        }
        Channel channel = channels[i];
        double span = channel.high() - channel.low();
        double near = Channel.FAR_SPANS * span;
        double outside = Math.max(channel.low() - value, value - channel.high());
        // A fault code or a stuck sensor repeats itself exactly.
        boolean confirmed = Math.abs(value - doubted[i]) <= Math.max(near, outside / 2)
                && outside <= (value == doubted[i] ? Channel.ABSURD_SPANS : InputRange.MOST_SPANS) * span;
        boolean believable = span == 0 || outside <= near || Math.abs(value - believed[i]) <= near || confirmed;
        believed[i] = believable ? value : believed[i];
        doubted[i] = believable ? Double.NaN : value;
        return believable;
    }
}
