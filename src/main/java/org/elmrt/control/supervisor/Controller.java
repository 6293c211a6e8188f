package org.elmrt.control.supervisor;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlState;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Pid;
import org.elmrt.control.PidGains;
import org.elmrt.control.Reason;
import org.elmrt.control.planner.AdaptivePlanner;
import org.elmrt.control.plant.PidTuning;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Decides, sample by sample, whether the model, the fallback PID or the safe command drives, and holds each to the
 * limits. Values are in the training file's units, and NaN is missing. One thread at a time; no allocation after
 * creation.
 */
public final class Controller {
    /** The model's first move after it takes over, as a share of the range. Each later one may be twice as large. */
    private static final double FIRST_MOVE = 0.02;

    /** A board that has not applied this many safe commands in a row is not just late: someone else is driving. */
    private static final int IGNORED_SAFE_SAMPLES = 8;

    /** Limits further than this beyond the log's commands, in their span, are taken to be in other units. */
    private static final double LIMIT_SPANS = 30;

    private final CommandLimits limits;
    private final boolean shadow;
    private final double leastApplied;
    private final double greatestApplied;
    private final LoopResponse loop;
    private final SensorCheck sensor;
    private final Supervisor supervisor;
    private final PlantTracker tracker;
    private final SoundWeights soundWeights;
    private final AdaptivePlanner planner;
    private final PidGains gains;
    private final @Nullable Pid fallback;
    private final int commandInput;
    private final double[] inputs;
    private final Diagnosis diagnosis = new Diagnosis();
    private int safeSamples = IGNORED_SAFE_SAMPLES;
    private double command;
    private double greatestMove;
    private double setpoint = Double.NaN;
    private double refusedSetpoint = Double.NaN;
    private double measured = Double.NaN;

    // The last plan's command, and its setpoint. NaN once the plant's state is newer than the plan.
    private double planned;
    private double plannedSetpoint = Double.NaN;

    /** Who has driven without a break until now, or null. */
    private @Nullable ControlState driver;

    private int observed;
    private int status = ControlStatus.SAFE;
    private @Nullable RuntimeException failure;

    /**
     * Controls with this estimator's model and goes on teaching its learner.
     *
     * @throws BadInputException if the model is not one to control with
     */
    public Controller(Estimator estimator, ControlSettings settings) {
        Signals signals = estimator.model().signals();
        requireControllable(signals);
        limits = settings.limits();
        shadow = settings.shadow();
        Channel actuator = signals.inputs().get(signals.commands().get(0));
        requireNear(limits, actuator);
        leastApplied = Math.min(limits.low(), actuator.floor(Channel.FAR_SPANS));
        greatestApplied = Math.max(limits.high(), actuator.ceiling(Channel.FAR_SPANS));
        PlantModel model = new PlantModel(estimator.learner());
        StepResponse response = new StepResponse(model);
        loop = new LoopResponse(model, response, limits);
        sensor = new SensorCheck(model, loop, settings.plausible());
        supervisor = new Supervisor(loop, sensor, settings.smoothness());
        tracker = new PlantTracker(model, response);
        soundWeights = new SoundWeights(estimator.learner(), (long) loop.window * loop.stride);
        planner = new AdaptivePlanner(model, tracker.plant(), response, settings);
        gains = settings.fallback() == null ? PidTuning.of(model, response, limits.range()) : settings.fallback();
        if ((gains.kp() + gains.ki()) * response.sign() < 0) {
            throw new BadInputException("the fallback PID would drive the wrong way: more command "
                    + (response.sign() > 0
                            ? "raises the output, so its gains must be positive"
                            : "lowers the output, so its gains must be negative"));
        }
        fallback = settings.fallsBack() ? new Pid(gains, limits) : null;
        commandInput = signals.commands().get(0);
        inputs = new double[signals.inputs().size()];
        command = limits.safe();
    }

    /** Refuses, with the reason, a model that has not one command and one numeric output measured at once. */
    public static void requireControllable(Signals signals) {
        requireOneLoop(signals);
        if (signals.targets().get(0).gain() == 0
                || signals.inputs().get(signals.commands().get(0)).gain() == 0) {
            throw new BadInputException(
                    "the command and the output must both move in the training log: 'elmrt tune' makes one");
        }
    }

    /** As {@link #requireControllable}, whatever the signals' values. */
    public static void requireOneLoop(Signals signals) {
        if (!signals.hasCommand()) {
            throw new BadInputException("this model has no actuator: train it with a command to close the loop");
        }
        if (signals.targets().size() != 1 || signals.targets().get(0).isCategorical()) {
            throw new BadInputException("a closed loop controls one numeric output: train with one target");
        }
        if (signals.labelDelay() != 1) {
            throw new BadInputException(
                    "a closed loop measures its output in every frame: train without a label delay; dead time is found");
        }
    }

    /** The inputs of a controllable model other than its command. */
    public static List<Channel> disturbances(Signals signals) {
        List<Channel> others = new ArrayList<>(signals.inputs());
        others.removeAll(signals.commandChannels());
        return List.copyOf(others);
    }

    private static void requireNear(CommandLimits limits, Channel trained) {
        if (limits.low() < trained.floor(LIMIT_SPANS) || limits.high() > trained.ceiling(LIMIT_SPANS)) {
            throw new BadInputException(
                    "the limits " + limits.low() + ":" + limits.high() + " reach far beyond the " + trained.low() + ":"
                            + trained.high() + " of the training log: narrow them, or record wider steps");
        }
    }

    /**
     * Sets the output to aim for. A value that is not finite keeps the last one. One that no sound sensor could read
     * leaves none, since chasing it would hold the actuator at a limit.
     */
    public void setSetpoint(double value) {
        if (Double.isFinite(value)) {
            boolean plausible = sensor.nearestSetpoint(value) == value;
            setpoint = plausible ? value : Double.NaN;
            refusedSetpoint = plausible ? Double.NaN : value;
        }
    }

    /** The setpoint in force, which lies within the plausible range, or NaN. */
    public double setpoint() {
        return setpoint;
    }

    /**
     * Takes a sample and learns from it. {@link #act} may follow; without it, the last command is taken to go on.
     *
     * @param applied the command that really acted during the last period; the last one sent stands in for NaN, and
     *     for a value outside the limits and far outside the training log
     * @param disturbances the model's inputs other than the command, in their order, from index 0
     */
    public void observe(double output, double applied, double[] disturbances) {
        for (int i = 0, from = 0; i < inputs.length; i++) {
            inputs[i] = i == commandInput ? applied : disturbances[from++];
        }
        boolean believed = applied >= leastApplied && applied <= greatestApplied;
        if (!believed) {
            inputs[commandInput] = shadow ? Double.NaN : command;
        } else if (shadow || (diagnosis.state() == ControlState.SAFE && safeSamples == IGNORED_SAFE_SAMPLES)) {
            // A takeover starts from the other driver's command.
            command = CommandLimits.clamp(applied, limits.low(), limits.high());
        }
        observed = believed || !Double.isFinite(applied) ? 0 : Status.OUT_OF_RANGE;
        if (failure == null) {
            try {
                observed |= tracker.predict(inputs);
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        supervise(output);
        if (failure == null) {
            try {
                track();
            } catch (RuntimeException e) {
                failure = e;
            }
        }
    }

    private void supervise(double output) {
        sensor.check(output, estimate());
        if (shadow
                && sensor.finding().state() == ControlState.WAITING
                && sensor.finding().reason() != Reason.FROZEN) {
            // A shadow can test nothing, and harms nothing.
            sensor.trust();
        }
        measured = sensor.finding().state() == ControlState.SAFE ? Double.NaN : output;
        observed |= Double.isNaN(measured) && Double.isFinite(output) ? Status.REFERENCE_REJECTED : 0;
        if (shadow) {
            return;
        }
        Reason before = supervisor.diagnosis().reason();
        supervisor.observe(measured, inputs[commandInput], setpoint, command);
        Reason after = supervisor.diagnosis().reason();
        if (after != before && after == Reason.MODEL_WRONG) {
            soundWeights.restoreFirst();
        } else if (after != before && (after == Reason.NO_ANSWER || after == Reason.FROZEN)) {
            soundWeights.restoreRecent();
        } else if (after == Reason.NONE && Math.abs(setpoint - measured) < 2 * sensor.noise()) {
            soundWeights.confirm();
        }
    }

    private void track() {
        ControlState state = supervisor.diagnosis().state();
        boolean sound = sensor.finding().state() == ControlState.MODEL
                && state != ControlState.WAITING
                && state != ControlState.PULSING;
        boolean wasRunning = tracker.isRunning();
        observed |= tracker.correct(sound ? measured : Double.NaN, setpoint, state != ControlState.EASING);
        plannedSetpoint = tracker.isUpdated() ? Double.NaN : plannedSetpoint;
        if (tracker.wasDisturbed()) {
            supervisor.expectMove();
        }
        if (wasRunning && !tracker.isRunning() && Double.isNaN(measured)) {
            supervisor.interrupt();
        }
    }

    /** The command for the sample last observed: always finite and within the limits. */
    public double act() {
        supervisor.noteCommand();
        decide();
        ControlState state = diagnosis.state();
        if (state == ControlState.MODEL && !driveByModel()) {
            diagnosis.set(ControlState.PID, Reason.MODEL_FAULT);
        }
        if (diagnosis.state() == ControlState.PID && (fallback == null || !driveBy(fallback))) {
            diagnosis.set(ControlState.SAFE, diagnosis.reason(), diagnosis.seen(), diagnosis.expected());
        }
        if (state == ControlState.EASING || state == ControlState.PULSING) {
            command = limits.restrict(supervisor.testCommand(), command);
        }
        return conclude(observed | (Double.isNaN(setpoint) ? ControlStatus.NO_SETPOINT : 0));
    }

    private void decide() {
        if (sensor.finding().state() == ControlState.SAFE
                || (shadow && sensor.finding().state() != ControlState.MODEL)) {
            diagnosis.copyFrom(sensor.finding());
        } else if (!Double.isNaN(refusedSetpoint)) {
            diagnosis.set(
                    ControlState.SAFE, Reason.BAD_SETPOINT, refusedSetpoint, sensor.nearestSetpoint(refusedSetpoint));
        } else if (Double.isNaN(setpoint)) {
            diagnosis.set(ControlState.SAFE, Reason.NO_SETPOINT);
        } else if (supervisor.diagnosis().state() != ControlState.MODEL) {
            diagnosis.copyFrom(supervisor.diagnosis());
        } else if (failure != null || tracker.lacksDisturbance()) {
            diagnosis.set(ControlState.PID, failure != null ? Reason.MODEL_FAULT : Reason.NO_DISTURBANCE);
        } else {
            diagnosis.set(ControlState.MODEL, Reason.NONE);
        }
    }

    private double conclude(int flags) {
        status = flags
                | diagnosis.state().flags()
                | diagnosis.reason().flags()
                | (failure == null ? 0 : Status.MODEL_FAULT);
        if ((status & ControlStatus.SAFE) != 0) {
            command = limits.safe();
            safeSamples = Math.min(safeSamples + 1, IGNORED_SAFE_SAMPLES);
        } else {
            safeSamples = 0;
        }
        driver = diagnosis.state();
        return command;
    }

    private boolean driveByModel() {
        if (driver != ControlState.MODEL) {
            planner.reset(command);
            plannedSetpoint = Double.NaN;
            // The state is still uncertain, but an error that is plain to see need not wait for it.
            greatestMove = Math.max(FIRST_MOVE * limits.range(), Math.abs(gains.kp() * (setpoint - measured)));
        }
        if (!(Math.abs(setpoint - plannedSetpoint) <= loop.noise)) {
            try {
                planned = planner.command(setpoint, command, tracker.deviation());
            } catch (RuntimeException e) {
                failure = e;
                return false;
            }
            plannedSetpoint = setpoint;
        }
        command =
                limits.restrict(CommandLimits.clamp(planned, command - greatestMove, command + greatestMove), command);
        greatestMove = Math.min(2 * greatestMove, limits.range());
        return true;
    }

    private boolean driveBy(Pid pid) {
        if (driver != ControlState.PID || shadow) {
            pid.takeOver(command, measured, setpoint);
        }
        double wanted = pid.step(measured, setpoint);
        command = Double.isFinite(wanted) ? wanted : command;
        return Double.isFinite(wanted);
    }

    /** Returns the safe command and takes it to be in force. */
    public double goSafe(Reason reason) {
        diagnosis.set(ControlState.SAFE, reason);
        return conclude(0);
    }

    /** Notes that samples passed unseen, or an unknown number for 0. The history is then rebuilt from fresh ones. */
    public void gap(long samples) {
        if (!shadow) {
            inputs[commandInput] = command;
        }
        sensor.skip(samples == 0 ? Double.POSITIVE_INFINITY : samples);
        if (failure == null) {
            tracker.gap(samples, inputs);
        }
        if (samples == 0 || samples > (long) loop.testWindow * loop.stride) {
            supervisor.interrupt();
        }
        driver = driver == ControlState.MODEL && tracker.isRunning() ? driver : null;
    }

    /** Goes on from another controller's command and setpoint, without a bump. */
    public void takeOver(Controller previous) {
        setSetpoint(previous.setpoint);
        command = CommandLimits.clamp(previous.command, limits.low(), limits.high());
        safeSamples = previous.safeSamples;
    }

    /** Who gave the last command, and why. The next one overwrites it. */
    public Diagnosis diagnosis() {
        return diagnosis;
    }

    /** The fallback PID's gains: the user's, or else those that follow from the model. */
    public PidGains pidGains() {
        return gains;
    }

    /** The {@link ControlStatus} and {@link Status} flags of the last command. */
    public int status() {
        return status;
    }

    /** The output as the model predicted it for the last sample, or NaN while it has nothing to predict from. */
    public double estimate() {
        return failure == null ? tracker.estimate() : Double.NaN;
    }

    /** The standard deviation of the measurement about {@link #estimate}. */
    public double deviation() {
        return failure == null ? tracker.deviation() : Double.NaN;
    }

    /** The internal error that has put the model out of use for good, or null. */
    public @Nullable RuntimeException failure() {
        return failure;
    }
}
