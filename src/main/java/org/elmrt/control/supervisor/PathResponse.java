package org.elmrt.control.supervisor;

import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.StepResponse;

/**
 * What supervision knows of how one command moves one output: the command's limits, and the step response as trained, in
 * the user's units. It does not follow the learner, which would soon explain a fault away. Times count working periods.
 */
final class PathResponse {
    /** A straight line through fewer readings says little. */
    static final int LEAST_WINDOW = 8;

    final StepResponse response;
    final int command;
    final CommandLimits limits;
    final int sign;
    /** The time that a test waits for the start of an effect. */
    final int testWindow;
    /** The time that the rate limit takes across the whole range. */
    final double ramp;
    /** The least time that a level lasts. */
    final int hold;
    /** Whether a test may use it: it is the clearest view of its command, or of its output. A weaker path may not even exist. */
    boolean testable = true;

    PathResponse(StepResponse response, CommandLimits limits, int stride) {
        this.response = response;
        this.limits = limits;
        command = response.command();
        sign = response.sign();
        hold = (limits.minHold() + stride - 2) / stride;
        testWindow =
                hold + response.delay() + (int) response.lateness() + Math.max(LEAST_WINDOW, response.horizon()) / 2;
        ramp = Math.min(StepResponse.SAMPLES, limits.range() / limits.maxStep() / stride);
    }

    /** The time that the plant gets to show an effect: its dead time and the part of its rise that matters. */
    int window() {
        return hold + response.delay() + Math.max(2 * LEAST_WINDOW, response.horizon());
    }

    /** How far a unit step of the command has moved the output after this time. */
    double after(int periods) {
        return response.units() * response.after(periods);
    }

    /** The output's change in the end, for a unit step of the command. */
    double gain() {
        return sign * after(Integer.MAX_VALUE);
    }

    /** How far the whole range moves it within the window. */
    double reach() {
        return limits.range() * after(window());
    }

    /** The most that a unit step moves it in one period. */
    double steepest() {
        return response.units() * response.steepest();
    }

    /** The limit that drives the output in this direction. */
    double limitTowards(double direction) {
        return direction * sign > 0 ? limits.high() : limits.low();
    }

    /** How far a command lies from the safe one, as a share of the range. */
    double push(double value) {
        return Math.abs(value - limits.safe()) / limits.range();
    }
}
