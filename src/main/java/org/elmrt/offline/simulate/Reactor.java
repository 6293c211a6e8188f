package org.elmrt.offline.simulate;

/**
 * An exothermic stirred reactor, after Lightbody and Irwin: coolant flow (l/min) in, concentration (mol/l) out. Wear
 * halves the coil's heat transfer and warms the feed by 1 K.
 */
final class Reactor implements Plant {
    private static final int STEPS = 50;
    private static final double STEP_MINUTES = 0.002;

    private double concentration = 0.1;
    private double kelvin = 438.5;

    @Override
    public double output() {
        return concentration;
    }

    @Override
    public void advance(double flow, double wear) {
        double cooling = 0.01 * flow * (1 - StrictMath.exp(-700 * (1 - 0.5 * wear) / flow));
        for (int step = 0; step < STEPS; step++) {
            double reaction = 7.2e10 * concentration * StrictMath.exp(-10_000 / kelvin);
            concentration += STEP_MINUTES * (1 - concentration - reaction);
            kelvin += STEP_MINUTES * (350 + wear - kelvin + 200 * reaction + cooling * (350 - kelvin));
        }
    }
}
