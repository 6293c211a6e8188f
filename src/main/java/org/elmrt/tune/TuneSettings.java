package org.elmrt.tune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.Controllable;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.recording.Guard;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.wire.Schema;

/**
 * What the user tells {@code tune}. Values are in the board's units.
 *
 * @param actuators the limits of each command, by its name and in the order of the replies
 * @param disturbances the other channels to log and to train on
 * @param patience the samples that the outputs may take to answer a whole command at first
 */
public record TuneSettings(
        List<Output> outputs, Map<String, CommandLimits> actuators, List<String> disturbances, int patience) {

    /**
     * One target.
     *
     * @param bounds the experiment ends if it leaves these
     * @param setpoint NaN for an output that only has to stay inside them
     */
    public record Output(Guard bounds, double setpoint) {
        public Output {
            if (!Double.isNaN(setpoint) && !Double.isFinite(bounds.high() - bounds.low())) {
                throw new BadInputException(
                        "'" + bounds.column() + "' has a setpoint, so --stop-outside needs both its ends");
            }
            if (setpoint <= bounds.low() || setpoint >= bounds.high()) {
                throw new BadInputException("the setpoint " + setpoint + " of '" + bounds.column()
                        + "' must lie inside " + bounds.range() + ", where the test stops");
            }
        }

        String name() {
            return bounds.column();
        }

        public boolean hasSetpoint() {
            return !Double.isNaN(setpoint);
        }

        /** The distance from a value to the nearer bound. */
        double room(double value) {
            return Math.min(value - bounds.low(), bounds.high() - value);
        }
    }

    public TuneSettings {
        outputs = List.copyOf(outputs);
        actuators = Collections.unmodifiableMap(new LinkedHashMap<>(actuators));
        disturbances = List.copyOf(disturbances);
        Limits.require("the number of targets", outputs.size(), 1, Controllable.MOST);
        Limits.require("the number of commands", actuators.size(), 1, Controllable.MOST);
        Limits.require("the samples to wait", patience, 1, Limits.LAG);
        long setpoints = outputs.stream().filter(Output::hasSetpoint).count();
        if (setpoints < 1 || setpoints > actuators.size()) {
            throw new BadInputException("give at least one --setpoint, and no more of them than there are commands");
        }
        List<String> targets = outputs.stream().map(Output::name).toList();
        List<String> reserved = new ArrayList<>(List.of(ClosedLoop.SETPOINT, TuneLog.TIME));
        actuators.keySet().forEach(name -> reserved.add(name + Schema.APPLIED));
        targets.forEach(name -> reserved.add(ClosedLoop.setpointOf(name)));
        List<String> names = Stream.of(disturbances, targets, actuators.keySet(), reserved)
                .flatMap(Collection::stream)
                .toList();
        if (new HashSet<>(names).size() < names.size()) {
            throw new BadInputException("the targets, the commands and the inputs need different names, other than "
                    + String.join(", ", reserved));
        }
    }

    List<String> targets() {
        return outputs.stream().map(Output::name).toList();
    }

    List<String> commands() {
        return List.copyOf(actuators.keySet());
    }

    CommandLimits limits(int command) {
        return List.copyOf(actuators.values()).get(command);
    }

    /** The places of the outputs that have a setpoint. */
    List<Integer> controlled() {
        return IntStream.range(0, outputs.size())
                .filter(i -> outputs.get(i).hasSetpoint())
                .boxed()
                .toList();
    }

    /** The log's columns but for the time: the disturbances, the outputs, the commands. */
    List<String> columns() {
        return Stream.of(disturbances, targets(), commands())
                .flatMap(List::stream)
                .toList();
    }

    /** What the experiment reads and sends. A frame has the log's columns, with each command as it was applied. */
    public Schema schema() {
        List<Schema.Field> fields = new ArrayList<>();
        disturbances.forEach(name -> fields.add(new Schema.Field(name, Schema.Role.REQUIRED)));
        targets().forEach(name -> fields.add(new Schema.Field(name, Schema.Role.REQUIRED)));
        commands().forEach(name -> fields.add(new Schema.Field(name + Schema.APPLIED, Schema.Role.OPTIONAL)));
        return new Schema(fields, List.of(), commands(), false, 0);
    }
}
