package org.elmrt.offline.train.plant;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.model.Activation;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.train.Samples;
import org.elmrt.offline.train.fit.ModelShape;
import org.elmrt.offline.train.refine.Net;
import org.elmrt.offline.train.refine.Penalty;
import org.elmrt.offline.train.refine.Refiner;
import org.elmrt.offline.train.refine.WeightedSamples;

/**
 * One candidate model, fitted as it will be used: its lags hold its own predictions, pulled gently towards the
 * measurements. A fit on the raw lags would take the sensor's noise for dynamics and find too fast a plant.
 */
final class PlantFit {
    // Every fourth block of rows is predicted but not fitted, for validation.
    private static final int BLOCK_ROWS = 50;
    private static final int BLOCKS = 4;

    /** Errors below this, in scaled units, are all as good as each other for control. */
    private static final double NEGLIGIBLE = 1e-3;

    private static final double FIRST_CORRECTION = 0.3;
    private static final int LINEAR_STEPS = 20;

    /** A step that gains less than this share of the cost ends a fit. */
    private static final double LEAST_GAIN = 2e-4;

    private final Signals signals;
    private final Refiner refiner;

    private PlantFit(Signals signals, Refiner refiner) {
        this.signals = signals;
        this.refiner = refiner;
    }

    /**
     * A model without hidden nodes on the signals' taps.
     *
     * @param correction the share of each error that goes back into the lags
     */
    static PlantFit linear(Signals signals, Samples samples, double correction) {
        Model model = shape(signals).model(0, new double[0]);
        // Feedback comes in by stages, from a one-step fit that is ridged enough to be stable under it.
        Penalty ridge = Penalty.of(model, 1e-4 * samples.count(), 0);
        PlantFit fit = new PlantFit(signals, new Refiner(Net.of(model), WeightedSamples.of(samples), ridge));
        for (double stage : new double[] {FIRST_CORRECTION, correction}) {
            fit = new PlantFit(signals, new Refiner(fit.net(), weighted(samples, stage), fit.penalty(model)))
                    .refine(LINEAR_STEPS);
        }
        return fit;
    }

    /** This linear model with random nodes beside it, ready to be refined. */
    PlantFit withNodes(int nodes, long seed) {
        Model model = shape(signals).random(nodes, new SplittableRandom(seed));
        Net start = new Net(model, Arrays.copyOf(net().readout(), model.coefficients()));
        return new PlantFit(signals, new Refiner(start, refiner.weighted(), penalty(model)));
    }

    /** Takes at most this many steps, and returns this. */
    PlantFit refine(int steps) {
        for (int step = 0, idle = 0; step < steps && idle < (net().nodes() == 0 ? 2 : 5); step++) {
            if (step % 5 == 0) {
                refiner.setPenalty(penalty(net().model()));
            }
            double before = refiner.cost();
            if (!refiner.step()) {
                break;
            }
            idle = refiner.cost() > (1 - LEAST_GAIN) * before ? idle + 1 : 0;
        }
        return this;
    }

    /** From now on fits the rows that were held out, too. */
    PlantFit onAllRows() {
        refiner.setSampleWeights(
                WeightedSamples.of(refiner.weighted().samples()).weights());
        return this;
    }

    Net net() {
        return refiner.net();
    }

    private int samples() {
        return refiner.weighted().count();
    }

    /** The root mean square error over all rows, fitted or held out, in scaled units. */
    double error() {
        return Math.sqrt(refiner.trajectory()
                        .squaredError(
                                WeightedSamples.of(refiner.weighted().samples()).weights())
                / samples());
    }

    /** The root mean square error of the rows held out, in scaled units. */
    double heldOutError() {
        return Math.hypot(whenHeldOut(refiner.trajectory()::squaredError), NEGLIGIBLE);
    }

    /** The error of each of those rows, by its number. */
    Map<Long, Double> heldOutErrors() {
        Samples samples = refiner.weighted().samples();
        return IntStream.range(0, samples())
                .filter(sample -> isHeldOut(samples, sample))
                .boxed()
                .collect(Collectors.toMap(
                        sample -> samples.rows()[sample],
                        sample -> refiner.trajectory().error(sample, 0)));
    }

    private double whenHeldOut(IntToDoubleFunction squared) {
        return Math.sqrt(IntStream.range(0, samples())
                .filter(sample -> isHeldOut(refiner.weighted().samples(), sample))
                .mapToDouble(squared)
                .average()
                .orElse(Double.NaN));
    }

    FittedPlant fitted() {
        return new FittedPlant(net(), refiner.weighted(), error());
    }

    private Penalty penalty(Model model) {
        return FittedPlant.prior(model, Math.max(NEGLIGIBLE, error()));
    }

    static ModelShape shape(Signals signals) {
        double range = 1.5 / Math.sqrt(signals.taps().size() + 1.0);
        return new ModelShape(signals, Activation.TANH, TimeBasis.CONSTANT, true, range);
    }

    private static WeightedSamples weighted(Samples samples, double correction) {
        double[] weights = new double[samples.count()];
        Arrays.setAll(weights, sample -> isHeldOut(samples, sample) ? 0 : 1);
        return WeightedSamples.simulating(samples, Integer.MAX_VALUE, 1 - correction)
                .withWeights(weights);
    }

    private static boolean isHeldOut(Samples samples, int sample) {
        int block = Math.max(1, Math.min(BLOCK_ROWS, samples.count() / (4 * BLOCKS)));
        return sample / block % BLOCKS == BLOCKS - 2;
    }
}
