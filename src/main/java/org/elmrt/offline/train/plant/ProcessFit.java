package org.elmrt.offline.train.plant;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.kernel.Kernels;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Tap;
import org.elmrt.offline.linalg.LeastSquares;
import org.elmrt.offline.linalg.NormalEquations;
import org.elmrt.offline.train.refine.Net;

/**
 * How well a {@link ProcessModel} explains a log, by the prediction error method (Ljung, System Identification, chapter
 * 7). Since the load is part of the model, the fit stays unbiased where a controller was fighting that load.
 *
 * <p>A Kalman filter on (y(k), y(k-1), load) runs on the output, and with the same gains on each input alone. The gains
 * of the inputs are then a least-squares problem among those innovations. The filter starts knowing nothing, so a log
 * may begin in any state.
 */
final class ProcessFit {
    /** The tanh nodes that make a command's curve. They lie evenly over its range, and each overlaps the next. */
    static final int NODES = 5;

    /** Keeps the curve straight where the log has no commands, as a share of what the log says of the gain. */
    private static final double NODE_RIDGE = 1e-4;

    private static final double UNKNOWN_VARIANCE = 1e7;
    private static final int STATES = 3;

    /** Noise below this variance, in scaled units, is as good as none. */
    private static final double LEAST_NOISE = 1e-8;

    private final PlantLog log;
    private final ProcessModel model;
    private final List<Tap> disturbances;
    private final double[] recursion;

    private final int[] commands;
    private final double[] delays;

    // The disturbances' taps and the nodes. Then for each command: its unknown value before the log, the leads of
    // that and of itself if it shares the output, and itself. The output follows.
    private final int perCommand;
    private final int columns;
    private final int nodes;
    private final double lowest;
    private final double spacing;
    private final double[] weights;
    private final LeastSquares solved;
    // The product of all spreads is spreads × exp(logSpreads).
    private double spreads = 1;
    private double logSpreads;
    private double spread = 1;
    private int rows;

    ProcessFit(PlantLog log, ProcessModel model, List<Tap> disturbances) {
        this.log = log;
        this.model = model;
        this.disturbances = disturbances;
        recursion = model.recursion();
        commands = model.delays().keySet().stream().mapToInt(Integer::intValue).toArray();
        delays = model.delays().values().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();

        perCommand = model.isShared() ? 4 : 2;
        Channel command = log.signals().channelOf(commands[0]);
        nodes = model.curved() ? NODES : 0;
        lowest = command.scale(command.low());
        spacing = (command.scale(command.high()) - lowest) / (NODES - 1);
        columns = disturbances.size() + nodes + perCommand * commands.length;
        NormalEquations sums = new NormalEquations(columns, 1);
        for (double[][] run : log.runs()) {
            filter(run, (k, innovations) -> {
                rows++;
                sums.add(innovations, 1 / spread);
                spreads *= spread;
                if (spreads > 1e100) {
                    logSpreads += Math.log(spreads);
                    spreads = 1;
                }
            });
        }
        for (int c = disturbances.size(); c < disturbances.size() + nodes; c++) {
            sums.set(c, c, sums.get(c, c) + NODE_RIDGE * sums.get(columns - 1, columns - 1));
        }
        solved = sums.factor(1e-9);
        weights = new double[columns];
        solved.solve(0, weights);
    }

    /**
     * The error of each prediction from row {@code from} of a log on, once the filter has found its state. Rows are counted through all
     * runs, and the result numbers them as {@link PlantLog#samples} does.
     */
    Map<Long, Double> errors(PlantLog judged, int from) {
        Map<Long, Double> errors = new HashMap<>();
        double settled = spread;
        long start = 0;
        int before = 0;
        for (double[][] run : judged.runs()) {
            long first = start;
            int skipped = from - before;
            filter(run, (k, innovations) -> {
                if (k >= skipped && spread < 2 * settled) {
                    errors.put(
                            first + k,
                            innovations[columns]
                                    - IntStream.range(0, columns)
                                            .mapToDouble(c -> weights[c] * innovations[c])
                                            .sum());
                }
            });
            start += run.length + 1;
            before += run.length;
        }
        spread = settled;
        return errors;
    }

    private interface Innovations {
        void accept(int row, double[] innovations);
    }

    private void filter(double[][] run, Innovations visitor) {
        double a1 = recursion[0];
        double a2 = recursion[1];
        double p11 = UNKNOWN_VARIANCE;
        double p22 = UNKNOWN_VARIANCE;
        double p33 = UNKNOWN_VARIANCE;
        double p12 = 0;
        double p13 = 0;
        double p23 = 0;
        double[] newest = new double[columns + 1];
        double[] older = new double[columns + 1];
        double[] load = new double[columns + 1];
        double[] innovations = new double[columns + 1 + Kernels.SLACK];
        double[] inputs = new double[columns + 1];
        int output = log.output();
        for (int k = 0; k < run.length; k++) {
            // P = F P Fᵀ + Q
            double withNewest = a1 * p11 + a2 * p12 + p13;
            double withLoad = a1 * p13 + a2 * p23 + p33 + model.wander();
            double variance = a1 * withNewest + a2 * (a1 * p12 + a2 * p22 + p23) + withLoad;
            spread = 1 + Math.max(0, variance);
            double k1 = variance / spread;
            double k2 = withNewest / spread;
            double k3 = withLoad / spread;
            // P -= K S Kᵀ
            p33 += model.wander() - k3 * withLoad;
            p23 = p13 - k2 * withLoad;
            p22 = p11 - k2 * withNewest;
            p11 = k1;
            p12 = k2;
            p13 = k3;
            gather(run, k, inputs);
            for (int c = 0; c <= columns; c++) {
                double predicted = a1 * newest[c] + a2 * older[c] + load[c] - inputs[c];
                innovations[c] = (c == columns ? run[k][output] : 0) - predicted;
                older[c] = newest[c] + k2 * innovations[c];
                newest[c] = predicted + k1 * innovations[c];
                load[c] += k3 * innovations[c];
            }
            if (k >= STATES) {
                visitor.accept(k, innovations);
            }
        }
    }

    private void gather(double[][] run, int k, double[] inputs) {
        for (int i = 0; i < disturbances.size(); i++) {
            Tap tap = disturbances.get(i);
            inputs[i] = run[Math.max(0, k - tap.lag())][tap.source()];
        }
        for (int path = 0; path < commands.length; path++) {
            int column = column(path);
            inputs[column + 1 - perCommand] = beforeLog(k, path);
            inputs[column] = delayed(run, k, path);
            if (model.isShared()) {
                inputs[column - 2] = beforeLog(k, path) - beforeLog(k - 1, path);
                inputs[column - 1] = inputs[column] - delayed(run, k - 1, path);
            }
        }
        for (int node = 0; node < nodes; node++) {
            inputs[disturbances.size() + node] =
                    1 - 2 / (1 + Math.exp(2 * ((inputs[columns - 1] - lowest) / spacing - node)));
        }
    }

    /** The share of a row's delayed command that lies before the log. */
    private double beforeLog(int k, int path) {
        return CommandLimits.clamp(delays[path] - k, 0, 1);
    }

    private double delayed(double[][] run, int k, int path) {
        int lag = (int) delays[path];
        double later = delays[path] - lag;
        return (1 - later) * run[Math.max(0, k - lag)][commands[path]]
                + later * run[Math.max(0, k - lag - 1)][commands[path]];
    }

    private int column(int path) {
        return columns - 1 - perCommand * (commands.length - 1 - path);
    }

    ProcessModel model() {
        return model;
    }

    PlantLog log() {
        return log;
    }

    /** The fit of another model to the same log. */
    ProcessFit of(ProcessModel other) {
        return new ProcessFit(log, other, disturbances);
    }

    /** The variance of the sensor's noise. */
    double noise() {
        return LEAST_NOISE + solved.cost(0) / Math.max(1, rows);
    }

    /** The root mean square error of a prediction one row ahead. */
    double error() {
        return Math.sqrt(noise() * spread);
    }

    /** Minus twice the logarithm of the likelihood, but for a constant. */
    double deviance() {
        double deviance = rows * Math.log(noise()) + logSpreads + Math.log(spreads);
        return Double.isNaN(deviance) ? Double.POSITIVE_INFINITY : deviance;
    }

    /** A command's weight in the recursion, by its source. Without a curve, it has the sign of that path's gain. */
    double effect(int command) {
        int path = Arrays.binarySearch(commands, command);
        return path < 0 ? 0 : weights[column(path)];
    }

    /** That weight in its own standard errors, without its sign. */
    double certainty(int command) {
        int path = Arrays.binarySearch(commands, command);
        if (path < 0) {
            return 0;
        }

        return Math.abs(effect(command)) / Math.sqrt(noise() * solved.variances()[column(path)]);
    }

    /** The same for the command that is known best. */
    double certainty() {
        return Arrays.stream(commands).mapToDouble(this::certainty).max().orElseThrow();
    }

    /** The size of the output's change in the end, for a unit step of the strongest command. */
    double gain() {
        return Arrays.stream(commands)
                        .mapToDouble(command -> Math.abs(effect(command)))
                        .max()
                        .orElseThrow()
                / (1 - recursion[0] - recursion[1]);
    }

    /** The model as a network, but for its bias. */
    Net net() {
        Map<Tap, Double> terms = terms();
        List<Tap> taps = List.copyOf(terms.keySet());
        Model network = PlantFit.shape(log.signals().withTaps(taps)).blank(nodes);
        HiddenLayer layer = network.hidden();
        double[] hidden = layer.weights().clone();
        double[] readout = new double[network.coefficients()];
        for (int i = 0; i < taps.size(); i++) {
            Tap tap = taps.get(i);
            readout[1 + i] = terms.getOrDefault(tap, 0.0);
            for (int node = 0; node < nodes && tap.source() == commands[0]; node++) {
                hidden[layer.index(0, 1 + i, node)] = (1 - Math.abs(tap.lag() - model.delay())) / spacing;
                hidden[layer.index(0, 0, node)] = -lowest / spacing - node;
                readout[network.linearTerms() + node] = weights[disturbances.size() + node];
            }
        }
        return new Net(network.withHidden(layer.withWeights(hidden)), readout);
    }

    private Map<Tap, Double> terms() {
        Map<Tap, Double> terms =
                new TreeMap<>(Comparator.comparingInt(Tap::source).thenComparingInt(Tap::lag));
        for (int i = 0; i < disturbances.size(); i++) {
            terms.put(disturbances.get(i), weights[i]);
        }
        for (int path = 0; path < commands.length; path++) {
            double lead = model.isShared() ? weights[column(path) - 1] : 0;
            addDelayed(terms, commands[path], delays[path], weights[column(path)] + lead);
            if (model.isShared()) {
                addDelayed(terms, commands[path], delays[path] + 1, -lead);
            }
        }
        terms.put(new Tap(log.output(), 1), recursion[0]);
        if (model.fast() > 0) {
            terms.put(new Tap(log.output(), 2), recursion[1]);
        }
        return terms;
    }

    private static void addDelayed(Map<Tap, Double> terms, int source, double delay, double weight) {
        int lag = (int) delay;
        terms.merge(new Tap(source, lag), (lag + 1 - delay) * weight, Double::sum);
        if (delay > lag) {
            terms.merge(new Tap(source, lag + 1), (delay - lag) * weight, Double::sum);
        }
    }
}
