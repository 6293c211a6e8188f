package org.elmrt.control;

import org.elmrt.model.BadInputException;

/**
 * The constants of a {@link Pid}, per sample. With a period T, an integral time Ti and a derivative time Td, {@code ki
 * = kp T / Ti} and {@code kd = kp Td / T}. All three are negative where more command lowers the output.
 *
 * @param pole of the filter on the measurement's slope, from 0 (none) to below 1
 * @param weight of the setpoint in the proportional term; 1 in the textbook
 * @param unwind the share, up to 1, of a command's excess over the limits that leaves the integral each sample
 */
public record PidGains(double kp, double ki, double kd, double pole, double weight, double unwind) {
    public PidGains {
        if (!Double.isFinite(kp + ki + kd + weight) || (kp == 0 && ki == 0) || kp * ki < 0 || kp * kd < 0) {
            throw new BadInputException("a PID needs kp or ki, and kp, ki and kd must be numbers of one sign");
        }
        if (!(pole >= 0 && pole < 1 && unwind >= 0 && unwind <= 1)) {
            throw new BadInputException("a PID's pole must be from 0 to below 1, and its unwind from 0 to 1");
        }
    }
}
