package org.elmrt.control.regression;

/**
 * How far an output reads to move, as a share of how far its model moves: the least-squares slope of the one on the other. A
 * steady load does not change it.
 */
public final class GainFit {
    /** The bounds lie this many standard errors from the slope. */
    private static final double ERRORS = 2;

    private int count;
    private double meanExpected;
    private double meanReading;

    // Sums of products about the means.
    private double expectedSquares;
    private double readingSquares;
    private double products;

    public void clear() {
        count = 0;
        meanExpected = 0;
        meanReading = 0;
        expectedSquares = 0;
        readingSquares = 0;
        products = 0;
    }

    public void add(double expected, double reading) {
        count++;
        double x = expected - meanExpected;
        double y = reading - meanReading;
        meanExpected += x / count;
        meanReading += y / count;
        expectedSquares += x * (expected - meanExpected);
        readingSquares += y * (reading - meanReading);
        products += x * (reading - meanReading);
    }

    /** NaN if the model has not moved. */
    public double slope() {
        return products / expectedSquares;
    }

    public double least() {
        return slope() - margin();
    }

    public double most() {
        return slope() + margin();
    }

    private double margin() {
        double unexplained = Math.max(0, readingSquares - products * products / expectedSquares);
        return count > 2 ? ERRORS * Math.sqrt(unexplained / (count - 2) / expectedSquares) : Double.NaN;
    }
}
