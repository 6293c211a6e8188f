package org.elmrt.control;

/** One actuator's command in force, which only ever changes as its limits allow. One call of a setter for each sample. */
public final class Actuator {
    private final CommandLimits limits;
    private double command;
    private int held;

    /** Starts at the safe command, free to leave it. */
    public Actuator(CommandLimits limits) {
        this.limits = limits;
        command = limits.safe();
        held = limits.minHold();
    }

    public CommandLimits limits() {
        return limits;
    }

    public double command() {
        return command;
    }

    /** Goes as near to {@code wanted} as is allowed, and returns that command. */
    public double drive(double wanted) {
        return set(held < limits.minHold() ? command : limits.restrict(wanted, command));
    }

    /** Goes to the safe command at once. A hold starts there as at any level, which spares a compressor. */
    public double goSafe() {
        return set(limits.safe());
    }

    /** Takes another driver's command for the one in force. It does not count as a sample. */
    public void adopt(double applied) {
        double nearest = limits.restrict(applied, CommandLimits.clamp(applied, limits.low(), limits.high()));
        held = nearest == command ? held : 1;
        command = nearest;
    }

    private double set(double next) {
        held = next == command ? Math.min(held + 1, limits.minHold()) : 1;
        command = next;
        return next;
    }
}
