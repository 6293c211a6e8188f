package org.elmrt.respond;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Reason;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Signals;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Answers each sample with a {@link Controller}'s command, and silence and shutdown with the safe one. */
public final class ClosedLoop implements ModelResponder {
    public static final String SETPOINT = "setpoint";

    public static final String APPLIED = Schema.APPLIED;

    private final Estimator estimator;
    private final ControlSettings settings;
    private final Controller controller;

    private final Schema schema;
    // A frame holds these, then the output, the setpoint and the applied command.
    private final WireChannel[] disturbanceChannels;
    private final double[] disturbances;

    /**
     * Refuses a model or settings that cannot close a loop.
     *
     * @param setpoint the one in force until a frame brings another, or NaN
     */
    public ClosedLoop(Estimator estimator, ControlSettings settings, double setpoint) {
        this.estimator = estimator;
        this.settings = settings;

        controller = new Controller(estimator, settings);
        controller.setSetpoint(setpoint);
        if (!Double.isNaN(setpoint) && controller.setpoint() != setpoint) {
            throw new BadInputException("the setpoint " + setpoint + " lies outside the output's plausible range");
        }
        Signals signals = estimator.model().signals();
        disturbanceChannels =
                Controller.disturbances(signals).stream().map(WireChannel::new).toArray(WireChannel[]::new);
        disturbances = new double[disturbanceChannels.length];
        schema = schema(signals);
    }

    /** Whether the closed loop of this command has its own use for a field's name. */
    public static boolean isReserved(String name, String command) {
        return name.equals(SETPOINT) || name.equals(command + APPLIED);
    }

    private Schema schema(Signals signals) {
        String command = signals.inputs().get(signals.command()).name();
        String output = signals.targets().get(0).name();
        List<Schema.Field> fields = new ArrayList<>();
        for (WireChannel channel : disturbanceChannels) {
            fields.add(channel.field(Schema.Role.REQUIRED));
        }
        fields.add(new WireChannel(signals.targets().get(0)).field(Schema.Role.REQUIRED));
        for (Schema.Field field : fields) {
            if (isReserved(field.name(), command)) {
                throw new BadInputException("the model reads '" + field.name()
                        + "', a name that the closed loop needs for itself: train with --inputs that leave it out");
            }
        }
        fields.add(new Schema.Field(SETPOINT, Schema.Role.OPTIONAL));
        fields.add(
                new Schema.Field(command + APPLIED, settings.shadow() ? Schema.Role.REQUIRED : Schema.Role.OPTIONAL));
        return new Schema(fields, List.of(output), List.of(command), settings.shadow(), signals.periodSeconds());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Estimator estimator() {
        return estimator;
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        takeOrders(sample);
        observe(sample);
        reply.commands[0] = controller.act();
        reply.status = controller.status();
        reply.estimates[0] = controller.estimate();
        reply.deviations[0] = controller.deviation();
        reply.setpoints[0] = controller.setpoint();
        reply.diagnoses[0].copyFrom(controller.diagnosis());
        return true;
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
        controller.setSetpoint(frame.values[disturbances.length + 1]);
    }

    private void observe(Frame sample) {
        int count = disturbances.length;
        for (int i = 0; i < count; i++) {
            disturbances[i] = disturbanceChannels[i].toModel(sample.values[i]);
        }
        // A reading with an age is an old one, and no ground for a command.
        double output = sample.age > 0 ? Double.NaN : sample.values[count];
        controller.observe(output, sample.values[count + 2], disturbances);
    }

    @Override
    public boolean failSafe(int reason, Reply reply) {
        if (reason != ControlStatus.STOPPED) {
            controller.gap(0);
        }
        reply.commands[0] = controller.goSafe(
                reason == ControlStatus.STALE
                        ? Reason.STALE
                        : reason == Status.WRONG_RATE ? Reason.WRONG_RATE : Reason.STOPPED);
        reply.status = controller.status();
        reply.setpoints[0] = controller.setpoint();
        reply.diagnoses[0].copyFrom(controller.diagnosis());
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
