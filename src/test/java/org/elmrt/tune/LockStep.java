package org.elmrt.tune;

import static org.assertj.core.api.Assertions.assertThat;

import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;

/** A responder in lock step, as on a pipe. */
class LockStep {
    final TuneLog log;
    final TuneResponder responder;
    private final Frame frame;
    private final Reply reply;

    LockStep(TuneSettings settings) {
        log = new TuneLog(settings);
        responder = new TuneResponder(settings, log, null, () -> {});
        frame = new Frame(responder.schema());
        reply = new Reply(responder.schema());
    }

    double[] answer(double[] readings) {
        assertThat(log.size()).isLessThan(100_000);
        System.arraycopy(readings, 0, frame.values, 0, readings.length);
        reply.clear();
        responder.answer(frame, reply);
        responder.learn();
        return reply.commands.clone();
    }
}
