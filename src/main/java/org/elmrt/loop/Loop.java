package org.elmrt.loop;

import java.nio.ByteBuffer;
import org.elmrt.link.Link;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;

/**
 * The device's step: bytes in, frames to a {@link Responder}, replies out, and learning after the reply. It owns no
 * thread and reads no clock, so the same bytes and times always give the same replies. A {@link Runner} drives it from
 * a real port; a simulation calls {@link #serve}. One thread at a time; nothing but {@link #replace} allocates. Times
 * are nanoseconds from the start, and never go back.
 */
public final class Loop {
    /** A terminal hands over at most 4,095 bytes at once, so after a read this long more is likely to wait. */
    static final int BACKLOG_BYTES = 4000;

    static final int READ_BYTES = 16_384;

    private final Framing framing;
    private final Outbox outbox;
    private final Cadence cadence;
    private final Telemetry telemetry;
    private final Reply reply;
    private final byte[] incoming = new byte[READ_BYTES];
    private final ByteBuffer inbox = ByteBuffer.wrap(incoming).limit(0);
    private final byte[] outgoing;
    private Responder responder;
    private Frame frame;
    private Frame held;
    private boolean holding;
    private boolean learningDue;
    private boolean interrupted;
    private boolean sawNoise;

    public Loop(Responder responder, Framing framing) {
        this.responder = responder;
        this.framing = framing;
        outbox = new Outbox(framing);
        outgoing = new byte[outbox.capacity()];
        cadence = new Cadence(storedPeriodSeconds());
        telemetry = new Telemetry(responder.schema());
        reply = new Reply(responder.schema());
        frame = new Frame(responder.schema());
        held = new Frame(responder.schema());
    }

    /** Answers all that waits on a link whose reads do not block, learns, and acts on a deadline that has passed. */
    public void serve(Link link, long nowNanos) {
        for (int count; (count = link.read(incoming, 0, incoming.length)) > 0; ) {
            inbox.clear().limit(count);
            while (inbox.hasRemaining()) {
                receive(inbox, nowNanos, true);
                flush(link);
            }
        }
        answerHeld(nowNanos);
        tick(nowNanos);
        flush(link);
    }

    /** Sends the responder's last word, as at shutdown. */
    public void stop(Link link) {
        stop(false);
        flush(link);
    }

    private void flush(Link link) {
        if (!outbox.isEmpty()) {
            link.write(outgoing, 0, outbox.take(outgoing));
        }
        settle();
    }

    /** The live counters and trace, for the thread that drives this loop. */
    public Telemetry telemetry() {
        return telemetry;
    }

    public Responder responder() {
        return responder;
    }

    /** Says that the port was lost and is open again. */
    public void reopened() {
        telemetry.add(Counter.RECONNECTS, 1);
        opened();
        interrupt();
    }

    /** Says that a port was just opened, perhaps in the middle of a message. */
    public void opened() {
        framing.reset();
        outbox.prompt();
    }

    /** Says that the model comes from a checkpoint, so the wait for the first sample is part of an outage. */
    void resumed() {
        interrupted = true;
    }

    Outbox outbox() {
        return outbox;
    }

    /**
     * Handles messages until the input is used up or the outbox is full.
     *
     * @param maySkip whether a responder that wants only the newest sample gets its way; {@link #answerHeld} must follow
     */
    void receive(ByteBuffer in, long nowNanos, boolean maySkip) {
        while (!outbox.isFull()) {
            Framing.Event event = framing.decode(in, frame);
            if (event == Framing.Event.NONE) {
                return;
            }
            settle();
            if (event == Framing.Event.SAMPLE) {
                sample(nowNanos, maySkip);
            } else {
                other(event, nowNanos);
            }
            outbox.prompt();
        }
    }

    private void sample(long nowNanos, boolean maySkip) {
        skipHeld(nowNanos);
        heed(nowNanos);
        double period = storedPeriodSeconds();
        double silence = (nowNanos - telemetry.lastSampleNanos()) * 1e-9;
        if (!interrupted && frame.sequence == Frame.ABSENT && cadence.hasLostSamples(silence, sawNoise)) {
            interrupt();
        }
        if (interrupted && period > 0) {
            responder.gap(Math.max(0, Math.round(silence / period) - 1));
        }
        interrupted = false;
        sawNoise = false;
        cadence.observe(frame.boardMicros == Frame.ABSENT ? nowNanos : 1000 * frame.boardMicros, frame.lost);
        telemetry.sample(nowNanos);
        if (maySkip && responder.answersNewestOnly()) {
            Frame free = held;
            held = frame;
            frame = free;
            holding = true;
        } else {
            answer(frame, nowNanos);
        }
    }

    private void other(Framing.Event event, long nowNanos) {
        heed(nowNanos);
        if (event == Framing.Event.NOTE) {
            // Its age counts from the last sample, so that one cannot wait any longer.
            answerHeld(nowNanos);
            settle();
            responder.refer(frame);
            telemetry.trace().refer(frame);
        } else if (event == Framing.Event.DUPLICATE) {
            telemetry.add(Counter.DUPLICATES, 1);
        } else if (event != Framing.Event.NAMES) {
            sawNoise = true;
            telemetry.refuse(event == Framing.Event.BAD ? Counter.BAD : Counter.MISMATCHED, frame);
        }
    }

    /** Acts on what any message may say about the stream. */
    private void heed(long nowNanos) {
        if (frame.rebooted) {
            skipHeld(nowNanos);
            telemetry.add(Counter.REBOOTS, 1);
            interrupt();
        } else if (frame.lost > 0) {
            skipHeld(nowNanos);
            telemetry.add(Counter.LOST, frame.lost);
            if (!interrupted && responder.bridge(frame.lost)) {
                telemetry.trace().bridge(frame.lost, nowNanos);
                telemetry.add(Counter.GAPS, 1);
            } else {
                gap(interrupted ? 0 : frame.lost);
            }
        }
        if (frame.periodSeconds > 0) {
            cadence.announce(frame.periodSeconds);
        }
        if (frame.learning != Frame.Learning.UNCHANGED) {
            responder.estimator().setLearning(frame.learning == Frame.Learning.RESUME);
        }
    }

    /** Starts a gap whose length the next sample will tell. */
    private void interrupt() {
        settle();
        gap(0);
        cadence.interrupt();
        interrupted = true;
    }

    private void gap(long frames) {
        responder.gap(frames);
        telemetry.trace().gap();
        telemetry.add(Counter.GAPS, interrupted ? 0 : 1);
    }

    private void skipHeld(long nowNanos) {
        if (holding) {
            holding = false;
            responder.skip(held, nowNanos);
            telemetry.add(Counter.SKIPPED, 1);
        }
    }

    /** Answers the newest sample, once no other waits behind it. */
    void answerHeld(long nowNanos) {
        if (holding) {
            holding = false;
            answer(held, nowNanos);
        }
    }

    private void answer(Frame sample, long nowNanos) {
        reply.clear();
        responder.answer(sample, reply, cadence, nowNanos);
        reply.sequence = sample.sequence;
        learningDue = true;
        send();
        telemetry.trace().add(reply, responder.setpoint(), nowNanos);
        telemetry.trace().refer(sample);
    }

    private void send() {
        reply.status |= cadence.isWrong() ? Cadence.WRONG_RATE : 0;
        outbox.add(reply);
        telemetry.reply(reply.status);
    }

    /** Does the learning that waited for the reply to go out. */
    void settle() {
        if (learningDue) {
            learningDue = false;
            responder.learn();
        }
    }

    /** Acts on the responder's deadline, if it has passed. */
    void tick(long nowNanos) {
        if (nowNanos >= responder.deadlineNanos() && !outbox.isFull()) {
            settle();
            reply.clear();
            if (responder.overdue(reply, nowNanos)) {
                send();
            }
        }
    }

    void stop(boolean failed) {
        if (failed) {
            learningDue = false;
            dropReplies();
        }
        settle();
        reply.clear();
        if (responder.stop(reply, failed)) {
            send();
        }
    }

    void dropReplies() {
        telemetry.add(Counter.DROPPED, outbox.discard());
    }

    /** Goes on with a responder that sends the same replies, and is as frozen as the old one. */
    void replace(Responder next, long nowNanos) {
        skipHeld(nowNanos);
        settle();
        next.estimator().setLearning(responder.estimator().isLearning());
        next.takeOver(responder);
        responder = next;
        framing.expect(next.schema());
        frame = new Frame(next.schema());
        held = new Frame(next.schema());
        telemetry.trace().expect(next.schema());
        cadence.expect(storedPeriodSeconds());
        gap(0);
    }

    void snapshot(Telemetry into, long nowNanos) {
        into.copyFrom(telemetry, responder, cadence, nowNanos);
    }

    private double storedPeriodSeconds() {
        return responder.estimator().model().signals().periodSeconds();
    }
}
