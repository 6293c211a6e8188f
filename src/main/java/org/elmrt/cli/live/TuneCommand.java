package org.elmrt.cli.live;

import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.elmrt.channel.FrameChannel;
import org.elmrt.cli.common.ColumnsOption;
import org.elmrt.cli.common.LinkOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.StopSignals;
import org.elmrt.cli.common.TerminalProgress;
import org.elmrt.loop.Watchdog;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.plant.ControlTrainer;
import org.elmrt.recording.Guard;
import org.elmrt.service.ConsoleLog;
import org.elmrt.store.ModelFile;
import org.elmrt.tune.TuneSettings;
import org.elmrt.tune.Tuner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command
@SuppressWarnings("NullAway.Init")
public final class TuneCommand implements Callable<Integer> {
    @Mixin
    private LinkOptions port = new LinkOptions();

    @Mixin
    private RunConfigOption config = new RunConfigOption();

    @Option(
            names = "--target",
            required = true,
            split = ",",
            paramLabel = "COL",
            description = "The outputs to control or to watch.")
    private List<String> targets = new ArrayList<>();

    @Mixin
    private ActuatorOptions actuators = new ActuatorOptions();

    @Option(
            names = "--setpoint",
            required = true,
            paramLabel = "[COL=]VALUE",
            description =
                    "Where an output will mostly work. Without a name it is the first target's. A target may have none.")
    private List<String> setpoints = new ArrayList<>();

    @Option(
            names = "--stop-outside",
            required = true,
            paramLabel = "COL=LO:HI",
            description =
                    "End at the safe commands when a target leaves this range. Each needs one, and must start inside.")
    private List<String> stopOutside = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path model;

    @Option(
            names = "--log",
            paramLabel = "FILE.csv",
            description = "The log to keep (default: a new file named after the model).")
    private @Nullable Path log;

    @Option(
            names = "--inputs",
            split = ",",
            paramLabel = "COL",
            description = "Measured disturbances to log and train on (default: none).")
    private List<String> inputs = new ArrayList<>();

    @Mixin
    private ColumnsOption columns = new ColumnsOption();

    @Option(
            names = "--wait",
            paramLabel = "SAMPLES",
            description = "Give up if the whole command has not moved the output after this long (default: 300).")
    private int patience = 300;

    @Option(
            names = "--stale-after",
            paramLabel = "SECONDS",
            description = "Send the safe command after this long without a frame (default: three sample periods).")
    private @Nullable Double staleAfterSeconds;

    @Mixin
    private Outputs outputs = new Outputs();

    @Override
    @SuppressWarnings({"try", "ClosingStandardOutputStreams"}) // The signals only need to be open.
    public Integer call() throws IOException, InterruptedException {
        config.applyTo(port);
        TuneSettings settings = settings();
        Watchdog watchdog = ControlOptions.watchdog(staleAfterSeconds);
        Path logFile = log == null ? unusedLog() : log;
        outputs.claim(model, Outputs.Kind.MODEL, List.of());
        outputs.claim(logFile, Outputs.Kind.LOG, List.of());
        Tuner tuner;
        String objection;
        try (ConsoleLog console = new ConsoleLog(
                        System.err, TerminalProgress.standardErrorIsTerminal() && !port.isStandardStreams());
                FrameChannel channel = port.channel(settings.schema(), columns::framing, console)) {
            tuner = new Tuner(settings, channel, watchdog);
            try (Writer out = Files.newBufferedWriter(logFile);
                    StopSignals signals = new StopSignals(tuner::stop)) {
                console.accept("ready: tuning " + String.join(", ", targets) + " about " + String.join(", ", setpoints)
                        + "; Ctrl-C stops");
                objection = tuner.run(out, console, status -> console.showStatusOrStop(status, tuner::stop));
            } finally {
                if (Files.isRegularFile(logFile) && Files.size(logFile) == 0) {
                    Files.delete(logFile);
                }
            }
        }
        if (objection != null) {
            throw new IllegalStateException("stopped at the safe command, without a model: " + objection
                    + (tuner.samples() > 0 ? ". The log is " + logFile : ""));
        }
        System.err.println(
                "the test is over after " + tuner.samples() + " samples, at the safe command; the log is " + logFile);
        Trained trained = tuner.train();
        ModelFile.write(model, trained.estimator());
        // On the standard streams, standard output is the board's.
        PrintStream out = port.isStandardStreams() ? System.err : System.out;
        trained.notes().stream()
                .filter(note -> !note.equals(ControlTrainer.NEXT_STEP))
                .forEach(out::println);
        out.println("to close the loop: elmrt run " + model + config.repeated() + " --port "
                + port.name() + actuators.words()
                + settings.outputs().stream()
                        .filter(output -> !output.hasSetpoint())
                        .map(output -> " --keep " + output.bounds().column() + "="
                                + output.bounds().range())
                        .collect(Collectors.joining()));
        return 0;
    }

    private TuneSettings settings() {
        List<String> named = setpoints.stream()
                .map(word -> word.contains("=") ? word : targets.get(0) + "=" + word)
                .toList();
        Map<String, double[]> wanted = NamedNumbers.of("--setpoint", named, targets, "VALUE");
        List<Guard> guards = StepOptions.guards(stopOutside, targets);
        List<TuneSettings.Output> all = new ArrayList<>();
        for (String target : targets) {
            Guard bounds = guards.stream()
                    .filter(guard -> guard.column().equals(target))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(
                            "every target needs its range: give --stop-outside " + target + "=LO:HI"));
            all.add(new TuneSettings.Output(bounds, wanted.getOrDefault(target, new double[] {Double.NaN})[0]));
        }
        return new TuneSettings(all, actuators.named(), inputs, patience);
    }

    /** For heater.elm, the first of heater.csv, heater-2.csv and so on that does not exist. */
    private Path unusedLog() {
        String stem = String.valueOf(model.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        for (int number = 1; ; number++) {
            Path name = model.resolveSibling(stem + (number == 1 ? "" : "-" + number) + ".csv");
            if (!Files.exists(name, LinkOption.NOFOLLOW_LINKS) && !name.equals(model)) {
                return name;
            }
        }
    }
}
