package org.elmrt.loop;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.link.Link;
import org.elmrt.link.MemoryLink;
import org.elmrt.model.Channel;
import org.elmrt.store.ModelImage;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;

/**
 * Runs the real path on a scratch copy of the model until the JVM has compiled it. Before that, vector code is a
 * hundred times slower and allocates. The compiler leaves out branches that it never saw taken and starts again when
 * one is, so the script holds every kind of frame and fault.
 */
public final class Rehearsal {
    /** Enough for the optimising compiler to take up a method that runs once a frame. */
    private static final int LEAST_FRAMES = 20_000;

    /** A large model spends its time in the kernels, which get hot long before that many frames have passed. */
    private static final long ENOUGH_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** With the compiler idle for this long, code that still allocates will go on doing so. */
    private static final long HOPELESS_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final int QUIET_ROUNDS = 4;
    private static final int USUAL_SAMPLES = 512;
    private static final int FEWEST_SAMPLES = 80;
    private static final double WORK_PER_SCRIPT = 2e8;
    private static final long JOIN_POLL_NANOS = 200_000;

    private final MemoryLink host = new MemoryLink();
    private final byte[] replies = new byte[Loop.READ_BYTES];
    private final long startNanos = System.nanoTime();
    private final Estimator scratch;
    private final Function<Estimator, Responder> responders;
    private final Function<Schema, Framing> framings;
    private final ModelImage image;
    private final long periodNanos;

    private Rehearsal(Estimator model, Function<Estimator, Responder> responders, Function<Schema, Framing> framings) {
        scratch = model.copy();
        this.responders = responders;
        this.framings = framings;
        image = new ModelImage(scratch);
        double period = model.model().signals().periodSeconds();
        periodNanos = (long) (1e9 * (period > 0 ? period : 0.1));
    }

    /** Leaves {@code model} as it is, and returns whether the step has stopped allocating. */
    public static boolean perform(
            Estimator model, Function<Estimator, Responder> responders, Function<Schema, Framing> framings) {
        return new Rehearsal(model, responders, framings).perform();
    }

    private boolean perform() {
        // A large model gets shorter scripts, so that a round takes about as long.
        double affordable = WORK_PER_SCRIPT / Math.pow(scratch.model().coefficients(), 2);
        int lag = scratch.model().signals().longestLag();
        int samples =
                (int) Math.max(FEWEST_SAMPLES, Math.min(USUAL_SAMPLES + 4 * Math.min(lag, USUAL_SAMPLES), affordable));
        if (4 * lag > samples - FEWEST_SAMPLES) {
            learnWithoutGaps();
        }
        List<List<byte[]>> scripts = scripts(samples);
        CompilerWatch compiler = new CompilerWatch();
        int frames = 0;
        int quiet = 0;
        for (int round = 0; quiet < QUIET_ROUNDS; round++) {
            List<byte[]> script = scripts.get(round % scripts.size());
            long allocated = inSimulatedTime(script);
            inRealTime(script, round / scripts.size());
            for (double unusual : new double[] {0, -1, 1e-5, 0.001, 999_999_999.9, 1e12}) {
                Decimal.format(unusual, replies, 0);
            }
            frames += 2 * script.size();
            if (frames >= LEAST_FRAMES * scripts.size() || lasted(ENOUGH_NANOS)) {
                long idleNanos = compiler.pauseAndSeeIdleNanos();
                if (idleNanos > HOPELESS_NANOS || lasted(LONGEST_NANOS)) {
                    return allocated == 0;
                }
                quiet = allocated == 0 && (idleNanos > 0 || lasted(ENOUGH_NANOS)) ? quiet + 1 : 0;
            }
        }
        return true;
    }

    /** One script per framing. */
    private List<List<byte[]>> scripts(int length) {
        Schema schema = responders.apply(scratch).schema();
        List<double[]> samples = Stream.generate(new MadeUpSamples(scratch, schema)::next)
                .limit(length)
                .toList();
        return Stream.of(TextScript.write(samples, schema), BinaryScript.write(samples, schema, periodNanos / 1000))
                .filter(script -> !script.isEmpty())
                .toList();
    }

    /** Compiles the update for a model whose lags would never fill between the gaps of a script. */
    private void learnWithoutGaps() {
        double[] inputs =
                scratch.model().inputs().stream().mapToDouble(Channel::low).toArray();
        double[] references = new double[scratch.model().targets().size()];
        AllocationMeter meter = new AllocationMeter();
        scratch.setLearning(true);
        for (int quiet = 0; quiet < FEWEST_SAMPLES && !lasted(LONGEST_NANOS / 2); ) {
            meter.start();
            int status = scratch.predict(inputs);
            for (int t = 0; t < references.length; t++) {
                references[t] = scratch.estimate(t);
            }
            scratch.learn(0, references);
            meter.stop();
            quiet = (status & Status.HISTORY_FILLING) == 0 && meter.bytes() == 0 ? quiet + 1 : 0;
        }
    }

    /** Which oddity a script's sample has, or -1. The second half is calm, so that lags fill and a controller plans. */
    static int oddity(int sample, int samples) {
        return sample % 4 == 0 && sample < Math.max(FEWEST_SAMPLES, samples / 2) ? sample / 4 : -1;
    }

    private boolean lasted(long nanos) {
        return System.nanoTime() - startNanos > nanos;
    }

    private Loop newLoop() {
        scratch.setLearning(true);
        Responder responder = responders.apply(scratch);
        return new Loop(responder, framings.apply(responder.schema()));
    }

    /** At the model's own rate, since a controller does not plan at any other. Returns the bytes allocated. */
    private long inSimulatedTime(List<byte[]> script) {
        Loop loop = newLoop();
        AllocationMeter meter = new AllocationMeter();
        long nowNanos = 0;
        for (int i = 0; i < script.size() && !lasted(LONGEST_NANOS); i++) {
            nowNanos += periodNanos;
            if (i == script.size() * 7 / 8) {
                nowNanos += 10 * periodNanos + TimeUnit.SECONDS.toNanos(1);
                loop.serve(host, nowNanos);
            }
            host.peer().write(script.get(i), 0, script.get(i).length);
            loop.serve(host, nowNanos);
            host.peer().read(replies, 0, replies.length);
            if (i == 0) {
                meter.start(); // only now, because a hello allocates
            }
        }
        meter.stop();
        return meter.bytes();
    }

    /** Through a runner, with the errands that other threads bring. */
    private void inRealTime(List<byte[]> script, int turn) {
        // Having seen three classes at a call, the compiler stops betting on one, and the real link surprises nobody.
        Link link =
                switch (turn % 3) {
                    case 0 -> new ScriptLink(script);
                    case 1 -> new ScriptLink(script) {};
                    default -> new ScriptLink(script) {};
                };
        Loop loop = newLoop();
        Schema schema = loop.responder().schema();
        Runner runner = new Runner(loop, link, turn % 4 == 0);
        Telemetry seen = new Telemetry(schema);
        Thread thread = Threads.start("rehearsal", () -> runner.run(() -> {}));
        for (int errand = 0; errand < 4; errand++) {
            runner.snapshot(seen);
            runner.call(() -> image.capture(scratch));
            runner.call(() -> scratch.setLearning(true));
        }
        while (thread.isAlive()) {
            Threads.pause(JOIN_POLL_NANOS);
        }
        runner.rethrowFailure();
        new Warnings(warning -> {}).check(seen, schema);
    }

    /** Plays a script, one piece a read, with a silence and a lost port among them. */
    private class ScriptLink implements Link {
        private final List<byte[]> script;
        private int reads;
        private int piece;
        private int done;

        ScriptLink(List<byte[]> script) {
            this.script = script;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            if (piece == script.size() || lasted(LONGEST_NANOS)) {
                return GONE;
            }
            if (++reads % 100 == 0) {
                return reads == 400 ? REOPENED : 0;
            }
            byte[] next = script.get(piece);
            int count = Math.min(next.length - done, length);
            System.arraycopy(next, done, bytes, offset, count);
            done = (done + count) % next.length;
            piece += done == 0 ? 1 : 0;
            return count;
        }

        @Override
        public boolean write(byte[] bytes, int offset, int length) {
            return reads % 64 != 0 || piece < script.size() - 64;
        }

        @Override
        public void close() {}
    }
}
