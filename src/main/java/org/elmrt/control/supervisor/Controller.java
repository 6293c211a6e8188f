package org.elmrt.control.supervisor;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.PidGains;
import org.elmrt.control.Reason;
import org.elmrt.control.Setpoints;
import org.elmrt.control.planner.AdaptivePlanner;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Controls a plant sample by sample: an {@link OutputLoop} for each output, a {@link CommandDriver} for each command, and
 * one plan for all the commands that the model drives. Values are in the training file's units and in the model's order,
 * and NaN is missing. One thread at a time; no allocation after creation.
 */
public final class Controller {
    private final boolean shadow;
    private final OutputLoop[] outputs;
    private final CommandDriver[] drivers;
    private final Setpoints setpoints;
    private final Situation situation;
    private final AdaptivePlanner planner;
    // By input: its place among the commands, or -1.
    private final int[] commandOf;
    private final double[] inputs;
    // The setpoints of the last plan, which is out of date once the plant's state is newer.
    private final double[] plannedSetpoints;
    private boolean planIsFresh;
    private int observed;
    private int status = ControlStatus.SAFE;
    private @Nullable RuntimeException failure;

    /**
     * Controls with this estimator's model and goes on teaching its learner.
     *
     * @throws BadInputException if the model is not one to control with, or the settings do not fit it
     */
    public Controller(Estimator estimator, ControlSettings settings) {
        Signals signals = estimator.model().signals();
        Controllable.require(signals);
        shadow = settings.shadow();
        List<CommandLimits> limits = limits(settings, signals.commandChannels());
        List<PlantModel> models = PlantModel.of(estimator);
        List<PlantModel> frozen = PlantModel.of(estimator.copy());
        outputs = new OutputLoop[models.size()];
        situation = new Situation(limits.size(), outputs);
        for (int index = 0; index < outputs.length; index++) {
            outputs[index] = new OutputLoop(
                    index, models.get(index), frozen.get(index), limits, settings, situation, signals.targets());
        }
        List<OutputLoop> loops = List.of(outputs);
        LoopResponse.chooseTestable(loops.stream().map(loop -> loop.response).toList());
        drivers = IntStream.range(0, limits.size())
                .mapToObj(command -> new CommandDriver(command, limits.get(command), loops, settings))
                .toArray(CommandDriver[]::new);
        setpoints = new Setpoints(
                signals.targets(),
                loops.stream().map(loop -> loop.sensor.setpoints()).toList());
        planner = new AdaptivePlanner(loops.stream().map(OutputLoop::toPlan).toList(), limits, settings);
        for (int index = 0; index < outputs.length; index++) {
            outputs[index].kept.setSwing(planner.swing(index));
        }
        commandOf = IntStream.range(0, signals.inputs().size())
                .map(signals.commands()::indexOf)
                .toArray();
        inputs = new double[commandOf.length];
        plannedSetpoints = new double[outputs.length];
    }

    private static List<CommandLimits> limits(ControlSettings settings, List<Channel> commands) {
        List<Optional<CommandLimits>> given = ControlSettings.byChannel(settings.limits(), commands);
        return IntStream.range(0, commands.size())
                .mapToObj(command -> given.get(command)
                        .orElseThrow(() -> new BadInputException(
                                "the command '" + commands.get(command).name() + "' has no limits")))
                .toList();
    }

    /** The live setpoints. */
    public Setpoints setpoints() {
        return setpoints;
    }

    /**
     * Takes a sample and learns from it. {@link #act} may follow; without it, the last commands are taken to go on.
     *
     * @param applied the commands that really acted during the last period; the last one sent stands in for NaN, and
     *     for a value outside the limits and far outside the training log
     * @param disturbances the model's inputs other than the commands
     */
    public void observe(double[] readings, double[] applied, double[] disturbances) {
        setpoints.advance(isSuspended() ? 0 : 1);
        setpoints.confirm(readings);
        takeInputs(applied, disturbances);
        try {
            for (int output = 0; failure == null && output < outputs.length; output++) {
                observed |= outputs[output].tracker.predict(inputs);
            }
        } catch (RuntimeException e) {
            failure = e;
        }
        supervise(readings);
        try {
            if (failure == null) {
                track();
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    private void takeInputs(double[] applied, double[] disturbances) {
        observed = 0;
        for (int command = 0; command < drivers.length; command++) {
            observed |= Double.isFinite(applied[command]) && !drivers[command].believes(applied[command])
                    ? Status.OUT_OF_RANGE
                    : 0;
            situation.applied[command] = drivers[command].acted(applied[command]);
            situation.commands[command] = drivers[command].command();
        }
        for (int i = 0, from = 0; i < inputs.length; i++) {
            inputs[i] = commandOf[i] >= 0 ? situation.applied[commandOf[i]] : disturbances[from++];
        }
    }

    private void supervise(double[] readings) {
        situation.testing = false;
        for (OutputLoop output : outputs) {
            situation.testing |= output.supervisor.isTesting();
        }
        for (int index = 0; index < outputs.length; index++) {
            OutputLoop output = outputs[index];
            Reason before = output.supervisor.diagnosis().reason();
            boolean givenUp = (situation.shared || output.isKept()) && (isSuspended() || planner.givesUp(index));
            observed |= output.supervise(readings[index], estimate(index), setpoints.now(index), givenUp);
            if (before != Reason.NO_ANSWER && output.supervisor.diagnosis().reason() == Reason.NO_ANSWER) {
                for (OutputLoop other : outputs) {
                    other.unlearnIfMovedBy(output.supervisor.tested());
                }
            }
        }
    }

    private void track() {
        boolean redirected = false;
        boolean paced = false;
        for (int index = 0; index < outputs.length; index++) {
            OutputLoop output = outputs[index];
            // While a test is open, so is the question whether the plant is sound.
            observed |= output.track(setpoints.now(index), !situation.testing);
            redirected |= output.tracker.wasRedirected();
            // The first output that is tracked sets the pace of plans.
            planIsFresh &= paced || !output.tracker.isUpdated() || !output.tracker.isRunning();
            paced |= output.tracker.isRunning();
        }
        for (int index = 0; redirected && index < outputs.length; index++) {
            outputs[index].tracker.stir();
        }
    }

    /** Gives the {@link #command commands} for the sample last observed: always finite and within the limits. */
    public void act() {
        decide();
        for (CommandDriver driver : drivers) {
            if (!driver.isPlanned()) {
                driver.drive(setpoints);
            }
        }
        boolean planned = plan();
        for (int command = 0; command < drivers.length; command++) {
            CommandDriver driver = drivers[command];
            if (driver.isPlanned() && planned) {
                driver.drive(planner.command(command), setpoints);
            } else if (driver.isPlanned()) {
                driver.loseModel();
                driver.drive(setpoints);
            }
        }
        int flags = observed;
        for (int index = 0; index < outputs.length; index++) {
            flags |= Double.isNaN(setpoints.now(index)) && !outputs[index].isKept() ? ControlStatus.NO_SETPOINT : 0;
        }
        conclude(flags);
    }

    private void decide() {
        for (int index = 0; index < outputs.length; index++) {
            outputs[index].decide(setpoints, failure != null);
            double setpoint = setpoints.now(index);
            boolean same = Math.abs(setpoint - plannedSetpoints[index]) <= outputs[index].response.noise
                    || Double.isNaN(setpoint);
            // A profile's moves are in the plan already.
            planIsFresh &= same || setpoints.isMoving();
        }
        for (CommandDriver driver : drivers) {
            driver.decide(failure != null);
        }
    }

    /** Brings the plan up to date, if any command needs it. Returns false if the model has failed. */
    private boolean plan() {
        boolean needed = false;
        for (int command = 0; command < drivers.length; command++) {
            CommandDriver driver = drivers[command];
            needed |= driver.isPlanned();
            planner.setCommand(command, driver.command(), driver.isPlanned());
            if (driver.isTakingOver()) {
                planner.reset(command, driver.command());
                planIsFresh = false;
            }
        }
        if (!needed || planIsFresh) {
            return true;
        }
        for (int index = 0; index < outputs.length; index++) {
            OutputLoop output = outputs[index];
            plannedSetpoints[index] = setpoints.now(index);
            if (output.tracker.isRunning()) {
                planner.aim(
                        index,
                        setpoints,
                        output.kept.low(),
                        output.kept.high(),
                        output.tracker.deviation(),
                        output.tracker.noise());
                planner.limitFreeRun(index, output.kept.modelLow(), output.kept.modelHigh(), output.tracker.noise());
            } else {
                planner.ignore(index);
            }
        }
        try {
            planner.plan();
            planIsFresh = true;
        } catch (RuntimeException e) {
            failure = e;
        }
        return planIsFresh;
    }

    private void conclude(int flags) {
        status = flags | (failure == null ? 0 : Status.MODEL_FAULT);
        for (CommandDriver driver : drivers) {
            status |=
                    driver.diagnosis.state().flags() | driver.diagnosis.reason().flags();
        }
    }

    /** A fault of any loop pauses a profile, so that its outputs stay in step. */
    private boolean isSuspended() {
        for (CommandDriver driver : drivers) {
            if (driver.isSuspended()) {
                return true;
            }
        }
        return false;
    }

    /** Makes every command the safe one, and takes it to be in force. */
    public void goSafe(Reason reason) {
        for (CommandDriver driver : drivers) {
            driver.goSafe(reason);
        }
        conclude(0);
    }

    /** Notes that samples passed unseen, or an unknown number for 0. The history is then rebuilt from fresh ones. */
    public void gap(long samples) {
        for (int i = 0; !shadow && i < inputs.length; i++) {
            inputs[i] = commandOf[i] >= 0 ? drivers[commandOf[i]].command() : inputs[i];
        }
        if (samples > 0 && !isSuspended()) {
            setpoints.advance(samples);
        }
        for (OutputLoop output : outputs) {
            if (failure == null) {
                output.tracker.gap(samples, inputs);
            }
            output.gap(samples);
        }
        for (CommandDriver driver : drivers) {
            driver.gap();
        }
    }

    /** Goes on from the commands and setpoints of another controller of the same plant, without a bump. */
    public void takeOver(Controller previous) {
        setpoints.takeOver(previous.setpoints);
        for (int output = 0; output < outputs.length; output++) {
            assumeSlip(output, previous.slip(output));
        }
        for (int command = 0; command < drivers.length; command++) {
            drivers[command].takeOver(previous.drivers[command]);
        }
    }

    /** The share of its way to a limit that an output's sensor seems not to show: from -1 to 1, and 0 if it is trusted. */
    public double slip(int output) {
        return outputs[output].slip();
    }

    /** Before the first sample, takes the {@link #slip} that an earlier run found. */
    public void assumeSlip(int output, double share) {
        outputs[output].kept.assumeSlip(share);
    }

    /** The command in force. */
    public double command(int command) {
        return drivers[command].command();
    }

    /** Who gave it, and why. The next one overwrites this. */
    public Diagnosis diagnosis(int command) {
        return drivers[command].diagnosis;
    }

    /** Its fallback PID's gains: the user's, or else those that follow from the model. */
    public PidGains pidGains(int command) {
        return drivers[command].gains;
    }

    /** The {@link ControlStatus} and {@link Status} flags of the last commands. */
    public int status() {
        return status;
    }

    /** An output as the model predicted it for the last sample, or NaN while it has nothing to predict from. */
    public double estimate(int output) {
        return failure == null ? outputs[output].tracker.estimate() : Double.NaN;
    }

    /** The standard deviation of the measurement about {@link #estimate}. */
    public double deviation(int output) {
        return failure == null ? outputs[output].tracker.deviation() : Double.NaN;
    }

    /** The internal error that has put the model out of use for good, or null. */
    public @Nullable RuntimeException failure() {
        return failure;
    }
}
