package org.elmrt.control.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;

/** What a model must be to close a loop with. */
public final class Controllable {
    /** The most commands, and the most outputs. They bound the work of a plan. */
    public static final int MOST = 4;

    private Controllable() {}

    /** Refuses, with the reason, a model without commands and numeric outputs that are measured at once and that all moved. */
    public static void require(Signals signals) {
        requireShape(signals);
        if (Stream.concat(signals.targets().stream(), signals.commandChannels().stream())
                .anyMatch(channel -> channel.gain() == 0)) {
            throw new BadInputException(
                    "the command and the output must both move in the training log: 'elmrt tune' makes one");
        }
    }

    /** As {@link #require}, whatever the signals' values. */
    public static void requireShape(Signals signals) {
        if (!signals.hasCommand()) {
            throw new BadInputException("this model has no actuator: train it with --command COL to close the loop");
        }
        if (signals.targets().stream().anyMatch(Channel::isCategorical)) {
            throw new BadInputException("a closed loop controls numeric outputs, not classes");
        }
        Limits.require(
                "the number of commands of a closed loop", signals.commands().size(), 1, MOST);
        Limits.require(
                "the number of outputs of a closed loop", signals.targets().size(), 1, MOST);
        if (signals.labelDelay() != 1) {
            throw new BadInputException(
                    "a closed loop measures its output in every frame: train without a label delay; dead time is found");
        }
    }

    /** The inputs other than the commands. */
    public static List<Channel> disturbances(Signals signals) {
        List<Channel> others = new ArrayList<>(signals.inputs());
        others.removeAll(signals.commandChannels());
        return List.copyOf(others);
    }
}
