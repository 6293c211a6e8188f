package org.elmrt.offline.train.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Clock;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Setting;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.TimeBudget;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Predictions;
import org.elmrt.offline.train.validate.Series;
import org.elmrt.offline.train.validate.Use;

/** The smallest model that predicts held-out rows as well as any. It expects standard scaling, and keeps the lags. */
public final class Auto extends Trainer {
    public static final Auto METHOD = new Auto();

    public static final Setting<Boolean> FREE_RUN = Setting.toggle(
            "--free-run",
            "The model will run on its own predictions: fit and choose by simulation error. Implies --lags auto.");

    private static final int FINAL_ROUNDS = 15;

    private Auto() {}

    @Override
    public String name() {
        return "auto";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                Settings.SEED,
                Settings.NODES,
                Settings.MAX_NODES,
                StepBudget.SETTING,
                FREE_RUN,
                Settings.FORGETTING,
                Settings.BIAS_DRIFT,
                Settings.OUTPUT_BASES,
                TimeBudget.SECONDS);
    }

    @Override
    protected Trained fit(TrainingSet data, Settings settings, Progress shown) {
        Progress progress = TimeBudget.around(shown, settings);
        Signals signals = data.signals();
        Folds folds = new Folds(new Series(data), use(signals, settings));
        Trials trials = new Trials(folds, new Fitter(folds, signals, settings.seed(), progress));
        if (Arrays.stream(trials.fitter().course().weights()).sum() == 0) {
            throw data.noSamples();
        }
        progress.begin("linear", 1);
        TrackingSearch tracking = new TrackingSearch(trials, settings, progress);
        Candidate linear = tracking.rates(
                trials.linear(TrackingSearch.slowest(folds, signals.taps().size(), settings)));
        progress.step();

        List<Integer> sizes = new Sizes(folds, trials.fitter().course(), linear.model()).toTry(settings);
        SizeSearch search = new SizeSearch(trials, linear, sizes, settings.has(Settings.NODES), progress);
        Candidate sized = search.run();

        progress.begin("final fit", 2);
        Candidate chosen = tracking.insured(tracking.basis(tracking.rates(sized), StepBudget.of(settings)::allows));
        progress.step();
        Estimator estimator = finish(trials, chosen);
        progress.step();
        return new Trained(
                estimator, notes(chosen, !sizes.isEmpty(), progress), search.curve(), heldOut(trials, chosen, linear));
    }

    private static Use use(Signals signals, Settings settings) {
        if (settings.has(Settings.NODES) && settings.has(Settings.MAX_NODES)) {
            throw new BadInputException("give --nodes or --max-nodes, not both");
        }
        if (settings.get(Settings.OUTPUT_BASES, 1) > 1) {
            throw new BadInputException("auto chooses its own time basis; for more --output-bases use --method elm-tv");
        }
        Use use = Use.of(signals, settings.has(FREE_RUN));
        if (use == Use.CLASSIFYING && settings.has(FREE_RUN)) {
            throw new BadInputException("--free-run needs numeric targets");
        }
        return use;
    }

    private static List<String> notes(Candidate chosen, boolean triedNodes, Progress progress) {
        List<String> notes = new ArrayList<>();
        TimeBasis time = chosen.tracking().time();
        if (progress.shouldStop()) {
            notes.add("the time ran out or Ctrl-C was pressed; this is the best model found until then");
        } else if (triedNodes && chosen.nodes() == 0) {
            notes.add("hidden nodes did not help, so the model is linear");
        }
        if (time.clock() == Clock.PERIODIC) {
            notes.add(String.format(
                    Locale.ROOT,
                    "the readout follows a cycle of %.1f rows, in step with the end of the log;"
                            + " if the model will start at another point of it, train with --output-bases 1",
                    time.horizon()));
        } else if (time.clock() == Clock.SLIDING) {
            notes.add("the readout follows a trend, on the sliding clock");
        }
        return notes;
    }

    /** Fits the chosen design to all the rows. */
    private static Estimator finish(Trials trials, Candidate chosen) {
        Folds folds = trials.folds();
        double caution = chosen.nodes() == 0 ? 1 : chosen.caution();
        Fit fit = trials.fitter().refine(chosen.last(), folds.count(), caution, FINAL_ROUNDS);
        Estimator estimator = folds.series().isWhole() || fit.course().hasFeedback()
                ? trials.estimator(fit, folds.count(), chosen.tracking())
                : Deployment.ofWholeLog(fit, chosen.tracking(), folds.use(), folds.series());
        // The fit's own errors would make the intervals too narrow.
        for (int output = 0;
                chosen.predictions().count() > 0 && output < fit.net().outputs();
                output++) {
            estimator.readout().setNoise(output, chosen.predictions().meanSquare(output));
        }
        return estimator;
    }

    private static HeldOut heldOut(Trials trials, Candidate chosen, Candidate linear) {
        Folds folds = trials.folds();
        Predictions model = chosen.predictions();
        Predictions frozen =
                folds.use() == Use.TRACKING ? trials.predict(chosen.fits(), chosen.tracking(), false) : folds.blank();
        int last = folds.count() - 1;
        return new HeldOut(
                model.count()
                        + switch (folds.use()) {
                            case TRACKING -> " of the later rows, each predicted before it was learned";
                            case CLASSIFYING -> " rows, by models that had not seen them";
                            case SIMULATING -> " rows, simulated in free run by models that had not seen them";
                        },
                model.beside(
                        frozen,
                        linear.predictions(),
                        folds.lastReference(chosen.model().signals(), model)),
                trials.estimator(chosen.last(), last, chosen.tracking()),
                folds.series().row(folds.end(last)));
    }
}
