package org.elmrt.loop;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Controller;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Signals;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Answers each sample with a {@link Controller}'s command, and silence and shutdown with the safe one. */
public final class ClosedLoop implements Responder {
    public static final String SETPOINT = "setpoint";

    /** After the command's name, names the field with the command that really acted. */
    public static final String APPLIED = "_applied";

    private static final double STALE_PERIODS = 3;

    // Floors under the default. USB adapters deliver in bursts, which also make a first observed period far too short.
    private static final double LEAST_STALE_SECONDS = 0.05;
    private static final double LEAST_OBSERVED_STALE_SECONDS = 0.25;

    /** The default until a second sample has shown a period. */
    private static final double FIRST_STALE_SECONDS = 10;

    private static final double LONGEST_STALE_SECONDS = 1e6;

    private final Estimator estimator;
    private final ControlSettings settings;
    private final Controller controller;
    private final double staleAfterSeconds;
    private final Schema schema;
    // A frame holds these, then the output, the setpoint and the applied command.
    private final WireChannel[] disturbanceChannels;
    private final double[] disturbances;
    private long deadlineNanos = NEVER;

    /**
     * Refuses a model or settings that cannot close a loop.
     *
     * @param setpoint the one in force until a frame brings another, or NaN
     * @param staleAfterSeconds the silence that calls for the safe command, or NaN for three sample periods
     */
    public ClosedLoop(Estimator estimator, ControlSettings settings, double setpoint, double staleAfterSeconds) {
        if (staleAfterSeconds <= 0 || staleAfterSeconds > LONGEST_STALE_SECONDS) {
            throw new BadInputException("--stale-after must be above 0 and at most 1e6 s, not " + staleAfterSeconds);
        }
        this.estimator = estimator;
        this.settings = settings;
        this.staleAfterSeconds = staleAfterSeconds;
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
        fields.add(new Schema.Field(output, Schema.Role.REQUIRED));
        for (Schema.Field field : fields) {
            if (isReserved(field.name(), command)) {
                throw new BadInputException("the model reads '" + field.name()
                        + "', a name that the closed loop needs for itself: train with --inputs that leave it out");
            }
        }
        fields.add(new Schema.Field(SETPOINT, Schema.Role.OPTIONAL));
        fields.add(
                new Schema.Field(command + APPLIED, settings.shadow() ? Schema.Role.REQUIRED : Schema.Role.OPTIONAL));
        return new Schema(fields, List.of(output), command, settings.shadow());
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
    public void answer(Frame sample, Reply reply, Cadence cadence, long nowNanos) {
        deadlineNanos = nowNanos + (long) (1e9 * staleSeconds(cadence));
        if (cadence.isWrong()) {
            // The model's dynamics and the PID's gains are both per sample, so neither may drive or learn.
            refer(sample);
            controller.gap(0);
            goSafe(reply, Cadence.WRONG_RATE);
            return;
        }
        skip(sample, nowNanos);
        reply.command = controller.act();
        reply.status = controller.status();
        reply.estimates[0] = controller.estimate();
        reply.deviations[0] = controller.deviation();
    }

    private double staleSeconds(Cadence cadence) {
        if (!Double.isNaN(staleAfterSeconds)) {
            return staleAfterSeconds;
        }
        double period = cadence.periodSeconds();
        double least = period == cadence.observedSeconds()
                        && estimator.model().signals().periodSeconds() == 0
                ? LEAST_OBSERVED_STALE_SECONDS
                : LEAST_STALE_SECONDS;
        return period > 0 ? Math.max(least, STALE_PERIODS * period) : FIRST_STALE_SECONDS;
    }

    /** The controller has learned already, since the command gains from it. What is left is to end a broken loop. */
    @Override
    public void learn() {
        RuntimeException failure = controller.failure();
        if (failure != null && settings.fallback() == null) {
            throw failure;
        }
    }

    @Override
    public void refer(Frame note) {
        controller.setSetpoint(note.values[disturbances.length + 1]);
    }

    @Override
    public void gap(long frames) {
        controller.gap(frames);
    }

    @Override
    public boolean answersNewestOnly() {
        return true;
    }

    @Override
    public void skip(Frame sample, long nowNanos) {
        refer(sample);
        int count = disturbances.length;
        for (int i = 0; i < count; i++) {
            disturbances[i] = disturbanceChannels[i].toModel(sample.values[i]);
        }
        // A reading with an age is an old one, and no ground for a command.
        double output = sample.age > 0 ? Double.NaN : sample.values[count];
        controller.observe(output, sample.values[count + 2], disturbances);
    }

    @Override
    public long deadlineNanos() {
        return deadlineNanos;
    }

    @Override
    public boolean overdue(Reply reply, long nowNanos) {
        deadlineNanos = NEVER;
        controller.gap(0);
        goSafe(reply, ControlStatus.STALE);
        return true;
    }

    @Override
    public boolean stop(Reply reply, boolean failed) {
        goSafe(reply, ControlStatus.STOPPED | (controller.failure() == null ? 0 : Status.MODEL_FAULT));
        return true;
    }

    private void goSafe(Reply reply, int reason) {
        reply.command = controller.goSafe(reason);
        reply.status = controller.status();
    }

    @Override
    public void takeOver(Responder previous) {
        if (previous instanceof ClosedLoop loop) {
            controller.takeOver(loop.controller);
            deadlineNanos = loop.deadlineNanos;
        }
    }

    @Override
    public double setpoint() {
        return controller.setpoint();
    }
}
