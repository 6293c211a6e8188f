package org.elmrt.learn;

import org.elmrt.model.Channel;
import org.elmrt.model.History;
import org.elmrt.model.MissingNumbers;

/** A numeric target. */
final class NumberTarget extends Target {
    private final MissingNumbers missing;
    private final double unit;

    NumberTarget(int index, Learner learner, RowLayout layout) {
        super(index, learner, layout);
        missing = new MissingNumbers(channel);
        unit = channel.unscale(1) - channel.center();
    }

    @Override
    boolean answer(int row) {
        estimate = channel.center() + unit * learner.output(output);
        cells[row + ownCell] = learner.novelty() > 0 ? learner.noise(output) : 0;
        deviation = unit * deviationOf(output);
        return Double.isFinite(estimate + deviation);
    }

    @Override
    boolean isMissing(double reference) {
        return !Double.isFinite(missing.filter(reference));
    }

    @Override
    boolean accept(double reference, int age, double spread) {
        int row = learner.history().at(age);
        double scaled = channel.scale(reference);
        double noise = Math.max(learner.readout().noise(output), cells[row + ownCell]);
        double variance = spread > 0 ? spread * noise : Double.POSITIVE_INFINITY;
        boolean plausible = guard.accepts(scaled, cells[row + predictionCell], variance);
        if (plausible) {
            cells[row + valueCell] = scaled;
        } else if (!guard.isStuck() && (isInRange(reference) || follows(scaled, age))) {
            // The surprise may be the model's fault. Fed its own prediction instead, it would stray further.
            cells[row + valueCell] = scaled;
            learner.invalidate();
        }
        return plausible;
    }

    @Override
    boolean contradictsJump(double reference, int row) {
        return isInRange(reference) && !guard.isNear(channel.scale(reference), cells[row + predictionCell]);
    }

    @Override
    void teach(double reference, int row, double[] references) {
        references[output] = cells[row + valueCell];
        noteError(output, references[output] - cells[row + predictionCell], row);
    }

    private boolean isInRange(double value) {
        return value >= channel.floor(Channel.FAR_SPANS) && value <= channel.ceiling(Channel.FAR_SPANS);
    }

    /** Whether a number goes on smoothly from the lag before it. A glitch jumps. */
    private boolean follows(double scaled, int age) {
        History history = learner.history();
        return age + 1 < history.rows() && guard.isNear(scaled, cells[history.at(age + 1) + valueCell]);
    }
}
