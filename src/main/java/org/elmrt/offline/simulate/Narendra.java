package org.elmrt.offline.simulate;

/**
 * A discrete plant with a cubic input, after Narendra and Parthasarathy. Wear takes 30 % of the actuator's gain and
 * adds a constant load.
 */
final class Narendra implements Plant {
    private double output = 1;

    @Override
    public double output() {
        return output;
    }

    @Override
    public void advance(double command, double wear) {
        output = output / (1 + output * output) + (1 - 0.3 * wear) * command * command * command - 0.3 * wear;
    }
}
