package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.wire.Schema;

/** Leaves out the inputs that are no causes of the output. A log of a closed loop has some. */
final class Disturbances {
    private static final Pattern SETPOINT = Pattern.compile("(?i)(.*[^a-z])?(sp|sv|set.?point)([^a-z].*)?");

    /** A column follows the output if it is mostly nearer to it than this share of the output's deviation. */
    private static final double NEAR = 0.2;

    private Disturbances() {}

    /** The set with the commands and the true disturbances. Adds a note for each input that it leaves out. */
    static TrainingSet only(TrainingSet all, List<String> notes) {
        Signals signals = all.signals();
        List<Channel> commands = signals.commandChannels();
        List<Channel> inputs = new ArrayList<>();
        for (Channel input : signals.inputs()) {
            if (commands.contains(input)) {
                inputs.add(input);
            } else if (commands.stream().anyMatch(command -> input.name().equals(command.name() + Schema.APPLIED))
                    || SETPOINT.matcher(input.name()).matches()) {
                notes.add("left out '" + input.name() + "': in a closed loop that field is not a disturbance");
            } else if (!input.isCategorical()
                    && signals.targets().stream().anyMatch(output -> follows(all, input, output))) {
                notes.add("left out '" + input.name()
                        + "': it stays with the output, as a setpoint or a second sensor does");
            } else {
                inputs.add(input);
            }
        }
        List<Integer> actuators = commands.stream().map(inputs::indexOf).toList();
        List<Tap> taps = Signals.taps(inputs, signals.targets(), signals.labelDelay(), actuators, 1, 1);
        return all.with(
                new Signals(inputs, signals.targets(), taps, signals.labelDelay(), actuators, signals.periodSeconds()));
    }

    private static boolean follows(TrainingSet data, Channel input, Channel output) {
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
