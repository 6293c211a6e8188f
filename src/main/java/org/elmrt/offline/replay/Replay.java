package org.elmrt.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.ClassLabels;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.RowVisitor;

/** Feeds a table's rows through the device's step: predict, then learn when the reference is due. */
public final class Replay implements RowVisitor {
    /** Hears of each prediction before anything is learned from its row. */
    @FunctionalInterface
    public interface Listener {
        /** The estimator holds the prediction. {@code references} are the row's own, NaN where missing, and reused. */
        void predicted(Estimator estimator, int status, double[] references);

        default Listener and(Listener next) {
            return (estimator, status, references) -> {
                predicted(estimator, status, references);
                next.predicted(estimator, status, references);
            };
        }
    }

    private final Estimator estimator;
    private final Listener listener;
    private final ChannelColumns inputs;
    private final ChannelColumns targets;
    private final Table table;
    private boolean started;
    private long rejected;

    /** Refuses a table that lacks an input. A frozen estimator uses the references only as lags. */
    public Replay(Estimator estimator, Table table, Listener listener) {
        this.estimator = estimator;
        this.listener = listener;
        inputs = ChannelColumns.required(table, estimator.model().inputs());
        targets = ChannelColumns.optional(table, estimator.model().targets());
        this.table = table;
    }

    /**
     * Replays the whole table. Its first file goes on from the estimator's history; each later one starts afresh. Returns how
     * many rows had a reference rejected.
     */
    public static long run(Estimator estimator, Table table, Listener listener) {
        Replay replay = new Replay(estimator, table, listener);
        table.forEach(replay);
        return replay.rejected;
    }

    @Override
    public void accept(double[] row, boolean startsRun) {
        if (startsRun && started) {
            estimator.gap(0);
        }
        started = true;
        int status = estimator.predict(inputs.pick(row));
        double[] references = targets.pick(row);
        for (int t = 0; t < references.length; t++) {
            if (references[t] == ChannelColumns.UNKNOWN_LABEL
                    && estimator.model().targets().get(t).isCategorical()) {
                references[t] = newLabel(t, row);
            }
        }
        listener.predicted(estimator, status, references);
        rejected += (estimator.learnWhenDue(references) & Status.REFERENCE_REJECTED) == 0 ? 0 : 1;
    }

    /** The index of a label that training did not have. Only a model that is learning gains one. */
    private int newLabel(int target, double[] row) {
        int column = table.require(estimator.model().targets().get(target).name());
        byte[] name =
                table.columns().get(column).labels().get((int) row[column]).getBytes(UTF_8);
        ClassLabels labels = estimator.labels(target);
        return estimator.isLearning() ? labels.findOrAdd(name, 0, name.length) : labels.find(name, 0, name.length);
    }
}
