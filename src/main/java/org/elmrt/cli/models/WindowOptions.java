package org.elmrt.cli.models;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.ColumnChoice;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.UnnamedColumns;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.anomaly.HealthyWindows;
import org.elmrt.offline.train.windowing.WindowSearch;
import org.elmrt.offline.windows.WindowTable;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** {@code --window} and {@code --hop}. Without them, logs and models pass through as they are. */
final class WindowOptions {
    @Option(
            names = "--window",
            paramLabel = "N|auto",
            description = "Rows are raw samples: learn from the statistics and spectrum of each N.")
    private @Nullable String length;

    @Option(
            names = "--hop",
            paramLabel = "H",
            description = "The samples from one answer to the next. Default: the window.")
    private @Nullable Integer hop;

    /**
     * What a trainer sees of a log.
     *
     * @param table the log itself, or its windows
     */
    record Seen(
            Table log,
            Table table,
            List<String> inputs,
            double periodSeconds,
            @Nullable Window window) implements AutoCloseable {
        /** The codes for "no value" are those of samples, and no feature is one. */
        Signals withMissing(Signals signals, List<String> codes) {
            return window == null
                    ? signals.withMissing(codes)
                    : signals.withMissing(codes).withInputs(signals.inputs());
        }

        /** The trained model, reading what the log holds. */
        Estimator finish(Estimator trained) {
            return window == null
                    ? trained
                    : trained.with(
                            UnnamedColumns.noting(trained.model(), log).withWindow(window), trained.adaptation());
        }

        /** The line of the summary. */
        List<String> describe() {

            if (window == null) {
                return List.of();
            }
            List<String> offsets = window.sources().stream()
                    .filter(source -> !source.hasLevel())
                    .map(Window.Source::name)
                    .toList();
            return List.of("window:   " + window.length() + " samples, hop " + window.hop() + ", "
                    + window.centers().size() + " bands; the rows below are the log's " + table.rows() + " windows"
                    + (offsets.isEmpty()
                            ? ""
                            : "; the level of " + String.join(", ", offsets) + " is taken for an offset"));
        }

        @Override
        public void close() {
            if (window != null) {
                table.close();
            }
        }
    }

    /** Refuses what does not go with a window, before any file is read. */
    void check(ParseResult parsed) {
        if (length == null) {
            if (hop != null) {
                throw new BadInputException("--hop needs --window");
            }
            return;
        }
        if (!length.matches("(?i)auto|-?\\d{1,9}")) {
            throw new BadInputException("--window takes a whole number or auto, not '" + length + "'");
        }
        if (!length.equalsIgnoreCase("auto")) {
            Limits.require("--window", Integer.parseInt(length), Window.SHORTEST, Window.LONGEST);
        }
        if (hop != null) {
            Limits.require("--hop", hop, 1, Window.LONGEST);
        }
        for (String option : List.of("--command", "--free-run", "--ahead")) {
            if (parsed.hasMatchedOption(option)) {
                throw new BadInputException(option + " does not go with --window");
            }
        }
        for (String option : List.of("--lags", "--target-lags", "--label-delay", "--input-bases", "--output-bases")) {
            if (hop != null && parsed.hasMatchedOption(option)) {
                throw new BadInputException(option + " counts whole windows, so it does not go with --hop");
            }
        }
    }

    /** @param periodSeconds the user's time between rows, or 0 */
    Seen see(
            Table log,
            List<String> inputs,
            List<String> targets,
            double periodSeconds,
            List<String> missing,
            Progress progress) {
        if (length == null) {
            return new Seen(log, log, inputs, periodSeconds, null);
        }
        if (!(periodSeconds >= 0 && Double.isFinite(periodSeconds))) {
            throw new BadInputException("the sample period must be a positive number of seconds, not " + periodSeconds);
        }
        log.fileOrder().requireKnown();
        double period = periodSeconds > 0 ? periodSeconds : log.periodSeconds().orElse(0);
        List<String> channels = inputs.stream()
                .filter(name -> !name.equals(Detector.DECLARE_NORMAL))
                .toList();
        WindowSearch search = new WindowSearch(log, channels, targets, period, missing, progress);
        boolean auto = length.equalsIgnoreCase("auto");
        Window fitted = targets.isEmpty()
                ? search.withoutTargets(auto ? HealthyWindows.chooseLength(log, search) : Integer.parseInt(length))
                : auto ? search.withBestLength() : search.withLength(Integer.parseInt(length));
        Window served = hop == null ? fitted : fitted.withHop(hop);
        Table windows = targets.isEmpty()
                ? HealthyWindows.of(log, served)
                : WindowTable.training(log, fitted, targets).table();
        return new Seen(log, windows, fitted.features(), served.hop() * period, served);
    }

    /** A category has no spectrum. */
    ColumnChoice narrow(ColumnChoice choice, Table log) {
        if (length == null) {
            return choice;
        }
        Map<Boolean, List<String>> numeric = choice.inputs().stream()
                .collect(Collectors.partitioningBy(
                        name -> log.columns().get(log.require(name)).labels().isEmpty()));
        return new ColumnChoice(
                numeric.getOrDefault(true, List.of()),
                Stream.concat(
                                choice.leftOut().stream(),
                                numeric.getOrDefault(false, List.of()).stream().map(name -> name + " (labels)"))
                        .toList());
    }
}
