package org.elmrt.control.supervisor;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.Lags;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;

/**
 * Encodes the command and the disturbances, with each disturbance kept near its range in the log. A sensor's fault code
 * would otherwise be fed forward in full and learned; what a true excursion adds is left to feedback.
 */
final class DisturbanceGuard {
    /** In training spans beyond the training range. */
    private static final double REACH_SPANS = 1;

    /** How far a disturbance may have drifted before the start, as a room's temperature does over the seasons. */
    private static final double DRIFT_SPANS = 1000;

    private final InputEncoder encoder;
    private final Channel[] channels;
    private final int command;
    private final int commandSource;
    private final double[] lastBelieved;
    private final double[] kept;

    DisturbanceGuard(Signals signals) {
        encoder = new InputEncoder(signals.inputs());
        channels = signals.inputs().toArray(new Channel[0]);
        command = signals.commands().get(0);
        commandSource = Lags.commandSource(signals);
        kept = new double[channels.length];
        lastBelieved = new double[channels.length];
        Arrays.fill(lastBelieved, Double.NaN);
    }

    /** Returns the flags of {@link InputEncoder#encode}. */
    int encode(double[] raw) {
        for (int i = 0; i < kept.length; i++) {
            Channel channel = channels[i];
            kept[i] = i == command ? channel.center() : raw[i];
            if (i != command && !channel.isCategorical() && isBelievable(channel, raw[i], lastBelieved[i])) {
                lastBelieved[i] = raw[i];
                kept[i] = CommandLimits.clamp(raw[i], channel.floor(REACH_SPANS), channel.ceiling(REACH_SPANS));
            }
        }
        int flags = encoder.encode(kept);
        // The command is no sensor's, and may lie any distance from a log of narrow steps.
        if (Double.isFinite(raw[command])) {
            lastBelieved[command] = raw[command];
        }
        encoder.encoded()[commandSource] =
                Double.isNaN(lastBelieved[command]) ? 0 : channels[command].scale(lastBelieved[command]);
        return flags | (Double.isFinite(raw[command]) ? 0 : InputEncoder.HELD);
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
