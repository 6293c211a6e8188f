package org.elmrt.cli.models;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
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
import org.elmrt.offline.forecast.ForecastReplay;
import org.elmrt.offline.forecast.ForecastScore;
import org.elmrt.offline.forecast.ForecastWriter;
import org.elmrt.offline.replay.AlarmCount;
import org.elmrt.offline.replay.AnomalyWriter;
import org.elmrt.offline.replay.DetectorReplay;
import org.elmrt.offline.replay.FileOrderOutput;
import org.elmrt.offline.replay.LastReference;
import org.elmrt.offline.replay.NewLabels;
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
            description = "Logs, a run each; - is standard input.")
    private List<Path> files;

    @Option(
            names = "--start",
            paramLabel = "ROW",
            description = "Set the model's clock, 0 being the first training row, and empty its lags.")
    private @Nullable Long start;

    @Option(
            names = "--period",
            paramLabel = "SECONDS",
            description = "The time between rows. Default: from a time column.")
    private @Nullable Double rowSeconds;

    @Mixin
    private DataOptions data;

    private @Nullable List<Long> lastRows;

    /** For a model with a window, the number of each one's last row in the files. */
    @Nullable
    List<Long> lastRows() {
        return lastRows;
    }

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
            lastRows =
                    windows.lastRows().stream().map(log.fileOrder()::listedAs).toList();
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
                        // A device knows only the codes that its model has kept.
                        .keepingCodes()
                        .withAssumedHeaders(UnnamedColumns.withoutTargets(reader)));
        UnnamedColumns.requireCertain(reader, table);
        table.notes().forEach(System.err::println);
        if (countsRows(reader)) {
            table.fileOrder().requireKnown();
            requirePeriod(table, period);
        }
        reader.inputs().forEach(input -> NewLabels.unknown(table, input).ifPresent(System.err::println));
        return table;
    }

    /** Whether its answers depend on the order and the pace of the rows. */
    private static boolean countsRows(Signature reader) {
        return !(reader instanceof Model network)
                || network.window() != null
                || network.signals().longestLag() > 0
                || network.time().count() > 1;
    }

    private void requirePeriod(Table table, double period) {
        double found =
                rowSeconds != null ? rowSeconds : table.usualStepSeconds().orElse(period);
        if (period > 0 && !(Math.abs(Math.log(found / period)) <= Math.log(SAME_PERIOD))) {
            throw new BadInputException("the rows come every " + Digits.of(found) + " s, but the model's period is "
                    + Digits.of(period) + " s; --resample " + Digits.of(period) + " brings them to it, and --period "
                    + Digits.of(period) + " takes them as they are");
        }
    }

    /** Prints the predictions on standard output and the score on standard error. */
    void print(LiveModel live, Table table) throws IOException {
        try (FileOrderOutput lines = new FileOrderOutput(table.fileOrder(), System.out)) {
            PrintStream out = new PrintStream(lines, false, StandardCharsets.UTF_8);
            if (live instanceof Detector detector) {
                AnomalyWriter writer = new AnomalyWriter(detector, lastRows, out);
                AlarmCount alarms = new AlarmCount(detector, table, lastRows);
                DetectorReplay.run(detector, table, writer.and(alarms));
                writer.flush();
                System.err.println(alarms.summary());
            } else if (live instanceof Forecaster forecaster) {
                print(forecaster, table, out);
            } else {
                print((Estimator) live, table, out);
            }
        }
    }

    private static void print(Forecaster forecaster, Table table, PrintStream out) {
        if (ForecastReplay.lacksDates(forecaster, table)) {
            System.err.println(
                    "warning: the rows have no dates, so they are taken to follow the last that the model saw");
        }
        ForecastScore score = new ForecastScore(forecaster.model());
        ForecastWriter writer = new ForecastWriter(forecaster.model(), out);
        ForecastReplay.run(forecaster, table, 0, writer.and(score));
        writer.flush();
        score.lines().forEach(System.err::println);
        score.warnings().forEach(System.err::println);
    }

    private void print(Estimator estimator, Table table, PrintStream out) {
        Score score = new Score(estimator.model().targets());
        LastReference baseline = new LastReference(estimator.model().signals());
        List<Channel> before = estimator.targets();
        PredictionWriter writer = new PredictionWriter(estimator.model().targets(), lastRows, out);
        long rejected = Replay.run(estimator, table, writer.and(score).and(baseline));
        writer.flush();
        score.lines().forEach(System.err::println);
        baseline.lines().forEach(System.err::println);
        if (rejected > 0 && estimator.isLearning()) {
            System.err.println(
                    "not learned: " + rejected
                            + " of the references, which looked like glitches or fault codes. They count in the error; --missing leaves a code out");
        }
        NewLabels.lines(table, before, estimator.targets()).forEach(System.err::println);
    }
}
