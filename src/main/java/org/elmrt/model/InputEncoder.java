package org.elmrt.model;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.elmrt.kernel.StateBuffers;

/** Scales raw inputs, and holds the last good value of one that is missing or absurd. One thread; no allocation. */
public final class InputEncoder {
    /** An input was missing or absurd, and its last good value stands in. */
    public static final int HELD = 1;
    /** An input lay far outside its known range. */
    public static final int FAR = 2;
    /** An input that the model ignores, since it never moved in training, has moved. */
    public static final int IGNORED_MOVED = 4;

    /** An input is absurdly far out since a jump, and was believed. */
    public static final int JUMPED = 8;

    // Per input: the bounds of an ordinary number, then its center and gain. One array keeps the usual case short.
    private static final int FIELDS = 4;

    private final Channel[] channels;
    private final MissingNumbers[] missing;
    private final InputRange[] ranges;
    private final boolean believesJumps;
    private final double[] usual;
    private final double[] encoded;
    // Per encoded value, the ends of its known range.
    private final double[] least;
    private final double[] greatest;
    private long row;

    /** Takes every value far beyond the training range for a fault, however long it lasts. */
    public InputEncoder(List<Channel> inputs) {
        this(inputs, false);
    }

    /** With {@code believesJumps}, a value far beyond the range is used if {@link InputRange#believes} it. */
    public InputEncoder(List<Channel> inputs, boolean believesJumps) {
        this.believesJumps = believesJumps;
        channels = inputs.toArray(new Channel[0]);
        missing = inputs.stream().map(MissingNumbers::new).toArray(MissingNumbers[]::new);
        ranges = inputs.stream().map(InputRange::new).toArray(InputRange[]::new);
        usual = new double[FIELDS * channels.length];
        encoded = new double[Signals.width(inputs)];
        least = new double[encoded.length];
        greatest = new double[encoded.length];
        noteRanges();
    }

    /** Encodes one row of inputs, NaN where missing, and returns flags of this class. */
    public int encode(double[] raw) {
        int flags = 0;
        int at = 0;
        row++;
        for (int i = 0; i < channels.length; i++) {
            double value = raw[i];
            if (value >= usual[FIELDS * i] && value <= usual[FIELDS * i + 1]) {
                encoded[at++] = (value - usual[FIELDS * i + 2]) * usual[FIELDS * i + 3];
            } else {
                flags |= encode(i, missing[i].filter(value), at);
                at += channels[i].width();
            }
        }
        return flags;
    }

    /** The encoded inputs of the last row. Before any good value an input sits at its center. */
    public double[] encoded() {
        return encoded;
    }

    public InputRange range(int input) {
        return ranges[input];
    }

    /** An input's value in the last row if that was held back as a jump, else NaN. */
    public double doubted(int input) {
        return ranges[input].doubted(row);
    }

    /** Widens the known ranges to take in a row of encoded inputs. */
    public void cover(double[] cells, int from) {
        boolean inside = true;
        for (int at = 0; at < least.length; at++) {
            inside &= cells[from + at] >= least[at] && cells[from + at] <= greatest[at];
        }
        if (inside) {
            return;
        }
        for (int i = 0, at = 0; i < channels.length; at += channels[i++].width()) {
            if (cells[from + at] < least[at] || cells[from + at] > greatest[at]) {
                ranges[i].cover(channels[i].unscale(cells[from + at]));
                noteRange(i, at);
            }
        }
    }

    private int encode(int input, double value, int at) {
        Channel channel = channels[input];
        if (!Double.isFinite(value)) {
            return HELD;
        }
        if (channel.gain() == 0) {
            return value == channel.low() ? 0 : IGNORED_MOVED;
        }
        InputRange range = ranges[input];
        boolean usable = channel.isCategorical()
                ? channel.isLabel(value)
                : range.isWithin(value, Channel.ABSURD_SPANS)
                        || (believesJumps && range.believes(value, channel.unscale(encoded[at]), row));
        if (!usable) {
            return HELD | FAR;
        }
        channel.encode(value, encoded, at);
        if (channel.isCategorical() || range.isWithin(value, Channel.FAR_SPANS)) {
            return 0;
        }
        return range.hasJumped() && !range.isWithin(value, Channel.ABSURD_SPANS) ? FAR | JUMPED : FAR;
    }

    private void noteRanges() {
        for (int i = 0, at = 0; i < channels.length; at += channels[i++].width()) {
            noteRange(i, at);
        }
    }

    private void noteRange(int input, int at) {
        Channel channel = channels[input];
        InputRange range = ranges[input];
        if (channel.isCategorical()) {
            Arrays.fill(greatest, at, at + channel.width(), 1);
        } else {
            least[at] = channel.scale(range.low());
            greatest[at] = channel.scale(range.high());
        }
        boolean plain = !channel.isCategorical()
                && channel.knee() == 0
                && channel.missing().isEmpty();
        usual[FIELDS * input] = plain ? range.low() - Channel.FAR_SPANS * range.span() : Double.POSITIVE_INFINITY;
        usual[FIELDS * input + 1] = range.high() + Channel.FAR_SPANS * range.span();
        usual[FIELDS * input + 2] = channel.center();
        usual[FIELDS * input + 3] = channel.gain();
    }

    public int stateBytes() {
        return Double.BYTES * (encoded.length + 3 * ranges.length) + ranges.length;
    }

    public void save(ByteBuffer state) {
        StateBuffers.put(state, encoded, 0, encoded.length);
        for (InputRange range : ranges) {
            state.putDouble(range.low())
                    .putDouble(range.high())
                    .putDouble(range.doubted(row))
                    .put((byte) (range.hasJumped() ? 1 : 0));
        }
    }

    /** Format 1 has no ranges. */
    public void restore(ByteBuffer state, int format) {
        StateBuffers.get(state, encoded, 0, encoded.length);
        for (int i = 0; format > 1 && i < ranges.length; i++) {
            ranges[i].cover(state.getDouble());
            ranges[i].cover(state.getDouble());
            ranges[i].doubt(state.getDouble(), row);
            ranges[i].setJumped(state.get() != 0);
        }
        noteRanges();
    }
}
