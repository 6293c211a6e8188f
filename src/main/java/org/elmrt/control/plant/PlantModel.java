package org.elmrt.control.plant;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Learner;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;

/**
 * One output's model as the controller uses it: at its working period, and straight beyond its training log. Nodes mean
 * nothing where they have seen no data. So they read each value only up to the edge of the log, and the rest counts with
 * the mean slope of the model, which has the plant's known sign.
 */
public final class PlantModel {
    /** The nodes count this far beyond the log, in its spans. */
    private static final double EDGE_SPANS = 0.05;

    // The mean slopes are taken along a staircase of commands through the log's range.
    private static final int STAIRS = 8;
    private static final int STAIR_SAMPLES = 30;

    private final OutputLearner share;
    private final Learner learner;
    private final Model model;
    private final int stride;

    // By regressor, in scaled units.
    final double[] least;
    final double[] greatest;
    private final double[] meanSlopes;
    private final double[] directAtStart;

    final boolean learnsBeyond;

    /** The model of each output. */
    public static List<PlantModel> of(Estimator estimator) {
        return IntStream.range(0, estimator.model().targets().size())
                .mapToObj(output -> new PlantModel(new OutputLearner(estimator.learner(), output)))
                .toList();
    }

    private PlantModel(OutputLearner share) {
        this.share = share;
        learner = share.learner();
        model = WorkingPeriod.inPeriods(learner.model());
        stride = WorkingPeriod.stride(learner.model());
        List<Channel> channels = signals().taps().stream()
                .map(tap -> signals().channelOf(tap.source()))
                .toList();
        least = channels.stream()
                .mapToDouble(channel -> channel.isCategorical() ? 0 : channel.scale(channel.floor(EDGE_SPANS)))
                .toArray();
        greatest = channels.stream()
                .mapToDouble(channel -> channel.isCategorical() ? 1 : channel.scale(channel.ceiling(EDGE_SPANS)))
                .toArray();
        meanSlopes = new double[least.length];
        directAtStart = new double[least.length];
        learnsBeyond = model.linear() && model.time().outputBases() == 1;
        if (learnsBeyond) {
            Arrays.setAll(directAtStart, i -> learner.readout().weight(0, 1 + i));
        }
        findMeanSlopes();
    }

    /** A regressor's slope beyond the log. It goes on learning through the model's direct term. */
    double slopeBeyond(int regressor) {
        return meanSlopes[regressor]
                + (learnsBeyond ? learner.readout().weight(0, 1 + regressor) - directAtStart[regressor] : 0);
    }

    private void findMeanSlopes() {
        Simulation plant = new Simulation(this, 0);
        double[] inputs = new double[signals().inputWidth()];
        double[] sums = new double[meanSlopes.length];
        plant.rest(inputs, output().scale((output().low() + output().high()) / 2));
        for (int step = 0; step < STAIRS * STAIR_SAMPLES; step++) {
            int stair = step / STAIR_SAMPLES;
            for (int command = 0; command < commands(); command++) {
                inputs[signals().commandSources().get(command)] = commandAt(command, (stair + 0.5) / STAIRS);
            }
            plant.advance(inputs);
            plant.simulate(0);
            plant.differentiate();
            for (int i = 0; i < sums.length; i++) {
                sums[i] += plant.slopeWithinLog(i) / (STAIRS * STAIR_SAMPLES);
            }
        }
        System.arraycopy(sums, 0, meanSlopes, 0, sums.length);
    }

    /** A command's scaled value at a share of its range in the log. */
    double commandAt(int command, double part) {
        Channel channel = command(command);
        return channel.scale(channel.low() + part * (channel.high() - channel.low()));
    }

    /** The sum of the mean slopes in a command's lags. It has the sign of that path's gain. */
    public double meanEffect(int command) {
        Lags lags = Lags.ofCommand(signals(), command);
        return IntStream.range(0, lags.count())
                .mapToDouble(tap -> meanSlopes[lags.regressor(tap)])
                .sum();
    }

    public Learner learner() {
        return learner;
    }

    public OutputLearner share() {
        return share;
    }

    /** With lags that count working periods. */
    public Model model() {
        return model;
    }

    public Signals signals() {
        return model.signals();
    }

    /** The frames in a working period. */
    public int stride() {
        return stride;
    }

    /** The plant's commands, whether they move this output or not. */
    public int commands() {
        return signals().commands().size();
    }

    public Channel command(int command) {
        return signals().inputs().get(signals().commands().get(command));
    }

    /** The response to each command that moves this output. */
    public List<StepResponse> paths() {
        return IntStream.range(0, commands())
                .filter(command -> Lags.ofCommand(signals(), command).count() > 0)
                .mapToObj(command -> new StepResponse(this, command))
                .toList();
    }

    public Channel output() {
        return signals().targets().get(0);
    }

    /** The deviation of one frame's reading about the model, as last learned, in the output's units. */
    public double noise() {
        return Math.sqrt(learner.readout().noise(0) * stride) / output().gain();
    }
}
