package org.elmrt.monitor;

import java.util.List;
import java.util.Locale;

/** What can be wrong. A fault fails the health check; the others are warnings. */
enum Alarm {
    STALLED(true, "The loop has not reported for several seconds."),
    STARTING(true, "elmrt is starting."),
    PORT_AWAY(true, "The port is not open."),
    SILENT(true, "No frames are coming."),
    MODEL_FAULT(true, "The model gave no finite value."),
    SAFE_COMMAND(true, "The controller is sending the safe command."),
    CHECKPOINT_FAILING(true, "The checkpoint cannot be saved."),
    READ_FAILING(true, "A unit on the bus cannot be read."),
    WRITE_FAILING(true, "A unit on the bus has not taken its value."),
    FALLBACK(false, "The fallback PID is in control."),
    BAD_MEASUREMENT(false, "A measurement is missing, implausible or stuck."),
    NO_SETPOINT(false, "There is no valid setpoint."),
    MODEL_DISTRUSTED(false, "The output does not answer the command as the model expects."),
    LIMIT_EXCEEDED(false, "An output has been outside its --keep range lately."),
    ANOMALY(false, "An anomaly has been seen lately."),
    DRIFT(false, "Recent errors are well above those in training."),
    OUT_OF_RANGE(false, "An input lies far outside its training range."),
    INPUT_HELD(false, "An input is missing or absurd."),
    BUS_ERRORS(false, "Requests on the bus have failed lately."),
    CLOCK_UNSET(false, "The time is not set, so the model's cycle may be out of step."),
    LOG_FAILING(false, "The log cannot be written."),
    MISMATCHED(false, "The board's names do not match the model."),
    WRONG_RATE(false, "Frames come at a different rate than the model's.");

    static final List<Alarm> ALL = List.of(values());

    final String key = name().toLowerCase(Locale.ROOT);
    final boolean isFault;
    final String meaning;

    Alarm(boolean isFault, String meaning) {
        this.isFault = isFault;
        this.meaning = meaning;
    }
}
