package org.elmrt.detect;

/**
 * Measures a signal in a state that was declared normal. The settling rows hold few independent values, so this goes on
 * after them. One thread; no allocation.
 */
public final class DeclaredState {
    /** The rows in which a state that is declared normal is learned. */
    public static final int SETTLING_ROWS = 150;

    /** The last of them are measured, once the relations have caught up. Measuring goes on in later rows without an alarm. */
    public static final int MEASURED_ROWS = 100;

    /** About the threshold of single values of normal noise, in its deviations. */
    public static final double LIMIT_DEVIATIONS = 6;

    /** So many independent values give a level to a fifth of its deviation. */
    public static final double KNOWN_VALUES = 25;

    private final Baseline baseline;
    private int settlingRows;
    // -1 once the measurement is complete.
    private int rows = -1;
    private double mean;
    private double variance;
    private double noise;

    DeclaredState(Baseline baseline) {
        this.baseline = baseline;
    }

    void begin() {
        settlingRows = SETTLING_ROWS;
        rows = 0;
    }

    boolean isSettling() {
        return settlingRows > 0;
    }

    /** Counts a settling row, and returns how many are left. */
    int settle() {
        return --settlingRows;
    }

    void add(double signal, double change) {
        rows++;
        double surprise = signal - mean;
        mean += surprise / rows;
        variance += (surprise * (signal - mean) - variance) / rows;
        noise += (change - noise) / rows;
    }

    boolean isMeasuring() {
        return rows >= 0;
    }

    boolean hasEnoughRows() {
        return rows >= MEASURED_ROWS / 4;
    }

    /** Whether the level is still being measured. After that, more rows could only teach a fault. */
    boolean isMeasuringLevel(double usualNoise) {
        return rows >= 0 && rows <= Math.max(MEASURED_ROWS, KNOWN_VALUES * correlationRows(usualNoise));
    }

    void endIfComplete(double usualNoise) {
        rows = rows < baseline.seasonRows() || isMeasuringLevel(usualNoise) ? rows : -1;
    }

    /** The factor that widens the level tests, since the level and spread of few independent values are in doubt. */
    double doubt(double usualNoise) {
        return rows < 0 ? 1 : 1 + correlationRows(usualNoise) / Math.max(MEASURED_ROWS, rows);
    }

    /** A relation that is relearned from far noisier channels leaves slow errors, which the log says nothing of. */
    private double correlationRows(double usualNoise) {
        boolean noisier = usualNoise > SignalTests.CERTAIN * SignalTests.CERTAIN * baseline.noise();
        return Math.max(baseline.correlationRows(), noisier ? MEASURED_ROWS : 0);
    }

    boolean noiseDiffersFrom(double usualNoise) {
        return Math.abs(Math.log(noise / usualNoise)) > chance() * baseline.noiseLimit();
    }

    boolean levelDiffersFrom(double offset) {
        double standardError = baseline.deviation() * Math.sqrt(baseline.correlationRows() / rows);
        return Math.abs(mean - offset) > Math.min(chance() * baseline.shiftLimit(), 3 * standardError);
    }

    /** The part of a threshold by which the measurement may be off. */
    private double chance() {
        return SignalTests.GONE * Math.sqrt((double) MEASURED_ROWS / Math.max(MEASURED_ROWS, rows));
    }

    double level() {
        return mean;
    }

    double noise() {
        return noise;
    }

    /** The factor by which the spread widens the thresholds. One that was set far above the spread has room for more of it. */
    double widening() {
        return Math.sqrt(variance) / Math.max(baseline.deviation(), baseline.levelLimits()[0] / LIMIT_DEVIATIONS);
    }

    void transfer(StateTransfer state) {
        settlingRows = state.count(settlingRows);
        rows = state.count(rows);
        mean = state.number(mean);
        variance = state.number(variance);
        noise = state.number(noise);
    }
}
