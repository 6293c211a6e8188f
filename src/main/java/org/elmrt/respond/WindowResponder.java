package org.elmrt.respond;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.learn.LiveModel;
import org.elmrt.window.Window;
import org.elmrt.window.WindowReferences;
import org.elmrt.window.WindowStage;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Gathers raw samples into windows, and lets a model's responder answer each window as if it were one frame. */
public final class WindowResponder implements ModelResponder {
    private final ModelResponder inner;
    private final Schema schema;
    private final WindowStage stage;
    private final WindowReferences references;
    private final int hop;
    private final int sources;
    private final int features;
    private final int others;
    private final Frame windowFrame;
    private long samples;
    private long lastTaught = -1;
    private boolean answered;

    /** The first fields of {@code inner} are the window's features. */
    private WindowResponder(ModelResponder inner, Window window) {
        this.inner = inner;
        stage = new WindowStage(window);
        hop = window.hop();
        sources = window.sources().size();
        features = stage.features().length;
        Schema ofWindows = inner.schema();
        List<Schema.Field> fields = new ArrayList<>();
        window.names()
                .forEach(name -> fields.add(
                        new Schema.Field(name, Schema.Role.REQUIRED, List.of(), false, window.missing(), null)));
        fields.addAll(ofWindows.fields().subList(features, ofWindows.fields().size()));
        others = fields.size() - sources;
        boolean[] isClass = new boolean[others];
        for (int t = 0; t < others; t++) {
            isClass[t] = fields.get(sources + t).classes() != null;
        }
        references = new WindowReferences(window, isClass);
        schema = new Schema(fields, ofWindows.estimates(), List.of(), false, window.periodSeconds());
        windowFrame = new Frame(ofWindows);
    }

    /** The responder itself if its model has no window. */
    public static ModelResponder around(ModelResponder responder) {
        Window window = responder.estimator().model().window();
        return window == null ? responder : new WindowResponder(responder, window);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public LiveModel estimator() {
        return inner.estimator();
    }

    @Override
    public boolean answer(Frame sample, Reply reply) {
        samples++;
        note(sample);
        answered = stage.add(sample.values);
        if (!answered) {
            return false;
        }
        windowFrame.clear();
        System.arraycopy(stage.features(), 0, windowFrame.values, 0, features);
        references.close(windowFrame.values, features);
        sample.replyAge =
                sample.replyAge == Frame.NEXT_REPLY ? 0 : sample.replyAge + (sample.replyAge == Frame.NO_REPLY ? 0 : 1);
        lastTaught = hasReferences(windowFrame, features) ? references.open() - 1 : lastTaught;
        return inner.answer(windowFrame, reply);
    }

    @Override
    public void learn() {
        if (answered) {
            inner.learn();
        }
    }

    @Override
    public void note(Frame message) {
        followLearningSwitch(message);
        long sample = samples - Math.max(0, message.age);
        long window = hasReferences(message, sources) ? references.windowOf(sample) : -1;
        message.replyAge = Frame.NO_REPLY;
        if (window == references.open()) {
            message.replyAge = Frame.NEXT_REPLY;
            for (int t = 0; t < others; t++) {
                references.add(sample, t, message.values[sources + t]);
            }
        } else if (window >= 0 && window != lastTaught) {
            lastTaught = window;
            windowFrame.clear();
            System.arraycopy(message.values, sources, windowFrame.values, features, others);
            windowFrame.age = (int) (references.open() - 1 - window);
            message.replyAge = windowFrame.age;
            inner.note(windowFrame);
        }
    }

    private boolean hasReferences(Frame frame, int from) {
        for (int t = 0; t < others; t++) {
            if (!Double.isNaN(frame.values[from + t])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean gap(long missed, boolean counted) {
        stage.restart();
        references.restart();
        samples = 0;
        lastTaught = -1;
        // Rounded up, since 0 would mean a break of unknown length.
        inner.gap(-Math.floorDiv(-missed, hop), false);
        return false;
    }
}
