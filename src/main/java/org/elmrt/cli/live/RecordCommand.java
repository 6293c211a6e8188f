package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import org.elmrt.cli.common.Facts;
import org.elmrt.cli.common.LinkOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.StopSignals;
import org.elmrt.cli.common.TerminalProgress;
import org.elmrt.loop.Runner;
import org.elmrt.modbus.BusSettings;
import org.elmrt.model.BadInputException;
import org.elmrt.recording.ReadingSource;
import org.elmrt.recording.Recorder;
import org.elmrt.service.ConsoleLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "With --limits and --safe, it also drives each such actuator in random steps over that range.")
public final class RecordCommand implements Callable<Integer> {
    @Mixin
    private LinkOptions port = new LinkOptions();

    @Mixin
    private RunConfigOption config = new RunConfigOption();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.csv",
            description = "The log to write.")
    private Path file;

    @Mixin
    private Outputs outputs = new Outputs();

    @Option(names = "--samples", paramLabel = "N", description = "Stop after this many samples (default: at Ctrl-C).")
    private long samples = Long.MAX_VALUE;

    @Option(names = "--seconds", paramLabel = "S", description = "Stop after this long.")
    private double seconds = Double.POSITIVE_INFINITY;

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "COL",
            description = "Names for bare values, from a board that sends no header (default: c1, c2, ...).")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--references",
            split = ",",
            paramLabel = "COL",
            description = "What 'age' applies to in text frames (default: what most frames without an age lack).")
    private List<String> references = new ArrayList<>();

    @Mixin
    private StepOptions steps = new StepOptions();

    @Override
    @SuppressWarnings({"try", "ClosingStandardOutputStreams"}) // The signals only need to be open.
    public Integer call() throws IOException, InterruptedException {
        config.applyTo(port);
        Recorder.Settings settings = settings();
        BusSettings bus = port.bus();
        LongSupplier clock = Runner.realClock();
        Facts summary = new Facts();
        boolean terminal = TerminalProgress.standardErrorIsTerminal();
        Recorder recorder;
        try (ConsoleLog log = new ConsoleLog(System.err, terminal);
                ReadingSource source = bus == null
                        ? ReadingSource.ofBoard(port.link(log), settings, clock)
                        : ReadingSource.ofBus(port.link(log), bus, settings, log)) {
            recorder = new Recorder(settings, source, steps.watchdog(), clock);
            try (StopSignals signals = new StopSignals(recorder::stop)) {
                log.accept("recording " + port.name() + " to " + file + "; Ctrl-C stops");
                recorder.run(line -> log.showStatusOrStop(line, recorder::stop)).forEach(summary::add);
            }
        }
        summary.print(false);
        if (recorder.objection() != null) {
            throw new IllegalStateException("stopped at the safe command: " + recorder.objection());
        }
        return 0;
    }

    private Recorder.Settings settings() throws IOException {
        if (samples < 1 || !(seconds > 0)) {
            throw new BadInputException("--samples and --seconds must be greater than 0");
        }
        outputs.claim(file, Outputs.Kind.LOG, List.of(Path.of("-")));
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadInputException("cannot write " + file + ": a log must be an ordinary file");
        }

        if (steps.test() != null && port.isStandardStreams()) {
            throw new BadInputException("driving steps needs a serial port");
        }
        return new Recorder.Settings(
                file, outputs.isForced(), columns, references, steps.commands(), steps.test(), samples, seconds);
    }
}
