package org.elmrt.respond;

import java.util.function.LongSupplier;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;

/** Chooses what answers frames for each kind of model. */
public final class Responders {
    private Responders() {}

    /**
     * The responder of a model that drives no actuator, behind its window if it has one.
     *
     * @param live whether the frames are of the present, and not from a file
     */
    public static ModelResponder open(LiveModel model, boolean live) {
        return open(model, System::currentTimeMillis, live);
    }

    /** The same by another clock than the computer's. */
    public static ModelResponder open(LiveModel model, LongSupplier unixMillis, boolean live) {
        if (model instanceof Forecaster forecaster) {
            return new Forecasting(forecaster, unixMillis, live);
        }
        return WindowResponder.around(
                model instanceof Detector detector ? new Detection(detector) : new OpenLoop((Estimator) model));
    }
}
