package org.elmrt.cli.models;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.cli.common.DataOptions;
import org.elmrt.detect.Detector;
import org.elmrt.detect.Watched;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signature;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.forecast.ForecastReplay;
import org.elmrt.offline.forecast.ForecastScore;
import org.elmrt.offline.forecast.ForecastWriter;
import org.elmrt.offline.replay.AnomalyWriter;
import org.elmrt.offline.replay.DetectorReplay;
import org.elmrt.offline.replay.LastReference;
import org.elmrt.offline.replay.PredictionWriter;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.replay.UnnamedColumns;
import org.elmrt.offline.report.Digits;
import org.elmrt.offline.windows.WindowTable;
import org.elmrt.store.ModelFile;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code predict} and {@code replay} share: a model, its data, and the printed result. */
final class ReplayOptions {
    /** Periods within this factor count as one, as they do in {@code run}. */
    private static final double SAME_PERIOD = 1.4;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model or a checkpoint.")
    private Path model;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "DATA",
            description = "Files of rows in time order; - is standard input.")
    private List<Path> files;

    @Option(
            names = "--start",
            paramLabel = "ROW",
            description = "Set the model's clock, 0 being the first training row, and empty its lags.")
    private @Nullable Long start;

    @Mixin
    private DataOptions data;

    private @Nullable List<Long> lastRows;

    List<Path> files() {
        return files;
    }

    List<Path> modelAndFiles() {
        return Stream.concat(Stream.of(model), files.stream()).toList();
    }

    LiveModel open() {
        if (start != null && start < 0) {
            throw new BadInputException("--start must be 0 or more, not " + start);
        }
        LiveModel opened = ModelFile.open(model);
        if (start != null && opened instanceof Estimator estimator) {
            estimator.startAt(start);
        } else if (start != null) {
            opened.gap(0);
        }
        return opened;
    }

    /** The rows that the model reads: with a window, one for each window. */
    Table table(Signature reader) {
        Window window = reader.window();
        if (window == null) {
            return read(reader, reader.periodSeconds());
        }
        try (Table log = read(reader, window.periodSeconds())) {
            WindowTable windows = WindowTable.replaying(
                    log,
                    window,
                    reader instanceof Watched
                            ? List.of(Detector.DECLARE_NORMAL)
                            : reader.targets().stream().map(Channel::name).toList());
            lastRows = windows.lastRows();
            return windows.table();
        }
    }

    private Table read(Signature reader, double period) {
        Set<String> labelled = Stream.concat(reader.inputs().stream(), reader.targets().stream())
                .filter(Channel::isCategorical)
                .map(Channel::name)
                .collect(Collectors.toSet());
        Set<String> numeric = Stream.concat(
                        reader.inputs().stream().filter(Channel::isSwitch).map(Channel::name),
                        reader instanceof Watched ? Stream.of(Detector.DECLARE_NORMAL) : Stream.empty())
                .collect(Collectors.toSet());
        Set<String> references =
                reader instanceof Model network && network.signals().hasCommand()
                        ? Set.of()
                        : reader.targets().stream().map(Channel::name).collect(Collectors.toSet());
        Window window = reader.window();
        data.addMissing(
                window != null
                        ? window.missing()
                        : (reader instanceof Watched ? reader.inputs() : reader.targets())
                                .get(0)
                                .missing());
        Table table = data.read(
                files,
                options -> options.withLabelColumns(labelled)
                        .withSwitchColumns(numeric)
                        .withReferences(references)
                        .withTagSeconds(period)
                        .withAssumedHeaders(UnnamedColumns.withoutTargets(reader)));
        UnnamedColumns.requireCertain(reader, table);
        table.notes().forEach(System.err::println);
        if (period > 0 && Math.abs(Math.log(table.periodSeconds().orElse(period) / period)) > Math.log(SAME_PERIOD)) {
            System.err.println("warning: the rows come every "
                    + Digits.of(table.periodSeconds().orElse(0)) + " s, but the model's period is " + Digits.of(period)
                    + " s; --resample " + Digits.of(period) + " brings them to it");
        }
        reader.inputs().forEach(input -> reportNewLabels(table, input));

        return table;
    }

    private static void reportNewLabels(Table table, Channel channel) {
        if (channel.isCategorical() && table.find(channel.name()) >= 0) {
            ColumnSummary column = table.columns().get(table.require(channel.name()));
            int[] indices = column.indicesIn(channel.labels());
            List<String> unknown = IntStream.range(0, indices.length)
                    .filter(i -> indices[i] < 0)
                    .mapToObj(column.labels()::get)
                    .toList();
            if (!unknown.isEmpty()) {
                System.err.println("column '" + column.name() + "' has labels that the model never saw: "
                        + String.join(", ", unknown) + "; it knows " + String.join(", ", channel.labels()));
            }
        }
    }

    /** Prints the predictions on standard output and the score on standard error. */
    void print(LiveModel live, Table table) {
        if (live instanceof Detector detector) {
            AnomalyWriter writer = new AnomalyWriter(detector, lastRows, System.out);
            DetectorReplay.run(detector, table, writer);
            writer.flush();
            System.err.println(writer.summary());
        } else if (live instanceof Forecaster forecaster) {
            print(forecaster, table);
        } else {
            print((Estimator) live, table);
        }
    }

    private static void print(Forecaster forecaster, Table table) {
        if (ForecastReplay.lacksDates(forecaster, table)) {
            System.err.println(
                    "warning: the rows have no dates, so they are taken to follow the last that the model saw");
        }
        ForecastScore score = new ForecastScore(forecaster.model());
        ForecastWriter writer = new ForecastWriter(forecaster.model(), System.out);
        ForecastReplay.run(forecaster, table, 0, writer.and(score));
        writer.flush();
        score.lines().forEach(System.err::println);
        score.warnings().forEach(System.err::println);
    }

    private void print(Estimator estimator, Table table) {
        Score score = new Score(estimator.model().targets());
        LastReference baseline = new LastReference(estimator.model().signals());
        List<Channel> before = estimator.targets();
        PredictionWriter writer = new PredictionWriter(estimator.model().targets(), lastRows, System.out);
        Replay.run(estimator, table, writer.and(score).and(baseline));
        writer.flush();
        score.lines().forEach(System.err::println);
        baseline.lines().forEach(System.err::println);
        List<Channel> after = estimator.targets();
        for (int t = 0; t < after.size(); t++) {
            List<String> gained = new ArrayList<>(after.get(t).labels());
            gained.removeAll(before.get(t).labels());
            if (!gained.isEmpty()) {
                System.err.println("'" + after.get(t).name() + "' has new classes: " + String.join(", ", gained));
            }
            reportNewLabels(table, after.get(t));
        }
    }
}
