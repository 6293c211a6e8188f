package org.elmrt.control.observer;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.control.plant.Lags;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.UdFactors;
import org.elmrt.learn.Learner;
import org.elmrt.learn.Readout;
import org.elmrt.model.Signals;

/**
 * An extended Kalman filter (Simon, Optimal State Estimation, section 13.2) on the recent outputs and on a constant
 * load, which is what removes steady offset. Raw measurements in the lags would pass their noise to the actuator, and
 * would bias what is learned. With the state x = (y(k), y(k-1), ..., load), and variances relative to the sensor's:
 *
 * <pre>
 *   predict   y(k) = f(lags) + load      P = F P Fᵀ + Q      V = F V + e₀gᵀ
 *   correct   K = P e₀ / (1 + P₀₀)       x += K (measured - y(k))      P -= K e₀ᵀP      V -= K e₀ᵀV
 * </pre>
 *
 * <p>V is the derivative of the state by the readout's weights, and g holds the features. The learner is updated along
 * V's first row, and V then moves the state as the weights have moved. That is the two-stage form of one filter on state
 * and weights together (Friedland, Treatment of bias in recursive filtering, 1969).
 */
public final class Observer {
    /** The variance of the outputs' common level when the history starts again. */
    static final double LEVEL_VARIANCE = 100;

    /** The variance of each output on its own, when it is padding. */
    static final double RESTART_VARIANCE = 1;

    /** No update may take the command's effect below this share of what training found, let alone reverse it. */
    private static final double LEAST_EFFECT = 0.1;

    // While the innovations' running mean square is far above the first noise, the plant has changed, and each sample
    // forgets up to this much more. It starts at the lower ratio and is whole at the higher.
    private static final double EXTRA_FORGETTING = 0.05;
    private static final double MISSED_RATE = 0.04;
    private static final double SOMEWHAT_MISSED = 4;
    private static final double BADLY_MISSED = 36;

    // An innovation counts towards the noise up to this many deviations. The noise is never taken to be below a share
    // of its first value, which a steady, coarsely rounded reading would suggest, or below a floor in scaled units.
    private static final double NOISE_DEVIATIONS = 3;
    private static final double LEAST_NOISE_SHARE = 0.1;
    private static final double LEAST_NOISE = 1e-7;

    /** The share of the load that each sample learned moves into the model's bias. */
    private static final double LOAD_HANDED_OVER = 0.01;

    private final Learner learner;
    private final double[] weights;
    private final Poles poles;
    private final Simulation plant;
    private final Lags lags;
    private final Lags commandLags;
    private final double trainedEffect;

    // State i is the output i samples ago, and the last state is the load.
    private final int load;
    private final double[][] covariance;
    private final double[][] sensitivity;

    private final double[] transition;
    private final double[] column;
    private final double[] direction;
    private final double[] row;
    private final double[] change;
    private final double[] error = new double[1];
    private final LoadNoise loadNoise;
    private final double leastNoise;
    private double noise;
    private final double firstNoise;
    private double missed;

    /** Filters the rows of {@code plant}. What it learns must leave the effect of the output's main command in place. */
    public Observer(PlantModel model, int mainCommand, Simulation plant, LoadNoise loadNoise) {
        Signals signals = model.signals();
        learner = model.learner();
        this.plant = plant;
        this.loadNoise = loadNoise;
        Readout readout = learner.readout();
        weights = readout.weights();
        lags = Lags.ofOutput(signals);
        commandLags = Lags.ofCommand(signals, mainCommand);
        trainedEffect = model.meanEffect(mainCommand);
        load = lags.longest();
        poles = new Poles(load);
        covariance = new double[load + 1][load + 1];
        sensitivity = new double[load + 1][readout.coefficients()];

        transition = new double[load + 1];
        column = new double[load + 1];
        direction = readout.factors().newVector();
        row = new double[readout.coefficients()];
        change = new double[readout.coefficients()];
        leastNoise = Math.max(LEAST_NOISE, LEAST_NOISE_SHARE * readout.noise(0));
        noise = Math.max(leastNoise, readout.noise(0));
        firstNoise = noise;
    }

    /** The sensor's noise variance, in scaled units. */
    public double noise() {
        return noise;
    }

    /** The variance of the measurement about the last prediction. */
    public double variance() {
        return noise * (1 + covariance[0][0]);
    }

    /** Starts again from outputs that are only padding. The load is anything up to the one that would hold them still. */
    public void restart() {
        double resting = plant.output(0);
        plant.setLoad(0);
        double holding = resting - plant.simulate(0);
        plant.setOutput(0, resting);
        plant.setLoad(holding);
        loadNoise.reset();
        resetCovariance(RESTART_VARIANCE);
        covariance[load][load] += holding * holding / noise;
    }

    /** Leaves the level of the outputs to the next measurement, after predictions have stood in for some. */
    public void resume() {
        resetCovariance(0);
    }

    private void resetCovariance(double independent) {
        for (int i = 0; i <= load; i++) {
            Arrays.fill(covariance[i], 0);
            Arrays.fill(sensitivity[i], 0);
            if (i < load) {
                Arrays.fill(covariance[i], 0, load, LEVEL_VARIANCE);
                covariance[i][i] += independent;
            }
        }
        covariance[load][load] = (1 + independent) * loadNoise.unit();
    }

    /** Predicts the output of the plant's newest row. */
    public double predict() {
        double predicted = plant.simulate(0);
        findTransition();
        propagateCovariance();
        plant.features(row);
        for (int i = 0; i <= load; i++) {
            Kernels.active().addScaled(transition[i], sensitivity[i], 0, row, 0, row.length);
        }
        double[] oldest = sensitivity[load - 1];
        System.arraycopy(sensitivity, 0, sensitivity, 1, load - 1);
        System.arraycopy(row, 0, oldest, 0, row.length);
        sensitivity[0] = oldest;
        return predicted;
    }

    private void findTransition() {
        plant.differentiate();
        for (int i = 0; i < lags.count(); i++) {
            transition[lags.lag(i) - 1] = plant.slope(lags.regressor(i));
        }
        transition[load] = 1;
    }

    /** P = F P Fᵀ + Q, where F's first row is the transition and its other rows age the outputs. */
    private void propagateCovariance() {
        covariance[load][load] += loadNoise.variance();
        double newest = 0;
        for (int i = 0; i <= load; i++) {
            column[i] = Kernels.active().dot(covariance[i], 0, transition, 0, load + 1);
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
    public void correct(double measured, boolean learn) {
        double innovation = measured - plant.output(0);
        missed += MISSED_RATE * (innovation * innovation - missed);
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
            Kernels.active().addScaled(-gain, direction, ALIGNED, sensitivity[i], 0, row.length);
        }
        double scale = 1 / Math.sqrt(spread);
        double unexplained = scale * innovation;
        if (learn) {
            unexplained /= Math.sqrt(learn(scale, innovation));
        }
        loadNoise.note(unexplained / Math.sqrt(noise));
        double squared = Math.min(unexplained * unexplained, NOISE_DEVIATIONS * NOISE_DEVIATIONS * noise);
        noise = Math.max(leastNoise, noise + Learner.NOISE_RATE * (squared - noise));
    }

    /** Returns how much the weights' uncertainty adds to the innovation's variance, as a factor. */
    private double learn(double scale, double innovation) {
        Kernels.active().scale(scale, direction, ALIGNED, direction, ALIGNED, row.length);
        int instability = poles.instability(transition);
        double effect = effect();
        System.arraycopy(weights, ALIGNED, row, 0, row.length);
        error[0] = scale * innovation;
        // Forgetting may take the variance of a node's weight back to the 1 that training starts from. The tighter cap
        // of the linear terms would push what belongs to the nodes into those terms, and bend the model's curve.
        double spread = learner.update(direction, error, 1 / noise);
        learner.readout().setNoise(0, noise);
        forgetFaster();
        findTransition();
        // The filter predicts as well with a spare pole outside the unit circle, so nothing else stops one from
        // wandering there. The planner's simulation would explode.
        if (poles.instability(transition) > instability || effect() < Math.min(effect, LEAST_EFFECT)) {
            System.arraycopy(row, 0, weights, ALIGNED, row.length);
        }
        for (int j = 0; j < change.length; j++) {
            change[j] = weights[ALIGNED + j] - row[j];
        }
        for (int i = 0; i <= load; i++) {
            move(i, Kernels.active().dot(sensitivity[i], 0, change, 0, change.length));
        }
        moveLoadIntoBias();
        // V stays as it is: a slide changes the bases by little, and V forgets within the plant's response.
        learner.slideTo(0);
        return spread;
    }

    private void forgetFaster() {
        double share = (missed / firstNoise - SOMEWHAT_MISSED) / (BADLY_MISSED - SOMEWHAT_MISSED);
        UdFactors factors = learner.readout().factors();
        for (int j = 0; share > 0 && j < row.length; j++) {
            factors.setDiagonal(j, factors.diagonal(j) * (1 + EXTRA_FORGETTING * Math.min(1, share)));
        }
    }

    /** The command's present effect on the prediction, as a share of its mean effect in the trained model. */
    private double effect() {
        double effect = 0;
        for (int i = 0; i < commandLags.count(); i++) {
            effect += plant.slope(commandLags.regressor(i));
        }
        return effect / trainedEffect;
    }

    /** The bias does what the load does, but is kept in a checkpoint. */
    private void moveLoadIntoBias() {
        if (learner.model().linear() && learner.model().time().outputBases() == 1) {
            weights[ALIGNED] += LOAD_HANDED_OVER * plant.load();
            plant.setLoad((1 - LOAD_HANDED_OVER) * plant.load());
        }
    }

    private void move(int state, double by) {
        if (state == load) {
            plant.setLoad(plant.load() + by);
        } else {
            plant.setOutput(state, plant.output(state) + by);
        }
    }
}
