package org.elmrt.offline.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.Features;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;

/**
 * Permutation importance: how far the prediction moves when one channel is taken from another row. A channel's lags
 * move together, since a model that weighs their differences would overreact to values that never follow one another.
 */
final class Influence implements Replay.Listener {
    private static final int SAMPLE_ROWS = 500;

    /** The root mean square move in the target's units, or the share of rows whose class changes. */
    private record Effect(String name, double size) {}

    private final Estimator estimator;
    private final Model model;
    private final Features features;
    private final double[] values;
    private final List<double[]> sample = new ArrayList<>();
    // Random rather than evenly spaced, which could fall in step with an hourly or daily cycle.
    private final Random random = new Random(1);
    private long seen;
    private List<List<Effect>> effects = List.of();

    Influence(Estimator estimator) {
        this.estimator = estimator;
        model = estimator.model();
        features = new Features(model);
        values = estimator.readout().factors().newVector();
    }

    /** Of a trained model, over the rows of its log. */
    static Influence of(Estimator trained, Table table) {
        Estimator frozen = trained.copy();
        frozen.setLearning(false);
        frozen.startAt(0);
        Influence influence = new Influence(frozen);
        Replay.run(frozen, table, influence);
        return influence;
    }

    /** Offers the row to the sample, unless a value of it is a stand-in. */
    @Override
    public void predicted(Estimator predictor, int status, double[] references) {
        if ((status & (Status.INPUT_HELD | Status.HISTORY_FILLING)) != 0) {
            return;
        }
        long slot = seen < SAMPLE_ROWS ? seen : random.nextLong(seen + 1);
        seen++;
        if (slot == sample.size() && slot < SAMPLE_ROWS) {
            sample.add(new double[model.hidden().regressors()]);
        }
        if (slot < SAMPLE_ROWS) {
            estimator.history().gather(0, sample.get((int) slot), 0);
        }
    }

    /** Call it after the last row. */
    void addTo(Page page, int target) {
        if (sample.size() < 2) {
            return;
        }
        effects = effects.isEmpty() ? measure() : effects;
        boolean classes = model.targets().get(target).isCategorical();
        List<Page.Bar> bars = effects.get(target).stream()
                .map(effect -> new Page.Bar(
                        effect.name(),
                        effect.size(),
                        classes ? Digits.percent(effect.size()) : Digits.of(effect.size(), 3)))
                .toList();
        String caption = classes ? "How often the class changes" : "How far the prediction moves (RMS)";
        page.bars(Page.Width.HALF, "Which inputs matter", caption + " when an input is taken from another row.", bars);
    }

    /** For each target, the effect of every channel that the model reads as it now stands, the greatest first. */
    private List<List<Effect>> measure() {
        Collections.shuffle(sample, random);
        List<double[]> usual = sample.stream().map(this::predict).toList();
        List<List<Effect>> found = new ArrayList<>();
        model.targets().forEach(target -> found.add(new ArrayList<>()));
        tapsByChannel().forEach((channel, taps) -> {
            double[] moves = meanMoves(taps, usual);
            for (int t = 0; t < moves.length; t++) {
                boolean classes = model.targets().get(t).isCategorical();
                found.get(t).add(new Effect(channel, classes ? moves[t] : Math.sqrt(moves[t])));
            }
        });
        found.forEach(list -> list.sort(Comparator.comparingDouble(Effect::size).reversed()));
        return found;
    }

    private double[] meanMoves(List<Integer> taps, List<double[]> usual) {
        double[] moves = new double[model.targets().size()];
        for (int row = 0; row < sample.size(); row++) {
            double[] mixed = sample.get(row).clone();
            double[] other = sample.get((row + 1) % sample.size());
            taps.forEach(tap -> mixed[tap] = other[tap]);
            double[] moved = predict(mixed);
            for (int t = 0; t < moves.length; t++) {
                moves[t] += ErrorWindows.loss(model.targets().get(t).isCategorical(), moved[t], usual.get(row)[t])
                        / sample.size();
            }
        }
        return moves;
    }

    private Map<String, List<Integer>> tapsByChannel() {
        Signals signals = model.signals();
        Map<String, List<Integer>> taps = new LinkedHashMap<>();
        for (int tap = 0; tap < signals.taps().size(); tap++) {
            taps.computeIfAbsent(name(signals.channelOf(signals.taps().get(tap).source())), unused -> new ArrayList<>())
                    .add(tap);
        }
        return taps;
    }

    /** A window's bands count as one, since no single band matters among its neighbours. */
    private String name(Channel channel) {
        return model.targets().contains(channel)
                ? "past " + channel.name()
                : channel.name().replaceFirst("_band_\\d+$", "_band_*");
    }

    private double[] predict(double[] regressors) {
        double phase = model.time().phase(estimator.nextRow() - 1, estimator.origin());
        features.compute(regressors, 0, phase, values, Kernels.ALIGNED);
        double[] estimates = new double[model.targets().size()];
        int output = 0;
        for (int t = 0; t < estimates.length; t++) {
            Channel target = model.targets().get(t);
            double best = Double.NEGATIVE_INFINITY;
            for (int label = 0; label < target.width(); label++) {
                double score = estimator.readout().predict(output++, values);
                if (score > best) {
                    best = score;
                    estimates[t] = target.isCategorical() ? label : target.unscale(score);
                }
            }
        }
        return estimates;
    }
}
