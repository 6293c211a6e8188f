package org.elmrt.learn;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.model.ClassLabels;
import org.elmrt.model.History;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.InputRange;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;

/**
 * The soft sensor: predicts each row, and teaches its {@link Learner} the references, however late they come. Values are in the training
 * file's units and in the model's channel order; a label is its index; NaN is missing. One thread at a time. Only the
 * methods that return a new object allocate.
 */
public final class Estimator implements LiveModel {

    /** Keeps the variance clear of subnormal numbers, which some processors handle very slowly. */
    public static final double LEAST_NOISE = 1e-30;

    /** The version of the layout that {@link #save} writes. */
    public static final int FORMAT = 2;

    private final Model model;
    private final Adaptation adaptation;
    private final Readout readout;
    private final Learner learner;
    private final InputEncoder encoder;
    private final RangeGuard range;
    private final History history;
    private final double[] cells;
    private final Target[] targets;
    private final RowLayout layout;
    private final int spreadCell;
    private final boolean[] accepted;
    private final double[] scaled;
    private final double[] due;
    private long lineage;

    private int deferredRows;

    /**
     * A model fresh from training, with no history. It takes over the readout.
     *
     * @param samples the references learned so far
     * @param rows the rows of the training log: the clock goes on from there
     */
    public Estimator(Model model, Adaptation adaptation, Readout readout, long samples, long rows) {
        Signals signals = model.signals();
        Limits.require("the greatest age", adaptation.maxAge(), signals.labelDelay(), Limits.AGE);
        this.model = model;
        this.adaptation = adaptation;
        this.readout = readout;

        encoder = new InputEncoder(signals.inputs(), true);
        range = new RangeGuard(signals.longestLag());
        targets = new Target[signals.targets().size()];
        layout = RowLayout.of(signals);
        history = new History(signals, adaptation.maxAge(), layout.blank());
        learner = new Learner(model, adaptation, readout, history);
        learner.setCounts(samples, rows, rows - 1);
        cells = history.cells();
        spreadCell = layout.spread();
        for (int t = 0; t < targets.length; t++) {
            targets[t] = signals.targets().get(t).isCategorical()
                    ? new ClassTarget(t, learner, layout)
                    : new NumberTarget(t, learner, layout);
        }
        accepted = new boolean[targets.length];
        scaled = new double[learner.mostOutputs()];
        due = new double[targets.length];
        lineage = readout.fingerprint();
    }

    /** An estimator that has learned nothing, or one to {@link #restore} into. */
    public static Estimator blank(Model model, Adaptation adaptation) {
        return new Estimator(
                model,
                adaptation,
                new Readout(model.coefficients(), model.signals().outputs(), 1),
                0,
                0);
    }

    /** Takes the next row's inputs and predicts its targets. Returns {@link Status} flags. */
    public int predict(double[] inputs) {
        if (deferredRows > 0) {
            learnDue();
            deferredRows--;
        }
        int seen = encoder.encode(inputs);
        learner.tick();
        int row = history.push(encoder.encoded());
        learner.predict();
        cells[row + layout.novelty()] = learner.novelty();
        cells[row + layout.jumped()] = (seen & InputEncoder.JUMPED) != 0 ? 1 : 0;
        boolean held = (seen & InputEncoder.HELD) != 0;
        int status = (held ? Status.INPUT_HELD : 0)
                | (seen > InputEncoder.HELD ? Status.OUT_OF_RANGE : 0)
                | (history.isFull(0) ? 0 : Status.HISTORY_FILLING);
        for (Target target : targets) {
            status |= target.predict(row) ? 0 : Status.MODEL_FAULT;
        }
        boolean fit = range.allows((seen & InputEncoder.FAR) != 0 && !held);
        cells[row + spreadCell] = fit && (status & ~Status.OUT_OF_RANGE) == 0 ? learner.spread() : 0;
        return isLearning() ? status : status | Status.FROZEN;
    }

    /** The last prediction of a target; always finite. */
    public double estimate(int target) {
        return targets[target].estimate;
    }

    /** Its standard deviation; for a class, that of the winning score, which is near 1 for a sure class. */
    public double deviation(int target) {
        return targets[target].deviation;
    }

    /** For a class, the probability that the last answer is right; NaN for a number. */
    public double confidence(int target) {
        return targets[target] instanceof ClassTarget classes ? classes.confidence : Double.NaN;
    }

    /** The live labels of a class target. A label that is added here becomes a class with its first reference. */
    public ClassLabels labels(int target) {
        return classes(target).labels;
    }

    /** The model's targets, with the labels that they have gained in service. */
    public List<Channel> targets() {
        return Arrays.stream(targets)
                .map(target -> target instanceof ClassTarget classes
                        ? Channel.categorical(target.channel.name(), classes.labels.names())
                                .withMissing(target.channel.missing())
                        : target.channel)
                .toList();
    }

    /** The live calibration of a class target. */
    public Calibration calibration(int target) {
        return classes(target).calibration;
    }

    /** The readout's output for a label of a class target, or -1 if the label has not been learned. */
    public int output(int target, int label) {
        return classes(target).outputs[label];
    }

    /** The live range of an input. */
    public InputRange range(int input) {
        return encoder.range(input);
    }

    /**
     * Takes the references for the row predicted {@code age} predictions before the last. They enter the lags, and,
     * unless frozen, the readout. Returns {@link Status} flags; 0 also when all of them are missing.
     */
    public int learn(int age, double[] references) {
        boolean exists = age >= 0 && age <= adaptation.maxAge() && age < history.rows();
        int row = exists ? history.at(age) : 0;
        double spread = exists && history.isFull(age) ? cells[row + spreadCell] : 0;
        int status = 0;
        boolean any = false;
        for (int t = 0; t < targets.length; t++) {
            accepted[t] = false;
            if (targets[t].isMissing(references[t])) {
                continue;
            }
            if (!exists || cells[row + targets[t].knownCell] != 0) {
                status |= Status.REFERENCE_UNUSED;
            } else if (targets[t].accept(references[t], age, spread)) {
                cells[row + targets[t].knownCell] = 1;
                accepted[t] = true;
                spread = cells[row + layout.jumped()] != 0 && targets[t].contradictsJump(references[t], row)
                        ? 0
                        : spread;
                any = true;
            } else {
                status |= Status.REFERENCE_REJECTED;
            }
        }
        if (!any) {
            return status;
        }
        if (isLearning() && spread > 0) {
            return status | update(age, row, references);
        }
        learner.invalidate();
        return status | (isLearning() ? Status.REFERENCE_UNUSED : Status.FROZEN);
    }

    /**
     * Takes the references for the last prediction, as a log has them, and holds them back until the label delay has
     * passed. Returns what {@link #learn} says of the references that fall due now.
     */
    public int learnWhenDue(double[] references) {
        int delay = model.signals().labelDelay();
        if (delay == 1 || history.rows() == 0) {
            return learn(0, references);
        }
        for (int t = 0; t < targets.length; t++) {
            cells[history.at(0) + targets[t].deferredCell] = references[t];
        }
        deferredRows = delay;
        return learnDue();
    }

    /** Keeps the row last predicted from being learned. A reference for it still enters the lags. */
    public void forgoLast() {
        cells[history.at(0) + spreadCell] = 0;
    }

    /** Notes a break in the stream, in which {@code frames} rows passed unseen. No lag or late reference spans it. */
    @Override
    public void gap(long frames) {
        deferredRows = 0;
        learner.skip(frames);
    }

    /** Sets the clock to a row number, 0 being the first training row, and starts a new run there. */
    public void startAt(long row) {
        gap(row - nextRow());
    }

    /** Frozen, references still enter the lags but change no weight. This switch is not part of the saved state. */
    @Override
    public void setLearning(boolean on) {
        learner.setLearning(on);
    }

    @Override
    public boolean isLearning() {
        return learner.isLearning();
    }

    @Override
    public Model model() {
        return model;
    }

    public Adaptation adaptation() {
        return adaptation;
    }

    /** The live readout. */
    public Readout readout() {
        return readout;
    }

    /** The live history, for reading only. */
    public History history() {
        return history;
    }

    /** The learned state, which a controller uses in this object's place. */
    public Learner learner() {
        return learner;
    }

    /** The references learned so far, offline and online. */
    @Override
    public long samples() {
        return learner.samples();
    }

    /** The number of the row that will be predicted next. */
    public long nextRow() {
        return learner.nextRow();
    }

    /** The row at which a sliding clock reads 1. */
    public long origin() {
        return learner.origin();
    }

    /** Names the training result that this state descends from. Learning does not change it. */
    @Override
    public long lineage() {
        return lineage;
    }

    /** What it remembers beside the readout, with at most this many rows. */
    public Memory memory(int mostRows) {
        List<Memory.Row> rows = IntStream.iterate(
                        Math.min(mostRows, history.rows()) - 1, age -> age >= 0, age -> age - 1)
                .mapToObj(age -> Memory.Row.of(cells, history.at(age), layout, targets.length))
                .toList();
        List<Memory.Guard> guards =
                Arrays.stream(targets).map(t -> t.guard.memory()).toList();
        double[] doubted = IntStream.range(0, model.inputs().size())
                .mapToDouble(encoder::doubted)
                .toArray();
        return new Memory(encoder.encoded().clone(), doubted, range.evidence(), range.taintedRows(), guards, rows);
    }

    public Estimator copy() {
        return with(adaptation);
    }

    /** A copy that goes on learning in another way. */
    public Estimator with(Adaptation other) {
        return with(model, other);
    }

    /** A copy under a model of the same shape, such as one with more facts. */
    public Estimator with(Model same, Adaptation other) {
        Estimator copy = blank(same, other);
        ByteBuffer state = ByteBuffer.allocate(maxStateBytes());
        save(state);
        copy.restore(state.flip(), FORMAT);
        copy.setLearning(isLearning());
        return copy;
    }

    /** The most that {@link #save} writes. */
    @Override
    public int maxStateBytes() {
        Mixture mixture = learner.mixture();
        return 4 * Long.BYTES
                + 4 * Integer.BYTES
                + readout.maxStateBytes()
                + encoder.stateBytes()
                + Arrays.stream(targets).mapToInt(Target::maxStateBytes).sum()
                + history.maxStateBytes()
                + (mixture == null ? 0 : mixture.maxStateBytes());
    }

    /** Writes all that changes as the model runs. The layout is part of the model file's format. */
    @Override
    public void save(ByteBuffer state) {
        state.putLong(lineage)
                .putLong(samples())
                .putLong(nextRow())
                .putInt(deferredRows)
                .putLong(origin());
        readout.save(state);
        encoder.save(state);
        range.save(state);
        for (Target target : targets) {
            target.save(state);
        }
        history.save(state);
        Mixture mixture = learner.mixture();
        if (mixture != null && mixture.isStarted()) {
            mixture.save(state.putInt(adaptation.memories()));
        } else {
            state.putInt(1);
        }
    }

    /**
     * Reads a state of this format into a blank estimator. Short memories start afresh if their number has changed, and
     * the long memory then counts as the trained one.
     */
    public void restore(ByteBuffer state, int format) {
        lineage = state.getLong();
        long samples = state.getLong();
        long nextRow = state.getLong();
        deferredRows = state.getInt();
        learner.setCounts(samples, nextRow, state.getLong());
        readout.restore(state, format);
        encoder.restore(state, format);
        range.restore(state);
        for (Target target : targets) {
            target.restore(state, format);
        }
        history.restore(state, layout.width(format));
        Mixture mixture = learner.mixture();
        if (format > 1 && state.getInt() == adaptation.memories() && mixture != null) {
            mixture.restore(state);
        }
    }

    private ClassTarget classes(int target) {
        if (targets[target] instanceof ClassTarget classes) {
            return classes;
        }
        throw new IllegalArgumentException("'" + targets[target].channel.name() + "' is a number, not a class");
    }

    private int update(int age, int row, double[] references) {
        int status = 0;
        for (int t = 0; t < targets.length; t++) {
            status |= accepted[t] ? targets[t].prepare(references[t]) : 0;
        }
        learner.revisit(age);
        Arrays.fill(scaled, Double.NaN);
        for (int t = 0; t < targets.length; t++) {
            if (accepted[t]) {
                targets[t].teach(references[t], row, scaled);
            }
        }
        learner.learn(age, scaled);
        encoder.cover(cells, row);
        return status;
    }

    private int learnDue() {
        int age = model.signals().labelDelay() - 1;
        if (age >= history.rows()) {
            return 0;
        }
        for (int t = 0; t < targets.length; t++) {
            int cell = history.at(age) + targets[t].deferredCell;
            due[t] = cells[cell];
            cells[cell] = Double.NaN;
        }
        return learn(age, due);
    }
}
