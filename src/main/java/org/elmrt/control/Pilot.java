package org.elmrt.control;

import org.elmrt.model.Channel;
import org.elmrt.model.Signals;

/** The planner in the user's units, with the price that it puts on a move. */
final class Pilot {
    private final Channel command;
    private final Channel output;
    private final Planner planner;
    private final double range;
    private final double leastWeight;
    private final double budget;
    private double movement;
    private double caution;
    private final double mr = 0.005, cr = 0.005;

    Pilot(Signals signals, Timeline timeline, StepResponse response, ControlSettings settings) {
        CommandLimits limits = settings.limits();
        command = signals.inputs().get(signals.command());
        output = signals.targets().get(0);
        range = limits.range();
        planner = new Planner(
                signals,
                timeline,
                response,
                command.scale(limits.low()),
                command.scale(limits.high()),
                limits.maxStep() * command.gain());
        leastWeight = 0.03 * settings.smoothness() * settings.smoothness();
        budget = 0.02 / settings.smoothness();
    }

    /** Drops the last plan, for one that holds this command. */
    void reset(double held) {
        planner.reset(command.scale(held));
    }

    /** The command that should follow {@code last}. */
    double steer(double setpoint, double last) {
        double weight = leastWeight * Math.exp(caution);
        double wanted = command.unscale(planner.plan(output.scale(setpoint), command.scale(last), weight));
        movement += mr * (Math.abs(wanted - last) / range - movement);
        caution = CommandLimits.clamp(caution + cr * (movement / budget - 1), 0, 5);
        return wanted;
    }
}
