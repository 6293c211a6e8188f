package org.elmrt.control;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Readout;
import org.elmrt.model.Signals;

/**
 * An extended Kalman filter on the recent outputs and on a constant load, which is what removes steady offset. Raw
 * measurements in the lags would pass their noise to the actuator, and would bias what is learned.
 *
 * <p>The filter also carries V, the derivative of its state by the readout weights. The rank-one update runs on the
 * prediction's row of V in place of the plain features, and V then moves the state as the weights have moved. That is
 * the two-stage form of one filter on state and weights together. All variances are relative to the sensor's.
 */
final class Observer {
    /** The doubt about the outputs' common level when the history starts again. */
    private static final double LEVEL_DOUBT = 100;

    /** The doubt about each output on its own, when it is padding. */
    private static final double RESTART_DOUBT = 10;

    /** What a step adds to the doubt about the newest output, as a share of {@link Unrest#unit}. */
    private static final double OUTPUT_DOUBT = 0.0025;

    // An innovation counts towards the noise up to this many deviations. The noise is never taken to be below a share
    // of its first value, which a steady, coarsely rounded reading would suggest, or below a floor in scaled units.
    private static final double NOISE_DEVIATIONS = 3;
    private static final double LEAST_NOISE_SHARE = 0.1;
    private static final double LEAST_NOISE = 1e-7;

    private final Adapter adapter;
    private final Poles poles;
    private final Dynamics dynamics;
    private final Timeline timeline;
    private final Lags lags;
    // State i is the output i samples ago, and the last state is the load.
    private final int load;
    private final double[][] covariance;
    private final double[][] sensitivity;
    private final double[] slopes;
    private final double[] transition;
    private final double[] column;
    private final double[] direction;
    private final double[] row;
    private final Unrest unrest;
    private final double leastNoise;
    private double noise;

    Observer(Estimator estimator, Dynamics dynamics, Timeline timeline, StepResponse response) {
        Signals signals = estimator.model().signals();
        this.dynamics = dynamics;
        this.timeline = timeline;
        Readout readout = estimator.readout();
        adapter = new Adapter(estimator);
        lags = Lags.ofOutput(signals);
        load = lags.longest();
        poles = new Poles(load);
        covariance = new double[load + 1][load + 1];
        sensitivity = new double[load + 1][readout.coefficients()];
        slopes = new double[signals.taps().size()];
        transition = new double[load + 1];
        column = new double[load + 1];
        direction = readout.factors().newVector();
        row = new double[readout.coefficients()];
        unrest = new Unrest(response);
        leastNoise = Math.max(LEAST_NOISE, LEAST_NOISE_SHARE * readout.noise(0));
        noise = Math.max(leastNoise, readout.noise(0));
    }

    /** The sensor's noise variance, in scaled units. */
    double noise() {
        return noise;
    }

    /** The variance of the measurement about the last prediction. */
    double variance() {
        return noise * (1 + covariance[0][0]);
    }

    /** Starts again from outputs that are only padding, and from no load. */
    void restart() {
        timeline.load = 0;
        unrest.reset();
        doubt(RESTART_DOUBT);
    }

    /** Leaves the level of the outputs to the next measurement, after predictions have stood in for some. */
    void resume() {
        doubt(0);
    }

    private void doubt(double independent) {
        for (int i = 0; i <= load; i++) {
            Arrays.fill(covariance[i], 0);
            Arrays.fill(sensitivity[i], 0);
            if (i < load) {
                Arrays.fill(covariance[i], 0, load, LEVEL_DOUBT);
                covariance[i][i] += independent;
            }
        }
        covariance[load][load] = (1 + independent) * unrest.unit();
    }

    /** Predicts the output of the timeline's new present. */
    double predict() {
        double predicted = timeline.simulate(0);
        findTransition();
        propagateCovariance();
        System.arraycopy(dynamics.features(), ALIGNED, row, 0, row.length);
        for (int i = 0; i <= load; i++) {
            Kernels.ACTIVE.addScaled(transition[i], sensitivity[i], 0, row, 0, row.length);
        }
        double[] oldest = sensitivity[load - 1];
        System.arraycopy(sensitivity, 0, sensitivity, 1, load - 1);
        System.arraycopy(row, 0, oldest, 0, row.length);
        sensitivity[0] = oldest;
        return predicted;
    }

    private void findTransition() {
        timeline.slopes(slopes);
        for (int i = 0; i < lags.lags.length; i++) {
            transition[lags.lags[i] - 1] = slopes[lags.regressors[i]];
        }
        transition[load] = 1;
    }

    /** P = F P Fᵀ + Q, where F's first row is the transition and its other rows age the outputs. */
    private void propagateCovariance() {
        covariance[load][load] += unrest.variance();
        double newest = OUTPUT_DOUBT * unrest.unit();
        for (int i = 0; i <= load; i++) {
            column[i] = Kernels.ACTIVE.dot(covariance[i], 0, transition, 0, load + 1);
            newest += transition[i] * column[i];
        }
        for (int i = load - 1; i > 0; i--) {
            System.arraycopy(covariance[i - 1], 0, covariance[i], 1, load - 1);
            setCovariance(i, load, covariance[i - 1][load]);
            covariance[i][0] = column[i - 1];
        }
        System.arraycopy(column, 0, covariance[0], 1, load - 1);
        setCovariance(0, load, column[load]);
        covariance[0][0] = newest;
    }

    private void setCovariance(int i, int j, double value) {
        covariance[i][j] = value;
        covariance[j][i] = value;
    }

    /** Takes the measurement for the last prediction, and with {@code learn} also updates the readout. */
    void correct(double measured, boolean learn) {
        double innovation = measured - timeline.output(0);
        double spread = 1 + covariance[0][0];
        if (!Double.isFinite(innovation + spread)) {
            throw new IllegalStateException("the model's prediction is not finite");
        }
        System.arraycopy(covariance[0], 0, column, 0, load + 1);
        System.arraycopy(sensitivity[0], 0, direction, ALIGNED, row.length);
        for (int i = 0; i <= load; i++) {
            double gain = column[i] / spread;
            move(i, gain * innovation);
            for (int j = 0; j <= i; j++) {
                setCovariance(i, j, covariance[i][j] - gain * column[j]);
            }
            Kernels.ACTIVE.addScaled(-gain, direction, ALIGNED, sensitivity[i], 0, row.length);
        }
        double scale = 1 / Math.sqrt(spread);
        double unexplained = scale * innovation;
        if (learn) {
            unexplained /= Math.sqrt(learn(scale, innovation));
        }
        unrest.note(unexplained / Math.sqrt(noise));
        double squared = Math.min(unexplained * unexplained, NOISE_DEVIATIONS * NOISE_DEVIATIONS * noise);
        noise = Math.max(leastNoise, noise + Estimator.NOISE_RATE * (squared - noise));
    }

    /** Returns how much the doubt about the weights adds to the innovation's variance, as a factor. */
    private double learn(double scale, double innovation) {
        Kernels.ACTIVE.scale(scale, direction, ALIGNED, direction, ALIGNED, row.length);
        int instability = poles.instability(transition);
        double spread = adapter.update(direction, scale * innovation, noise);
        dynamics.refresh();
        findTransition();
        // The filter predicts as well with a spare pole outside the unit circle, so nothing else stops one from
        // wandering there. The planner's simulation would explode.
        if (poles.instability(transition) > instability) {
            adapter.undo();
        }
        for (int i = 0; i <= load; i++) {
            move(i, Kernels.ACTIVE.dot(sensitivity[i], 0, adapter.change(), 0, row.length));
        }
        timeline.load = adapter.absorb(timeline.load);
        dynamics.refresh();
        return spread;
    }

    private void move(int state, double by) {
        if (state == load) {
            timeline.load += by;
        } else {
            timeline.setOutput(-state, timeline.output(-state) + by);
        }
    }
}
