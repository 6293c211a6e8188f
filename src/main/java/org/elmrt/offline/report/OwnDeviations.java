package org.elmrt.offline.report;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.train.HeldOut;

/**
 * The deviation that the model gave with each held-out prediction. Training keeps none, so its last fold is replayed. That
 * counts only if it repeats the predictions, as it does not for a plant or a free run.
 */
final class OwnDeviations {
    /** Predictions are the same if they differ by this share of the RMSE. */
    private static final double SAME = 1e-3;

    private OwnDeviations() {}

    /** By row number; empty where they cannot be known. */
    static Map<Long, Double> of(Table table, HeldOut heldOut, int target) {
        HeldOut.Errors errors = heldOut.targets().get(target);
        Estimator model = heldOut.unseen().copy();
        Signals signals = model.model().signals();
        long scored = heldOut.from() + signals.labelDelay() - 1;
        Map<Long, Double> predictions = errors.rows().stream()
                .filter(row -> row.number() >= scored)
                .collect(Collectors.toMap(HeldOut.Row::number, HeldOut.Row::model, (first, second) -> first));
        Map<Long, Double> deviations = new HashMap<>();
        long[] next = {Math.max(0, heldOut.from() - signals.longestLag())};
        model.startAt(next[0]);
        table.forEach(next[0], table.rows(), new Replay(model, table, (estimator, status, references) -> {
            long row = next[0]++;
            estimator.setLearning(row >= scored);
            if (Math.abs(estimator.estimate(target) - predictions.getOrDefault(row, Double.NaN))
                    <= SAME * errors.model()) {
                deviations.put(row, estimator.deviation(target));
            }
        }));
        return deviations.size() == predictions.size() ? deviations : Map.of();
    }
}
