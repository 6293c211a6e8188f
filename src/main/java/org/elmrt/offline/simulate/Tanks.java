package org.elmrt.offline.simulate;

/**
 * Two tanks in cascade, after Johansson: pump voltage (V) in, lower level (cm) out. Wear takes 20 % from the pump and
 * narrows the lower outlet by 10 %.
 */
final class Tanks implements Plant {
    private static final int STEPS = 10;
    private static final double STEP_SECONDS = 0.5;
    private static final double AREA_CM2 = 28;
    private static final double HEIGHT_CM = 20;

    private double upper = 10;
    private double lower = 10;

    @Override
    public double output() {
        return lower;
    }

    @Override
    public void advance(double volts, double wear) {
        double pumped = 3.33 * (1 - 0.2 * wear) * volts;
        for (int step = 0; step < STEPS; step++) {
            double passed = outflow(upper);
            upper = filled(upper, pumped - passed);
            lower = filled(lower, passed - (1 - 0.1 * wear) * outflow(lower));
        }
    }

    /** Torricelli's law, a sqrt(2 g h), in cm³/s. */
    private static double outflow(double level) {
        return 0.071 * Math.sqrt(2 * 981 * level);
    }

    private static double filled(double level, double inflow) {
        return Math.max(0, Math.min(HEIGHT_CM, level + STEP_SECONDS * inflow / AREA_CM2));
    }
}
