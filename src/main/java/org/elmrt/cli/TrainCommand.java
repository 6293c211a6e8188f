package org.elmrt.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.elmrt.offline.data.ColumnChoice;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.Trainer;
import org.elmrt.store.AtomicFile;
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
final class TrainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "DATA", description = "Logs, a run each; - is standard input.")
    private List<Path> files;

    @Option(names = "--target", required = true, split = ",", paramLabel = "COL", description = "What to predict.")
    private List<String> targets;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output;

    @Option(
            names = "--inputs",
            split = ",",
            paramLabel = "COL",
            description = "What to predict from. Default: every other numeric column and small category.")
    private @Nullable List<String> inputs;

    @Option(names = "--classify", description = "The target's values are labels, even if they look like numbers.")
    private boolean classify;

    @Option(
            names = "--command",
            paramLabel = "COL",
            description = "The actuator, applied after its row's target is measured.")
    private @Nullable String command;

    @Option(names = "--lags", paramLabel = "N", description = "Past values of each input and target. Default: none.")
    private int lags;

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
    private DataOptions data;

    @Override
    public Integer call() throws IOException {
        ParseResult parsed = spec.commandLine().getParseResult();
        Trainer method = Methods.named(MethodOptions.method(parsed));
        Settings settings = MethodOptions.settings(parsed);
        method.requireUsed(settings);
        AtomicFile.requireWritable(output, files);
        try (Table table =
                        Table.read(files, data.options().withLabelColumns(classify ? Set.copyOf(targets) : Set.of()));
                TerminalProgress progress = new TerminalProgress()) {
            table.notes().forEach(System.err::println);
            Task task = new Task(inputs(table), targets, command, lags, labelDelay, period, scaling);
            Trained trained = method.train(task.on(table), settings, progress);
            progress.endStage();
            ModelFile.write(output, trained.estimator());
            trained.notes().forEach(System.err::println);
        }
        return 0;
    }

    private List<String> inputs(Table table) {
        List<String> names = new ArrayList<>();
        if (inputs == null) {
            ColumnChoice choice = ColumnChoice.of(table, targets);
            System.err.println(choice.account());
            names.addAll(choice.inputs());
        } else {
            names.addAll(inputs);
        }
        String actuator = command;
        if (actuator != null && names.stream().noneMatch(name -> table.require(name) == table.require(actuator))) {
            names.add(actuator);
        }
        return names;
    }
}
