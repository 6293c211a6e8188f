package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.wire.Schema;

/** Leaves out the inputs that are no causes of the output. A log of a closed loop has some. */
final class Disturbances {
    private static final Pattern SETPOINT = Pattern.compile("(?i)(.*[^a-z])?(sp|sv|set.?point)([^a-z].*)?");

    /** A column follows the output if it is mostly nearer to it than this share of the output's deviation. */
    private static final double NEAR = 0.2;

    /** A controller answers a new setpoint at once, so their steps correlate by more than this. */
    private static final double ANSWERED = 0.7;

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
                    || isSetpoint(all, input)) {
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

    /** "sp" may also be a speed, or the setpoint of another loop. So but for a frame's own field, the log must agree. */
    private static boolean isSetpoint(TrainingSet data, Channel input) {
        List<Channel> outputs = data.signals().targets();
        if (input.name().equalsIgnoreCase("setpoint")
                || outputs.stream().anyMatch(output -> input.name().equalsIgnoreCase(output.name() + "_setpoint"))) {
            return true;
        }
        return SETPOINT.matcher(input.name()).matches()
                && !input.isCategorical()
                && (input.gain() == 0 || outputs.stream().anyMatch(output -> isTracked(data, input, output)));
    }

    /** Whether the output keeps much nearer to the input than to its own mean, or lags behind it while a command answers it. */
    private static boolean isTracked(TrainingSet data, Channel input, Channel output) {
        Table table = data.table();
        int column = table.require(input.name());
        int target = table.require(output.name());
        DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
        table.forEach(data.from(), data.to(), (cells, startsRun) -> {
            double distance = cells[column] - cells[target];
            if (!Double.isNaN(distance)) {
                squares.accept(distance * distance);
            }
        });
        double own = Math.pow(table.columns().get(target).deviation(), 2);
        double unrelated = own + Math.pow(table.columns().get(column).deviation(), 2);
        return squares.getAverage() < own / 2
                || (squares.getAverage() < 2 * unrelated
                        && data.signals().commandChannels().stream()
                                .anyMatch(command -> answers(data, table.require(command.name()), column)));
    }

    /** Compares each step of the input with the command's move over that row and the next. */
    private static boolean answers(TrainingSet data, int command, int input) {
        var sums = new RowVisitor() {
            double products;
            double inputSquares;
            double commandSquares;
            private double step = Double.NaN;
            private double lastInput = Double.NaN;
            private double lastCommand = Double.NaN;
            private double commandBefore = Double.NaN;

            @Override
            public void accept(double[] cells, boolean startsRun) {
                double move = cells[command] - commandBefore;
                if (step != 0 && !Double.isNaN(step * move)) {
                    products += step * move;
                    inputSquares += step * step;
                    commandSquares += move * move;
                }
                step = cells[input] - lastInput;
                lastInput = cells[input];
                commandBefore = lastCommand;
                lastCommand = cells[command];
            }
        };
        data.table().forEach(data.from(), data.to(), sums);
        return Math.abs(sums.products) > ANSWERED * Math.sqrt(sums.inputSquares * sums.commandSquares);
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
