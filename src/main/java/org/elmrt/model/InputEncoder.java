package org.elmrt.model;

import java.nio.ByteBuffer;
import java.util.List;

/** Scales raw inputs, and holds the last good value of one that is missing or absurd. One thread; no allocation. */
public final class InputEncoder {
    /** An input was missing or absurd, and its last good value stands in. */
    public static final int HELD = 1;

    /** An input lay far outside its training range. */
    public static final int FAR = 2;

    /** An input that the model ignores, since it never moved in training, has moved. */
    public static final int IGNORED_MOVED = 4;

    // Per input: the bounds of an ordinary number, then its center and gain. One array keeps the usual case short.
    private static final int FIELDS = 4;

    private final Channel[] channels;
    private final double[] usual;
    private final double[] encoded;

    public InputEncoder(List<Channel> inputs) {
        channels = inputs.toArray(new Channel[0]);
        usual = new double[FIELDS * channels.length];
        encoded = new double[Signals.width(inputs)];
        for (int i = 0; i < channels.length; i++) {
            Channel channel = channels[i];
            usual[FIELDS * i] = channel.isCategorical() ? Double.POSITIVE_INFINITY : channel.floor(Channel.FAR_SPANS);
            usual[FIELDS * i + 1] = channel.ceiling(Channel.FAR_SPANS);
            usual[FIELDS * i + 2] = channel.center();
            usual[FIELDS * i + 3] = channel.gain();
        }
    }

    /** Encodes one row of inputs, NaN where missing, and returns flags of this class. */
    public int encode(double[] raw) {
        int flags = 0;
        int at = 0;
        for (int i = 0; i < channels.length; i++) {
            double value = raw[i];
            if (value >= usual[FIELDS * i] && value <= usual[FIELDS * i + 1]) {
                encoded[at++] = (value - usual[FIELDS * i + 2]) * usual[FIELDS * i + 3];
            } else {
                flags |= encode(channels[i], value, at);
                at += channels[i].width();
            }
        }
        return flags;
    }

    /** The encoded inputs of the last row. Before any good value an input sits at its center. */
    public double[] encoded() {
        return encoded;
    }

    private int encode(Channel channel, double value, int at) {
        if (!Double.isFinite(value)) {
            return HELD;
        }
        if (channel.gain() == 0) {
            return IGNORED_MOVED;
        }
        boolean usable = channel.isCategorical()
                ? channel.isLabel(value)
                : value >= channel.floor(Channel.ABSURD_SPANS) && value <= channel.ceiling(Channel.ABSURD_SPANS);
        if (!usable) {
            return HELD | FAR;
        }
        channel.encode(value, encoded, at);
        return channel.isCategorical() ? 0 : FAR;
    }

    public void save(ByteBuffer state) {
        StateBuffers.put(state, encoded, 0, encoded.length);
    }

    public void restore(ByteBuffer state) {
        StateBuffers.get(state, encoded, 0, encoded.length);
    }
}
