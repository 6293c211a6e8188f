package org.elmrt.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.Diagnosis;
import org.elmrt.detect.Detector;

/** A reusable slot for one reply. A value that is not finite is left out of the message. */
public final class Reply {
    /** One per name in {@link Schema#estimates}, in the training file's units. */
    public final double[] estimates;

    /** The standard deviation of each estimate. */
    public final double[] deviations;

    /** For each estimate that is a class, the probability that it is right. */
    public final double[] confidences;

    /** One per name in {@link Schema#commands}. */
    public final double[] commands;

    /** The setpoint in force for each estimate, or NaN. It is kept for the monitor, and not sent. */
    public final double[] setpoints;

    /** The state of each command's loop. It is kept for the log and the monitor, and not sent. */
    public final Diagnosis[] diagnoses;

    /** Flag bits. Binary frames carry the lowest sixteen, so a flag that a board must act on belongs among those. */
    public int status;

    /** The number of the sample that this answers, or {@link Frame#ABSENT} when it goes out unprompted. */
    public int sequence;

    public Reply(Schema schema) {
        estimates = new double[schema.estimates().size()];
        deviations = new double[estimates.length];
        confidences = new double[estimates.length];
        commands = new double[schema.commands().size()];
        setpoints = new double[estimates.length];
        diagnoses = Stream.generate(Diagnosis::new).limit(commands.length).toArray(Diagnosis[]::new);
        clear();
    }

    /** One number of a reply, under the name that text frames give it. */
    public record Part(String name, ToDoubleFunction<Reply> value) {}

    /** All that a reply sends: the commands first, and the status last. */
    public static List<Part> parts(Schema schema) {
        List<Part> parts = new ArrayList<>();
        IntStream.range(0, schema.commands().size())
                .forEach(i -> parts.add(new Part(schema.commandFields().get(i), reply -> reply.commands[i])));
        IntStream.range(0, schema.estimates().size()).forEach(i -> {
            String name = schema.estimates().get(i);
            parts.add(new Part(name, reply -> reply.estimates[i]));
            if (!Detector.OUTPUTS.contains(name)) {
                parts.add(new Part(name + "_sd", reply -> reply.deviations[i]));
            }
            if (schema.isClass(name)) {
                parts.add(new Part(name + Schema.CONFIDENCE, reply -> reply.confidences[i]));
            }
        });
        parts.add(new Part(schema.statusField(), reply -> reply.status));
        return parts;
    }

    public void clear() {
        Arrays.fill(estimates, Double.NaN);
        Arrays.fill(deviations, Double.NaN);
        Arrays.fill(confidences, Double.NaN);
        Arrays.fill(commands, Double.NaN);
        Arrays.fill(setpoints, Double.NaN);
        status = 0;
        sequence = Frame.ABSENT;
    }
}
