package org.elmrt.offline.train.auto.nets;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.elmrt.learn.Readout;
import org.elmrt.model.Activation;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.refine.Net;
import org.elmrt.offline.train.refine.Penalty;
import org.elmrt.offline.train.refine.Refiner;
import org.elmrt.offline.train.refine.Trajectory;
import org.elmrt.offline.train.refine.WeightedSamples;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Use;

/** Fits nets with one set of taps to the rows of a fold. Any number of threads may use it. */
public final class Fitter {
    /** The most weights that are refined. Each step takes the cube of this in time. */
    public static final int MOST_WEIGHTS = 1500;

    private static final double WIDE_RIDGE = 1e-2;
    private static final int STEPS_A_ROUND = 3;
    private static final double CONVERGED = 1e-3;
    // A long simulation's error has many local minima, so shorter horizons are fitted first.
    private static final int[] SHORT_HORIZONS = {1, 8, 64};

    private final Folds folds;
    private final Signals signals;
    private final long seed;
    private final Progress progress;
    private final WeightedSamples weighted;
    private final List<WeightedSamples> shortRuns;

    public Fitter(Folds folds, Signals signals, long seed, Progress progress) {
        this.folds = folds;
        this.signals = signals;
        this.seed = seed;
        this.progress = progress;
        weighted = folds.weighted(signals);
        boolean freeRun = folds.use() == Use.SIMULATING;
        shortRuns = Arrays.stream(freeRun && weighted.hasFeedback() ? SHORT_HORIZONS : new int[0])
                .mapToObj(horizon -> folds.series().weighted(signals, horizon, true))
                .toList();
    }

    /** All the rows. */
    public WeightedSamples weighted() {
        return weighted;
    }

    /** Linear terms alone. */
    public Fit linear(int fold) {
        HiddenLayer none = new HiddenLayer(Activation.TANH, signals.taps().size(), 0, 1, new double[0]);
        Model model = new Model(signals, none, TimeBasis.CONSTANT, true, Map.of());
        WeightedSamples oneStep = WeightedSamples.of(weighted.samples())
                .withWeights(folds.fitted(weighted, fold).weights());
        Refiner refiner = new Refiner(Net.of(model), oneStep, Penalty.of(model, 1e-2, 1e-2));
        for (WeightedSamples shorter : shortRuns) {
            refiner = new Refiner(refiner.net(), folds.fitted(shorter, fold), refiner.penalty());
            converge(refiner, Prior.NEUTRAL, 2);
        }
        return refine(new Fit(refiner.net(), refiner.penalty(), oneStep), fold, Prior.NEUTRAL, 4);
    }

    /** Adds nodes, up to {@code nodes} in all, and refines old and new together. */
    public Fit grow(Fit smaller, int nodes, int fold, Prior prior, int rounds) {
        boolean gradual = !shortRuns.isEmpty();
        WeightedSamples first = folds.fitted(gradual ? shortRuns.get(shortRuns.size() - 1) : weighted, fold);
        Trajectory trajectory = new Trajectory(smaller.net(), first);
        // New nodes start under a light penalty; the converged one would shrink them to zero.
        double light = new Residuals(first, trajectory).variance(0);
        Penalty penalty = new Penalty(
                smaller.penalty().linear(),
                gradual ? 10 * light : light,
                Penalty.of(smaller.net().model(), light, light).hidden());
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + nodes * 101L + fold);
        Net start = NodeSearch.widen(smaller.net(), nodes, first, trajectory, penalty.output(), random);
        Refiner refiner = new Refiner(start, first, penalty);
        step(refiner, STEPS_A_ROUND + 1);
        if (gradual) {
            converge(refiner, prior, rounds / 2);
        }
        return refine(new Fit(refiner.net(), refiner.penalty(), first), fold, prior, rounds);
    }

    /** A linear fit with random nodes beside it that are not refined, which allows far more of them. */
    public Fit wide(Fit linear, int nodes, int fold) {
        WeightedSamples fitted = folds.fitted(weighted, fold);
        Net net = withSpareNodes(linear, nodes).net();
        Model model = net.model();
        Penalty penalty = Penalty.of(model, linear.penalty().linear(), WIDE_RIDGE);
        Readout readout = Deployment.solve(new Fit(net, penalty, fitted));
        double[] weights = new double[net.readout().length];
        Arrays.setAll(weights, at -> readout.weight(at / model.terms(), at % model.terms()));
        return new Fit(new Net(model, weights), penalty, fitted);
    }

    /** The same fit with more nodes, random and without weight, on which the device can learn what the log lacked. */
    public Fit withSpareNodes(Fit fit, int spare) {
        Net net = fit.net();
        Model wider = NodeSearch.withSpareNodes(net.model(), spare, new SplittableRandom(~seed));
        Penalty old = fit.penalty();
        double ridge = net.nodes() > 0
                ? old.output()
                : Prior.usual(Use.TRACKING).noiseFactor()
                        * new Residuals(fit.weighted(), new Trajectory(net, fit.weighted())).variance(0);
        return new Fit(NodeSearch.extended(net, wider), new Penalty(old.linear(), ridge, old.hidden()), fit.weighted());
    }

    /** Goes on from a fit, for at most this many rounds. */
    public Fit refine(Fit start, int fold, Prior prior, int rounds) {
        Refiner refiner = new Refiner(start.net(), folds.fitted(weighted, fold), start.penalty());
        converge(refiner, prior, start.net().size() <= MOST_WEIGHTS ? rounds : 0);
        return new Fit(refiner.net(), refiner.penalty(), refiner.weighted());
    }

    /** Goes on from a fold's fit with all the rows, under the same penalty. */
    public Fit onAllRows(Fit start) {
        Refiner refiner = new Refiner(start.net(), folds.fitted(weighted, folds.count()), start.penalty());
        step(refiner, start.net().size() <= MOST_WEIGHTS ? STEPS_A_ROUND : 0);
        return new Fit(refiner.net(), refiner.penalty(), refiner.weighted());
    }

    private void converge(Refiner refiner, Prior prior, int rounds) {
        WeightedSamples plain = refiner.weighted();
        for (int round = 0; round < rounds && !progress.shouldStop(); round++) {
            if (folds.use() == Use.TRACKING) {
                refiner.setSampleWeights(new Residuals(plain, refiner.trajectory()).robustWeights());
            }
            double[] determined = refiner.determined();
            Residuals residuals = new Residuals(refiner.weighted(), refiner.trajectory());
            // Correlated errors mean fewer effective samples, so the noise is scaled up: by τ / 2 in simulation, and by
            // √τ for one-step errors, whose correlation is mostly slow drift.
            double time = residuals.correlationTime();
            boolean simulating = folds.use() == Use.SIMULATING;
            double noise = prior.noiseFactor()
                    * residuals.variance(Arrays.stream(determined).sum())
                    * (simulating ? time / 2 : Math.sqrt(time));
            double smoothness = prior.smoothness() / (simulating ? 1 : time);
            refiner.setPenalty(Evidence.revise(refiner.penalty(), refiner.net(), determined, noise, smoothness));
            double before = refiner.cost();
            step(refiner, STEPS_A_ROUND);
            if (round > 1 && refiner.cost() > (1 - CONVERGED) * before) {
                return;
            }
        }
    }

    private void step(Refiner refiner, int steps) {
        int taken = 0;
        while (taken < steps && !progress.shouldStop() && refiner.step()) {
            taken++;
        }
    }
}
