package org.elmrt.offline.train.auto;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.train.refine.Trajectory;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Predictions;
import org.elmrt.offline.train.validate.Use;

/** Makes candidates with one set of taps: fits every fold, on all cores, and judges the fits. */
record Trials(Folds folds, Fitter fitter) {
    /** Where the search for the caution starts. The evidence rule alone trusts real data too much. */
    static final double USUAL_CAUTION = 4;

    Candidate linear(Tracking tracking) {
        return fitted(fold -> fitter.linear(fold, 1), USUAL_CAUTION, tracking);
    }

    Candidate grown(Candidate smaller, int nodes, int rounds) {
        return fitted(
                fold -> fitter.grow(smaller.fits().get(fold), nodes, fold, smaller.caution(), rounds),
                smaller.caution(),
                smaller.tracking());
    }

    Candidate withCaution(Candidate start, double caution, int rounds) {
        return fitted(fold -> fitter.refine(start.fits().get(fold), fold, caution, rounds), caution, start.tracking());
    }

    Candidate withTracking(Candidate same, Tracking tracking) {
        return fitted(same.fits()::get, same.caution(), tracking);
    }

    /** A fold's estimator, as it stands before the rows that follow those it is fitted to. */
    Estimator estimator(Fit fit, int fold, Tracking tracking) {
        return Deployment.of(fit, tracking, folds.use(), folds.series().row(folds.end(fold)));
    }

    Predictions predict(List<Fit> fits, Tracking tracking, boolean learning) {
        Predictions predictions = folds.blank();
        IntStream.range(0, folds.count()).parallel().forEach(fold -> {
            Fit fit = fits.get(fold);
            if (folds.use() == Use.TRACKING) {
                folds.replay(fold, estimator(fit, fold, tracking), learning, predictions);
            } else {
                folds.take(
                        fold, fitter.course(), new Trajectory(fit.net(), fitter.course()).predictions(), predictions);
            }
        });
        return predictions;
    }

    private Candidate fitted(IntFunction<Fit> fit, double caution, Tracking tracking) {
        List<Fit> fits =
                IntStream.range(0, folds.count()).parallel().mapToObj(fit).toList();
        Candidate made = new Candidate(fits, caution, tracking, predict(fits, tracking, true));
        return made;
    }
}
