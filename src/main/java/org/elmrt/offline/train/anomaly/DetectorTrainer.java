package org.elmrt.offline.train.anomaly;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.detect.Watched;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Outliers;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.wire.Decimal;

/** Trains a {@link Detector} on a log of a healthy machine. */
public final class DetectorTrainer {
    /** The share of healthy rows with an alarm that the thresholds allow, unless the user says otherwise. */
    public static final double USUAL_FALSE_ALARMS = 0.001;

    /** Ten for each held-out stretch. */
    static final int LEAST_ROWS = 10 * HealthyLog.FOLDS;

    static final String FALSE_ALARMS = "false_alarms_percent";

    /** Training holds the log in memory. */
    private static final int MOST_VALUES = 20_000_000;

    /** The tests of a signal that share the false alarms: two means and the noise. */
    private static final int TESTS = 3;

    /**
     * A detector, and what its held-out rows showed.
     *
     * @param notes what the user should know of the log
     */
    public record Result(Detector detector, HeldOutScores heldOut, List<String> notes) {
        public int heldOutAlarms() {
            return heldOut.alarms();
        }
    }

    private DetectorTrainer() {}

    /**
     * @param names the columns to read
     * @param periodSeconds the time between rows; 0 takes it from the table, if that knows it
     * @param falseAlarms the share of healthy rows that may have an alarm
     * @param missing the numbers and words that stand for "no value"
     */
    public static Result train(
            Table table, List<String> names, double periodSeconds, double falseAlarms, List<String> missing) {
        if (!(falseAlarms >= 1e-8 && falseAlarms <= 0.2)) {
            throw new BadInputException("--false-alarms must be from 0.000001 to 20 percent");
        }
        if (!(periodSeconds >= 0 && Double.isFinite(periodSeconds))) {
            throw new BadInputException("the sample period must be a positive number of seconds, not " + periodSeconds);
        }
        List<String> notes = new ArrayList<>();
        List<Channel> channels = channels(table, names, missing, notes);
        HealthyLog log = new HealthyLog(table, channels);

        int numeric = (int)
                channels.stream().filter(channel -> !channel.isCategorical()).count();
        // Each channel has up to two signals.
        double share = falseAlarms / (2 * TESTS * numeric);
        double caution = Statistics.normalSquare(falseAlarms) / Statistics.normalSquare(USUAL_FALSE_ALARMS);
        HeldOutScores heldOut = new HeldOutScores(log.rows());
        List<ChannelTests> tests = new ChannelFit(log, share, caution, heldOut).tests(channels);
        Map<String, String> facts = Map.of(
                Model.METHOD,
                "anomaly",
                FALSE_ALARMS,
                BigDecimal.valueOf(100 * falseAlarms)
                        .round(new MathContext(6))
                        .stripTrailingZeros()
                        .toPlainString());
        double period =
                periodSeconds != 0 ? periodSeconds : table.periodSeconds().orElse(0);
        return new Result(new Detector(new Watched(channels, period, facts, null), tests, log.rows()), heldOut, notes);
    }

    private static List<Channel> channels(Table table, List<String> names, List<String> missing, List<String> notes) {
        if (table.rows() < LEAST_ROWS) {
            throw new BadInputException(
                    "the log has " + table.rows() + " rows, and --anomaly needs at least " + LEAST_ROWS);
        }
        List<ColumnSummary> columns = Outliers.removed(table);
        List<Channel> channels = new ArrayList<>();
        for (String name : names) {
            ColumnSummary column = columns.get(table.require(name));
            if (column.name().equals(Detector.DECLARE_NORMAL)) {
                continue;
            }
            ColumnSummary whole = table.columns().get(table.require(name));
            if (channels.stream().anyMatch(channel -> channel.name().equals(column.name()))) {
                throw new BadInputException("'" + column.name() + "' is named twice among the inputs");
            }
            channels.add(channel(column, table.rows() - column.missing()).withMissing(missing));
            if (whole.min() < column.min() || whole.max() > column.max()) {
                notes.add("column '" + column.name() + "' has values such as "
                        + Decimal.spell(whole.max() > column.max() ? whole.max() : whole.min())
                        + ", far outside the rest; they are not learned as healthy");
            }
        }
        if (channels.stream().allMatch(Channel::isCategorical)) {
            throw new BadInputException("there is no numeric column to watch; name some with --inputs");
        }
        int width = Limits.require("the number of channels", Signals.width(channels), 1, Detector.MOST_CHANNELS);
        if (table.rows() * width > MOST_VALUES) {
            throw new BadInputException("--anomaly takes at most " + MOST_VALUES / width + " rows of " + width
                    + " channels, not " + table.rows() + "; shorten the log, or use --resample");
        }
        return channels;
    }

    private static Channel channel(ColumnSummary column, long values) {
        if (column.kind() == ColumnSummary.Kind.TEXT) {
            throw new BadInputException(
                    "the column '" + column.name() + "' holds text with too many different values to be a category");
        }
        if (values < LEAST_ROWS) {
            throw new BadInputException("the column '" + column.name() + "' has a value in " + values
                    + " rows, and --anomaly needs at least " + LEAST_ROWS);
        }
        if (column.kind() == ColumnSummary.Kind.CATEGORY) {
            return Channel.categorical(column.name(), column.labels());
        }
        // A channel that never moved has no deviation to scale by, and any change of it is a fault.
        double spread = column.min() < column.max() ? column.deviation() : Math.max(1, Math.abs(column.mean()));
        return new Channel(column.name(), List.of(), column.mean(), 1 / spread, column.min(), column.max());
    }
}
