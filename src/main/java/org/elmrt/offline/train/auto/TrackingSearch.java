package org.elmrt.offline.train.auto;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Clock;
import org.elmrt.model.Model;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Use;

/** Chooses the forgetting, the bias drift and the time basis for given nets, except where the settings fix them. */
record TrackingSearch(Trials trials, Settings settings, Progress progress) {
    private static final double[] BIAS_DRIFTS = {0, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1};
    private static final double MEMORY_STEP = 2;
    private static final int LEAST_MEMORY = 30;
    // A log seldom shows all the drift to come, so quicker learning is worth this much more squared error on it.
    private static final double PREMIUM = 1.01;
    // A basis multiplies the coefficients, and a periodic one relies on the clock: it must cut the loss to this.
    private static final double BASIS_WORTH = 0.95;

    /** Linear terms alone, at their best rates. */
    Candidate linear() {
        return rates(trials.linear(slowest(trials.fitter().course().samples().regressors() + 1)));
    }

    /** The slowest learning considered. A log says nothing of times longer than itself, so the memory is no longer. */
    private Tracking slowest(int coefficients) {
        Folds folds = trials.folds();
        double rows =
                (double) (folds.series().data().to() - folds.series().data().from());
        double references =
                rows * folds.series().completeRows() / folds.series().count();
        double memory = Math.max(references, (folds.use() == Use.TRACKING ? 20 : 100) * coefficients);
        return new Tracking(
                settings.get(Settings.FORGETTING, forgetting(memory)),
                settings.get(Settings.BIAS_DRIFT, 0.0),
                1,
                TimeBasis.CONSTANT);
    }

    /** The rates that suit the held-out rows best. */
    Candidate rates(Candidate start) {
        if (trials.folds().use() != Use.TRACKING || progress.shouldStop()) {
            return start;
        }
        Tracking slowest = slowest(start.model().coefficients());
        Candidate steady = bestDrift(trials.withTracking(start, slowest));
        Candidate best = steady;
        for (double forgetting : quicker(steady)) {
            Candidate next = trials.withTracking(best, best.tracking().withForgetting(forgetting, forgetting));
            if (best.beats(next)) {
                break;
            }
            best = next.improvesOn(best) ? next : best;
        }
        return best.beats(steady) ? bestDrift(best) : steady;
    }

    /** Readout weights that follow a trend or a cycle, if that clearly helps and such a model is affordable. */
    Candidate basis(Candidate start, Predicate<Model> affordable) {
        if (trials.folds().use() != Use.TRACKING
                || start.tracking().forgetting() == 1
                || settings.has(Settings.OUTPUT_BASES)) {
            return start;
        }
        List<TimeBasis> bases = new ArrayList<>();
        double memory = 1 / (1 - start.tracking().forgetting());
        bases.add(new TimeBasis(BasisFamily.LEGENDRE, Clock.SLIDING, 1, 2, 4 * memory, new double[0]));
        for (double period : Cycles.of(trials.folds().series())) {
            bases.add(new TimeBasis(BasisFamily.FOURIER, Clock.PERIODIC, 1, 3, period, new double[0]));
        }
        Candidate best = start;
        for (TimeBasis basis : bases) {
            Tracking tracking = start.tracking().withTime(basis);
            boolean small = start.model().terms() * basis.outputBases() <= Fitter.MOST_WEIGHTS;
            if (small && !progress.shouldStop() && affordable.test(tracking.shape(start.model()))) {
                Candidate next = trials.withTracking(start, tracking);
                boolean worth = next.beats(start) && next.predictions().relativeTo(start.predictions()) < BASIS_WORTH;
                best = worth && next.improvesOn(best) ? next : best;
            }
        }
        return best;
    }

    /** The quickest learning that costs next to nothing on the held-out rows. */
    Candidate insured(Candidate start) {
        if (trials.folds().use() != Use.TRACKING || progress.shouldStop()) {
            return start;
        }
        Candidate best = start;
        for (double forgetting : quicker(start)) {
            Tracking tracking = best.tracking();
            Candidate next = trials.withTracking(best, tracking.withForgetting(forgetting, tracking.fading()));
            if (!(next.predictions().relativeTo(start.predictions()) <= PREMIUM)) {
                break;
            }
            best = next;
        }
        Candidate forgetful = best;
        for (double drift : BIAS_DRIFTS) {
            if (drift > best.tracking().biasDrift() && !settings.has(Settings.BIAS_DRIFT)) {
                Candidate next = trials.withTracking(best, best.tracking().withBiasDrift(drift));
                if (!(next.predictions().relativeTo(forgetful.predictions()) <= PREMIUM)) {
                    break;
                }
                best = next;
            }
        }
        return best;
    }

    private Candidate bestDrift(Candidate start) {
        Candidate best = start;
        for (double drift : BIAS_DRIFTS) {
            if (drift != start.tracking().biasDrift() && !settings.has(Settings.BIAS_DRIFT)) {
                Candidate next = trials.withTracking(start, start.tracking().withBiasDrift(drift));
                if (drift > best.tracking().biasDrift() && best.beats(next)) {
                    break;
                }
                best = next.improvesOn(best) ? next : best;
            }
        }
        return best;
    }

    /** Ever shorter memories, down to a few references for each coefficient. */
    private List<Double> quicker(Candidate start) {
        List<Double> factors = new ArrayList<>();
        double least = Math.max(LEAST_MEMORY, 3 * start.model().coefficients());
        double memory = settings.has(Settings.FORGETTING)
                ? 0
                : 1 / (1 - start.tracking().forgetting());
        for (memory /= MEMORY_STEP; memory >= least; memory /= MEMORY_STEP) {
            factors.add(forgetting(memory));
        }
        return factors;
    }

    /** Rounded, as the user will read it. */
    private static double forgetting(double memory) {
        return BigDecimal.ONE
                .subtract(new BigDecimal(1 / memory, new MathContext(2)))
                .doubleValue();
    }
}
