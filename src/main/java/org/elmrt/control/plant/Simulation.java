package org.elmrt.control.plant;

import static org.elmrt.kernel.Kernels.ALIGNED;

import org.elmrt.control.CommandLimits;
import org.elmrt.learn.Learner;
import org.elmrt.model.History;
import org.elmrt.model.Jacobian;
import org.elmrt.model.Signals;

/**
 * The model run as a plant on a history: y = f(lags) + load, in scaled units. Rows are named by age. In each, the output
 * is measured first, and then the command is applied. One thread; no allocation after creation.
 */
public final class Simulation {
    // Far beyond any standardised signal. Keeps the simulation of an unstable model finite.
    private static final double BOUND = 1e6;

    private final PlantModel model;
    private final Learner learner;
    private final boolean bent;
    // Whether the output is just the bias and the weighted regressors. Plans simulate that most, so it skips the
    // features.
    private final boolean plain;
    private final double[] weights;
    private final History history;
    private final double[] cells;
    private final Jacobian jacobian;
    private final int[] commandCells;
    private final int outputCell;
    private final int longestLag;
    private final double[] regressors;

    /** By regressor: how far beyond the log it lies. */
    private final double[] excess;

    private double load;

    /** With room for this many steps beyond the lags. It always has the learner's present weights. */
    public Simulation(PlantModel model, int steps) {
        Signals signals = model.signals();
        this.model = model;
        learner = model.learner();
        bent = model.model().hidden().nodes() > 0;
        plain = !bent && model.learnsBeyond;
        weights = learner.readout().weights();
        history = new History(signals, steps);
        cells = history.cells();
        jacobian = new Jacobian(model.model(), learner.readout().weights(), ALIGNED, 0);
        commandCells =
                signals.commandSources().stream().mapToInt(Integer::intValue).toArray();
        outputCell = signals.inputWidth();
        longestLag = signals.longestLag();
        regressors = new double[signals.taps().size()];
        excess = new double[regressors.length];
    }

    /** What the model misses of each output, as the observer estimates it. */
    public double load() {
        return load;
    }

    public void setLoad(double value) {
        load = value;
    }

    public double output(int age) {
        return cells[history.at(age) + outputCell];
    }

    public void setOutput(int age, double value) {
        cells[history.at(age) + outputCell] = value;
    }

    public void setCommand(int command, int age, double value) {
        cells[history.at(age) + commandCells[command]] = value;
    }

    /** Makes it as if the plant had always had these inputs and this output. */
    public void rest(double[] inputs, double output) {
        history.clear();
        history.pushBlank(inputs);
        setOutput(0, output);
        history.repeat(longestLag);
    }

    /** Takes the lags of another simulation. */
    public void copyLagsFrom(Simulation other) {
        history.copyLagsFrom(other.history);
    }

    /** Adds the next sample. Of its inputs, the commands are those that have just acted. */
    public void advance(double[] inputs) {
        history.pushBlank(inputs);
        for (int command = 0; command < commandCells.length; command++) {
            setCommand(command, 1, inputs[commandCells[command]]);
        }
    }

    /** Adds rows in which all inputs stay as they are now. */
    public void holdInputs(int steps) {
        history.repeat(steps);
    }

    /** Computes a row's output from the rows before it, and returns it. The bases stay at the learner's present. */
    public double simulate(int age) {
        history.gather(age, regressors, 0);
        double output = CommandLimits.clamp((plain ? weightedSum() : networkOutput()) + load, -BOUND, BOUND);
        setOutput(age, output);
        return output;
    }

    private double weightedSum() {
        double sum = weights[ALIGNED];
        for (int i = 0; i < regressors.length; i++) {
            sum += weights[ALIGNED + 1 + i] * regressors[i];
        }
        return sum;
    }

    private double networkOutput() {
        double beyond = 0;
        for (int i = 0; bent && i < regressors.length; i++) {
            double within = CommandLimits.clamp(regressors[i], model.least[i], model.greatest[i]);
            excess[i] = regressors[i] - within;
            beyond += model.slopeBeyond(i) * excess[i];

            regressors[i] = within;
        }
        jacobian.evaluate(regressors, 0, learner.phase(0));
        return jacobian.output(0) + beyond;
    }

    /** Readies {@link #slope} for the row last simulated, under the weights as they are now. */
    public void differentiate() {
        if (!plain) {
            jacobian.differentiate(0);
        }
    }

    /** The derivative of that row's output by one regressor. */
    public double slope(int regressor) {
        return excess[regressor] != 0 ? model.slopeBeyond(regressor) : slopeWithinLog(regressor);
    }

    double slopeWithinLog(int regressor) {
        return plain ? weights[ALIGNED + 1 + regressor] : jacobian.inRegressor(0, regressor);
    }

    /** Its derivatives by the weights. */
    public void features(double[] into) {
        if (plain) {
            jacobian.evaluate(regressors, 0, 1);
        }
        jacobian.features(into, 0);
        for (int i = 0; bent && model.learnsBeyond && i < excess.length; i++) {
            into[1 + i] += excess[i];
        }
    }
}
