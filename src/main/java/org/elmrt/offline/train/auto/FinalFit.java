package org.elmrt.offline.train.auto;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.auto.nets.Deployment;
import org.elmrt.offline.train.auto.nets.Fit;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Predictions;
import org.elmrt.offline.train.validate.Use;

/**
 * The chosen design on all the rows.
 *
 * @param predictions of the held-out rows, by the design's fits that had not seen them
 * @param how those were made, for the user
 */
record FinalFit(Trials trials, Design chosen, Fit fit, Predictions predictions, String how) {
    private static final int ROUNDS = 15;

    static FinalFit of(Trials trials, Design chosen, List<Design> tried, Settings settings, Progress progress) {
        return switch (trials.folds().use()) {
            case TRACKING -> refined(trials, chosen, "of the later rows, each predicted before it was learned");
            case CLASSIFYING -> classifier(trials, chosen, settings, progress);
            case SIMULATING -> simulator(trials, chosen, tried, settings, progress);
        };
    }

    /** A rare class counts as much as a common one, unless that clearly costs accuracy. */
    private static FinalFit classifier(Trials trials, Design chosen, Settings settings, Progress progress) {
        String how = "rows, by fits that had not seen them";
        Folds folds = new Folds(trials.folds().series().balanced(), Use.CLASSIFYING);
        Trials balanced = Trials.of(folds, chosen.model().signals(), settings, progress);
        Design even = balanced.refitted(chosen, chosen.prior());
        return chosen.predictions().isMoreAccurateThan(even.predictions())
                ? refined(trials, chosen, how).unlessCollapsed()
                : refined(balanced, even, how).unlessCollapsed();
    }

    /**
     * On a log sorted by class, a higher penalty makes errors larger and more alike, which raises it again. A fit that
     * does worse on its own rows than its folds did on unseen ones has gone that way, and gets their penalty back.
     */
    private FinalFit unlessCollapsed() {
        Predictions own = trials.predict(Collections.nCopies(trials.folds().count(), fit), false);
        return predictions.beats(own, 1)
                ? new FinalFit(trials, chosen, trials.fitter().onAllRows(chosen.last()), predictions, how)
                : this;
    }

    /** For a short log, distils an ensemble of the best designs. */
    private static FinalFit simulator(
            Trials trials, Design chosen, List<Design> tried, Settings settings, Progress progress) {
        Folds folds = trials.folds();
        boolean wanted = folds.isShort() && !settings.has(Settings.NODES) && !progress.shouldStop();
        Optional<Ensemble> ensemble = wanted ? Ensemble.of(tried) : Optional.empty();
        if (ensemble.isPresent()) {
            Fit student = new Distillation(folds, ensemble.get(), settings, progress).student();
            // An interrupted distillation may be worse than any member.
            if (!progress.shouldStop()) {
                String how = "rows, in free run, by the ensemble of models that this one imitates";
                return new FinalFit(trials, chosen, student, ensemble.get().predictions(), how);
            }
        }
        Design smooth = trials.refitted(chosen, chosen.prior().smoother());
        return refined(
                trials, chosen.beats(smooth) ? chosen : smooth, "rows, in free run, by fits that had not seen them");
    }

    private static FinalFit refined(Trials trials, Design chosen, String how) {
        Fit fit = trials.fitter().refine(chosen.last(), trials.folds().count(), chosen.prior(), ROUNDS);
        return new FinalFit(trials, chosen, fit, chosen.predictions(), how);
    }

    /** The same with this many spare nodes, and judged with them. */
    FinalFit withSpareNodes(int spare) {
        if (spare == 0) {
            return this;
        }
        Design wider = trials.withSpareNodes(chosen, spare);
        return new FinalFit(trials, wider, trials.fitter().withSpareNodes(fit, spare), wider.predictions(), how);
    }

    Estimator estimator() {
        Folds folds = trials.folds();
        Estimator estimator = folds.series().isWhole() || fit.weighted().hasFeedback()
                ? trials.estimator(fit, folds.count())
                : Deployment.ofWholeLog(fit, trials.settings(), folds.use(), folds.series());
        // The fit's own errors would make the intervals too narrow.
        for (int output = 0; predictions.hasEnoughRows() && output < fit.net().outputs(); output++) {
            estimator.readout().setNoise(output, predictions.meanSquare(output));
        }
        return estimator;
    }

    HeldOut heldOut(Design linear) {
        Folds folds = trials.folds();
        Predictions frozen = folds.use() == Use.TRACKING ? trials.predict(chosen.fits(), false) : folds.blank();
        Predictions lastReference = folds.lastReference(chosen.model().signals(), predictions);
        int last = folds.count() - 1;
        return new HeldOut(
                predictions.count() + " " + how,
                predictions.beside(frozen, linear.predictions(), lastReference),
                trials.estimator(chosen.last(), last),
                folds.series().row(folds.end(last)));
    }
}
