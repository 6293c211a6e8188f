package org.elmrt.tune;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.recording.Guard;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.wire.Schema;

/**
 * What the user tells {@code tune}. Values are in the board's units.
 *
 * @param disturbances the other channels to log and to train on
 * @param bounds the experiment ends if the output leaves these
 * @param patience the samples that the output may take to answer the whole command at first
 */
public record TuneSettings(
        String output,
        String command,
        List<String> disturbances,
        CommandLimits limits,
        double setpoint,
        Guard bounds,
        int patience) {
    public TuneSettings {
        disturbances = List.copyOf(disturbances);
        if (!(setpoint > bounds.low() && setpoint < bounds.high())) {
            throw new BadInputException("the setpoint " + setpoint + " must lie inside " + bounds.low() + ":"
                    + bounds.high() + ", where the test stops");
        }
        Limits.require("the samples to wait", patience, 1, Limits.LAG);
        List<String> names = new ArrayList<>(disturbances);
        names.addAll(List.of(output, command, command + ClosedLoop.APPLIED, ClosedLoop.SETPOINT, TuneLog.TIME));
        if (new HashSet<>(names).size() < names.size()) {
            throw new BadInputException("the target, the command and the inputs need different names, other than "
                    + String.join(", ", names.subList(names.size() - 3, names.size())));
        }
    }

    /** The log's columns but for the time: the disturbances, the output, the command. */
    List<String> columns() {
        return Stream.concat(disturbances.stream(), Stream.of(output, command)).toList();
    }

    /** The distance from the setpoint to the nearer bound. */
    double room() {
        return Math.min(setpoint - bounds.low(), bounds.high() - setpoint);
    }

    /** What the experiment reads and sends. */
    public Schema schema() {
        List<Schema.Field> fields = new ArrayList<>();
        disturbances().forEach(name -> fields.add(new Schema.Field(name, Schema.Role.REQUIRED)));
        fields.add(new Schema.Field(output(), Schema.Role.REQUIRED));
        fields.add(new Schema.Field(command() + ClosedLoop.APPLIED, Schema.Role.OPTIONAL));
        return new Schema(fields, List.of(), List.of(command()), false, 0);
    }
}
