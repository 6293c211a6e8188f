package org.elmrt.tune;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.offline.linalg.LeastSquares;
import org.elmrt.offline.linalg.NormalEquations;

/**
 * Where the commands should have brought each output, by what the run has shown so far. A loose sensor hides a move that the
 * bounds cannot then see, and beside other loops the relay cannot tell it from their doing.
 *
 * <p>Each candidate is a least-squares fit of the outputs to the commands through lags of one time scale. It learns a row
 * only once that is some latenesses old, so that it does not learn a fault before it shows.
 */
final class OutputForecast {
    // The candidates' lags double from 2 samples to 8,192.
    private static final int LAGS = 12;
    /** A lag has a second one this many times as short, which also stands for the dead time. */
    private static final double SECOND_LAG = 3;

    private static final double UNLEARNED_LATENESSES = 4;
    /** A forecast is doubted by this many of its standard errors. */
    private static final double ERRORS = 4;
    /** Early rows suit many candidates, which part only later. */
    private static final double RIVAL_COST = 2;

    /** The start of a response says little of its end, so a candidate needs rows for this many of its lags. */
    private static final double LAGS_TO_GAIN = 4;

    private static final double RIDGE = 1e-6;

    private final List<CommandLimits> limits;
    private final int outputs;
    private final int size;
    private final List<Candidate> candidates;
    private int learned;
    /** Of those rows, the ones from the first command on. */
    private int driven;

    private int sinceFit;

    private final class Candidate {
        final double lag;
        /** Whether an effect grows with the root of its command, as many a valve gives most of it early. */
        final boolean curved;

        final double[] inner = new double[size];
        final double[] features = new double[size];
        final NormalEquations sums = new NormalEquations(size, outputs);
        final Queue<double[]> waiting = new ArrayDeque<>();
        LeastSquares fit = sums.factor(RIDGE);

        Candidate(double lag, boolean curved) {
            this.curved = curved;
            this.lag = lag;
            features[0] = 1;
        }

        /** Each command goes through the lag, and through one twice as long. */
        void advance(double[] shares, double[] readings) {
            for (int i = 1; i < size; i++) {

                double slow = lag * (1 + i % 2);
                double share = shares[(i - 1) / 2];
                double effect = curved ? Math.copySign(Math.sqrt(Math.abs(share)), share) : share;
                inner[i] -= Math.expm1(-1 / slow) * (effect - inner[i]);
                features[i] -= Math.expm1(-SECOND_LAG / slow) * (inner[i] - features[i]);
            }
            double[] row = sums.newRow();
            System.arraycopy(features, 0, row, 0, size);
            System.arraycopy(readings, 0, row, size, outputs);
            waiting.add(row);
        }
    }

    OutputForecast(TuneSettings settings) {
        limits = List.copyOf(settings.actuators().values());
        outputs = settings.outputs().size();
        size = 1 + 2 * limits.size();
        candidates = IntStream.range(0, 2 * LAGS)
                .mapToObj(i -> new Candidate(2 << i / 2, i % 2 == 1))
                .toList();
    }

    /** Takes the readings, the commands that acted before them, and the samples in which the plant answers. */
    void observe(double[] readings, double[] applied, double lateness) {
        double[] shares = IntStream.range(0, applied.length)
                .mapToDouble(
                        j -> (applied[j] - limits.get(j).safe()) / limits.get(j).range())
                .toArray();
        candidates.forEach(candidate -> candidate.advance(shares, readings));
        for (; candidates.get(0).waiting.size() > UNLEARNED_LATENESSES * lateness; learned++) {
            driven += driven > 0
                            || Arrays.stream(candidates.get(0).waiting.element(), 1, size)
                                    .anyMatch(x -> x != 0)
                    ? 1
                    : 0;
            candidates.forEach(candidate -> candidate.sums.add(candidate.waiting.remove(), 1));
        }
        if (++sinceFit >= lateness) {
            sinceFit = 0;
            candidates.forEach(candidate -> candidate.fit = candidate.sums.factor(RIDGE));
        }
    }

    /** The value nearest to a reading that any candidate allows which fits about as well as the best. */
    double nearest(int output, double reading) {
        double least = candidates.stream()
                .mapToDouble(candidate -> candidate.fit.cost(output))
                .min()
                .orElseThrow();
        DoubleSummaryStatistics allowed = candidates.stream()
                .filter(candidate -> candidate.fit.cost(output) <= RIVAL_COST * Math.abs(least))
                .mapToDouble(candidate -> nearest(candidate, output, reading))
                .summaryStatistics();
        return CommandLimits.clamp(reading, allowed.getMin(), allowed.getMax());
    }

    private double nearest(Candidate candidate, int output, double reading) {
        double[] weights = new double[size];
        candidate.fit.solve(output, weights);
        double[] spread = candidate.features.clone();
        candidate.fit.divideTransposed(spread);
        double forecast = IntStream.range(0, size)
                .mapToDouble(i -> weights[i] * candidate.features[i])
                .sum();
        // Errors last for about a lag, so only that many rows are independent.
        double variance = candidate.fit.cost(output)
                / Math.max(1, learned)
                * (1 + candidate.lag * Arrays.stream(spread).map(x -> x * x).sum());
        double doubt = driven > LAGS_TO_GAIN * candidate.lag ? ERRORS * Math.sqrt(variance) : Double.POSITIVE_INFINITY;
        return CommandLimits.clamp(reading, forecast - doubt, forecast + doubt);
    }
}
