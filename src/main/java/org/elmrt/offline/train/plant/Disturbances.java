package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.respond.ClosedLoop;

/** Leaves out the inputs that are no causes of the output. A log of a closed loop has some. */
final class Disturbances {
    private static final Pattern SETPOINT = Pattern.compile("(?i)(.*[^a-z])?(sp|sv|set.?point)([^a-z].*)?");

    /** A column follows the output if it is mostly nearer to it than this share of the output's deviation. */
    private static final double NEAR = 0.2;

    private Disturbances() {}

    /** The set with the command and the true disturbances. Adds a note for each input that it leaves out. */
    static TrainingSet only(TrainingSet all, List<String> notes) {
        Signals signals = all.signals();
        Channel command = signals.inputs().get(signals.commands().get(0));
        List<Channel> inputs = new ArrayList<>();
        for (Channel input : signals.inputs()) {
            if (input.equals(command)) {
                inputs.add(input);
            } else if (ClosedLoop.isReserved(input.name(), command.name())
                    || SETPOINT.matcher(input.name()).matches()) {
                notes.add("left out '" + input.name() + "': in a closed loop that field is not a disturbance");
            } else if (!input.isCategorical() && followsOutput(all, input)) {
                notes.add("left out '" + input.name()
                        + "': it stays with the output, as a setpoint or a second sensor does");
            } else {
                inputs.add(input);
            }
        }
        List<Integer> actuator = List.of(inputs.indexOf(command));
        List<Tap> taps = Signals.taps(inputs, signals.targets(), signals.labelDelay(), actuator, 1, 1);
        return all.with(
                new Signals(inputs, signals.targets(), taps, signals.labelDelay(), actuator, signals.periodSeconds()));
    }

    private static boolean followsOutput(TrainingSet data, Channel input) {
        Channel output = data.signals().targets().get(0);
        int column = data.table().require(input.name());
        int target = data.table().require(output.name());
        double near = NEAR * data.table().columns().get(target).deviation();
        long[] votes = {0};
        data.table().forEach(data.from(), data.to(), (cells, startsRun) -> {
            double distance = Math.abs(cells[column] - cells[target]);
            votes[0] += distance < near ? 1 : distance >= near ? -1 : 0;
        });
        return input.gain() != 0 && votes[0] > 0;
    }
}
