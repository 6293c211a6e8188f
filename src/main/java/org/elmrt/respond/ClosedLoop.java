package org.elmrt.respond;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Reason;
import org.elmrt.control.Setpoints;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Answers each sample with a {@link Controller}'s commands, and silence and shutdown with the safe ones. */
public final class ClosedLoop implements ModelResponder {
    /** Names the first output's setpoint. After an output's name and an underscore, it names that output's. */
    public static final String SETPOINT = "setpoint";

    private final Estimator estimator;
    private final ControlSettings settings;
    private final Controller controller;
    private final Schema schema;
    // A frame starts with these, and goes on with the outputs, the plain setpoint and the applied commands.
    private final WireChannel[] disturbanceChannels;
    // Each output's named setpoint in a frame, or -1.
    private final int[] setpointFields;
    private final double[] disturbances;
    private final double[] readings;
    private final double[] applied;

    /** Refuses a model or settings that cannot close a loop. It has no setpoint until a frame or {@link #setpoints} gives one. */
    public ClosedLoop(Estimator estimator, ControlSettings settings) {
        this.estimator = estimator;
        this.settings = settings;
        controller = new Controller(estimator, settings);
        Signals signals = estimator.model().signals();
        disturbanceChannels = Controllable.disturbances(signals).stream()
                .map(WireChannel::new)
                .toArray(WireChannel[]::new);
        disturbances = new double[disturbanceChannels.length];
        readings = new double[signals.targets().size()];
        applied = new double[signals.commands().size()];
        schema = schema(signals);
        setpointFields = schema.estimates().stream()
                .mapToInt(output -> schema.indexOf(setpointOf(output)))
                .map(field -> field < disturbances.length + readings.length ? -1 : field)
                .toArray();
    }

    /** The name of the field with an output's setpoint. */
    public static String setpointOf(String output) {
        return output + "_" + SETPOINT;
    }

    private Schema schema(Signals signals) {
        List<String> commands =
                signals.commandChannels().stream().map(Channel::name).toList();
        List<String> outputs = signals.targets().stream().map(Channel::name).toList();
        List<Schema.Field> fields = new ArrayList<>();
        for (WireChannel channel : disturbanceChannels) {
            fields.add(channel.field(Schema.Role.REQUIRED));
        }
        signals.targets().forEach(output -> fields.add(new WireChannel(output).field(Schema.Role.REQUIRED)));
        List<String> read = fields.stream().map(Schema.Field::name).toList();
        fields.add(new Schema.Field(SETPOINT, Schema.Role.OPTIONAL));
        commands.forEach(command -> fields.add(new Schema.Field(
                command + Schema.APPLIED, settings.shadow() ? Schema.Role.REQUIRED : Schema.Role.OPTIONAL)));
        // The first output has the plain name too, so it can do without the other.
        outputs.stream()
                .filter(output -> !(output.equals(outputs.get(0)) && read.contains(setpointOf(output))))
                .forEach(output -> fields.add(new Schema.Field(setpointOf(output), Schema.Role.OPTIONAL)));
        for (Schema.Field own : fields.subList(read.size(), fields.size())) {
            if (read.contains(own.name())) {
                throw new BadInputException("the model reads '" + own.name()
                        + "', a name that the closed loop needs for itself: train with --inputs that leave it out");
            }
        }
        return new Schema(fields, outputs, commands, settings.shadow(), signals.periodSeconds());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Estimator estimator() {
        return estimator;
    }

    public ControlSettings settings() {
        return settings;
    }

    /** The live setpoints, for orders and profiles. Use them only while no frame is being answered. */
    public Setpoints setpoints() {
        return controller.setpoints();
    }

    /** For what a service keeps over a restart. Use it only while no frame is being answered. */
    public Controller controller() {
        return controller;
    }

    /**
     * Takes a user's setpoints, each as {@code OUTPUT=VALUE} or, for the first output, {@code VALUE}. If one is refused, none counts.
     *
     * @param source what to call them in a refusal
     */
    public void order(List<String> words, String source) {
        double[] values = new double[readings.length];
        Arrays.fill(values, Double.NaN);
        for (String word : words) {
            int equals = word.lastIndexOf('=');
            int output = equals < 0 ? 0 : schema.estimates().indexOf(word.substring(0, equals));
            byte[] number = word.substring(equals + 1).strip().getBytes(UTF_8);
            double value = Decimal.parse(number, 0, number.length);
            if (output < 0 || !Double.isFinite(value) || !Double.isNaN(values[output])) {
                throw new BadInputException(source + " must be a number, or NAME=VALUE once for any of "
                        + String.join(", ", schema.estimates()) + ", not '" + word + "'");
            }
            values[output] = value;
        }
        setpoints().order(values);
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        takeOrders(sample);
        observe(sample);
        controller.act();
        fill(reply);
        for (int output = 0; output < readings.length; output++) {
            reply.estimates[output] = controller.estimate(output);
            reply.deviations[output] = controller.deviation(output);
        }
        return true;
    }

    private void fill(Reply reply) {
        reply.status = controller.status();
        for (int command = 0; command < applied.length; command++) {
            reply.commands[command] = controller.command(command);
            reply.diagnoses[command].copyFrom(controller.diagnosis(command));
        }
        for (int output = 0; output < readings.length; output++) {
            reply.setpoints[output] = setpoints().now(output);
        }
    }

    /** The controller has learned already, since the command gains from it. What is left is to end a broken loop. */
    @Override
    public void learn() {
        RuntimeException failure = controller.failure();
        if (failure != null && !settings.fallsBack()) {
            throw failure;
        }
    }

    @Override
    public void note(Frame message) {
        takeOrders(message);
        if (message.overtaken) {
            observe(message);
        }
    }

    @Override
    public boolean gap(long samples, boolean counted) {
        controller.gap(samples);
        return false;
    }

    private void takeOrders(Frame frame) {
        followLearningSwitch(frame);
        for (int output = 0; output < readings.length; output++) {
            double named = setpointFields[output] < 0 ? Double.NaN : frame.values[setpointFields[output]];
            setpoints()
                    .offer(
                            output,
                            output == 0 && Double.isNaN(named)
                                    ? frame.values[disturbances.length + readings.length]
                                    : named);
        }
    }

    private void observe(Frame sample) {
        int count = disturbances.length;
        for (int i = 0; i < count; i++) {
            disturbances[i] = disturbanceChannels[i].toModel(sample.values[i]);
        }
        for (int output = 0; output < readings.length; output++) {
            // A reading with an age is an old one, and no ground for a command.
            readings[output] = sample.age > 0 ? Double.NaN : sample.values[count + output];
        }
        System.arraycopy(sample.values, count + readings.length + 1, applied, 0, applied.length);
        controller.observe(readings, applied, disturbances);
    }

    @Override
    public boolean failSafe(int reason, Reply reply) {
        if (reason != ControlStatus.STOPPED) {
            controller.gap(0);
        }
        controller.goSafe(
                reason == ControlStatus.STALE
                        ? Reason.STALE
                        : reason == Status.WRONG_RATE ? Reason.WRONG_RATE : Reason.STOPPED);
        fill(reply);
        return true;
    }

    @Override
    public void takeOver(ModelResponder previous) {
        ModelResponder.super.takeOver(previous);
        if (previous instanceof ClosedLoop loop) {
            controller.takeOver(loop.controller);
        }
    }
}
