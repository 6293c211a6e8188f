package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.ColumnsOption;
import org.elmrt.cli.common.LearningOptions;
import org.elmrt.cli.common.LinkOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.StopSignals;
import org.elmrt.cli.common.TerminalProgress;
import org.elmrt.journal.Journal;
import org.elmrt.model.BadInputException;
import org.elmrt.monitor.Monitor;
import org.elmrt.service.Checkpointing;
import org.elmrt.service.ConsoleLog;
import org.elmrt.service.OrderSocket;
import org.elmrt.service.Service;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command
@SuppressWarnings("NullAway.Init")
public final class RunCommand implements Callable<Integer> {
    private static final double USUAL_CHECKPOINT_SECONDS = 600;
    private static final double USUAL_LOG_MEGABYTES = 100;

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A file from 'elmrt train'. It is only read.")
    private @Nullable Path model;

    @Option(
            names = "--config",
            paramLabel = "FILE.toml",
            description = "Take settings from a file, whose keys are these options and 'model'. Flags win over it.")
    private @Nullable Path config;

    @Mixin
    private LinkOptions port = new LinkOptions();

    @Mixin
    private ColumnsOption columns = new ColumnsOption();

    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description =
                    "Save what is learned here, and resume from it at the start (default for an open loop on a serial port: MODEL.learned-PORT).")
    private @Nullable Path checkpoint;

    @Option(names = "--no-checkpoint", description = "Start from the trained model, and save nothing.")
    private boolean noCheckpoint;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "SECONDS",
            description = "The time between saves (default: 600). It also saves when it stops.")
    private @Nullable Double checkpointSeconds;

    @Option(names = "--frozen", description = "Start with learning switched off.")
    private boolean frozen;

    @Mixin
    private LearningOptions learning;

    @Option(
            names = "--max-age",
            paramLabel = "FRAMES",
            description =
                    "The greatest age of a late reference (default: the larger of 1024 and twice the label delay).")
    private @Nullable Integer maxAge;

    @Option(
            names = "--socket",
            paramLabel = "FILE",
            description = "Take orders from 'elmrt tell' here: freeze, resume, save, reload, reset.")
    private @Nullable Path socket;

    @Option(
            names = "--log",
            paramLabel = "FOLDER",
            description = "Keep frames and replies here, as CSV files that 'train' and 'replay' read.")
    private @Nullable Path logFolder;

    @Option(
            names = "--log-size",
            paramLabel = "MB",
            description = "The most that those files hold together; the oldest makes way (default: 100).")
    private @Nullable Double logMegabytes;

    @Mixin
    private Outputs outputs = new Outputs();

    @Mixin
    private AverageOptions average = new AverageOptions();

    @Mixin
    private ControlOptions control = new ControlOptions();

    @Mixin
    private MonitorOptions monitor = new MonitorOptions();

    @Override
    @SuppressWarnings({"try", "ClosingStandardOutputStreams"}) // Some resources only need to be open.
    public Integer call() throws IOException {
        if (config != null) {
            port.configureAll(config);
        }
        outputs.claimCheckpoint(noCheckpoint ? null : checkpoint);
        try (ConsoleLog log = new ConsoleLog(
                        System.err, TerminalProgress.standardErrorIsTerminal() && !port.isStandardStreams());
                Journal journal = journal(log);
                Service service = new Service(settings(log, journal), log);
                OrderSocket orders = socket == null ? null : new OrderSocket(socket, service, log);
                Monitor page = monitor.start(service, modelFile(), log);
                StopSignals signals = new StopSignals(service::stop, service::cancel)) {
            service.run(port.isStandardStreams() ? "standard input" : port.name());
        }
        return 0;
    }

    private Path modelFile() {
        if (model == null) {
            throw new BadInputException("name a model file, or a --config that does");
        }
        return model;
    }

    private @Nullable Journal journal(ConsoleLog log) {
        if (logMegabytes != null && (logFolder == null || !(logMegabytes >= 0.1 && logMegabytes <= 100_000))) {
            throw new BadInputException("--log-size needs --log, and must be from 0.1 to 100000 megabytes");
        }
        return logFolder == null
                ? null
                : new Journal(
                        logFolder, (long) (1e6 * (logMegabytes == null ? USUAL_LOG_MEGABYTES : logMegabytes)), log);
    }

    private Service.Settings settings(ConsoleLog log, @Nullable Journal journal) {
        return new Service.Settings(
                modelFile(),
                trained -> learning.apply(trained, maxAge),
                estimator -> control.responder(estimator, !port.isStandardStreams()),
                schema -> average.around(port.channel(schema, columns::framing, log), schema, modelFile()),
                control.watchdog(),
                frozen,
                schema -> Optional.ofNullable(checkpointing(schema, log)),
                () -> slipStem(log),
                journal);
    }

    private @Nullable Checkpointing checkpointing(Schema schema, ConsoleLog log) {
        double seconds = checkpointSeconds == null ? USUAL_CHECKPOINT_SECONDS : checkpointSeconds;
        if (!(seconds > 0)) {
            throw new BadInputException("--checkpoint-every must be a positive number of seconds, not " + seconds);
        }
        if (noCheckpoint) {
            return null;
        }
        if (checkpoint != null) {
            return new Checkpointing(checkpoint, true, seconds);
        }
        // What a controller learned of a simulated plant on this port must not drive a real one unasked.
        if (isTestPort() || !schema.commands().isEmpty()) {
            if (checkpointSeconds != null) {
                throw new BadInputException("--checkpoint-every needs --checkpoint");
            }
            log.accept("note: without --checkpoint, what is learned is lost when elmrt stops");
            return null;
        }
        Path usual = usualCheckpoint();
        if (usual == null) {
            log.accept(
                    "warning: the usual checkpoint is in use or cannot be written, so what is learned will be lost; name one with --checkpoint");
            return null;
        }
        return new Checkpointing(usual, false, seconds);
    }

    /**
     * Unlike learning, a remembered slip only makes a controller careful. So it is kept unasked, in a place that adding or
     * dropping --checkpoint does not change.
     */
    private Optional<Path> slipStem(ConsoleLog log) {
        if (noCheckpoint || isTestPort() || !control.limitsAnOutput()) {
            return Optional.empty();
        }
        Path usual = usualCheckpoint();
        if (usual == null && checkpoint == null) {
            log.accept("warning: the usual checkpoint's place is in use or cannot be written, so a restart would forget"
                    + " a slipped sensor; name a file with --checkpoint");
        }
        return Optional.ofNullable(usual);
    }

    private @Nullable Path usualCheckpoint() {
        return Checkpointing.usualFile(modelFile(), port.name(), System.getenv());
    }

    /** The same file must always give the same replies, and a pseudo-terminal's number passes between programs. */
    private boolean isTestPort() {
        return port.isStandardStreams() || port.name().startsWith("/dev/pts/");
    }
}
