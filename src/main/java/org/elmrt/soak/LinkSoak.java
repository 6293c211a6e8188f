package org.elmrt.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.elmrt.learn.LiveModel;
import org.elmrt.link.Driver;
import org.elmrt.store.ModelFile;

/**
 * Plays a board against the real process over a pseudo-terminal, with noise, unplugging, checkpoints and scraping. Each
 * frame also makes the trip to a bare echo, half a period later, so that both meet the same disturbances.
 */
public final class LinkSoak {
    private static final long SLOWEST_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final String MODEL_NAME = "model.elm";
    private static final int UNPLUGGINGS = 3;
    private static final int PATIENCE_SECONDS = 30;
    private static final double FLAT_MEGABYTES = 8;

    /**
     * What to soak, and for how long.
     *
     * @param mainClass starts elmrt in the second JVM
     */
    public record Settings(String mainClass, Path model, Driver driver, double seconds, double rateHz) {}

    private final Settings settings;
    private final Path folder;
    private final Traffic traffic;
    private final Histogram hostTrips = new Histogram(SLOWEST_NANOS, 2);
    private final Histogram echoTrips = new Histogram(SLOWEST_NANOS, 2);
    private final byte[] reply = new byte[1 << 17];
    private final AtomicInteger scrapes = new AtomicInteger();
    private final AtomicInteger failedScrapes = new AtomicInteger();
    private volatile PseudoTerminal cable;
    private volatile long exchangedNanos;
    private long slowestReturnNanos;

    private LinkSoak(Settings settings, Path folder) throws IOException {
        this.settings = settings;
        this.folder = folder;
        LiveModel model = Unpaced.open(settings.model());
        ModelFile.write(folder.resolve(MODEL_NAME), model);
        traffic = new Traffic(model);
        cable = PseudoTerminal.toPort(folder);
    }

    /** Fails with an exception once {@code stopped} says so, having ended its processes and removed its files. */
    public static void run(Settings settings, BooleanSupplier stopped, Findings findings)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("elmrt-soak");
        try {
            new LinkSoak(settings, folder).run(stopped, findings);
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.deleteIfExists(file);
                }
            }
            Files.delete(folder);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither task throws.
    private void run(BooleanSupplier stopped, Findings findings) throws IOException, InterruptedException {
        findings.note("%.0f s at %.0f Hz over a pseudo-terminal", settings.seconds(), settings.rateHz());
        ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
        try (PseudoTerminal echo = PseudoTerminal.toEcho(folder);
                HostProcess host = new HostProcess(settings.mainClass(), runArguments(), folder)) {
            String monitor = host.await("monitor:");
            host.await("kernels:");
            int earlyPauses = host.pausesMillis().length;
            exchangedNanos = System.nanoTime();
            timer.scheduleWithFixedDelay(
                    () -> (HostProcess.scrape(monitor) ? scrapes : failedScrapes).incrementAndGet(),
                    0,
                    1,
                    TimeUnit.SECONDS);
            timer.scheduleWithFixedDelay(this::breakHang, 1, 1, TimeUnit.SECONDS);

            long frames = Math.max(1, (long) (settings.seconds() * settings.rateHz() / (UNPLUGGINGS + 1)));
            play(frames, echo, stopped);
            double earlyMegabytes = host.residentMegabytes();
            for (int unplugged = 0; unplugged < UNPLUGGINGS; unplugged++) {
                replug(host);
                play(frames, echo, stopped);
            }
            timer.shutdown();
            timer.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
            report(host, earlyMegabytes, earlyPauses, findings);
        } finally {
            timer.shutdownNow();
            cable.close();
        }
    }

    private List<String> runArguments() {
        List<String> arguments = new ArrayList<>(List.of(
                folder.resolve(MODEL_NAME).toString(),
                "--driver",
                settings.driver().name()));
        if (arguments.addAll(traffic.runOptions())) {
            // An unprompted safe command, after a pause of this computer, would pass for the next frame's reply.
            arguments.add("--stale-after=" + 2 * PATIENCE_SECONDS);
        }
        return arguments;
    }

    private void breakHang() {
        if (System.nanoTime() - exchangedNanos > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
            cable.close();
        }
    }

    private void play(long frames, PseudoTerminal echo, BooleanSupplier stopped) throws IOException {
        cable.send(new byte[] {'\n'}); // The host discards whatever precedes the first line end.
        traffic.plugged();
        long periodNanos = (long) (1e9 / settings.rateHz());
        long dueNanos = System.nanoTime();
        // Only a reply shows that the frames before it have arrived, so the last frame must get one.
        for (long sent = 0; sent < frames || !traffic.replyIsDue(); sent++, dueNanos += periodNanos) {
            if (stopped.getAsBoolean()) {
                throw new IOException("the soak was interrupted");
            }
            if (traffic.noiseIsDue()) {
                cable.send(traffic.nextNoise());
            }
            byte[] frame = traffic.nextFrame();
            if (traffic.replyIsDue()) {
                traffic.judge(reply, exchange(cable, frame, dueNanos, hostTrips));
            } else {
                LockSupport.parkNanos(dueNanos - System.nanoTime());
                cable.send(frame);
            }
            exchange(echo, frame, dueNanos + periodNanos / 2, echoTrips);
        }
    }

    private int exchange(PseudoTerminal through, byte[] frame, long dueNanos, Histogram trips) throws IOException {
        LockSupport.parkNanos(dueNanos - System.nanoTime());
        long start = System.nanoTime();
        through.send(frame);
        int length = through.receiveLine(reply);
        exchangedNanos = System.nanoTime();
        trips.recordValue(Math.min(exchangedNanos - start, SLOWEST_NANOS));
        return length;
    }

    private void replug(HostProcess host) throws IOException, InterruptedException {
        cable.close();
        host.await("warning: lost");
        cable = PseudoTerminal.toPort(folder);
        long start = System.nanoTime();
        host.await("is back");
        slowestReturnNanos = Math.max(slowestReturnNanos, System.nanoTime() - start);
    }

    private void report(HostProcess host, double earlyMegabytes, int earlyPauses, Findings findings)
            throws IOException, InterruptedException {
        double megabytes = host.residentMegabytes();
        double[] pauses = Arrays.stream(host.pausesMillis()).skip(earlyPauses).toArray();
        String totals = host.stop();
        long refused = HostProcess.number(totals, "bad") + HostProcess.number(totals, "mismatched");
        long learned = HostProcess.number(totals, "learned");
        long saved = ModelFile.open(host.checkpoint()).samples();
        traffic.report(HostProcess.number(totals, "samples"), refused, findings);
        findings.check(saved == learned, "the checkpoint holds %d of %d references learned", saved, learned);
        findings.check(failedScrapes.get() == 0, "%s scrapes were answered and %s were not", scrapes, failedScrapes);
        findings.check(
                megabytes < earlyMegabytes + FLAT_MEGABYTES,
                "%.1f MB were resident after the first quarter, and %.1f MB at the end",
                earlyMegabytes,
                megabytes);
        findings.note(
                "        unplugged %d times, and back within %d ms",
                HostProcess.number(totals, "reconnects"), TimeUnit.NANOSECONDS.toMillis(slowestReturnNanos));
        findings.note(
                "        the collector paused %d times, for at most %.1f ms",
                pauses.length, Arrays.stream(pauses).max().orElse(0));
        findings.times("round trip", hostTrips);
        findings.times("bare echo", echoTrips);
    }
}
