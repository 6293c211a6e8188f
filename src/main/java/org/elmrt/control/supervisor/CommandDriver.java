package org.elmrt.control.supervisor;

import java.util.List;
import org.elmrt.control.Actuator;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlState;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Pid;
import org.elmrt.control.PidGains;
import org.elmrt.control.Reason;
import org.elmrt.control.Setpoints;
import org.elmrt.control.planner.AdaptivePlanner;
import org.elmrt.control.plant.PidTuning;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.jspecify.annotations.Nullable;

/**
 * Decides who drives one command, and hands it over without a bump. It obeys the most cautious of the outputs that it
 * moves: nothing may drive an output that is not known.
 */
final class CommandDriver {
    /** The model's first move after it takes over, as a share of the range. Each later one may be twice as large. */
    private static final double FIRST_MOVE = 0.02;

    /** A board that has not applied this many safe commands in a row is not just late: someone else is driving. */
    private static final int IGNORED_SAFE_SAMPLES = 8;

    /** Limits further than this beyond the log's commands, in their span, are taken to be in other units. */
    private static final double LIMIT_SPANS = 30;

    private static final List<ControlState> BY_CAUTION = List.of(
            ControlState.MODEL,
            ControlState.PID,
            ControlState.EASING,
            ControlState.WAITING,
            ControlState.PULSING,
            ControlState.SAFE);

    final Diagnosis diagnosis = new Diagnosis();
    final PidGains gains;

    private final int index;
    private final CommandLimits limits;
    private final Actuator actuator;
    private final ControlSettings settings;
    private final double leastApplied;
    private final double greatestApplied;
    private final OutputLoop[] moved;

    private final int mainOutput;
    private final OutputLoop main;
    private final @Nullable Pid fallback;
    private OutputLoop governing;
    private int safeSamples = IGNORED_SAFE_SAMPLES;
    private double greatestMove;
    /** Who has driven without a break until now, or null. */
    private @Nullable ControlState driver;

    CommandDriver(int index, CommandLimits limits, List<OutputLoop> outputs, ControlSettings settings) {
        this.index = index;
        this.limits = limits;
        this.settings = settings;
        actuator = new Actuator(limits);
        Channel trained = outputs.get(0).model.command(index);
        requireNear(trained);
        leastApplied = Math.min(limits.low(), trained.floor(Channel.FAR_SPANS));
        greatestApplied = Math.max(limits.high(), trained.ceiling(Channel.FAR_SPANS));
        moved = outputs.stream()
                .filter(output -> output.response.isMovedBy(index))
                .toArray(OutputLoop[]::new);
        mainOutput = AdaptivePlanner.mainOutput(
                index, outputs.stream().map(OutputLoop::toPlan).toList());
        main = outputs.get(mainOutput);
        governing = main;
        StepResponse response = main.toPlan().response(index).orElseThrow();
        // Separate PIDs can be unstable on a coupled plant, know of no limits on outputs, and would wear a relay out.
        boolean alone = moved.length == 1 && main.response.paths.length == 1 && !main.isKept() && !limits.isStepped();
        PidGains given = settings.fallback();
        if (given != null && !(alone && outputs.size() == 1)) {
            throw new BadInputException(
                    "a fallback PID of your own needs one command without levels, and one output without limits to keep");
        }
        gains = given == null ? PidTuning.of(main.model, response, limits.range()) : given;
        if ((gains.kp() + gains.ki()) * response.sign() < 0) {
            throw new BadInputException("the fallback PID would drive the wrong way: more command "
                    + (response.sign() > 0
                            ? "raises the output, so its gains must be positive"
                            : "lowers the output, so its gains must be negative"));
        }
        fallback = alone && settings.fallsBack() ? new Pid(gains, limits) : null;
    }

    private void requireNear(Channel trained) {
        if (limits.low() < trained.floor(LIMIT_SPANS) || limits.high() > trained.ceiling(LIMIT_SPANS)) {
            throw new BadInputException(
                    "the limits " + limits.low() + ":" + limits.high() + " reach far beyond the " + trained.low() + ":"
                            + trained.high() + " of the training log: narrow them, or record wider steps");
        }
    }

    double command() {
        return actuator.command();
    }

    /** Whether what the board says that it applied is a number within the limits or near the training log. */
    boolean believes(double applied) {
        return applied >= leastApplied && applied <= greatestApplied;
    }

    /** Takes what the board says, and returns the command that is taken to have acted, or NaN. */
    double acted(double applied) {
        if (!believes(applied)) {
            return settings.shadow() ? Double.NaN : command();
        }
        if (settings.shadow() || (diagnosis.state() == ControlState.SAFE && safeSamples == IGNORED_SAFE_SAMPLES)) {
            // A takeover starts from the other driver's command.
            actuator.adopt(applied);
        }
        return applied;
    }

    /** Sets the {@link #diagnosis} from those of the outputs. */
    void decide(boolean modelFailed) {
        governing = main;
        for (OutputLoop output : moved) {
            governing = caution(output) > caution(governing) ? output : governing;
        }
        diagnosis.copyFrom(governing.diagnosis);
        diagnosis.setState(governing.stateOf(index));
        if (diagnosis.state() == ControlState.PID && fallback == null) {
            diagnosis.setState(settings.fallsBack() && !modelFailed ? ControlState.MODEL : ControlState.SAFE);
        }
    }

    /** Of two outputs that let the model drive, one with a reason to report comes first. */
    private int caution(OutputLoop output) {
        return output.diagnosis.reason() == Reason.NONE ? -1 : BY_CAUTION.indexOf(output.stateOf(index));
    }

    /** The model has failed since {@link #decide}. */
    void loseModel() {
        diagnosis.set(ControlState.PID, Reason.MODEL_FAULT);
    }

    boolean isPlanned() {
        return diagnosis.state() == ControlState.MODEL;
    }

    /** Whether the model is about to take over. */
    boolean isTakingOver() {
        return isPlanned() && driver != ControlState.MODEL;
    }

    /** Gives a command that is not {@link #isPlanned planned}. */
    void drive(Setpoints setpoints) {
        ControlState state = diagnosis.state();
        if (state == ControlState.EASING || state == ControlState.PULSING) {
            // A test shows one path only while the other commands stand still.
            actuator.drive(governing.supervisor.tested() == index ? governing.supervisor.testCommand() : command());
        } else if (state == ControlState.PID && (fallback == null || !driveBy(fallback, setpoints.now(mainOutput)))) {
            diagnosis.setState(ControlState.SAFE);
        }
        conclude();
    }

    /** Gives the planner's command. */
    void drive(double planned, Setpoints setpoints) {
        if (isTakingOver()) {
            // The state is still uncertain, but an error that is plain to see need not wait for it.
            double plain = Math.abs(gains.kp() * (setpoints.now(mainOutput) - main.measured()));
            greatestMove = limits.isStepped()
                    ? limits.range()
                    : Math.max(FIRST_MOVE * limits.range(), Double.isNaN(plain) ? 0 : plain);
        }
        actuator.drive(CommandLimits.clamp(planned, command() - greatestMove, command() + greatestMove));
        greatestMove = Math.min(2 * greatestMove, limits.range());
        conclude();
    }

    private boolean driveBy(Pid pid, double setpoint) {
        if (driver != ControlState.PID || settings.shadow()) {
            pid.takeOver(command(), main.measured(), setpoint);
        }
        double wanted = pid.step(main.measured(), setpoint);
        if (Double.isFinite(wanted)) {
            actuator.drive(wanted);
        }
        return Double.isFinite(wanted);
    }

    void goSafe(Reason reason) {
        diagnosis.set(ControlState.SAFE, reason);
        conclude();
    }

    private void conclude() {
        if ((diagnosis.state().flags() & ControlStatus.SAFE) != 0) {
            actuator.goSafe();
            safeSamples = Math.min(safeSamples + 1, IGNORED_SAFE_SAMPLES);
        } else {
            safeSamples = 0;
        }
        driver = diagnosis.state();
    }

    /** Whether a fault keeps it at the safe command, but for test pulses. */
    boolean isSuspended() {
        return (diagnosis.state().flags() & ControlStatus.SAFE) != 0 || diagnosis.state() == ControlState.PULSING;
    }

    /** After a gap, only the model on an unbroken history goes on as it was. */
    void gap() {
        driver = driver == ControlState.MODEL && main.tracker.isRunning() ? driver : null;
    }

    void takeOver(CommandDriver previous) {
        actuator.adopt(previous.command());
        safeSamples = previous.safeSamples;
    }
}
