package org.elmrt.soak;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.elmrt.channel.AutoFraming;
import org.elmrt.channel.FrameChannel;
import org.elmrt.channel.StreamChannel;
import org.elmrt.learn.LiveModel;
import org.elmrt.link.MemoryLink;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Watchdog;
import org.elmrt.offline.bench.MadeUpFrames;
import org.elmrt.respond.ModelResponder;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.warmup.Warmup;

/** Feeds the loop's step in this process as fast as it goes: years of a board's frames in minutes. */
public final class MemorySoak {
    private static final long SLOWEST_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final MemoryLink host = new MemoryLink();
    private final Histogram steps = new Histogram(SLOWEST_NANOS, 2);
    private final byte[] reply = new byte[1 << 16];
    private final Traffic traffic;
    private final Pump pump;
    private final Telemetry seen;
    private long nowNanos;

    private MemorySoak(LiveModel model, Traffic traffic) {
        ModelResponder responder = MadeUpFrames.responderOf(model);
        this.traffic = traffic;
        FrameChannel channel = new StreamChannel(host, new AutoFraming(responder.schema(), List.of()));
        pump = new Pump(responder, channel, new Watchdog(), () -> nowNanos);
        seen = new Telemetry(responder.schema());
    }

    public static void run(Path file, long frames, Findings findings) {
        LiveModel model = Unpaced.open(file);
        findings.note("%d frames in this process", frames);
        Warmup.switchToFastest(model.model().window() != null);
        long learned = model.samples();
        MemorySoak soak = new MemorySoak(model, new Traffic(Unpaced.open(file)));
        soak.feed(frames / 10);
        long before = AllocationMeter.ofThisThread();
        soak.feed(frames - frames / 10);
        long allocated = AllocationMeter.ofThisThread() - before;
        Telemetry seen = soak.seen;
        soak.pump.snapshot(seen);
        soak.traffic.report(
                seen.count(Counter.SAMPLES), seen.count(Counter.BAD) + seen.count(Counter.MISMATCHED), findings);
        findings.check(model.samples() > learned, "%d references were learned", model.samples() - learned);
        // The smallest object is 16 bytes, so this passes only what the JVM allocates once.
        findings.check(allocated < frames / 10, "%d bytes were allocated after the first tenth", allocated);
        findings.times("whole step", soak.steps);
    }

    private void feed(long frames) {
        for (long frame = 0; frame < frames; frame++) {
            nowNanos += PERIOD_NANOS;
            if (traffic.noiseIsDue()) {
                deliver(traffic.nextNoise());
            }
            long start = System.nanoTime();
            deliver(traffic.nextFrame());
            steps.recordValue(Math.min(System.nanoTime() - start, SLOWEST_NANOS));
            traffic.judge(reply, host.peer().read(reply, 0, reply.length));
        }
    }

    private void deliver(byte[] line) {
        host.peer().write(line, 0, line.length);
        pump.drain();
    }
}
