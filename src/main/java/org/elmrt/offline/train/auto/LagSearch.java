package org.elmrt.offline.train.auto;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Series;
import org.elmrt.offline.train.validate.Use;

/** {@code --lags auto}, for any method: tries sets of lags under a linear model and under a small network. */
public final class LagSearch {
    private static final int MOST_ROWS = 20_000;
    private static final int PROBE_NODES = 4;
    private static final int PROBE_ROUNDS = 8;

    private LagSearch() {}

    /** The same rows with the fewest lags that predict as well as any. The set's own lags are ignored. */
    public static TrainingSet choose(TrainingSet data, Settings settings, Progress progress) {
        Signals signals = data.signals();
        Folds folds = new Folds(new Series(data, MOST_ROWS), Use.of(signals, settings.has(Auto.FREE_RUN)));
        StepBudget budget = StepBudget.of(settings);
        List<List<Tap>> sets = new TapSets(folds).all();
        progress.begin("lags", sets.size());
        List<Candidate> tried = new ArrayList<>();
        for (List<Tap> taps : sets) {
            if (!tried.isEmpty() && progress.shouldStop()) {
                break;
            }
            Candidate probe = probe(folds, signals.withTaps(taps), settings, progress);
            if (tried.isEmpty() || budget.allows(probe.model())) {
                tried.add(probe);
            }
            progress.step();
        }
        Candidate best = Candidate.best(tried);
        return data.with(tried.stream()
                .filter(candidate -> !best.beats(candidate))
                .map(candidate -> candidate.model().signals())
                .min(Comparator.comparingInt(some -> some.taps().size()))
                .orElseThrow());
    }

    private static Candidate probe(Folds folds, Signals signals, Settings settings, Progress progress) {
        Trials trials = new Trials(folds, new Fitter(folds, signals, settings.seed(), progress));
        TrackingSearch tracking = new TrackingSearch(trials, settings, progress);
        Candidate linear = tracking.rates(
                trials.linear(TrackingSearch.slowest(folds, signals.taps().size(), settings)));
        int nodes = Math.min(PROBE_NODES, settings.get(Settings.MAX_NODES, settings.get(Settings.NODES, PROBE_NODES)));
        if (nodes == 0
                || !new Sizes(
                                folds,
                                trials.fitter().course(),
                                linear.last().net().model())
                        .isRefinable(nodes)) {
            return linear;
        }
        return Candidate.best(List.of(linear, trials.grown(linear, nodes, PROBE_ROUNDS)));
    }
}
