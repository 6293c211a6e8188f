package org.elmrt.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.elmrt.cli.common.DataOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.ReportOption;
import org.elmrt.cli.common.TerminalProgress;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.bench.StepTiming;
import org.elmrt.offline.data.ColumnChoice;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.forecast.ForecastSummary;
import org.elmrt.offline.forecast.ForecastTrainer;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.TargetLags;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.TimeBudget;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.auto.Auto;
import org.elmrt.offline.train.auto.LagSearch;
import org.elmrt.offline.train.plant.ControlTrainer;
import org.elmrt.offline.train.plant.StepCheck;
import org.elmrt.offline.train.validate.HoldOutRefit;
import org.elmrt.offline.train.validate.Summary;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(modelTransformer = MethodOptions.class)
public final class TrainCommand implements Callable<Integer> {
    private static final double TIMING_SECONDS = 0.03;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "DATA", description = "Logs, a run each; - is standard input.")
    private List<Path> files;

    @Option(names = "--target", paramLabel = "COL[,COL...]", description = "What to predict.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output;

    @Option(
            names = "--inputs",
            paramLabel = "COL[,COL...]",
            description = "What to predict from. Default: every other numeric column and small category.")
    private @Nullable List<String> inputs;

    @Option(names = "--classify", description = "The target's values are labels, even if they look like numbers.")
    private boolean classify;

    @Option(
            names = "--command",
            paramLabel = "COL[,COL...]",
            description = "The actuators, applied after their row's targets are measured. Implies --lags auto.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = "--lags",
            paramLabel = "N|auto",
            description = "Past values of each input and numeric target; auto chooses them. Default: none.")
    private @Nullable String lags;

    @Option(
            names = "--label-delay",
            paramLabel = "D",
            description = "A row's target is known just before the row D later. Default: 1.")
    private int labelDelay = 1;

    @Option(
            names = "--period",
            paramLabel = "SECONDS",
            description = "The time between rows. Default: from a time column.")
    private double period;

    @Option(
            names = "--scaling",
            paramLabel = "NAME",
            description = "standard (the default), range (as in the papers) or none.")
    private Scaling scaling = Scaling.STANDARD;

    @Mixin
    private AnomalyOptions anomaly = new AnomalyOptions();

    @Mixin
    private ForecastOptions forecasts = new ForecastOptions();

    @Mixin
    private WindowOptions windows = new WindowOptions();

    @Mixin
    private DataOptions data;

    @Mixin
    private Outputs outputs = new Outputs();

    @Mixin
    private ReportOption report;

    @Override
    public Integer call() throws IOException {
        ParseResult parsed = spec.commandLine().getParseResult();
        Job job = anomaly.isChosen(parsed) ? this::trainDetector : predictorJob(parsed);
        windows.check(parsed);
        outputs.claim(output, Outputs.Kind.MODEL, files);
        report.claim(outputs, files);
        try (Table table = data.read(
                        files,
                        options -> options.withLabelColumns(classify ? Set.copyOf(targets) : Set.of())
                                .withReferences(commands.isEmpty() ? Set.copyOf(targets) : Set.of())
                                .withSwitchColumns(Set.copyOf(commands)));
                TerminalProgress progress = new TerminalProgress();
                WindowOptions.Seen seen = see(table, progress)) {
            job.train(table, seen, progress);
        }
        return 0;
    }

    /** Trains one kind of model, writes it, and prints its summary. */
    private interface Job {
        void train(Table table, WindowOptions.Seen seen, TerminalProgress progress) throws IOException;
    }

    /** Checks the options first, so that a mistake shows before a long log is read. */
    private Job predictorJob(ParseResult parsed) {
        Trainer named = Methods.named(MethodOptions.method(parsed));
        Settings settings = MethodOptions.settings(parsed);
        if (named instanceof Auto && scaling != Scaling.STANDARD) {
            throw new BadInputException("the method auto does not use --scaling");
        }
        OptionalInt givenLags = givenLags(settings);
        if (forecasts.isChosen(parsed)) {
            ForecastTrainer trainer =
                    forecasts.trainer(lags == null ? OptionalInt.empty() : givenLags, named, settings);
            trainer.method().requireUsed(settings);
            return (table, seen, progress) -> trainForecaster(trainer, table, seen, progress);
        }
        boolean forControl = !commands.isEmpty() && named instanceof Auto && !settings.has(Auto.FREE_RUN);
        Trainer method = forControl
                ? new ControlTrainer(givenLags)
                : named instanceof Auto && givenLags.isEmpty() ? Auto.CHOOSING_LAGS : named;
        method.requireUsed(settings);
        return (table, seen, progress) -> trainEstimator(method, settings, table, seen, progress);
    }

    private void trainEstimator(
            Trainer method, Settings settings, Table table, WindowOptions.Seen seen, TerminalProgress progress)
            throws IOException {
        OptionalInt givenLags = givenLags(settings);
        TrainingSet set = trainingSet(table, seen, givenLags.orElse(1));
        set = set.with(TargetLags.of(settings).apply(set.signals()));
        set.notes().forEach(System.err::println);
        boolean forControl = method instanceof ControlTrainer;
        if (!commands.isEmpty() && !forControl) {
            StepCheck.require(set);
        }
        Progress timed = TimeBudget.around(progress, settings);
        if (givenLags.isEmpty() && !forControl && !(method instanceof Auto)) {
            set = LagSearch.choose(set, settings, timed);
        }
        Trained trained = method.train(set, settings, timed);
        keepOldModelIfStopped(progress);
        ModelFile.write(output, seen.finish(trained.estimator()));
        HeldOut heldOut = trained.heldOut() != null
                ? trained.heldOut()
                : HoldOutRefit.of(method, set, settings, timed).orElse(null);
        progress.endStage();
        summarize(set, trained, heldOut, seen.describe());
    }

    private void trainForecaster(
            ForecastTrainer trainer, Table table, WindowOptions.Seen seen, TerminalProgress progress)
            throws IOException {
        TrainingSet set = trainingSet(table, seen, 1);
        set.notes().forEach(System.err::println);
        ForecastTrainer.Result result = trainer.train(set, TimeBudget.around(progress, trainer.settings()));
        keepOldModelIfStopped(progress);
        ModelFile.write(output, result.forecaster());
        progress.endStage();
        ForecastSummary summary = ForecastSummary.of(result, table);
        summary.lines().forEach(System.out::println);
        System.out.flush();
        summary.warnings().forEach(System.err::println);
        report.writeTraining(files, table, result, summary);
    }

    private void trainDetector(Table table, WindowOptions.Seen seen, TerminalProgress progress) throws IOException {
        progress.endStage();
        report.writeTraining(files, seen.table(), anomaly.train(seen, data.missing(), output), seen.describe());
    }

    private TrainingSet trainingSet(Table table, WindowOptions.Seen seen, int lagCount) {
        TrainingSet set = new Task(
                        seen.inputs(),
                        ColumnChoice.named(table, targets),
                        ColumnChoice.named(table, commands),
                        lagCount,
                        labelDelay,
                        seen.periodSeconds(),
                        scaling)
                .on(seen.table());
        return set.with(seen.withMissing(set.signals(), data.missing()));
    }

    private void keepOldModelIfStopped(Progress progress) throws IOException {
        if (progress.shouldStop()) {
            Outputs.keepCopy(output);
        }
    }

    private WindowOptions.Seen see(Table table, Progress progress) {
        table.notes().forEach(System.err::println);
        List<String> predicted = ColumnChoice.named(table, targets);
        return windows.see(table, inputs(table, predicted), predicted, period, data.missing(), progress);
    }

    /** Empty when the lags are to be chosen. */
    private OptionalInt givenLags(Settings settings) {
        if (lags == null) {
            return !commands.isEmpty() || settings.has(Auto.FREE_RUN) ? OptionalInt.empty() : OptionalInt.of(0);
        }
        if (!lags.matches("(?i)auto|-?\\d{1,9}")) {
            throw new BadInputException("--lags takes a whole number or auto, not '" + lags + "'");
        }
        return lags.equalsIgnoreCase("auto") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(lags));
    }

    private void summarize(TrainingSet set, Trained trained, @Nullable HeldOut heldOut, List<String> window)
            throws IOException {
        double stepNanos = StepTiming.of(trained.estimator(), TIMING_SECONDS).best();
        Summary summary = Summary.of(set, trained.estimator(), heldOut, stepNanos);
        List<String> warnings = summary.warnings().stream()
                .map(warning -> "warning: " + warning)
                .toList();
        trained.notes().forEach(System.err::println);
        window.forEach(System.out::println);
        summary.lines().forEach(System.out::println);
        System.out.flush();
        warnings.forEach(System.err::println);
        if (heldOut != null) {
            List<String> lines = Stream.of(trained.notes(), window, summary.lines(), warnings)
                    .flatMap(List::stream)
                    .toList();
            report.writeTraining(files, set.table(), trained, heldOut, lines);
        } else if (spec.commandLine().getParseResult().hasMatchedOption("--report")) {
            System.err.println("warning: no report was written, since it shows the held-out rows");
        }
    }

    private List<String> inputs(Table table, List<String> predicted) {
        List<String> names = new ArrayList<>();
        if (inputs == null) {
            ColumnChoice choice = windows.narrow(ColumnChoice.of(table, predicted), table);
            System.err.println(choice.account());
            names.addAll(choice.inputs());
        } else {
            names.addAll(ColumnChoice.named(table, inputs));
        }
        for (String command : ColumnChoice.named(table, commands)) {
            if (names.stream().noneMatch(name -> table.require(name) == table.require(command))) {
                names.add(command);
            }
        }
        return names;
    }
}
