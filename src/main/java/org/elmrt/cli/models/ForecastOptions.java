package org.elmrt.cli.models;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.forecast.ForecastTrainer;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trainer;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** {@code train --ahead}. */
final class ForecastOptions {
    @Option(
            names = "--ahead",
            split = ",",
            paramLabel = "ROWS",
            description = "Forecast the target this many rows ahead, for each number given. Implies --lags auto.")
    private List<Integer> ahead = new ArrayList<>();

    /** Whether to train a forecaster. Refuses options that do not go with one. */
    boolean isChosen(ParseResult parsed) {
        for (String option : List.of(
                "--classify", "--command", "--label-delay", "--free-run", "--target-lags", "--scaling", "--window")) {
            if (!ahead.isEmpty() && parsed.hasMatchedOption(option)) {
                throw new BadInputException(option + " does not go with --ahead");
            }
        }
        return !ahead.isEmpty();
    }

    ForecastTrainer trainer(OptionalInt lags, Trainer method, Settings settings) {
        return new ForecastTrainer(ahead, lags, method, settings);
    }
}
