package org.elmrt.respond;

import org.elmrt.learn.LiveModel;
import org.elmrt.loop.Responder;
import org.elmrt.wire.Frame;

/** A responder that answers from a model, which a service can freeze, save and replace. */
public interface ModelResponder extends Responder {
    LiveModel estimator();

    /** Goes on from the responder of a model that was reloaded or reset. */
    default void takeOver(ModelResponder previous) {
        estimator().setLearning(previous.estimator().isLearning());
    }

    /** Freezes or resumes learning, if the board asks for that. */
    default void followLearningSwitch(Frame frame) {
        if (frame.learning != Frame.Learning.UNCHANGED) {
            estimator().setLearning(frame.learning == Frame.Learning.RESUME);
        }
    }
}
