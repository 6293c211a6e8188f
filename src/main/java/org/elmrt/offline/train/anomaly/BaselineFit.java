package org.elmrt.offline.train.anomaly;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.Relation;
import org.elmrt.detect.SignalTests;
import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Readout;

/** Measures a signal's held-out values with the device's own tests, and sets their thresholds. */
final class BaselineFit {
    /** Each false jump is an alarm of its own, where a mean's lasts for many rows. So single rows get this part of a share. */
    private static final double SINGLE_ROW_SHARE = 0.01;

    /** Far slower than the slowest test, so that a fault is seen before it is followed. */
    private static final double LEAST_SEASON_ROWS = 256;

    /** In a 32-bit float, the steps of a slower level would be lost to rounding. */
    private static final double MOST_SEASON_ROWS = 1e6;

    /** A change of one count is no fault. */
    private static final double LEAST_COUNTS = 1.5;

    /** A mean can prove a shift that is lost in the signal's spread. No real machine holds its level so exactly. */
    private static final double LEAST_SHIFT = 1.5;

    /** Nor does it hold a relation to better than this part of the channel's own deviation, as its seasons change. */
    private static final double LEAST_CHANNEL_SHIFT = 0.2;

    /** A season that shifts a sensor also changes the slope of a bent relation, before it is known to be a season. */
    private static final double LEAST_BENT_SHIFT = 0.5;

    /** The noise of a healthy machine varies too, by more than a short log shows. */
    private static final double LEAST_NOISE_FACTOR = 1.7;

    /** A random walk strays from the level that follows it by up to three of the stretch's deviations. This is four times that. */
    private static final double WANDERING_SHIFT = 12;

    /** Steady noise falls to a quarter in a few of a thousand short spans. A signal that does so this often has rests. */
    private static final double LEAST_RESTING_SHARE = 0.02;

    private static final double OPEN = 1e30;

    private final HealthyLog log;
    private final double[] signal;
    private final Resolution resolution;
    private final double[] values;
    private final double[] lagWeights;

    BaselineFit(HealthyLog log, double[] heldOut, Resolution resolution) {
        this.log = log;
        this.resolution = resolution;
        signal = heldOut;
        values = Statistics.present(heldOut);
        lagWeights = lagWeights();
    }

    /**
     * With thresholds that each test passes in at most this share of healthy rows.
     *
     * @param caution scales the least thresholds; 1 at the usual share
     * @param bent whether the signal is the residual of a relation with hidden nodes
     * @param ownShift for a residual, how far its channel may go without an alarm; else 0
     */
    Baseline baseline(double share, double caution, boolean bent, double ownShift) {
        double noise = resolution.count() / 2 + resolution.least();
        double[] errors = measure(open(noise), SignalTests::error);
        noise += Arrays.stream(changes(errors)).average().orElse(0);
        noise *= Math.exp(Arrays.stream(measure(open(noise), SignalTests::noiseChange))
                .average()
                .orElse(0));
        Baseline open = open(noise);
        double oneCount = Math.max(LEAST_COUNTS * resolution.count(), resolution.least());
        boolean wanders = values.length < Baseline.WANDERING_VALUES * open.correlationRows();
        double leastShift = caution
                * Math.max(
                        (wanders ? WANDERING_SHIFT : LEAST_SHIFT) * open.deviation(),
                        bent ? LEAST_BENT_SHIFT : LEAST_CHANNEL_SHIFT);
        // A fit falls short of its channel by the share of the variance that it leaves over. So a weak one is far off
        // when the channel is far out, which the log has seldom shown.
        double shortfall = Math.min(1, Statistics.meanSquare(values)) * ownShift;
        double[] levels = new double[Baseline.LEVEL_ROWS.size()];
        Arrays.setAll(levels, k -> {
            double measured = Statistics.threshold(
                    measure(open, tests -> tests.level(k)), share * (k == 0 ? SINGLE_ROW_SHARE : 1));
            double least = Math.max(leastShift, k == 0 || !resolution.dithered() ? oneCount : 0);
            return Math.max(least, measured + shortfall);
        });
        // The offset lags a ramp by its time constant. This one follows at least two deviations in the length of the
        // log.
        double seasonRows = Math.max(
                LEAST_SEASON_ROWS, Math.min(log.rows(), MOST_SEASON_ROWS) * Math.min(1, levels[levels.length - 1] / 2));
        return baseline(
                noise,
                Math.max(oneCount, Statistics.threshold(errors, share * SINGLE_ROW_SHARE)),
                levels,
                Math.max(
                        caution * Math.log(LEAST_NOISE_FACTOR),
                        Math.max(
                                noiseScatter(errors, share),
                                Statistics.threshold(measure(open, SignalTests::noiseChange), share))),
                seasonRows,
                rests(errors));
    }

    /** The score that these thresholds would have given each held-out row. */
    double[] scores(Baseline baseline) {
        SignalTests tests = new SignalTests(baseline);
        return IntStream.range(0, signal.length)
                .mapToDouble(row -> judge(tests, row))
                .toArray();
    }

    /**
     * How far the logarithm of the noise strays by chance. A short log holds too few spans of its running mean to show
     * that, but it follows from the single changes: the mean's own variance, plus that of the usual noise as measured.
     */
    private static double noiseScatter(double[] errors, double share) {
        double[] changes = changes(errors);
        double mean = Arrays.stream(changes).average().orElse(0);
        if (mean == 0) {
            return 0;
        }
        double[] relative = Arrays.stream(changes)
                .map(change -> Math.min(change / mean, SignalTests.NOISE_CLIP) - 1)
                .toArray();
        double variance = Statistics.meanSquare(relative)
                * Statistics.correlationRows(relative, 1)
                * (1 / (2 * SignalTests.NOISE_ROWS - 1) + 1.0 / changes.length);
        return Statistics.student(share, changes.length) * Math.sqrt(variance);
    }

    private static double[] changes(double[] errors) {
        return IntStream.range(1, errors.length)
                .mapToDouble(i -> Math.abs(errors[i] - errors[i - 1]))
                .toArray();
    }

    /** A running mean does not reach the noise of a stop that is short, so the log's rests are found by plain means. */
    private static boolean rests(double[] errors) {
        double[] sums = changes(errors);
        for (int i = 1; i < sums.length; i++) {
            sums[i] += sums[i - 1];
        }
        int span = Resolution.LEAST_STILL_ROWS;
        long quiet = IntStream.range(span, sums.length)
                .filter(i -> (sums[i] - sums[i - span]) / span < sums[sums.length - 1] / sums.length / 4)
                .count();
        return quiet > LEAST_RESTING_SHARE * sums.length;
    }

    private Baseline open(double noise) {
        double[] levels = new double[Baseline.LEVEL_ROWS.size()];
        Arrays.fill(levels, OPEN);
        return baseline(noise, OPEN, levels, Math.log(OPEN), OPEN, false);
    }

    private Baseline baseline(
            double noise, double jumpLimit, double[] levelLimits, double noiseLimit, double seasonRows, boolean rests) {
        return new Baseline(
                lagWeights,
                Math.max(resolution.least(), Math.sqrt(Statistics.meanSquare(values))),
                Statistics.correlationRows(values, 1),
                resolution.count() / 2 + resolution.least(),
                noise,
                jumpLimit,
                levelLimits,
                noiseLimit,
                seasonRows,
                rests);
    }

    private double[] measure(Baseline baseline, ToDoubleFunction<SignalTests> statistic) {
        SignalTests tests = new SignalTests(baseline);
        double[] measured = new double[values.length];
        for (int row = 0, count = 0; row < signal.length; row++) {
            judge(tests, row);
            if (!Double.isNaN(signal[row])) {
                measured[count++] = statistic.applyAsDouble(tests);
            }
        }
        return measured;
    }

    private double judge(SignalTests tests, int row) {
        if (log.isBreak(row)) {
            tests.restart();
        }
        return tests.judge(signal[row], 1, false);
    }

    private double[] lagWeights() {
        Readout readout = new Readout(
                Baseline.LAGS, 1, Relation.RIDGE * Statistics.meanSquare(values) + Math.pow(resolution.least(), 2));
        Adaptation batch = new Adaptation(1, 0, 0, 1);
        double[] lags = readout.factors().newVector();
        for (int row = 0, run = 0; row < signal.length; row++) {
            run = Double.isNaN(signal[row]) ? 0 : log.isBreak(row) ? 1 : run + 1;
            if (run > Baseline.LAGS) {
                for (int k = 0; k < Baseline.LAGS; k++) {
                    lags[Kernels.ALIGNED + k] = signal[row - 1 - k];
                }
                readout.factors().project(lags);
                readout.update(new double[] {signal[row] - readout.predict(0, lags)}, batch);
            }
        }
        return IntStream.range(0, Baseline.LAGS)
                .mapToDouble(k -> readout.weight(0, k))
                .toArray();
    }
}
