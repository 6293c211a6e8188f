package org.elmrt.tune;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What one output does while the commands are safe, and how far it has then departed from that. */
final class RestingOutput {
    static final int SAMPLES = 32;

    /** A move must exceed this many deviations of the noise, and a quarter of the {@link #band}. */
    private static final double CLEAR = 6;

    /** A drift shows once it amounts to this many deviations over half the samples. */
    private static final double VISIBLE_DRIFT = 2;

    /** An output is back once this share of its greatest departure is left. */
    private static final double RETURNED = 0.1;

    private final TuneSettings.Output output;
    private final boolean disturbed;
    private final double[] heard = new double[SAMPLES];
    private double noise;
    private double level;
    private double drift;
    private double finestStep = Double.POSITIVE_INFINITY;
    private double previous = Double.NaN;
    private double moved;
    private double lastDeparture;
    private double peak;
    private double area;
    private boolean returned;

    /** A plant that an earlier step has {@code disturbed} is still on its way back, and not along a straight line. */
    RestingOutput(TuneSettings.Output output, boolean disturbed) {
        this.output = output;
        this.disturbed = disturbed;
    }

    /** Takes the reading with this place among the {@link #SAMPLES}. */
    void listen(int place, double reading) {
        noteStep(reading);
        heard[place] = reading;
        if (place == SAMPLES - 1) {
            summarise();
        }
    }

    /** Takes the reading that comes {@code age} samples after the last of those, and returns whether it has moved. */
    boolean hasMoved(int age, double reading) {
        noteStep(reading);
        double departure = reading - level - drift * age;
        moved += (departure - moved) / 2;
        // One false reading is no move: two in a row must bear it out.
        double borneOut = Math.min(Math.signum(moved) * departure, Math.signum(moved) * lastDeparture);
        lastDeparture = departure;
        area += moved;
        returned = Math.abs(moved) <= peak && (returned || Math.abs(moved) < RETURNED * peak);
        peak = Math.max(peak, Math.abs(moved));
        double doubt = disturbed ? Math.max(Math.abs(drift), VISIBLE_DRIFT * noise() * 2 / SAMPLES) * age / 2 : 0;
        double clear = Math.max(Math.max(CLEAR * noise, band() / 4), 1.5 * finestStep) + doubt;
        return Math.abs(moved) > clear && borneOut > clear / 2;
    }

    private void noteStep(double reading) {
        double step = Math.abs(reading - previous);
        finestStep = step > 0 ? Math.min(finestStep, step) : finestStep;
        previous = reading;
    }

    /** Medians, so that a sensor's power-on value counts for nothing. */
    private void summarise() {
        int half = SAMPLES / 2;
        // White noise gives the second difference six times its variance, and half of all lie within 0.67 deviations.
        noise = median(IntStream.range(2, SAMPLES)
                        .mapToDouble(i -> Math.abs(heard[i] - 2 * heard[i - 1] + heard[i - 2])))
                / (0.67 * Math.sqrt(6));
        double earlier = median(Arrays.stream(heard, 0, half));
        double later = median(Arrays.stream(heard, half, SAMPLES));
        drift = Math.abs(later - earlier) > Math.max(VISIBLE_DRIFT * noise, 1.5 * finestStep)
                ? (later - earlier) / half
                : 0;
        level = later + drift * half / 2;
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }

    boolean drifts() {
        return drift != 0;
    }

    double moved() {
        return moved;
    }

    /** The sum of the departures. Once the output is back, it is the steady gain times the sum of the command's. */
    double area() {
        return area;
    }

    boolean hasReturned() {
        return returned;
    }

    /** How far the output should swing: well above the noise, and well inside the bounds. */
    double band() {
        double centre = output.hasSetpoint() ? output.setpoint() : level;
        double room = output.room(centre);
        return Math.min(Math.max(Math.max(0.1 * Math.abs(centre - level), 0.02 * room), 20 * noise()), 0.4 * room);
    }

    /** The deviation of a reading. A coarse sensor's is that of its rounding. */
    double noise() {
        return noise > 0 || Double.isInfinite(finestStep) ? noise : finestStep / Math.sqrt(12);
    }
}
