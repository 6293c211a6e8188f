package org.elmrt.control;

import org.elmrt.learn.Estimator;

/**
 * Holds the model to its word. One-step errors stay small on a slow plant however wrong the model is, so this lets a
 * frozen copy run free on the real commands for a window of samples, and judges by where that ends. Scaled units.
 */
final class ForecastCheck {
    private static final int SHORTEST_WINDOW = 8;

    // All in training spans: the miss that a sound model may have, the most that one window counts, and the sum that
    // ends trust. One large disturbance is therefore not enough.
    private static final double ALLOWED_MISS = 0.05;
    private static final double GREATEST_MISS = 0.25;
    private static final double DISTRUST = 0.4;

    /** The change, in training spans, that an unchanging reading must have failed to show to count as stuck. */
    private static final double STUCK = 0.1;

    // Good windows before trust returns. It doubles with each relapse, and wears off again while all is well.
    private static final double LEAST_PROBATION = 3;
    private static final double GREATEST_PROBATION = 200;
    private static final double PROBATION_KEPT = 0.99;

    private final Dynamics dynamics;
    private final Timeline forecast;
    private final int window;
    private final double span;
    private final double noise;
    private int age = -1;
    private double evidence;
    private double probation = LEAST_PROBATION;
    private double windowsToServe;
    private double reading;
    private long repeats;
    private double unseenChange;
    private boolean stuck;

    ForecastCheck(Estimator estimator, StepResponse response, double span) {
        this.span = span;
        dynamics = new Dynamics(estimator);
        forecast = new Timeline(estimator.model().signals(), dynamics, 0);
        window = Math.max(SHORTEST_WINDOW, response.delay() + response.rise());
        noise = 3 * Math.sqrt(estimator.readout().noise(0));
    }

    boolean isDistrusted() {
        return windowsToServe > 0;
    }

    /** Notes a reading, and returns whether it is still the one that was found stuck. */
    boolean isStuck(double measured) {
        if (measured == reading) {
            repeats++;
        } else {
            reading = measured;
            repeats = 0;
            unseenChange = 0;
            stuck = false;
        }
        return stuck;
    }

    /** Whether the reading has been the very same for so long that it should not be learned from. */
    boolean isSuspect() {
        return repeats >= SHORTEST_WINDOW / 2;
    }

    /** Drops the forecast under way. */
    void interrupt() {
        age = -1;
    }

    /** Follows one sample, once the observer has brought {@code observed} up to date with it. */
    void follow(double[] inputs, Timeline observed) {
        if (age >= 0) {
            forecast.advance(inputs);
            forecast.simulate(0);
            if (++age < window) {
                return;
            }
            judge(observed.output(0) - forecast.output(0));
        }
        age = 0;
        dynamics.refresh();
        forecast.copyPastFrom(observed);
    }

    private void judge(double miss) {
        if (repeats >= SHORTEST_WINDOW) {
            unseenChange += miss;
            stuck = !(Math.abs(unseenChange) < STUCK * span + noise);
        }
        double excess = (Math.abs(miss) - noise) / span - ALLOWED_MISS;
        evidence = Math.max(0, evidence + (excess < GREATEST_MISS ? excess : GREATEST_MISS));
        if (isDistrusted()) {
            windowsToServe = excess > 0 ? Math.max(windowsToServe, LEAST_PROBATION) : windowsToServe - 1;
            evidence = 0;
        } else if (evidence > DISTRUST) {
            windowsToServe = probation;
            probation = Math.min(2 * probation, GREATEST_PROBATION);
        } else {
            probation = Math.max(LEAST_PROBATION, PROBATION_KEPT * probation);
        }
    }
}
