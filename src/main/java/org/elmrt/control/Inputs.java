package org.elmrt.control;

import java.util.Arrays;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;

/**
 * Encodes the command and the disturbances, with each disturbance kept near its range in the log. A sensor's fault code
 * would otherwise be fed forward in full and learned; what a true excursion adds is left to feedback.
 */
final class Inputs {
    /** In training spans beyond the training range. */
    private static final double REACH_SPANS = 1;

    private final InputEncoder encoder;
    private final double[] floors;
    private final double[] ceilings;

    Inputs(Signals signals) {
        encoder = new InputEncoder(signals.inputs());
        floors = new double[signals.inputWidth()];
        ceilings = new double[floors.length];
        Arrays.fill(floors, Double.NEGATIVE_INFINITY);
        Arrays.fill(ceilings, Double.POSITIVE_INFINITY);
        for (int i = 0, cell = 0; i < signals.inputs().size(); i++) {
            Channel channel = signals.inputs().get(i);
            if (i != signals.command() && !channel.isCategorical()) {
                floors[cell] = channel.scale(channel.floor(REACH_SPANS));
                ceilings[cell] = channel.scale(channel.ceiling(REACH_SPANS));
            }
            cell += channel.width();
        }
    }

    /** Returns the flags of {@link InputEncoder#encode}. */
    int encode(double[] raw) {
        int seen = encoder.encode(raw);
        double[] cells = encoder.encoded();
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = CommandLimits.clamp(cells[cell], floors[cell], ceilings[cell]);
        }
        return seen;
    }

    double[] encoded() {
        return encoder.encoded();
    }
}
