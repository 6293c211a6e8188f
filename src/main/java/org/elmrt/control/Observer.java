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
    private static final double DRIFT_RATE = 0.2;

    private final Estimator estimator;
    private final Readout readout;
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
    private final double[] change;
    private final double[] error = new double[1];
    private final double loadVariance;
    private final double outputVariance;
    private final double loadGain;
    private double drift;
    private final double boost = 3, thr = 5, clip = 4, hand = 0.01;

    Observer(Estimator estimator, Dynamics dynamics, Timeline timeline, StepResponse response) {
        Signals signals = estimator.model().signals();
        this.estimator = estimator;
        this.dynamics = dynamics;
        this.timeline = timeline;
        readout = estimator.readout();
        lags = Lags.ofOutput(signals);
        load = lags.longest();
        covariance = new double[load + 1][load + 1];
        sensitivity = new double[load + 1][readout.coefficients()];
        slopes = new double[signals.taps().size()];
        transition = new double[load + 1];
        column = new double[load + 1];
        direction = readout.factors().newVector();
        change = new double[readout.coefficients()];
        loadGain = response.loadGain();
        loadVariance = Math.pow(0.5 / (response.rise() + 4) / loadGain, 2);
        outputVariance = Math.pow(0.05 / loadGain, 2);
    }

    /** The sensor's noise variance, in scaled units. */
    double noise() {
        return readout.noise(0) + 1e-8;
    }

    /** The variance of the measurement about the last prediction. */
    double variance() {
        return noise() * (1 + covariance[0][0]);
    }

    /** Forgets what is known of the outputs, so that the next few measurements decide them. */
    void doubt(double independent) {
        for (int i = 0; i <= load; i++) {
            Arrays.fill(covariance[i], 0);
            Arrays.fill(sensitivity[i], 0);
            if (i < load) {
                Arrays.fill(covariance[i], 0, load, 100);
                covariance[i][i] += independent;
            }
        }
        covariance[load][load] = (1 + independent) / (loadGain * loadGain);
        drift = 0;
    }

    /** Predicts the output of the timeline's new present. */
    double predict() {
        double predicted = timeline.simulate(0);
        timeline.slopes(slopes);
        for (int i = 0; i < lags.lags.length; i++) {
            transition[lags.lags[i] - 1] = slopes[lags.regressors[i]];
        }
        transition[load] = 1;
        propagateCovariance();
        System.arraycopy(dynamics.features(), ALIGNED, change, 0, change.length);
        for (int i = 0; i <= load; i++) {
            Kernels.ACTIVE.addScaled(transition[i], sensitivity[i], 0, change, 0, change.length);
        }
        double[] oldest = sensitivity[load - 1];
        System.arraycopy(sensitivity, 0, sensitivity, 1, load - 1);
        System.arraycopy(change, 0, oldest, 0, change.length);
        sensitivity[0] = oldest;
        return predicted;
    }

    /** P = F P Fᵀ + Q, where F's first row is the transition and its other rows age the outputs. */
    private void propagateCovariance() {
        // Errors that keep one sign are a change of load, which must not wait for the slow gain that suits noise.
        double surprise = drift * drift * (2 - DRIFT_RATE) / DRIFT_RATE - thr;
        covariance[load][load] += loadVariance * (1 + boost * Math.max(0, surprise));
        double newest = outputVariance;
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
        System.arraycopy(covariance[0], 0, column, 0, load + 1);
        System.arraycopy(sensitivity[0], 0, direction, ALIGNED, change.length);
        for (int i = 0; i <= load; i++) {
            double gain = column[i] / spread;
            move(i, gain * innovation);
            for (int j = 0; j <= i; j++) {
                setCovariance(i, j, covariance[i][j] - gain * column[j]);
            }
            Kernels.ACTIVE.addScaled(-gain, direction, ALIGNED, sensitivity[i], 0, change.length);
        }
        double scale = 1 / Math.sqrt(spread);
        double unexplained = scale * innovation;
        if (learn) {
            unexplained /= Math.sqrt(learn(scale, innovation));
        }
        double deviations = unexplained / Math.sqrt(noise());
        drift += DRIFT_RATE * (CommandLimits.clamp(deviations, -100, 100) - drift);
        if (learn) {
            double squared = Math.min(deviations * deviations, clip * clip) * noise();
            readout.setNoise(0, readout.noise(0) + Estimator.NOISE_RATE * (squared - readout.noise(0)));
        }
    }

    /** Returns how much the doubt about the weights adds to the innovation's variance, as a factor. */
    private double learn(double scale, double innovation) {
        Kernels.ACTIVE.scale(scale, direction, ALIGNED, direction, ALIGNED, change.length);
        double spread = 1 + readout.factors().project(direction);
        if (!Double.isFinite(spread + innovation)) {
            throw new IllegalStateException("the observer has diverged");
        }
        for (int j = 0; j < change.length; j++) {
            change[j] = readout.weight(0, j);
        }
        error[0] = scale * innovation;
        readout.update(error, estimator.adaptation());
        estimator.countSample();
        for (int j = 0; j < change.length; j++) {
            change[j] = readout.weight(0, j) - change[j];
        }
        for (int i = 0; i <= load; i++) {
            move(i, Kernels.ACTIVE.dot(sensitivity[i], 0, change, 0, change.length));
        }
        if (estimator.model().linear() && estimator.model().time().outputBases() == 1) {
            // The bias does the same as the load, and unlike the load it is kept in a checkpoint.
            readout.setWeight(0, 0, readout.weight(0, 0) + hand * timeline.load);
            timeline.load *= 1 - hand;
        }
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
