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
    private static final int MOST_ROWS = 16_000;
    private static final int PROBE_NODES = 4;

    private LagSearch() {}

    /** The same rows with the fewest lags that predict as well as any. The set's own lags are ignored. */
    public static TrainingSet choose(TrainingSet data, Settings settings, Progress progress) {
        return data.with(fewest(probes(data, settings, progress)));
    }

    /** A candidate for each set of lags. */
    static List<Candidate> probes(TrainingSet data, Settings settings, Progress progress) {
        Signals signals = data.signals();
        Folds folds = new Folds(new Series(data, MOST_ROWS), Use.of(signals, settings.has(Auto.FREE_RUN)));
        StepBudget budget = StepBudget.of(settings);
        List<List<Tap>> sets = new TapSets(folds).all();
        progress.begin("lags", sets.size());
        List<Candidate> probes = new ArrayList<>();
        for (List<Tap> taps : sets) {
            if (!probes.isEmpty() && progress.shouldStop()) {
                break;
            }
            Candidate probe = probe(folds, signals.withTaps(taps), settings, progress);
            if (probes.isEmpty() || budget.allows(probe.model())) {
                probes.add(probe);
            }
            progress.step();
        }
        return probes;
    }

    static Signals fewest(List<Candidate> probes) {
        Candidate best = Candidate.best(probes);
        return probes.stream()
                .filter(candidate -> !best.beats(candidate))
                .map(candidate -> candidate.model().signals())
                .min(Comparator.comparingInt(some -> some.taps().size()))
                .orElseThrow();
    }

    private static Candidate probe(Folds folds, Signals signals, Settings settings, Progress progress) {
        Trials trials = Trials.of(folds, signals, settings.seed(), progress);
        TrackingSearch tracking = new TrackingSearch(trials, settings, progress);
        Candidate linear = tracking.linear();
        int nodes = Math.min(PROBE_NODES, Sizes.wanted(settings));
        if (nodes == 0 || !new Sizes(folds, trials.fitter().course(), linear.model()).isRefinable(nodes)) {
            return linear;
        }
        return Candidate.best(List.of(linear, tracking.rates(trials.grown(linear, nodes))));
    }
}
