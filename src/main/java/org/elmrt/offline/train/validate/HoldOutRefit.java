package org.elmrt.offline.train.validate;

import java.util.Optional;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.TargetLags;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.random.BatchElm;

/** A held-out error for a method that has none of its own: trains it again, without the last quarter of the rows. */
public final class HoldOutRefit {
    private static final int MOST_ROWS = 10_000;

    private HoldOutRefit() {}

    /** The end of a long log, which keeps a check quick. */
    static Series latest(TrainingSet data) {
        return new Series(data.rows(Math.max(data.from(), data.to() - MOST_ROWS), data.to()));
    }

    /** Empty if the rows are too few, or the user asks to stop. */
    public static Optional<HeldOut> of(Trainer method, TrainingSet data, Settings settings, Progress progress) {
        if (progress.shouldStop()) {
            return Optional.empty();
        }
        try {
            HeldOut heldOut = Use.of(data.signals(), false) == Use.CLASSIFYING
                    ? byClass(method, data, settings, progress)
                    : byTime(method, data, settings, progress);
            return progress.shouldStop() ? Optional.empty() : Optional.of(heldOut);
        } catch (BadInputException tooFewRows) {
            return Optional.empty();
        }
    }

    private static HeldOut byTime(Trainer method, TrainingSet data, Settings settings, Progress progress) {
        Series series = latest(data);
        Folds folds = new Folds(series, Use.TRACKING, 1);
        TrainingSet earlier = data.rows(series.row(0), series.row(folds.end(0)));
        Estimator unseen = method.train(earlier, settings, progress).estimator();
        Predictions model = replay(folds, unseen, true);
        return new HeldOut(
                "the last " + model.count() + " rows, each predicted before it was learned, by the same method trained"
                        + " on the " + (earlier.to() - earlier.from()) + " before them",
                model.beside(
                        replay(folds, unseen, false),
                        replay(folds, linear(earlier, settings), true),
                        folds.lastReference(data.signals(), model)),
                unseen,
                earlier.to());
    }

    /** The last quarter of each class, since the end of a sorted log holds only one. */
    private static HeldOut byClass(Trainer method, TrainingSet data, Settings settings, Progress progress) {
        Series series = new Series(data, MOST_ROWS);
        Folds folds = new Folds(series, Use.CLASSIFYING, 1);
        TrainingSet fitted = series.withoutReferences(index -> !folds.fits(0, index));
        Estimator unseen = method.train(fitted, settings, progress).estimator();
        Predictions model = folds.frozen(0, unseen.copy());
        return new HeldOut(
                model.count() + " rows, the last of each class, by the same method trained on the others",
                model.beside(
                        folds.blank(),
                        folds.frozen(0, linear(fitted, settings)),
                        folds.lastReference(data.signals(), model)),
                unseen,
                series.row(folds.end(0)));
    }

    private static Estimator linear(TrainingSet data, Settings settings) {
        return BatchElm.RELM
                .train(data, TargetLags.of(settings).into(Settings.NONE.with(Settings.NODES, 0)))
                .estimator();
    }

    /** The held-out rows as the model predicts them when no reference comes, so that its lags hold its own answers. */
    static Predictions withoutReferences(TrainingSet data, HeldOut heldOut) {
        long first = Math.max(data.from(), heldOut.from() - data.signals().longestLag());
        Series series = new Series(data.rows(first, Math.min(data.to(), heldOut.from() + MOST_ROWS)));
        Predictions predictions = new Folds(series, Use.TRACKING, 1).blank();
        series.runFree(heldOut.unseen().copy(), (int) (heldOut.from() - first), predictions.values());
        return predictions;
    }

    private static Predictions replay(Folds folds, Estimator estimator, boolean learning) {
        Predictions predictions = folds.blank();
        folds.replay(0, estimator.copy(), learning, predictions);
        return predictions;
    }
}
