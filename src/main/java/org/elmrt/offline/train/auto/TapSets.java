package org.elmrt.offline.train.auto;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.refine.Course;
import org.elmrt.offline.train.refine.NormalEquations;
import org.elmrt.offline.train.validate.Folds;
import org.elmrt.offline.train.validate.Use;

/** The sets of lags that are worth a trial. */
final class TapSets {
    private static final int[] ORDERS = {1, 2, 3, 4, 6, 8, 12, 16};
    private static final int[] PICKED = {1, 2, 4, 8, 16};
    private static final int[] PICKED_TO_SIMULATE = {4, 8};
    private static final int LONGEST = 64;
    private static final int MOST_ADDED = 48;
    private static final int MOST_SCREENED = 600;

    private final Folds folds;
    private final Signals signals;
    private final List<Tap> present;
    private final int longest;

    TapSets(Folds folds) {
        this.folds = folds;
        signals = folds.series().data().signals();
        present = signals.taps().stream().filter(tap -> tap.lag() == 0).toList();
        // Rows whose lags are not full are lost to the fit.
        longest = Math.max(1, Math.min(LONGEST, folds.series().runLength() / 20));
    }

    /** The plainest comes first. */
    List<List<Tap>> all() {
        List<List<Tap>> sets = new ArrayList<>();
        boolean simulating = folds.use() == Use.SIMULATING;
        if (!simulating && !present.isEmpty()) {
            sets.add(present);
        }
        int greatestOrder = Math.max(4, simulating ? folds.series().count() / 100 : 0);
        for (int order : ORDERS) {
            long added = (long) order * (signals.inputWidth() + signals.outputs());
            if (sets.isEmpty() || (order <= longest && added <= MOST_ADDED && order <= greatestOrder)) {
                sets.add(signals.withLags(order, order).taps());
            }
        }
        if (simulating) {
            for (int reach = 8; reach <= longest; reach *= 2) {
                sets.add(spreadOut(1, reach));
                sets.add(spreadOut(2, reach));
            }
            sets.removeIf(set -> set.size() > sets.get(0).size() + MOST_ADDED);
        }
        sets.addAll(picked());
        return sets.stream().distinct().toList();
    }

    /** A few past targets, and inputs at lags that double: a slow plant's hidden states in few terms. */
    private List<Tap> spreadOut(int order, int reach) {
        List<Tap> taps = new ArrayList<>(signals.withLags(0, order).taps());
        for (int lag = 1; lag <= reach; lag *= 2) {
            for (int source = 0; source < signals.inputWidth(); source++) {
                taps.add(new Tap(source, lag));
            }
        }
        return taps;
    }

    /** The present inputs and the few single lags that help a linear fit most, which finds dead times. */
    private List<List<Tap>> picked() {
        List<Tap> pool = pool();
        List<Tap> chosen = new ArrayList<>(present);
        List<List<Tap>> sets = new ArrayList<>();
        if (pool.size() == present.size() || pool.size() > Limits.REGRESSORS) {
            return sets;
        }
        ForwardSelection selection = new ForwardSelection(screen(pool), 1e-2);
        for (int column = 0; column <= present.size(); column++) {
            selection.take(column);
        }
        for (int count : folds.use() == Use.SIMULATING ? PICKED_TO_SIMULATE : PICKED) {
            while (chosen.size() < Math.min(pool.size(), present.size() + count)) {
                chosen.add(pool.get(selection.takeBest(0, pool.size() + 1) - 1));
            }
            sets.add(chosen.stream()
                    .sorted(Comparator.comparingInt(Tap::lag).thenComparingInt(Tap::source))
                    .toList());
        }
        return sets;
    }

    /** The present inputs, then the lags to pick from. Many columns leave room only for ever more widely spaced ones. */
    private List<Tap> pool() {
        int delay = signals.labelDelay();
        int sources = signals.inputWidth() + signals.outputs();
        int room = Math.min(longest, MOST_SCREENED / sources);
        TreeSet<Integer> lags = new TreeSet<>();
        for (int i = 1; i <= room; i++) {
            lags.add(Math.max(i, (int) Math.pow(longest, (i - 1.0) / room)));
        }
        List<Tap> pool = new ArrayList<>(present);
        boolean referable = 4 * delay <= folds.series().runLength();
        for (int lag : lags) {
            IntStream.range(0, referable ? sources : signals.inputWidth())
                    .mapToObj(source -> new Tap(source, source < signals.inputWidth() ? lag : delay + lag - 1))
                    .forEach(pool::add);
        }
        if (referable && room > 0 && !lags.contains(delay)) {
            // With the inputs of the newest reference's row, a model can carry that row's error forward.
            IntStream.range(0, signals.inputWidth()).forEach(source -> pool.add(new Tap(source, delay)));
        }
        return pool;
    }

    /** On the rows of the last fold, so that the latest rows judge lags that they had no part in picking. */
    private NormalEquations screen(List<Tap> pool) {
        int outputs = signals.outputs();
        NormalEquations problem = new NormalEquations(pool.size() + 1, outputs);
        double[] row = problem.newRow();
        Course course = folds.fitted(folds.course(signals.withTaps(pool)), folds.count() - 1);
        for (int i = 0; i < course.count(); i++) {
            row[0] = 1;
            System.arraycopy(course.samples().x(), i * pool.size(), row, 1, pool.size());
            System.arraycopy(course.samples().y(), i * outputs, row, 1 + pool.size(), outputs);
            problem.add(row, course.weights()[i]);
        }
        return problem;
    }
}
