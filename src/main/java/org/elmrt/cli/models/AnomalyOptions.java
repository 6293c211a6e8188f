package org.elmrt.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Setting;
import org.elmrt.offline.train.anomaly.DetectorSummary;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** {@code train --anomaly}. */
final class AnomalyOptions {
    /** Those of {@code train} itself. All that say how to read a file also apply. */
    private static final Set<String> WITH_A_TARGET = Set.of(
            "--target", "--classify", "--command", "--lags", "--label-delay", "--scaling", "--method", "--ahead");

    @Option(
            names = "--anomaly",
            description = "The log is of a healthy machine: learn to raise an alarm at anything else.")
    private boolean anomaly;

    @Option(
            names = "--false-alarms",
            paramLabel = "PERCENT",
            description =
                    "With --anomaly, the share of healthy rows that may have an alarm; more finds smaller faults. Default: 0.1.")
    private @Nullable Double percent;

    /** Whether to train an anomaly model. Refuses options that do not go with the answer. */
    boolean isChosen(ParseResult parsed) {
        if (!anomaly && percent != null) {
            throw new BadInputException("--false-alarms needs --anomaly");
        }
        if (!anomaly && !parsed.hasMatchedOption("--target")) {
            throw new BadInputException(
                    "name what to predict with --target, or learn a healthy machine with --anomaly");
        }
        Stream.concat(
                        WITH_A_TARGET.stream().sorted(),
                        Methods.settings().stream().map(Setting::flag))
                .filter(option -> anomaly && parsed.hasMatchedOption(option))
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInputException(option + " does not go with --anomaly");
                });
        return anomaly;
    }

    /** Trains, writes the model, and prints the summary. */
    DetectorTrainer.Result train(WindowOptions.Seen seen, List<String> missing, Path output) throws IOException {
        seen.log().fileOrder().requireKnown();
        DetectorTrainer.Result result = DetectorTrainer.train(
                seen.table(),
                seen.inputs(),
                seen.periodSeconds(),
                percent == null ? DetectorTrainer.USUAL_FALSE_ALARMS : percent / 100,
                seen.window() == null ? missing : List.of());
        ModelFile.write(output, result.detector().withWindow(seen.window()));
        result.notes().forEach(System.err::println);
        seen.describe().forEach(System.out::println);
        DetectorSummary.lines(result).forEach(System.out::println);
        return result;
    }
}
