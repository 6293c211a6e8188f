package org.elmrt.learn;

import java.nio.ByteBuffer;
import java.util.List;
import org.elmrt.model.Channel;

/** One target of an estimator: where its cells lie in a history row, and its last estimate. */
abstract sealed class Target permits NumberTarget, ClassTarget {
    final Channel channel;
    final Learner learner;
    final double[] cells;
    final RowLayout layout;
    final ReferenceGuard guard;

    /** Its first output in the readout. */
    final int output;

    /** The first of its encoded values, which lags read: the reference once accepted, the prediction until then. */
    final int valueCell;

    /** The first of its predictions, as they went out. */
    final int predictionCell;

    /** 1 once the row has a reference for it, else 0. */
    final int knownCell;

    /** A reference, in the user's units, that the label delay still holds back; else NaN. */
    final int deferredCell;

    /** The first of two cells that its kind of target uses as it needs. */
    final int ownCell;

    double estimate;
    double deviation;

    Target(int index, Learner learner, RowLayout layout) {
        List<Channel> targets = learner.model().targets();
        this.learner = learner;
        this.layout = layout;
        channel = targets.get(index);
        cells = learner.history().cells();
        guard = new ReferenceGuard(channel);
        output = learner.model().signals().firstOutput(index);
        valueCell = layout.values() + output;
        predictionCell = layout.predictions() + output;
        knownCell = layout.known(index);
        ownCell = layout.own(index);
        deferredCell = layout.deferred(index);
    }

    /** Notes the learner's prediction in a new row and turns it into the user's units. False if it is not finite. */
    final boolean predict(int row) {
        for (int i = 0; i < channel.width(); i++) {
            double predicted = learner.output(output + i);
            cells[row + valueCell + i] = guard.bound(predicted);
            cells[row + predictionCell + i] = predicted;
        }
        cells[row + knownCell] = 0;
        cells[row + deferredCell] = Double.NaN;
        if (answer(row)) {
            return true;
        }
        estimate = channel.center();
        deviation = channel.high() - channel.low();
        channel.encode(estimate, cells, row + valueCell);
        return false;
    }

    /** Sets the estimate and its deviation, and returns whether they are finite. */
    abstract boolean answer(int row);

    abstract boolean isMissing(double reference);

    /**
     * Puts a reference where the lags read it, unless it is wild. Returns whether it may be learned.
     *
     * @param spread as predicted, or 0 where the prediction is no yardstick
     */
    abstract boolean accept(double reference, int age, double spread);

    /** Whether a reference says that the row's jumped input is false: all is as usual, unlike the prediction. */
    boolean contradictsJump(double reference, int row) {
        return false;
    }

    /** Gets ready to learn an accepted reference, and returns {@link Status} flags. */
    int prepare(double reference) {
        return 0;
    }

    /** Writes each of its outputs' references, and learns from the error of what went out in this row. */
    abstract void teach(double reference, int row, double[] references);

    /** The interval must cover the error of the prediction that went out, before any later learning. */
    final void noteError(int ofOutput, double error, int row) {
        learner.noteError(ofOutput, error * error / cells[row + layout.spread()], cells[row + layout.novelty()]);
    }

    final double deviationOf(int ofOutput) {
        return Math.sqrt(learner.noise(ofOutput) * learner.spread());
    }

    int maxStateBytes() {
        return 2 * Short.BYTES + Double.BYTES;
    }

    void save(ByteBuffer state) {
        guard.save(state);
    }

    void restore(ByteBuffer state, int format) {
        guard.restore(state);
    }
}
