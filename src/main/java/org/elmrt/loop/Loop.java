package org.elmrt.loop;

import java.util.Arrays;
import org.elmrt.channel.BusHealth;
import org.elmrt.channel.FrameChannel;
import org.elmrt.control.ControlStatus;
import org.elmrt.learn.Status;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/**
 * The device's step: frames from a channel to a {@link Responder}, and its replies back. It owns no thread, reads no
 * clock and never waits, so the same input and times always give the same replies. One thread at a time; nothing but
 * {@link #replace} allocates. Times are nanoseconds from the start, and never go back.
 */
final class Loop {
    private final FrameChannel channel;
    private final Watchdog watchdog;
    private final SampleRate rate;
    private final Telemetry telemetry;
    private final Reply reply;
    private Responder responder;
    private final boolean drives;
    private Frame frame;
    private Frame held;
    private boolean holding;
    private boolean learningDue;
    private boolean interrupted;

    // Since the last sample: the messages that could not be read, and the samples that they seem to have held.
    private int unreadable;
    private int damaged;

    Loop(Responder responder, FrameChannel channel, Watchdog watchdog) {
        Schema schema = responder.schema();
        this.responder = responder;
        this.channel = channel;
        this.watchdog = watchdog;
        drives = !schema.commands().isEmpty();
        rate = new SampleRate(schema.periodSeconds());
        telemetry = new Telemetry(schema);
        reply = new Reply(schema);
        frame = new Frame(schema);
        held = new Frame(schema);
    }

    Telemetry telemetry() {
        return telemetry;
    }

    /** Says that the wait for the first sample is part of an outage. */
    void resumed() {
        interrupted = true;
    }

    /** Handles what the channel has received, and queues the replies. */
    void receive(FrameChannel.Arrival arrival, long nowNanos) {
        if (arrival == FrameChannel.Arrival.REOPENED) {
            telemetry.add(Counter.RECONNECTS, 1);
            interrupt();
        }
        for (Framing.Event event; (event = channel.next(frame)) != Framing.Event.NONE; ) {
            learn();
            frame.dropMissingCodes();
            if (event == Framing.Event.SAMPLE) {
                sample(nowNanos);
            } else {
                other(event, nowNanos);
            }
        }
        if (arrival != FrameChannel.Arrival.BACKLOG) {
            answerHeld(nowNanos);
        }
        watch(nowNanos);
    }

    private void sample(long nowNanos) {
        skipHeld();
        followStream(nowNanos);
        double period = responder.schema().periodSeconds();
        double silence = (nowNanos - telemetry.lastSampleNanos()) * 1e-9;
        if (!interrupted && frame.sequence == Frame.ABSENT) {
            findLostSamples(silence, nowNanos);
        }
        if (interrupted && period > 0) {
            responder.gap(Math.max(0, Math.round(silence / period) - 1), false);
        }
        interrupted = false;
        unreadable = 0;
        damaged = 0;
        if (channel.isLossless() && frame.boardMicros == Frame.ABSENT && silence == 0) {
            rate.interrupt(); // What has waited in a pipe or a file shows no pace.
        }
        rate.observe(frame.boardMicros == Frame.ABSENT ? nowNanos : 1000 * frame.boardMicros, frame.lost);
        telemetry.sample(nowNanos);
        if (drives && !channel.isLossless()) {
            Frame free = held;
            held = frame;
            frame = free;
            holding = true;
        } else {
            answer(frame, nowNanos);
        }
    }

    private void findLostSamples(double silence, long nowNanos) {
        long lost = rate.lostSamples(silence, unreadable, damaged);
        if (lost == SampleRate.UNKNOWN) {
            interrupt();
        } else if (lost > 0) {
            frame.lost += lost;
            telemetry.add(Counter.LOST, lost);
            gap(lost, nowNanos);
        }
    }

    private void other(Framing.Event event, long nowNanos) {
        followStream(nowNanos);
        if (event == Framing.Event.NOTE) {
            // Its age counts from the last sample, so that one cannot wait any longer.
            answerHeld(nowNanos);
            learn();
            if (Math.max(0, frame.age) < damaged) {
                Arrays.fill(frame.values, Double.NaN);
            } else if (frame.age > 0) {
                frame.age -= damaged; // The responder hears of them with the next sample.
            }
            responder.note(frame);
            telemetry.trace().refer(frame);
        } else if (event == Framing.Event.DUPLICATE) {
            telemetry.add(Counter.DUPLICATES, 1);
        } else if (event != Framing.Event.NAMES) {
            unreadable++;
            damaged += drives ? 0 : frame.damaged;
            telemetry.refuse(event == Framing.Event.BAD ? Counter.BAD : Counter.MISMATCHED, frame);
        }
    }

    /** Acts on what any message may say about the stream: a reboot, lost samples, the period. */
    private void followStream(long nowNanos) {
        if (frame.rebooted) {
            telemetry.add(Counter.REBOOTS, 1);
            interrupt();
        } else if (frame.lost > 0) {
            telemetry.add(Counter.LOST, frame.lost);
            gap(interrupted ? 0 : frame.lost, nowNanos);
        }
        if (frame.periodSeconds > 0) {
            rate.announce(frame.periodSeconds);
        }
    }

    /** Starts a gap whose length the next sample will tell. */
    private void interrupt() {
        gap(0, 0);
        rate.interrupt();
        interrupted = true;
    }

    private void gap(long counted, long nowNanos) {
        skipHeld();
        learn();
        if (responder.gap(counted, counted > 0)) {
            telemetry.trace().bridge(counted, nowNanos);
        } else {
            telemetry.trace().gap();
        }
        telemetry.add(Counter.GAPS, interrupted ? 0 : 1);
    }

    private void skipHeld() {
        if (holding) {
            holding = false;
            held.overtaken = true;
            responder.note(held);
            telemetry.add(Counter.SKIPPED, 1);
        }
    }

    /** Answers the newest sample, once no other waits behind it. */
    private void answerHeld(long nowNanos) {
        if (holding) {
            holding = false;
            answer(held, nowNanos);
        }
    }

    private void answer(Frame sample, long nowNanos) {
        if (drives) {
            watchdog.feed(nowNanos, rate);
        }
        reply.clear();
        boolean replied;
        if (drives && rate.isWrong()) {
            // A model's dynamics and a PID's gains are both per sample, so neither may drive or learn.
            responder.note(sample);
            replied = responder.failSafe(Status.WRONG_RATE, reply);
        } else {
            replied = responder.answer(sample, reply);
            learningDue = true;
        }
        if (replied) {
            reply.sequence = sample.sequence;
            send();
        }
        if (replied || drives) {
            telemetry.trace().add(reply, nowNanos);
        }
        telemetry.trace().refer(sample);
    }

    private void send() {
        reply.status |= rate.isWrong() ? Status.WRONG_RATE : 0;
        telemetry.add(Counter.DROPPED, channel.send(reply));
        telemetry.reply(reply);
    }

    /** Does the learning that waited for the reply to go out. */
    void learn() {
        if (learningDue) {
            learningDue = false;
            responder.learn();
        }
    }

    /** Queues the safe command if the board has been silent for too long. */
    void watch(long nowNanos) {
        if (watchdog.expires(nowNanos)) {
            learn();
            failSafe(ControlStatus.STALE, nowNanos);
        }
    }

    /** Queues the safe command, if the responder has one. */
    void failSafe(int reason, long nowNanos) {
        reply.clear();
        if (responder.failSafe(reason, reply)) {
            send();
            telemetry.trace().addUnprompted(reply, nowNanos);
        }
    }

    /** Goes on with a responder that sends the same replies. */
    void replace(Responder next) {
        gap(0, 0);
        Schema schema = next.schema();
        responder = next;
        channel.expect(schema);
        frame = new Frame(schema);
        held = new Frame(schema);
        telemetry.trace().expect(schema);
        rate.expect(schema.periodSeconds());
    }

    void snapshot(Telemetry into, long nowNanos) {
        into.copyFrom(
                telemetry, nowNanos, rate.observedSeconds(), responder.schema().periodSeconds());
        BusHealth bus = channel.busHealth();
        into.add(Counter.TIMEOUTS, bus.count(BusHealth.Fault.TIMEOUT));
        into.add(Counter.EXCEPTIONS, bus.count(BusHealth.Fault.EXCEPTION));
        into.add(Counter.CORRUPT, bus.count(BusHealth.Fault.CORRUPT));
        into.add(Counter.FAILED_WRITES, bus.count(BusHealth.Fault.FAILED_WRITE));
    }
}
