package org.elmrt.tune;

import org.elmrt.offline.report.Digits;
import org.elmrt.recording.Guard;
import org.jspecify.annotations.Nullable;

/** The commands of a tuning run, sample by sample, and the reasons for which it gives up. It reads no clock. */
final class TuneExperiment {
    /** So many readings in a row outside the bounds are no glitch. The command is the safe one from the first. */
    private static final int OUTSIDE_READINGS = 3;

    /** A plant that was still cooling can show the wrong sign. By the next try it is nearer to rest. */
    private static final int RESTARTS = 2;

    private final TuneSettings settings;
    private FirstResponse first;
    private int restarts;
    private @Nullable Relay relay;
    private @Nullable String objection;
    private double command;
    private int outside;
    private int missing;

    TuneExperiment(TuneSettings settings) {
        this.settings = settings;
        first = new FirstResponse(settings);
        command = settings.limits().safe();
    }

    /** Takes a reading or NaN, and returns whether it may be acted on. */
    boolean observe(double reading, double applied) {
        Guard bounds = settings.bounds();
        missing = Double.isNaN(reading) ? missing + 1 : 0;
        if (missing > settings.patience()) {
            object("had no value in " + missing + " frames; check --target and the sensor");
        } else if (reading < bounds.low() || reading > bounds.high()) {
            if (++outside == OUTSIDE_READINGS) {
                object("read " + spell(reading) + ", outside " + spell(bounds.low()) + ":" + spell(bounds.high())
                        + "; narrow --limits, or widen --stop-outside");
            }
        } else if (missing == 0) {
            outside = 0;
            follow(reading, applied);
        }
        return objection == null && missing == 0 && outside == 0;
    }

    private void follow(double reading, double applied) {
        Relay swinging = relay;
        if (swinging != null) {
            swinging.observe(reading, applied);
            if (swinging.contradictsSign() && restarts++ < RESTARTS) {
                first = new FirstResponse(settings);
                relay = null;
            } else if (swinging.isUnanswered()) {
                object("got no further than " + spell(reading) + " when the command rose, to "
                        + held(swinging.command())
                        + "; check that the sensor sits in place, that the actuator works and that the load is steady");
            } else if (swinging.isStuck()) {
                object(
                        "got no further than " + spell(reading) + " with " + held(swinging.command())
                                + ", and the setpoint is " + spell(settings.setpoint())
                                + "; check that the sensor sits in place and that --limits can reach the setpoint, and start from rest");
            }
        } else if (first.hasMoved(reading)) {
            relay = new Relay(settings, first, reading);
        } else if (first.isOverdue()) {
            object("stayed at " + spell(reading) + " through " + settings.patience() + " samples with "
                    + held(first.command())
                    + "; check the sensor and the actuator, or raise --wait for so slow a plant");
        }
    }

    private String held(double value) {
        return "'" + settings.command() + "' at " + spell(value);
    }

    private static String spell(double value) {
        return Digits.of(value, 5);
    }

    private void object(String finding) {
        objection = objection == null ? "'" + settings.output() + "' " + finding : objection;
    }

    /** The next command. */
    double drive() {
        command = settings.limits().restrict(relay == null ? first.command() : relay.command(), command);
        return command;
    }

    double goSafe() {
        command = settings.limits().safe();
        return command;
    }

    /** The command in force. */
    double command() {
        return command;
    }

    /** The swings about the setpoint so far. */
    int swings() {
        return relay == null ? 0 : relay.swings();
    }

    /** Why it cannot go on, or null. */
    @Nullable
    String objection() {
        return objection;
    }
}
