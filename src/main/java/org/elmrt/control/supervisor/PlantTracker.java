package org.elmrt.control.supervisor;

import org.elmrt.control.observer.LoadNoise;
import org.elmrt.control.observer.Observer;
import org.elmrt.control.plant.Lags;
import org.elmrt.control.plant.OutputLearner;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Learner;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;

/**
 * Follows one output, whoever drives it: averages the frames of each working period, keeps the observer up to date, and
 * learns. Each frame takes a {@link #predict} and then a {@link #correct}.
 */
final class PlantTracker {
    /** The most periods in a row that the model may stand in for, and frames that a disturbance's last value may. */
    private static final int BRIDGED = 5;

    private final OutputLearner share;
    private final Learner learner;
    private final Channel output;
    private final int stride;
    private final Simulation plant;
    private final Observer observer;
    private final Excitation excitation;
    private final DisturbanceGuard encoder;
    private final int longestLag;
    private final int outputLags;
    private boolean running;
    private int unmeasured;
    private int inputsHeld = BRIDGED;

    /** Periods until all lags lie after the last restart, and after the last period that was bridged. */
    private int untilFresh;

    // The present period.
    private final double[] meanInputs;
    private int frames;
    private int readings;
    private double readingSum;
    private boolean learnable;

    private double estimate = Double.NaN;
    private double deviation = Double.NaN;

    /** With the response to its main command. */
    PlantTracker(PlantModel model, StepResponse response) {
        Signals signals = model.signals();
        share = model.share();
        learner = model.learner();
        output = model.output();
        stride = model.stride();
        plant = new Simulation(model, 0);
        observer = new Observer(model, response.command(), plant, new LoadNoise(response));
        excitation = new Excitation(signals, response);
        encoder = new DisturbanceGuard(signals);
        longestLag = signals.longestLag();
        outputLags = Lags.ofOutput(signals).longest();
        meanInputs = new double[signals.inputWidth()];
    }

    Simulation plant() {
        return plant;
    }

    /** The last frame's inputs, scaled. */
    double[] inputs() {
        return encoder.encoded();
    }

    /** Whether there is a history that new frames go on from. */
    boolean isRunning() {
        return running;
    }

    /** Whether the last frame has ended a period, or started a history. */
    boolean isUpdated() {
        return frames == 0;
    }

    /** Whether the last frame has ended a period in which a measured disturbance changed. */
    boolean wasDisturbed() {
        return isUpdated() && excitation.wasDisturbed();
    }

    /** The same for its setpoint. */
    boolean wasRedirected() {
        return isUpdated() && excitation.wasRedirected();
    }

    /** The commands are about to move, so there is something to learn. */
    void stir() {
        excitation.stir();
    }

    /** The deviation of a period's mean reading. */
    double noise() {
        return Math.sqrt(observer.noise()) / output.gain();
    }

    boolean lacksDisturbance() {
        return inputsHeld > BRIDGED;
    }

    double estimate() {
        return estimate;
    }

    double deviation() {
        return deviation;
    }

    /**
     * Takes a frame's inputs, and returns its status flags.
     *
     * @param inputs the model's, with the commands that acted since the last frame in their places
     */
    int predict(double[] inputs) {
        int seen = encoder.encode(inputs);
        boolean held = (seen & InputEncoder.HELD) != 0;
        inputsHeld = held ? Math.min(inputsHeld, BRIDGED) + 1 : 0;
        advance();
        learnable &= !held;
        return (held ? Status.INPUT_HELD : 0)
                | (seen > InputEncoder.HELD ? Status.OUT_OF_RANGE : 0)
                | (share.isLearning() ? 0 : Status.FROZEN);
    }

    private void advance() {
        estimate = Double.NaN;
        deviation = Double.NaN;
        learner.tick();
        if (!running) {
            return;
        }
        learnable |= frames++ == 0;
        for (int i = 0; i < meanInputs.length; i++) {
            meanInputs[i] += (encoder.encoded()[i] - meanInputs[i]) / frames;
        }
        // A period's mean stands for its middle.
        double periodsAhead = (frames + (stride - 1) / 2.0) / stride;
        if (frames == stride) {
            plant.advance(meanInputs);
            observer.predict();
            periodsAhead--;
        }
        estimate = output.unscale(plant.output(0) + periodsAhead * (plant.output(0) - plant.output(1)));
        deviation = Math.sqrt(observer.variance() + (stride - 1) * observer.noise()) / output.gain();
    }

    /** Takes that frame's reading, or NaN, and returns more status flags. */
    int correct(double reading, double setpoint, boolean mayLearn) {
        learnable &= mayLearn;
        if (!Double.isNaN(reading) && !running) {
            restart(output.scale(reading));
        } else if (!Double.isNaN(reading)) {
            readings++;
            readingSum += output.scale(reading);
        }
        if (frames == stride) {
            endPeriod(output.scale(setpoint));
        }
        return running && untilFresh > 0 ? Status.HISTORY_FILLING : 0;
    }

    /** Without a reading the prediction stays in its place, as padding until fresh ones have replaced it. */
    private void endPeriod(double setpoint) {
        if (readings == 0) {
            running = ++unmeasured <= BRIDGED;
        } else {
            if (unmeasured > 0) {
                observer.resume();
                untilFresh = Math.max(untilFresh, outputLags + 1);
            }
            unmeasured = 0;
            untilFresh = Math.max(0, untilFresh - 1);
            double measured = readingSum / readings;
            boolean worthwhile = excitation.admits(meanInputs, measured, setpoint, Math.sqrt(observer.noise()));
            observer.correct(measured, worthwhile && learnable && untilFresh == 0 && share.isLearning());
        }
        clearPeriod();
    }

    /** Notes frames that passed unseen under these inputs; 0 when their number is unknown. */
    void gap(long samples, double[] inputs) {
        running &= samples > 0 && samples <= (long) BRIDGED * stride;
        encoder.encode(inputs);
        long left = samples;
        for (; left > 0 && running; left--) {
            advance();
            correct(Double.NaN, Double.NaN, true);
        }
        if (!running) {
            learner.skip(left);
        }
    }

    private void restart(double measured) {
        running = true;
        unmeasured = 0;
        clearPeriod();
        // The learner's own rows, from training or a checkpoint, end here.
        learner.skip(0);
        plant.rest(encoder.encoded(), measured);
        observer.restart();
        untilFresh = longestLag;
        estimate = output.unscale(measured);
        deviation = Math.sqrt(stride * observer.noise()) / output.gain();
    }

    private void clearPeriod() {
        frames = 0;
        readings = 0;
        readingSum = 0;
    }
}
