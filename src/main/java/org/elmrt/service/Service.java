package org.elmrt.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.channel.BusHealth;
import org.elmrt.channel.FrameChannel;
import org.elmrt.control.ControlSettings;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.journal.Journal;
import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.link.PortException;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Responder;
import org.elmrt.loop.Runner;
import org.elmrt.loop.Threads;
import org.elmrt.loop.Watchdog;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signature;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.elmrt.store.ModelFile;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.warmup.Warmup;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** A loop with all that keeps it going unattended. One thread calls {@link #run}; any thread may call the rest. */
public final class Service implements AutoCloseable {
    private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * What to run.
     *
     * @param adapt applies the user's learning settings to the model, whenever it is read
     * @param responders makes what answers frames, whenever the model is read
     * @param channels makes the way to the board, not yet open
     * @param checkpoint says where a loop with these frames saves, if anywhere
     * @param slipStem names a file beside which slipped sensors are remembered too, with or without that checkpoint
     */
    public record Settings(
            Path model,
            UnaryOperator<LiveModel> adapt,
            Function<LiveModel, ModelResponder> responders,
            Function<Schema, FrameChannel> channels,
            Watchdog watchdog,
            boolean frozen,
            Function<Schema, Optional<Checkpointing>> checkpoint,
            Supplier<Optional<Path>> slipStem,
            @Nullable Journal journal) {}

    private final Settings settings;
    private final FrameChannel channel;
    private final ConsoleLog log;
    private final Pump pump;
    private final Runner runner;
    private final BoardContract board;
    private final @Nullable CheckpointFile checkpointFile;
    private final @Nullable Checkpointer checkpointer;
    private final Object swapping = new Object();
    private final Reporter reporter;
    private final @Nullable ProfileProgress progress;

    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private final HostClock clock = new HostClock(Path.of("/"), System::currentTimeMillis);
    private volatile @Nullable CyclePhase phase;
    private volatile ModelResponder responder;
    private volatile double[] trainedNoise;
    private volatile boolean started;
    private volatile boolean closed;
    private volatile boolean cancelled;
    private boolean lostLearning;

    /** Loads the model and the checkpoint, and refuses what is wrong with them. */
    public Service(Settings settings, ConsoleLog log) throws IOException {
        this.settings = settings;
        this.log = log;
        LiveModel estimator = readModel();
        trainedNoise = noiseOf(estimator);
        // Wrong settings are refused here, before any file is touched.
        responder = settings.responders().apply(estimator);
        channel = settings.channels().apply(responder.schema());
        Checkpointing saving = settings.checkpoint().apply(responder.schema()).orElse(null);
        List<Path> slipStems = Stream.concat(
                        Stream.ofNullable(saving).map(Checkpointing::file), settings.slipStem().get().stream())
                .toList();
        checkpointFile = saving == null ? null : new CheckpointFile(saving.file(), settings.model(), log);
        LiveModel resumed = checkpointFile == null
                ? estimator
                : resume(estimator, checkpointFile, saving != null && saving.named());
        if (!resumed.equals(estimator)) {
            responder = settings.responders().apply(resumed);
            // The schema holds the live labels, and those are the checkpoint's.
            channel.expect(responder.schema());
        }
        resumed.setLearning(!settings.frozen());
        board = BoardContract.of(responder);
        if (checkpointFile != null && !resumed.equals(estimator) && CyclePhase.isPeriodic(resumed.model())) {
            phase = new CyclePhase(responder, checkpointFile.savedMillis(), clock, log);
        } else if (resumed.model() instanceof ForecastPlan plan && plan.isDated()) {
            phase = new CyclePhase(responder, 0, clock, log);
        }
        pump = new Pump(
                logged(Objects.requireNonNullElse(phase, responder), resumed),
                channel,
                settings.watchdog(),
                Runner.realClock());
        if (!resumed.equals(estimator)) {
            pump.resumed();
        }
        runner = new Runner(pump, this::stop);
        checkpointer = saving == null || checkpointFile == null
                ? null
                : new Checkpointer(checkpointFile, saving.everySeconds(), pump, resumed, log);
        progress =
                saving == null || channel.isLossless() ? null : ProfileProgress.beside(saving.file(), responder, log);
        SensorSlips slips = SensorSlips.beside(slipStems, responder, log);
        reporter = new Reporter(this, responder.schema(), progress, slips, log);
    }

    private Responder logged(Responder answering, LiveModel estimator) {
        Journal journal = settings.journal();
        return journal == null
                ? answering
                : journal.around(
                        answering,
                        estimator instanceof Estimator learner
                                ? learner.adaptation().maxAge()
                                : 0,
                        channel.isLossless());
    }

    private static LiveModel resume(LiveModel trained, CheckpointFile from, boolean named) throws IOException {
        try {
            if (!named) {
                from.makeWayFor(trained);
            }
            return from.resume(trained);
        } catch (BadInputException e) {
            from.close();
            throw e;
        }
    }

    private LiveModel readModel() {
        return settings.adapt().apply(ModelFile.open(settings.model()));
    }

    /**
     * Opens the channel, says {@code ready}, and answers frames until the input ends or {@link #stop} is called.
     * Then it sends the safe command, if any, and saves the checkpoint.
     */
    public void run(String portName) throws IOException {
        // The wait for an absent port must not hold up a stop.
        Threads.start("start", () -> {
            try {
                start(portName);
            } catch (RuntimeException | Error e) {
                ended.complete(Optional.of(e));
            }
        });
        Optional<Throwable> failure = ended.join();
        close();
        if (failure.orElse(null) instanceof PortException e && e.reason() == PortException.Reason.BUSY) {
            // Not the user's mistake: a service manager should try again.
            throw new IOException(e.getMessage(), e);
        }
        failure.ifPresent(Threads::rethrow);
        Threads.rethrow(pump.failure());
        if (lostLearning) {
            throw new IOException("what was learned since the last checkpoint could not be saved");
        }
        requireSomeFrame();
    }

    /** A file that held lines but no frame has given no result, which a script must not take for success. */
    private void requireSomeFrame() {
        if (channel.isLossless() && reporter.sawOnlyNoise()) {
            throw new BadInputException(
                    "no line of the input was a frame; the model needs " + String.join(", ", schema().required()));
        }
    }

    /** Makes {@link #run} finish. */
    public void stop() {
        ended.complete(Optional.empty());
    }

    /** The same for a user who means the job to be over, so that the next run starts its profile anew. */
    public void cancel() {
        cancelled = true;
        stop();
    }

    private void start(String portName) {
        if (System.getProperty("java.vm.info", "").contains("interpreted")) {
            log.accept(
                    "warning: this JVM only interprets, so each step is many times slower; install one with a compiler, as a 64-bit system has");
        }
        channel.open();
        if (channel.isLossless()) {
            // The sets round differently, and the same file must always give the same replies.
            Warmup.switchToFastest(model().window() != null);
        }
        // What start-up left behind would otherwise lengthen the first collections, while frames are being answered.
        System.gc();
        synchronized (this) {
            if (closed) {
                return;
            }
            started = true;
            List<String> fields =
                    schema().fields().stream().map(Schema.Field::name).toList();
            log.accept("ready: " + settings.model() + " on " + portName + ", reading " + String.join(", ", fields));
            runner.start();
            if (checkpointer != null) {
                checkpointer.start();
            }
        }
        Threads.start("report", this::report);
        if (!channel.isLossless()) {
            Warmup.switchToFastest(model().window() != null);
            log.accept("kernels: " + Kernels.active().name());
        }
    }

    private void report() {
        do {
            Threads.pause(REPORT_NANOS);
            followTheDate();
        } while (reporter.update());
    }

    /** A checkpoint's date tells its phase, so once the time is set it is saved anew. */
    private void followTheDate() {
        CyclePhase following = phase;
        boolean confirmed = following != null && following.isNewlyConfirmed();
        long stepMillis = clock.takeStepMillis();
        if (closed || (stepMillis == 0 && !confirmed)) {
            return;
        }
        synchronized (pump) {
            if (phase != null) {
                phase.follow(stepMillis);
            }
        }
        if (checkpointer != null && CyclePhase.isPeriodic(model())) {
            checkpointer.saveUnlessClosed(true);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        if (started) {
            long allocated = runner.allocatedBytes();
            runner.stop();
            lostLearning = checkpointer != null && !checkpointer.finish();
            reporter.finish(allocated);
        }
        if (checkpointFile != null) {
            checkpointFile.close();
        }
        channel.close();
        if (cancelled && progress != null) {
            progress.forget();
        }
    }

    /** Changes what answers frames, between two of them. The change must not wait. */
    void betweenFrames(Consumer<ModelResponder> change) {
        synchronized (pump) {
            change.accept(responder);
        }
    }

    /**
     * Reads the model file again and goes on with it from the next frame.
     *
     * @param evenIfSame whether to do so, and so drop what was learned, when the file holds the same model as before
     * @return whether the model was replaced
     * @throws BadInputException when the new model is refused; the old one goes on
     */
    public boolean reload(boolean evenIfSame) {
        synchronized (swapping) {
            requireRunning();
            LiveModel estimator = readModel();
            if (!evenIfSame && estimator.lineage() == responder.estimator().lineage()) {
                return false;
            }
            ModelResponder next = settings.responders().apply(estimator);
            board.require(next);
            double[] noise = noiseOf(estimator);
            if (checkpointer == null) {
                replace(next);
            } else {
                checkpointer.replace(estimator, () -> replace(next));
            }
            trainedNoise = noise;

            log.accept("now running " + settings.model() + " as it was trained");
            return true;
        }
    }

    private void replace(ModelResponder next) {
        synchronized (pump) {
            phase = null;
            pump.replace(logged(next, next.estimator()));
            next.takeOver(responder);
            responder = next;
        }
    }

    /** Saves the checkpoint now. */
    public void save() throws IOException {
        requireRunning();
        if (checkpointer == null) {
            throw new BadInputException("this run keeps no checkpoint; start it with --checkpoint FILE");
        }
        // The report writes what lies beside the checkpoint.
        reporter.update();
        if (!checkpointer.save(true)) {
            throw new IOException("the checkpoint could not be saved; the log of 'elmrt run' says why");
        }
    }

    private void requireRunning() {
        if (!started || closed) {
            throw new BadInputException("the loop is not running: it is starting, waiting for its port, or stopping");
        }
    }

    /** Fills a {@link Telemetry} made for {@link #schema}. Nothing is allocated. */
    public void snapshot(Telemetry into) {
        synchronized (pump) {
            pump.snapshot(into);
            into.setLearning(
                    responder.estimator().samples(), responder.estimator().isLearning());
            if (responder instanceof ClosedLoop loop) {
                into.setProfile(loop.setpoints());
            }
        }
    }

    /** The counters in one line. */
    public String totals() {
        Telemetry now = new Telemetry(schema());
        snapshot(now);
        return StatusLine.totals(now, runner.allocatedBytes())
                + (now.isLearning() ? "" : ", frozen")
                + (isLinkUp() ? "" : ", port away");
    }

    /** What frames and replies hold. Its estimates and its commands never change. */
    public Schema schema() {
        return responder.schema();
    }

    /** Empty unless it closes a loop. */
    public Optional<ControlSettings> controlSettings() {
        return responder instanceof ClosedLoop loop ? Optional.of(loop.settings()) : Optional.empty();
    }

    public Signature model() {
        return responder.estimator().model();
    }

    /** One output's error variance, in scaled units, as the model file has it. A checkpoint's has adapted to any drift. */
    public double trainedNoise(int output) {
        return trainedNoise[output];
    }

    private static double[] noiseOf(LiveModel live) {
        if (!(live instanceof Estimator estimator)) {
            return new double[0];
        }
        int outputs =
                estimator.model().targets().stream().mapToInt(Channel::width).sum();
        return IntStream.range(0, outputs)
                .mapToDouble(estimator.readout()::noise)
                .toArray();
    }

    public BusHealth busHealth() {
        return channel.busHealth();
    }

    public boolean isLinkUp() {
        return started && !closed && channel.isOpen();
    }

    /** How long ago the checkpoint last held all that was learned, or NaN without one. */
    public double checkpointAgeSeconds() {
        return checkpointer == null ? Double.NaN : checkpointer.ageSeconds();
    }

    public boolean logFailing() {
        return settings.journal() != null && settings.journal().isFailing();
    }

    /** Whether the last attempt to save failed. */
    public boolean checkpointFailing() {
        return checkpointer != null && checkpointer.isFailing();
    }
}
