package org.elmrt.offline.report;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.detect.Detector;
import org.elmrt.model.Channel;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.ChannelColumns;
import org.elmrt.offline.replay.DetectorReplay;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Page.Figure;
import org.elmrt.offline.report.Page.Tone;
import org.elmrt.offline.report.Page.Width;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.elmrt.offline.train.anomaly.HeldOutScores;
import org.elmrt.store.ModelImage;

/** The page for an anomaly model: its score over the log, each alarm with its cause, and the channels that were blamed. */
public final class AnomalyReport {
    private static final int SCORE_POINTS = 10_000;
    private static final int CHANNEL_POINTS = 2000;
    private static final int MOST_CHANNELS_DRAWN = 6;

    /** Alarms closer than this share of the log are listed as one, which also bounds their number. */
    private static final double LEAST_PAUSE = 1.0 / 200;

    // A value this many widths outside the healthy range is off the chart, unless over this share of them are.
    private static final double WILD_WIDTHS = 10;
    private static final double MOST_WILD_SHARE = 0.01;

    private final Table table;
    private final List<Channel> channels;
    private final Envelope scores;
    private final Alarms all;
    private final List<Alarms> episodes = new ArrayList<>();
    private double highest;
    private long row;

    /** Some rows with an alarm. */
    private final class Alarms {
        final long[] blamed = new long[channels.size()];
        long first;
        long last;
        long count;
        double peak;

        void add(double score, int cause) {
            first = count++ == 0 ? row : first;
            last = row;
            peak = Math.max(peak, score);
            blamed[cause]++;
        }

        /** The channels, the most blamed first. */
        List<Integer> ranking() {
            return IntStream.range(0, blamed.length)
                    .boxed()
                    .sorted(Comparator.comparingLong(i -> -blamed[i]))
                    .toList();
        }

        String cause() {
            return channels.get(ranking().get(0)).name();
        }
    }

    private AnomalyReport(Table table, List<Channel> channels) {
        this.table = table;
        this.channels = channels;
        scores = new Envelope(2, table.rows(), SCORE_POINTS);
        all = new Alarms();
    }

    /** Of the scores that the healthy rows had when training held them out. */
    public static AnomalyReport ofTraining(DetectorTrainer.Result result, Table table) {
        AnomalyReport report = new AnomalyReport(table, result.detector().inputs());
        HeldOutScores heldOut = result.heldOut();
        for (int row = 0; row < table.rows(); row++) {
            report.add(heldOut.score(row), heldOut.cause(row));
        }
        return report;
    }

    /** Replays the table on a copy of the detector, and lets {@code listener} hear of each row too. */
    public static AnomalyReport ofReplay(Detector start, Table table, DetectorReplay.Listener listener) {
        ByteBuffer image = new ModelImage(start).seal();
        Detector copy = (Detector) ModelImage.open(Arrays.copyOf(image.array(), image.limit()), "the model");
        AnomalyReport report = new AnomalyReport(table, start.inputs());
        DetectorReplay.run(
                copy,
                table,
                listener.and((detector, status, inputs) -> report.add(detector.score(), detector.cause())));
        return report;
    }

    /** Takes the next row of the table, with the index of the channel most to blame. */
    private void add(double score, int cause) {
        scores.add((double) row, score);
        highest = Math.max(highest, score);
        if (score >= 1) {
            if (all.count == 0 || (double) (row - all.last - 1) > LEAST_PAUSE * (double) table.rows()) {
                episodes.add(new Alarms());
            }
            episodes.get(episodes.size() - 1).add(score, cause);
            all.add(score, cause);
        }
        row++;
    }

    /** {@code how} says how the rows were judged, and {@code summary} is what the command told the user. */
    public Page page(String title, String source, String how, List<String> summary) {
        TimeAxis axis = new TimeAxis(table);
        Page page = new Page(title, axis.describe(source));
        List<Figure> figures = new ArrayList<>(List.of(
                new Figure(
                        "Alarms", Digits.count(all.count), "of " + Digits.count(row) + " " + axis.unit() + "s, " + how),
                new Figure("Highest score", Digits.of(highest), "an alarm starts at 1")));
        if (all.count > 0) {
            figures.add(new Figure("Most blamed", all.cause(), "the first alarm: " + axis.span(all.first, all.first)));
        }
        page.figures(figures);
        double[] edges = axis.x(episodeRows());
        Chart chart = marked(axis.chart("score", scores.column(0)), edges)
                .compressed()
                .line("score", Pen.MODEL, Shape.LINE, scores.column(1))
                .level("threshold", Pen.BAD, 1);
        page.chart(
                Width.FULL,
                "Anomaly score",
                "Alarms are shaded, and named by the channel most to blame. " + scores.caveat(),
                chart);
        if (all.count > 0) {
            addAlarms(page, axis);
        }
        all.ranking().stream()
                .filter(i -> !channels.get(i).isCategorical())
                .limit(MOST_CHANNELS_DRAWN)
                .forEach(i -> addChannel(page, axis, i, edges));
        page.lines("Summary", summary);
        return page;
    }

    /** The first and last row of each. */
    private double[] episodeRows() {
        return episodes.stream()
                .flatMapToDouble(some -> DoubleStream.of((double) some.first, (double) some.last))
                .toArray();
    }

    private Chart marked(Chart chart, double[] edges) {
        for (int i = 0; i < episodes.size(); i++) {
            chart.mark(episodes.get(i).cause(), Pen.BAD, edges[2 * i], edges[2 * i + 1]);
        }
        return chart;
    }

    private void addAlarms(Page page, TimeAxis axis) {
        List<String> spans = axis.spans(episodeRows());
        List<Page.Row> rows = IntStream.range(0, episodes.size())
                .mapToObj(i -> new Page.Row(
                        List.of(
                                spans.get(i),
                                Digits.count(episodes.get(i).count),
                                Digits.of(episodes.get(i).peak),
                                episodes.get(i).cause()),
                        Tone.PLAIN))
                .toList();
        page.table(
                Width.HALF,
                "When",
                "Alarms that follow closely are listed as one.",
                List.of("Period", "Alarms", "Peak", "Blamed"),
                rows);
        page.bars(
                Width.HALF,
                "Why",
                "How many alarms blamed each channel.",
                all.ranking().stream()
                        .filter(i -> all.blamed[i] > 0)
                        .map(i -> new Page.Bar(
                                channels.get(i).name(), (double) all.blamed[i], Digits.count(all.blamed[i])))
                        .toList());
    }

    private void addChannel(Page page, TimeAxis axis, int index, double[] edges) {
        Channel channel = channels.get(index);
        ChannelColumns column = ChannelColumns.required(table, List.of(channel));
        Envelope values = new Envelope(2, table.rows(), CHANNEL_POINTS);
        long[] next = {0};
        table.forEach((cells, startsRun) -> values.add((double) next[0]++, column.pick(cells)[0]));
        Chart chart = marked(axis.chart("", values.column(0)), edges)
                .level("healthy log's range", Pen.GOOD, channel.low())
                .level("healthy log's range", Pen.GOOD, channel.high())
                .line("value", Pen.TRUTH, Shape.LINE, values.column(1));
        page.chart(Width.HALF, channel.name(), fitAxis(chart, channel, values.column(1)) + values.caveat(), chart);
    }

    /** Keeps a few wild values, such as one 65535, from flattening the rest. Returns what to tell the reader of that. */
    private static String fitAxis(Chart chart, Channel channel, double[] values) {
        double reach = WILD_WIDTHS * (channel.high() - channel.low());
        DoublePredicate isWild = value -> value < channel.low() - reach || value > channel.high() + reach;
        double[] wild = Arrays.stream(values).filter(isWild).toArray();
        if (wild.length == 0 || wild.length > Math.ceil(MOST_WILD_SHARE * values.length) || reach == 0) {
            return "";
        }
        DoubleSummaryStatistics shown = DoubleStream.concat(
                        DoubleStream.of(channel.low(), channel.high()), Arrays.stream(values))
                .filter(isWild.negate().and(Double::isFinite))
                .summaryStatistics();
        chart.withRange(shown.getMin(), shown.getMax());
        return "Values far outside the rest, such as " + Digits.of(wild[0], 9) + ", run off the chart. ";
    }
}
