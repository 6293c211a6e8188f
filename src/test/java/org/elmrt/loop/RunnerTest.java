package org.elmrt.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.elmrt.channel.FrameChannel;
import org.elmrt.channel.StreamChannel;
import org.elmrt.control.ControlStatus;
import org.elmrt.link.Driver;
import org.elmrt.link.LineSettings;
import org.elmrt.link.Link;
import org.elmrt.link.Pty;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.elmrt.wire.text.TextFraming;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real threads on pseudo-terminals, by a clock that only the test moves. */
@Timeout(120)
class RunnerTest {
    private static final double FATAL = 666;
    private static final double STALE_SECONDS = 3600;

    /** Sends back what it is sent. As a controller, its safe command is -1. */
    private static final class Mirror implements Responder {
        private final boolean controls;
        private final Set<Thread> answeringThreads = ConcurrentHashMap.newKeySet();
        private volatile int learned;

        Mirror(boolean controls) {
            this.controls = controls;
        }

        @Override
        public Schema schema() {
            List<Schema.Field> fields = List.of(new Schema.Field("x", Schema.Role.REQUIRED));
            return controls
                    ? new Schema(fields, List.of(), List.of("u"), false, 0)
                    : new Schema(fields, List.of("x"), List.of(), false, 0);
        }

        @Override
        public boolean answer(Frame sample, Reply reply) {
            if (sample.values[0] == FATAL) {
                throw new ArithmeticException("broken");
            }
            answeringThreads.add(Thread.currentThread());
            (controls ? reply.commands : reply.estimates)[0] = sample.values[0];
            return true;
        }

        @Override
        public void learn() {
            learned++;
        }

        @Override
        public void note(Frame message) {}

        @Override
        public boolean gap(long samples, boolean counted) {
            return false;
        }

        @Override
        public boolean failSafe(int reason, Reply reply) {
            Arrays.fill(reply.commands, -1);
            reply.status = reason;
            return controls;
        }
    }

    private final Pty board = new Pty();
    private final AtomicLong clock = new AtomicLong();
    private final CountDownLatch ended = new CountDownLatch(1);
    private Link link;
    private Pump pump;
    private Runner runner;
    private Mirror mirror;

    private void start(Driver driver, boolean controls, String waiting) {
        mirror = new Mirror(controls);
        link = driver.open(board.port(), new LineSettings(115_200));
        board.send(waiting);
        FrameChannel channel = new StreamChannel(link, new TextFraming(mirror.schema(), List.of()));
        pump = new Pump(mirror, channel, new Watchdog(STALE_SECONDS), clock::get);
        runner = new Runner(pump, ended::countDown);
        runner.start();
    }

    @AfterEach
    void stop() {
        runner.stop();
        board.close();
        link.close();
    }

    private void pass(double seconds) {
        clock.addAndGet((long) (seconds * 1e9));
    }

    /** A reply can be read before its write has returned. Time that passed then would count as a stalled write. */
    private void awaitLearned(int samples) throws InterruptedException {
        while (mirror.learned < samples) {
            Thread.sleep(1);
        }
    }

    private long count(Counter counter) {
        Telemetry seen = new Telemetry(mirror.schema());
        pump.snapshot(seen);
        return seen.count(counter);
    }

    @ParameterizedTest
    @EnumSource
    void aBoardThatNeverReadsDoesNotStallLearningAndGetsFreshRepliesOnceItDoes(Driver driver) throws Exception {
        int frames = 50_000;
        start(driver, false, "");
        Threads.start("board", () -> board.send("x:1\n".repeat(frames)));
        while (mirror.learned < frames) {
            pass(1);
            Thread.sleep(5);
        }
        assertThat(count(Counter.DROPPED)).isPositive();
        assertThat(mirror.answeringThreads).allMatch(thread -> thread.getName().equals("elmrt-loop"));

        byte[] stale = new byte[4096];
        while (board.read(stale, 0, stale.length) > 0) {
            assertThat(mirror.learned).isEqualTo(frames);
        }
        board.send("x:2\n");
        String reply;
        do {
            reply = board.readLine();
        } while (!reply.equals("x:2,status:0"));
        assertThat(board.exchange("x:3")).isEqualTo("x:3,status:0");
    }

    @ParameterizedTest
    @EnumSource
    void theSafeCommandGoesOutAtTheDeadlineAndAtShutdownAndNoSooner(Driver driver) throws InterruptedException {
        start(driver, true, "");
        assertThat(board.exchange("x:5")).isEqualTo("u:5,status:0");
        awaitLearned(1);
        pass(STALE_SECONDS - 0.001);
        pump.watch();
        assertThat(board.exchange("x:6")).isEqualTo("u:6,status:0");
        awaitLearned(2);
        pass(STALE_SECONDS);
        assertThat(board.readLine()).isEqualTo("u:-1,status:" + ControlStatus.STALE);
        pass(10 * STALE_SECONDS);
        pump.watch();
        runner.stop();
        assertThat(board.readLine()).isEqualTo("u:-1,status:" + ControlStatus.STOPPED);
        assertThat(mirror.answeringThreads).hasSize(1);
    }

    @Test
    void behindABacklogOnlyTheNewestFrameIsAnswered() {
        start(Driver.JSERIALCOMM, true, "x:1\nx:2\nx:3\n");
        assertThat(board.readLine()).isEqualTo("u:3,status:0");
        assertThat(count(Counter.SKIPPED)).isEqualTo(2);
    }

    @Test
    void anExceptionEndsTheLoopAtTheSafeCommand() throws InterruptedException {
        start(Driver.JSERIALCOMM, true, "");
        assertThat(board.exchange("x:" + FATAL)).isEqualTo("u:-1,status:" + ControlStatus.STOPPED);
        ended.await();
        assertThat(pump.failure()).hasMessage("broken");
    }
}
