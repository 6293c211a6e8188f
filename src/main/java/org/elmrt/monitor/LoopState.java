package org.elmrt.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.elmrt.control.ControlState;
import org.elmrt.control.Diagnosis;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Schema;

/** Who drives one actuator and why, in words. They are made anew only when the diagnosis changes. */
final class LoopState {
    private final int loop;
    private final String command;
    private final List<String> outputs;
    private final Diagnosis worded = new Diagnosis();
    private byte[] json = {};
    private byte[] line = {};

    LoopState(Schema schema, int loop) {
        this.loop = loop;
        command = schema.commands().get(loop);
        outputs = schema.estimates();
        word();
    }

    void follow(Telemetry now) {
        Diagnosis latest = now.diagnosis(loop);
        if (latest.state() != worded.state()
                || latest.reason() != worded.reason()
                || latest.output() != worded.output()
                || Double.compare(latest.seen(), worded.seen()) != 0
                || Double.compare(latest.expected(), worded.expected()) != 0) {
            worded.copyFrom(latest);
            word();
        }
    }

    private void word() {
        String output = outputs.get(worded.output());
        json = ("{\"command\":" + PageData.quoted(command) + ",\"state\":"
                        + PageData.quoted(Metrics.key(worded.state())) + ",\"driver\":"
                        + PageData.quoted(worded.state().meaning()) + ",\"cause\":"
                        + PageData.quoted(worded.cause(output)) + "}")
                .getBytes(UTF_8);
        line = worded.state() == ControlState.MODEL
                ? new byte[0]
                : ("loop " + command + ": " + worded.explain(output) + "\n").getBytes(UTF_8);
    }

    byte[] json() {
        return json;
    }

    /** For the health check; empty while the model drives. */
    byte[] line() {
        return line;
    }
}
