package org.elmrt.offline.train;

import java.util.List;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.History;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.RowVisitor;
import org.elmrt.offline.replay.ChannelColumns;
import org.elmrt.wire.Decimal;

/**
 * A table seen as samples: each row's scaled regressors and targets, built by the classes that the device uses. A row
 * is a sample when all its inputs and targets are present and its lags lie within its file. There is no model yet to
 * stand in for a missing past target, so the last known value does. Any number of threads may visit it.
 *
 * @param from the first row that may be a sample; its lags may reach further back
 * @param to the row after the last
 * @param required the one target that a sample must have, or {@link #ALL}
 */
public record TrainingSet(Table table, Signals signals, long from, long to, int required) {
    private static final int ALL = -1;

    /** Receives each sample in time order, in arrays that the next one overwrites. */
    @FunctionalInterface
    public interface SampleVisitor {
        void accept(long row, double[] regressors, double[] targets);
    }

    public TrainingSet(Table table, Signals signals) {
        this(table, signals, 0, table.rows(), ALL);
    }

    /** The same rows with other taps. */
    public TrainingSet with(Signals other) {
        return new TrainingSet(table, other, from, to, required);
    }

    /** The rows from {@code first} up to {@code end} of the table, with the same scaling and row numbers. */
    public TrainingSet rows(long first, long end) {
        return new TrainingSet(table, signals, first, end, required);
    }

    /** The rows that have this target. In them, the values of the other targets mean nothing. */
    public TrainingSet having(int target) {
        return new TrainingSet(table, signals, from, to, target);
    }

    /** Whether some rows have one target and lack another. */
    public boolean isPatchy() {
        List<Channel> targets = signals.targets();
        if (required != ALL
                || targets.size() == 1
                || targets.stream().allMatch(some -> column(some).missing() == 0)) {
            return false;
        }
        ChannelColumns columns = ChannelColumns.required(table, targets);
        boolean[] patchy = {false};
        table.forEach(from, to, (cells, startsRun) -> {
            double[] values = columns.pick(cells);
            for (double value : values) {
                patchy[0] |= Double.isNaN(value) != Double.isNaN(values[0]);
            }
        });
        return patchy[0];
    }

    public void forEach(SampleVisitor visitor) {
        long start = hasMissingCells() ? 0 : Math.max(0, from - signals.longestLag());
        table.forEach(start, to, new Sampler(start, visitor));
    }

    /** Whether a part of the rows can only be visited by reading all that come before, for the values held. */
    public boolean hasMissingCells() {
        return channels().anyMatch(channel -> column(channel).missing() > 0 || hasOutliers(channel));
    }

    /** What the user should know of the columns: values that are not learned, and targets with a single label. */
    public List<String> notes() {
        Stream<String> loneLabels = signals.targets().stream()
                .filter(target -> target.labels().size() == 1)
                .map(target -> "warning: '" + target.name() + "' is always '"
                        + target.labels().get(0)
                        + "', so the model knows no other label until it meets one in service");
        return Stream.concat(channels().filter(this::hasOutliers).map(this::outlierNote), loneLabels)
                .toList();
    }

    /** The refusal for a set that turned out to have no samples. */
    public BadInputException noSamples() {
        int lag = signals.longestLag();
        return new BadInputException(
                to <= lag
                        ? "the lags reach " + lag + " rows back, and there are only " + to + " rows"
                        : "no row has a value for every input and target" + (lag > 0 ? " after the first " + lag : "")
                                + (signals.targets().size() > 1 ? "; train a model for each target" : ""));
    }

    private Stream<Channel> channels() {
        return Stream.concat(signals.inputs().stream(), signals.targets().stream());
    }

    private ColumnSummary column(Channel channel) {
        return table.columns().get(table.require(channel.name()));
    }

    private boolean hasOutliers(Channel channel) {
        ColumnSummary column = column(channel);
        return column.min() < channel.low() || column.max() > channel.high();
    }

    private String outlierNote(Channel channel) {
        ColumnSummary column = column(channel);
        return "column '" + channel.name() + "' runs from " + Decimal.spell(channel.low()) + " to "
                + Decimal.spell(channel.high()) + "; values far outside, such as "
                + Decimal.spell(column.max() > channel.high() ? column.max() : column.min())
                + ", are taken for sensor faults and not learned";
    }

    private final class Sampler implements RowVisitor {
        private final SampleVisitor visitor;
        private final ChannelColumns inputColumns = ChannelColumns.required(table, signals.inputs());
        private final ChannelColumns targetColumns = ChannelColumns.required(table, signals.targets());
        private final InputEncoder inputs = new InputEncoder(signals.inputs());
        private final InputEncoder targets = new InputEncoder(signals.targets());
        private final InputEncoder requiredTarget =
                new InputEncoder(List.of(signals.targets().get(Math.max(0, required))));
        private final double[] own = new double[1];
        private final History history = new History(signals, 0);
        private final double[] regressors = new double[signals.taps().size()];
        private long row;

        Sampler(long start, SampleVisitor visitor) {
            row = start;
            this.visitor = visitor;
        }

        @Override
        public void accept(double[] cells, boolean startsRun) {
            if (startsRun) {
                history.clear();
            }
            double[] references = targetColumns.pick(cells);
            int seen = targets.encode(references);
            if (required != ALL) {
                own[0] = references[required];
                seen = requiredTarget.encode(own);
            }
            seen |= inputs.encode(inputColumns.pick(cells));
            int at = history.push(inputs.encoded()) + inputs.encoded().length;
            System.arraycopy(targets.encoded(), 0, history.cells(), at, targets.encoded().length);
            if (row >= from && (seen & InputEncoder.HELD) == 0 && history.isFull(0)) {
                history.gather(0, regressors, 0);
                visitor.accept(row, regressors, targets.encoded());
            }
            row++;
        }
    }
}
