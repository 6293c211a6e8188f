package org.elmrt.control;

import org.elmrt.learn.Estimator;

/** A copy of the model that runs free on the real inputs, and learns nothing on the way. Scaled units. */
final class Forecast {
    private final Dynamics dynamics;
    private final Timeline timeline;

    Forecast(Estimator estimator) {
        dynamics = new Dynamics(estimator);
        timeline = new Timeline(estimator.model().signals(), dynamics, 0);
    }

    /** Starts from the observed state, after moving its weights and load this share of the way to the live ones. */
    void start(Timeline observed, double share) {
        dynamics.approach(share);
        timeline.copyPastFrom(observed);
        timeline.load += share * (observed.load - timeline.load);
    }

    /** Makes this copy the live model again. */
    void reinstate(Timeline observed) {
        dynamics.reinstate();
        observed.load = timeline.load;
    }

    void step(double[] inputs) {
        timeline.advance(inputs);
        timeline.simulate(0);
    }

    /** How far above the forecast the output has ended. */
    double miss(Timeline observed) {
        return observed.output(0) - timeline.output(0);
    }
}
