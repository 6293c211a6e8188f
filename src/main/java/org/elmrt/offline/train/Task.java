package org.elmrt.offline.train;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Outliers;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;

/**
 * Which columns predict which, by name. A target that the table holds as a category is classified.
 *
 * @param commands the inputs that are actuators
 * @param lags the number of past values of each input and each target
 * @param periodSeconds the time between rows; 0 takes it from the table, if that knows it
 */
public record Task(
        List<String> inputs,
        List<String> targets,
        List<String> commands,
        int lags,
        int labelDelay,
        double periodSeconds,
        Scaling scaling) {

    /** No lags, references at once, standard scaling. */
    public static Task of(List<String> inputs, List<String> targets) {
        return new Task(inputs, targets, List.of(), 0, 1, 0, Scaling.STANDARD);
    }

    public Task withLags(int other) {
        return new Task(inputs, targets, commands, other, labelDelay, periodSeconds, scaling);
    }

    public Task withLabelDelay(int other) {
        return new Task(inputs, targets, commands, lags, other, periodSeconds, scaling);
    }

    public Task withScaling(Scaling other) {
        return new Task(inputs, targets, commands, lags, labelDelay, periodSeconds, other);
    }

    /** The task on a table's rows. The table must stay open while the result is in use. */
    public TrainingSet on(Table table) {
        Limits.require("--lags", lags, commands.isEmpty() ? 0 : 1, Limits.REGRESSORS);
        Limits.require("--label-delay", labelDelay, 1, Limits.LAG);
        if (inputs.isEmpty() && lags == 0) {
            throw new BadInputException("there is nothing to predict from: name columns with --inputs, or add --lags");
        }
        if (lags > 0) {
            table.fileOrder().requireKnown();
        }
        // A spike may be the only sign of a rare class, so it is kept.
        boolean classifies = targets.stream()
                .anyMatch(name -> table.columns().get(table.require(name)).kind() == Kind.CATEGORY);
        List<ColumnSummary> columns = classifies ? table.columns() : Outliers.removed(table);
        List<Channel> in = new ArrayList<>();
        List<Channel> out = new ArrayList<>();
        for (String name : inputs) {
            in.add(channel(columns.get(table.require(name)), false));
        }
        for (String name : targets) {
            out.add(channel(columns.get(table.require(name)), true));
        }
        List<Integer> places = inputs.stream().map(table::require).toList();
        List<Integer> actuators = new ArrayList<>();
        for (String command : commands) {
            int input = places.indexOf(table.require(command));
            if (input < 0 || in.get(input).isCategorical() || actuators.contains(input)) {
                throw new BadInputException(
                        "the command '" + command + "' must be a numeric column among the inputs, and be named once");
            }
            actuators.add(input);
        }
        double period =
                periodSeconds != 0 ? periodSeconds : table.periodSeconds().orElse(0);
        return new TrainingSet(
                table,
                new Signals(
                        in,
                        out,
                        Signals.taps(in, out, labelDelay, actuators, lags, lags),
                        labelDelay,
                        actuators,
                        period));
    }

    private Channel channel(ColumnSummary column, boolean target) {
        if (column.kind() == Kind.TEXT) {
            throw new BadInputException(
                    "the column '" + column.name() + "' holds text with too many different values to be a category");
        }
        if (column.kind() == Kind.EMPTY) {
            throw new BadInputException("the column '" + column.name() + "' has no values");
        }
        if (column.kind() == Kind.CATEGORY) {
            return Channel.categorical(column.name(), column.labels());
        }
        return target ? scaling.target(column) : scaling.input(column);
    }
}
