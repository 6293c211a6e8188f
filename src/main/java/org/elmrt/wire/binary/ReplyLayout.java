package org.elmrt.wire.binary;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.detect.Detector;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Which of a reply's values one board has asked for, and under which channel numbers. */
final class ReplyLayout {
    private final int[] sources;

    ReplyLayout(Hello hello, Schema schema) {
        List<String> offered = names(schema);
        sources = hello.channels().stream()
                .mapToInt(channel -> channel.role() == BoardChannel.Role.OUTPUT ? offered.indexOf(channel.name()) : -1)
                .toArray();
    }

    /** The names of a reply's values: each estimate and its deviation, the commands, then the confidences. */
    private static List<String> names(Schema schema) {
        List<String> names = new ArrayList<>();
        for (String estimate : schema.estimates()) {
            names.add(estimate);
            names.add(Detector.OUTPUTS.contains(estimate) ? "" : estimate + "_sd");
        }
        names.addAll(schema.commandFields());
        schema.estimates().forEach(estimate -> names.add(schema.isClass(estimate) ? estimate + Schema.CONFIDENCE : ""));
        return names;
    }

    static List<String> offered(Schema schema) {
        return names(schema).stream().filter(name -> !name.isEmpty()).toList();
    }

    void write(Reply reply, ByteBuffer payload) {
        for (int channel = 0; channel < sources.length; channel++) {
            float value = sources[channel] < 0 ? Float.NaN : (float) value(reply, sources[channel]);
            if (Float.isFinite(value)) {
                payload.put((byte) channel).putFloat(value);
            }
        }
    }

    private static double value(Reply reply, int source) {
        int estimate = source / 2;
        if (estimate >= reply.estimates.length) {
            int command = source - 2 * reply.estimates.length;
            return command < reply.commands.length
                    ? reply.commands[command]
                    : reply.confidences[command - reply.commands.length];
        }
        return source % 2 == 0 ? reply.estimates[estimate] : reply.deviations[estimate];
    }
}
