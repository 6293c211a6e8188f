package org.elmrt.respond;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.detect.Detector;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Answers each sample with its anomaly score, the alarm, and the index of the input most to blame. */
final class Detection implements ModelResponder {
    private final Detector detector;
    private final Schema schema;
    private final WireChannel[] channels;
    private final double[] inputs;
    private final int[] causes;

    Detection(Detector detector) {
        this.detector = detector;
        channels = detector.inputs().stream().map(WireChannel::new).toArray(WireChannel[]::new);
        inputs = new double[channels.length];
        causes = detector.model().causeOfInputs();
        List<Schema.Field> fields = new ArrayList<>();
        for (WireChannel channel : channels) {
            fields.add(channel.field(Schema.Role.REQUIRED));
        }
        fields.add(new Schema.Field(Detector.DECLARE_NORMAL, Schema.Role.OPTIONAL, List.of(), true, List.of(), null));
        schema = new Schema(
                fields, Detector.OUTPUTS, List.of(), false, detector.model().periodSeconds());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Detector estimator() {
        return detector;
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        followLearningSwitch(sample);
        detector.followDeclaration(sample.values[inputs.length]);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = channels[i].toModel(sample.values[i]);
        }
        reply.status = detector.judge(inputs);
        reply.estimates[0] = detector.score();
        reply.estimates[1] = detector.alarm() ? 1 : 0;
        reply.estimates[2] = causes[detector.cause()];
        return true;
    }

    @Override
    public void note(Frame message) {
        followLearningSwitch(message);
    }

    @Override
    public boolean gap(long samples, boolean counted) {
        detector.gap(samples);
        return false;
    }
}
