package org.elmrt.control.regression;

import java.util.Arrays;

/** The least-squares line through the last few readings. */
public final class Trend {
    private final double[] readings;
    private int newest;
    private boolean empty = true;
    private double level;
    private double slope;

    public Trend(int length) {
        readings = new double[length];
    }

    /** The next reading will stand for all before it. */
    public void clear() {
        empty = true;
    }

    public void add(double reading) {
        if (empty) {
            Arrays.fill(readings, reading);
            empty = false;
        }
        int n = readings.length;
        newest = newest + 1 == n ? 0 : newest + 1;
        readings[newest] = reading;
        double sum = 0;
        double moment = 0;
        for (int age = 0; age < n; age++) {
            double value = readings[age > newest ? newest - age + n : newest - age] - reading;
            sum += value;
            moment += ((n - 1) / 2.0 - age) * value;
        }
        slope = 12 * moment / (n * (n * n - 1.0));
        level = reading + sum / n + slope * (n - 1) / 2;
    }

    /** The line's value at the newest reading. */
    public double level() {
        return level;
    }

    /** Its change from one reading to the next. */
    public double slope() {
        return slope;
    }
}
