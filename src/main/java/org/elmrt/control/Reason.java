package org.elmrt.control;

import java.util.Locale;
import org.elmrt.learn.Status;

/** Why a loop is in its {@link ControlState}. */
public enum Reason {
    NONE(0, ""),
    STARTING(0, "no frame has come yet"),
    STOPPED(ControlStatus.STOPPED, "the controller has stopped"),
    STALE(
            ControlStatus.STALE,
            "stale, since no frame came in time; check the board and its cable, or raise --stale-after"),
    WRONG_RATE(
            Status.WRONG_RATE, "frames come at another rate than in training; send them at that rate, or tune again"),
    NO_SETPOINT(ControlStatus.NO_SETPOINT, "there is no setpoint; send one in a frame, or give --setpoint"),
    PROFILE_BROKEN_OFF(
            ControlStatus.NO_SETPOINT,
            "the profile for OUTPUT was broken off, since it has changed or the plant has left it; start it anew, or send a setpoint"),
    BAD_SETPOINT(
            ControlStatus.NO_SETPOINT,
            "the setpoint is SEEN, and OUTPUT can be at most as far out as EXPECTED; send another, or widen --plausible"),
    NO_READING(ControlStatus.BAD_MEASUREMENT, "the frame has no present value of OUTPUT; check the sensor"),
    IMPLAUSIBLE(
            ControlStatus.BAD_MEASUREMENT,
            "OUTPUT reads SEEN, and can be at most as far out as EXPECTED; check the sensor, or widen --plausible"),
    JUMP(
            ControlStatus.BAD_MEASUREMENT,
            "OUTPUT jumped to SEEN from EXPECTED, faster than the plant can move; check the sensor and its wiring"),
    UNUSUAL(
            ControlStatus.BAD_MEASUREMENT,
            "OUTPUT reads SEEN, and the model expects it no further out than EXPECTED; check the sensor, or give --plausible"),
    FAULT_CODE(
            ControlStatus.BAD_MEASUREMENT,
            "OUTPUT stays at exactly SEEN, like a fault code, where the safe command should bring it towards EXPECTED; check the sensor"),
    FROZEN(
            ControlStatus.BAD_MEASUREMENT,
            "OUTPUT repeats SEEN exactly, where it had noise of EXPECTED; check the sensor"),
    NO_DISTURBANCE(ControlStatus.BAD_MEASUREMENT, "a disturbance that the model reads is missing; check its sensor"),
    STALLED(
            ControlStatus.MODEL_DISTRUSTED,
            "OUTPUT stays at SEEN whatever the command, under a setpoint of EXPECTED; if this recurs, look for a heavy load or a setpoint out of reach"),
    DEPARTED(
            ControlStatus.MODEL_DISTRUSTED,
            "OUTPUT reads SEEN where the model expects EXPECTED, so its limit holds the command back; check that the sensor sits in place"),
    RUNAWAY(
            ControlStatus.MODEL_DISTRUSTED,
            "OUTPUT stays at SEEN, where the safe command should bring it to EXPECTED; look for an actuator that is stuck on or reversed, or a heavy load"),
    NO_ANSWER(
            ControlStatus.MODEL_DISTRUSTED,
            "OUTPUT moved by SEEN in a test where the model expected EXPECTED; check that the sensor sits in place and that the actuator works"),
    MODEL_WRONG(
            ControlStatus.MODEL_DISTRUSTED,
            "the model left OUTPUT at SEEN under a setpoint of EXPECTED; if this recurs, tune again"),
    MODEL_FAULT(Status.MODEL_FAULT, "the model gives no number; restart without the checkpoint");

    private final int flags;
    private final String text;

    Reason(int flags, String text) {
        this.flags = flags;
        this.text = text;
    }

    /** Its bits in a reply's status. */
    public int flags() {
        return flags;
    }

    /** What was seen, what was expected and what the user can do. */
    String text(String output, double seen, double expected) {
        String told = Double.isNaN(expected) ? text.replace(", under a setpoint of EXPECTED", "") : text;
        return told.replace("SEEN", spell(seen))
                .replace("EXPECTED", spell(expected))
                .replace("OUTPUT", "'" + output + "'");
    }

    private static String spell(double value) {
        return String.format(Locale.ROOT, "%.6g", value)
                .replaceFirst("(\\.\\d*?)0+$", "$1")
                .replaceFirst("\\.$", "");
    }
}
