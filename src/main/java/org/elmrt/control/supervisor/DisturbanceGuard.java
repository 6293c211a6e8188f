package org.elmrt.control.supervisor;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;

/**
 * Encodes the commands and the disturbances, with each disturbance kept near its range in the log. A sensor's fault code
 * would otherwise be fed forward in full and learned; what a true excursion adds is left to feedback.
 */
final class DisturbanceGuard {
    /** In training spans beyond the training range. */
    private static final double REACH_SPANS = 1;

    /** How far a disturbance may have drifted before the start, as a room's temperature does over the seasons. */
    private static final double DRIFT_SPANS = 1000;

    private final InputEncoder encoder;
    private final Channel[] channels;
    // By input: its place among the encoded ones if it is a command, else -1.
    private final int[] commandSources;
    private final double[] lastBelieved;
    private final double[] kept;

    DisturbanceGuard(Signals signals) {
        encoder = new InputEncoder(signals.inputs());
        channels = signals.inputs().toArray(new Channel[0]);
        commandSources = IntStream.range(0, channels.length)
                .map(signals.commands()::indexOf)
                .map(command -> command < 0 ? -1 : signals.commandSources().get(command))
                .toArray();
        kept = new double[channels.length];
        lastBelieved = new double[channels.length];
        Arrays.fill(lastBelieved, Double.NaN);
    }

    /** Returns the flags of {@link InputEncoder#encode}. */
    int encode(double[] raw) {
        for (int i = 0; i < kept.length; i++) {
            Channel channel = channels[i];
            kept[i] = commandSources[i] >= 0 ? channel.center() : raw[i];
            if (commandSources[i] < 0 && !channel.isCategorical() && isBelievable(channel, raw[i], lastBelieved[i])) {
                lastBelieved[i] = raw[i];
                kept[i] = CommandLimits.clamp(raw[i], channel.floor(REACH_SPANS), channel.ceiling(REACH_SPANS));
            }
        }
        int flags = encoder.encode(kept);
        // A command is no sensor's, and may lie any distance from a log of narrow steps.
        for (int i = 0; i < kept.length; i++) {
            if (commandSources[i] >= 0) {
                lastBelieved[i] = Double.isFinite(raw[i]) ? raw[i] : lastBelieved[i];
                encoder.encoded()[commandSources[i]] =
                        Double.isNaN(lastBelieved[i]) ? 0 : channels[i].scale(lastBelieved[i]);
                flags |= Double.isFinite(raw[i]) ? 0 : InputEncoder.HELD;
            }
        }
        return flags;
    }

    double[] encoded() {
        return encoder.encoded();
    }

    /** A value that the encoder would find absurd is so only if it has jumped there. */
    private static boolean isBelievable(Channel channel, double value, double last) {
        double spans = Double.isNaN(last) ? DRIFT_SPANS : Channel.ABSURD_SPANS;
        return channel.gain() != 0
                && ((value >= channel.floor(spans) && value <= channel.ceiling(spans))
                        || Math.abs(value - last) <= spans * (channel.high() - channel.low()));
    }
}
