package org.elmrt.tune;

/** Holt's smoothing of an output's readings, over about the time that it takes to answer. */
final class HoltFilter {
    private double level;
    private double slope;

    HoltFilter(double reading) {
        level = reading;
    }

    void observe(double reading, double lateness) {
        double rate = Math.min(1, 4 / (2 + lateness));
        double surprise = reading - level - slope;
        level += slope + rate * surprise;
        slope += rate * rate / 4 * surprise;
    }

    double level() {
        return level;
    }

    double ahead(double samples) {
        return level + slope * samples;
    }
}
