package org.elmrt.control.plant;

import org.elmrt.control.PidGains;

/**
 * PID gains from a step response, by Skogestad's rules (Simple analytic rules for model reduction and PID controller
 * tuning, 2003). With the tangent's slope k and dead time θ, and the closed loop as slow as θ:
 *
 * <pre>
 *   kp = 1 / (2 k θ)      Ti = min(rise, 8 θ)      Td = half of what the further lags add to θ
 * </pre>
 *
 * <p>The rules assume lags. The gains are lowered where that is not enough, as for a plant that rings.
 */
public final class PidTuning {
    /** The noise may move the command by this share of its range. */
    private static final double NOISE_SHARE = 0.02;

    /** The greatest sensitivity: the loop's Nyquist curve keeps one over this from -1. */
    private static final double SENSITIVITY = 1.8;

    private static final int FREQUENCIES = 200;
    private static final double LOWEST_FREQUENCY = 1e-3;
    private static final double GAIN_STEP = 1.1;

    private PidTuning() {}

    /** The gains per frame and in the user's units, for a command with this range. */
    public static PidGains of(PlantModel model, StepResponse response, double range) {
        double toUser = 1 / response.units();
        double deadTime = response.delay() + response.lateness();
        double kp = Math.min(1 / (2 * response.slope() * deadTime), NOISE_SHARE * range / model.noise() / toUser);
        double ti = Math.min(response.settles() ? response.rise() : Double.MAX_VALUE, 4 / (response.slope() * kp));
        double td = response.lateness() / 2;
        // An integrator is no steadier at a lower gain, and does not ring.
        kp *= (response.settles() ? stableShare(response, kp, ti, td) : 1)
                * response.slope()
                / response.steepest()
                * response.sign()
                * toUser;
        int stride = model.stride();
        return new PidGains(
                kp,
                kp / (ti * stride),
                kp * td * stride,
                td * stride / (2 + td * stride),
                1,
                Math.min(1, 1 / (ti * stride)));
    }

    /** Raises the gain from near zero, where the loop is stable, until it is whole or comes too near to instability. */
    private static double stableShare(StepResponse response, double kp, double ti, double td) {
        double share = 1;
        for (int i = 0; i < FREQUENCIES; i++) {
            double w = LOWEST_FREQUENCY * Math.pow(Math.PI / LOWEST_FREQUENCY, (i + 1.0) / FREQUENCIES);
            double plantReal = 0;
            double plantImaginary = 0;
            for (int k = response.delay(); k < response.delay() + StepResponse.SAMPLES; k++) {
                double pulse = response.after(k) - response.after(k - 1);
                plantReal += pulse * Math.cos(w * k);
                plantImaginary -= pulse * Math.sin(w * k);
            }
            // The derivative is filtered at Td / 2.
            double filtered = td * w / (1 + Math.pow(td * w / 2, 2));
            double pidReal = kp * (1 + filtered * td * w / 2);
            double pidImaginary = kp * (filtered - 1 / (ti * w));
            double real = pidReal * plantReal - pidImaginary * plantImaginary;
            double imaginary = pidReal * plantImaginary + pidImaginary * plantReal;
            for (double tried = 1e-3; tried < share; tried *= GAIN_STEP) {
                share = Math.hypot(1 + tried * real, tried * imaginary) < 1 / SENSITIVITY ? tried : share;
            }
        }
        return share;
    }
}
