package org.elmrt.offline.train.validate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.History;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.ChannelColumns;
import org.elmrt.offline.train.Samples;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.refine.WeightedSamples;

/** A log in memory, or an {@link Excerpt} of a long one, with the rows that lack a value too. Immutable. */
public final class Series {
    private static final int MOST_ROWS = 80_000;
    private static final int FEW_ROWS = 10;

    private final TrainingSet data;
    private final Strata strata;
    private final long[] rows;
    // How many rows of the same run come just before each.
    private final int[] ages;
    private final List<Row> raw;
    private final int outputs;
    private final double[][] encodedInputs;
    // Encoded; a missing one is held at its last value.
    private final double[] targets;
    private final boolean[] known;
    private final boolean[] complete;
    private final long[] kinds;
    private final double[] weights;

    /** A row as the table has it, in the order of the channels. */
    private record Row(long number, boolean startsRun, double[] inputs, double[] references) {}

    public Series(TrainingSet data) {
        this(data, MOST_ROWS);
    }

    /** With about {@code mostRows} at most. */
    public Series(TrainingSet data, int mostRows) {
        this(data, read(data, Excerpt.of(data, mostRows)), false);
    }

    private Series(TrainingSet data, List<Row> raw, boolean balanced) {
        this.data = data;
        this.raw = raw;
        Signals signals = data.signals();
        strata = Strata.of(signals);
        outputs = signals.outputs();
        rows = raw.stream().mapToLong(Row::number).toArray();
        ages = new int[rows.length];
        encodedInputs = new double[rows.length][];
        targets = new double[rows.length * outputs];
        known = new boolean[rows.length];
        complete = new boolean[rows.length];
        kinds = new long[strata.count()];
        InputEncoder inputEncoder = new InputEncoder(signals.inputs());
        InputEncoder targetEncoder = new InputEncoder(signals.targets());
        for (int i = 0; i < rows.length; i++) {
            Row row = raw.get(i);
            ages[i] = row.startsRun || i == 0 || rows[i] != rows[i - 1] + 1 ? 0 : ages[i - 1] + 1;
            known[i] = (targetEncoder.encode(row.references) & InputEncoder.HELD) == 0;
            complete[i] = (inputEncoder.encode(row.inputs) & InputEncoder.HELD) == 0 && known[i];
            encodedInputs[i] = inputEncoder.encoded().clone();
            System.arraycopy(targetEncoder.encoded(), 0, targets, i * outputs, outputs);
            kinds[strata.ofEncoded(targets, i * outputs)] += complete[i] ? 1 : 0;
        }
        double[] relative = Arrays.stream(kinds)
                .mapToDouble(count -> balanced ? 1.0 / (count + FEW_ROWS) : 1 / Math.sqrt(count + 1.0))
                .toArray();
        double total = IntStream.range(0, kinds.length)
                .mapToDouble(kind -> relative[kind] * (double) kinds[kind])
                .sum();
        weights = Arrays.stream(relative)
                .map(weight -> weight * completeRows() / total)
                .toArray();
    }

    /** The same rows, weighted so that each class counts the same in all, unless it has only a few rows. */
    public Series balanced() {
        return new Series(data, raw, true);
    }

    /** These rows, and then more of the same run. Values are in the table's units. */
    public Series followedBy(double[][] inputs, double[][] references) {
        List<Row> longer = new ArrayList<>(raw);
        for (int i = 0; i < inputs.length; i++) {
            longer.add(new Row(data.to() + i, false, inputs[i], references[i]));
        }
        return new Series(data, longer, false);
    }

    /** A copy of these rows to train on, in which those at some indices have no references. */
    TrainingSet withoutReferences(IntPredicate hidden) {
        Signals signals = data.signals();
        List<String> names = Stream.concat(signals.inputs().stream(), signals.targets().stream())
                .map(Channel::name)
                .toList();
        double[][] cells = IntStream.range(0, count())
                .mapToObj(i -> DoubleStream.concat(
                                Arrays.stream(inputs(i)),
                                Arrays.stream(raw.get(i).references).map(value -> hidden.test(i) ? Double.NaN : value))
                        .toArray())
                .toArray(double[][]::new);
        return new TrainingSet(Table.of(names, cells), signals);
    }

    /** In the table's units; NaN where missing. Not to be changed. */
    public double[] inputs(int index) {
        return raw.get(index).inputs;
    }

    public TrainingSet data() {
        return data;
    }

    public int count() {
        return rows.length;
    }

    /** Whether these are all the rows of the set. */
    public boolean isWhole() {
        return rows.length == data.to() - data.from();
    }

    /** The number in the table of the row at this index; for {@link #count}, that of the row after the last. */
    public long row(int index) {
        return index < rows.length ? rows[index] : data.to();
    }

    /** Whether the row has all its inputs and targets. */
    boolean isComplete(int index) {
        return complete[index];
    }

    public int completeRows() {
        return (int) Arrays.stream(kinds).sum();
    }

    /** Whether the only target is a class, and each class has all its rows in one stretch. */
    boolean isSortedByClass() {
        int[] classes = IntStream.range(0, count())
                .filter(i -> known[i])
                .map(i -> strata.ofEncoded(targets, i * outputs))
                .toArray();
        long changes = IntStream.range(1, classes.length)
                .filter(i -> classes[i] != classes[i - 1])
                .count();
        return strata.target() >= 0
                && strata.count() == outputs
                && changes < Arrays.stream(classes).distinct().count();
    }

    /** The length of the run that a typical row lies in. */
    public int runLength() {
        return (int) (2 * Arrays.stream(ages).average().orElse(0)) + 1;
    }

    /** One encoded input or target, indexed as {@link org.elmrt.model.Tap#source} is. */
    public double value(int index, int source) {
        int width = encodedInputs[index].length;
        return source < width ? encodedInputs[index][source] : targets[index * outputs + source - width];
    }

    /** The weight of a sample with these encoded targets: 1 on average, and by default 1 / √frequency of its class. */
    public double weight(double[] encoded, int at) {
        return weights[strata.ofEncoded(encoded, at)];
    }

    /**
     * Every row as a sample under these taps. One that is incomplete, or whose lags are not full, has weight 0.
     *
     * @param horizon the rows that predictions are fed back for; then they restart from the references, as soon as none
     *     within the lags is missing
     * @param freeRun whether all predictions are fed back, or only those of rows without a reference
     */
    public WeightedSamples weighted(Signals signals, int horizon, boolean freeRun) {
        int regressors = signals.taps().size();
        WeightedSamples weighted =
                WeightedSamples.of(new Samples(regressors, outputs, new double[count() * regressors], targets, rows));
        History history = new History(signals, 0);
        boolean recurrent = signals.taps().stream().anyMatch(tap -> tap.source() >= signals.inputWidth());
        int lag = signals.longestLag();
        int knownRows = 0;
        for (int i = 0; i < count(); i++) {
            if (ages[i] == 0) {
                history.clear();
            }
            int at = history.push(encodedInputs[i]) + encodedInputs[i].length;
            System.arraycopy(targets, i * outputs, history.cells(), at, outputs);
            history.gather(0, weighted.samples().x(), i * regressors);
            weighted.weights()[i] = complete[i] && ages[i] >= lag ? weight(targets, i * outputs) : 0;
            int reach = recurrent && ages[i] > lag ? weighted.reach()[i - 1] + 1 : 0;
            weighted.reach()[i] = reach >= horizon && knownRows >= lag ? 0 : reach;
            knownRows = known[i] ? knownRows + 1 : 0;
            weighted.fed()[i] = freeRun || !known[i] ? 1 : 0;
        }
        return weighted;
    }

    /**
     * Feeds rows through the device's step, with the rows before them as lags. Writes the encoded predictions from the
     * first row that may know all the references before {@code from}.
     */
    void replay(Estimator estimator, int from, int to, boolean learning, double[] predictions) {
        Signals signals = estimator.model().signals();
        int scored = from + signals.labelDelay() - 1;
        int first = Math.max(0, from - signals.longestLag());
        for (int i = first; i < to; i++) {
            if (i == first || ages[i] == 0) {
                estimator.startAt(rows[i]);
            }
            estimator.setLearning(learning && i >= scored);
            estimator.predict(inputs(i));
            if (i >= scored) {
                note(estimator, i, predictions);
            }
            estimator.learnWhenDue(raw.get(i).references);
        }
    }

    /** The same without learning, and with references only in the rows before {@code from}. */
    void runFree(Estimator estimator, int from, double[] predictions) {
        estimator.setLearning(false);
        for (int i = 0; i < count(); i++) {
            if (ages[i] == 0) {
                estimator.startAt(rows[i]);
            }
            estimator.predict(inputs(i));
            if (i < from) {
                estimator.learnWhenDue(raw.get(i).references);
            } else {
                note(estimator, i, predictions);
            }
        }
    }

    private void note(Estimator estimator, int index, double[] predictions) {
        List<Channel> channels = estimator.model().targets();
        for (int t = 0, at = index * outputs;
                t < channels.size();
                at += channels.get(t++).width()) {
            channels.get(t).encode(estimator.estimate(t), predictions, at);
        }
    }

    double[] targets() {
        return targets;
    }

    int outputs() {
        return outputs;
    }

    private static List<Row> read(TrainingSet data, BitSet kept) {
        ChannelColumns inputs =
                ChannelColumns.required(data.table(), data.signals().inputs());
        ChannelColumns targets =
                ChannelColumns.required(data.table(), data.signals().targets());
        List<Row> rows = new ArrayList<>();
        for (int from = kept.nextSetBit(0); from >= 0; from = kept.nextSetBit(kept.nextClearBit(from))) {
            long offset = data.from() + from - rows.size();
            data.table()
                    .forEach(
                            data.from() + from,
                            data.from() + kept.nextClearBit(from),
                            (cells, startsRun) -> rows.add(new Row(
                                    offset + rows.size(),
                                    startsRun,
                                    inputs.pick(cells).clone(),
                                    targets.pick(cells).clone())));
        }
        return rows;
    }
}
