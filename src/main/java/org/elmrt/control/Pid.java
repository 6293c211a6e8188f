package org.elmrt.control;

/**
 * A PID with a weighted setpoint, a derivative on the filtered measurement and back-calculation against windup. One
 * thread; no allocation.
 */
public final class Pid {
    private final PidGains gains;
    private final CommandLimits limits;
    private double integral;
    private double slope;
    private double previous = Double.NaN;
    private double command;

    /** Starts on a plant that rests under the safe command. */
    public Pid(PidGains gains, CommandLimits limits) {
        this.gains = gains;
        this.limits = limits;
        command = limits.safe();
    }

    /** The command for this sample, within the limits. Both arguments must be finite. */
    public double step(double measured, double setpoint) {
        if (Double.isNaN(previous)) {
            takeOver(command, measured, measured);
        }
        slope = gains.pole() * slope + (1 - gains.pole()) * (measured - previous);
        previous = measured;
        double wanted = integral + proportional(measured, setpoint) - gains.kd() * slope;
        command = limits.restrict(wanted, command);
        integral += gains.ki() * (setpoint - measured) + gains.unwind() * (command - wanted);
        return command;
    }

    /** Makes a {@link #step} on this measurement and setpoint return {@code present}: a bumpless transfer. */
    public void takeOver(double present, double measured, double setpoint) {
        command = present;
        previous = measured;
        slope = 0;
        integral = present - proportional(measured, setpoint);
    }

    private double proportional(double measured, double setpoint) {
        return gains.kp() * (gains.weight() * setpoint - measured);
    }
}
