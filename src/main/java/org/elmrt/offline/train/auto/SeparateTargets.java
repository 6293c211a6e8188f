package org.elmrt.offline.train.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Readout;
import org.elmrt.model.Activation;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Setting;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.fit.ReadoutFit;

/** For targets that are known in different rows: searches a model for each on its own rows, and joins them. */
final class SeparateTargets {
    /** It shapes only the covariance that learning goes on from. The weights are the parts' own. */
    private static final double RIDGE = 1e-2;

    private final Signals whole;
    private final List<Estimator> parts;
    private final List<Tap> taps;

    private SeparateTargets(Signals whole, List<Estimator> parts) {
        this.whole = whole;
        this.parts = parts;
        taps = IntStream.range(0, parts.size())
                .boxed()
                .flatMap(t -> taps(t).stream())
                .distinct()
                .toList();
    }

    static Trained train(TrainingSet data, Settings settings, BiFunction<TrainingSet, Settings, Trained> search) {
        Signals signals = data.signals();
        int count = signals.targets().size();
        List<Trained> parts = IntStream.range(0, count)
                .mapToObj(t -> search.apply(data.with(alone(signals, t)), shareOfNodes(settings, t, count)))
                .toList();
        List<HeldOut> heldOut = parts.stream()
                .map(part -> Objects.requireNonNull(part.heldOut()))
                .toList();
        long from = heldOut.stream().mapToLong(HeldOut::from).max().orElseThrow();
        Estimator unseen = new SeparateTargets(
                        signals, heldOut.stream().map(HeldOut::unseen).toList())
                .joined(data.rows(data.from(), from), settings);
        return new Trained(
                new SeparateTargets(
                                signals, parts.stream().map(Trained::estimator).toList())
                        .joined(data, settings),
                List.of(
                        "the targets are known in different rows, so each has nodes of its own, fitted to its own rows"),
                List.of(),
                new HeldOut(
                        "the later rows of each target",
                        heldOut.stream().map(some -> some.targets().get(0)).toList(),
                        unseen,
                        from));
    }

    private static Settings shareOfNodes(Settings settings, int target, int count) {
        Setting<Integer> nodes = settings.has(Settings.NODES) ? Settings.NODES : Settings.MAX_NODES;
        return settings.get(nodes)
                .map(all -> settings.with(nodes, (all + target) / count))
                .orElse(settings);
    }

    /** One target, with the inputs' taps and its own. */
    private static Signals alone(Signals signals, int target) {
        int first = signals.firstOutput(target);
        Channel channel = signals.targets().get(target);
        List<Tap> taps = signals.taps().stream()
                .filter(tap -> tap.source() < signals.inputWidth()
                        || signals.channelOf(tap.source()).equals(channel))
                .map(tap -> tap.source() < signals.inputWidth() ? tap : new Tap(tap.source() - first, tap.lag()))
                .toList();
        return new Signals(
                signals.inputs(),
                List.of(channel),
                taps,
                signals.labelDelay(),
                signals.commands(),
                signals.periodSeconds());
    }

    /** A part's taps, as the whole numbers them. */
    private List<Tap> taps(int target) {
        int first = whole.firstOutput(target);
        return parts.get(target).model().signals().taps().stream()
                .map(tap -> tap.source() < whole.inputWidth() ? tap : new Tap(tap.source() + first, tap.lag()))
                .toList();
    }

    private Estimator joined(TrainingSet data, Settings settings) {
        int nodes =
                parts.stream().mapToInt(part -> part.model().hidden().nodes()).sum();
        HiddenLayer hidden = new HiddenLayer(
                Activation.TANH, taps.size(), nodes, 1, new double[HiddenLayer.size(taps.size(), nodes, 1)]);
        Model model = new Model(whole.withTaps(taps), hidden, TimeBasis.CONSTANT, true, Map.of());
        List<int[]> places = new ArrayList<>();
        for (int t = 0, firstNode = 0; t < parts.size(); t++) {
            HiddenLayer own = parts.get(t).model().hidden();
            // Where each of the part's terms lies in the whole. The linear ones are also the rows of the hidden
            // weights.
            int[] place = IntStream.concat(
                            IntStream.concat(IntStream.of(0), taps(t).stream().mapToInt(tap -> 1 + taps.indexOf(tap))),
                            IntStream.range(
                                    model.linearTerms() + firstNode, model.linearTerms() + firstNode + own.nodes()))
                    .toArray();
            for (int node = 0; node < own.nodes(); node++, firstNode++) {
                for (int row = 0; row <= own.regressors(); row++) {
                    hidden.weights()[hidden.index(0, place[row], firstNode)] = own.weights()[own.index(0, row, node)];
                }
            }
            places.add(place);
        }
        Estimator fitted = ReadoutFit.fit(data.with(model.signals()), model, RIDGE, settings);
        for (int t = 0; t < parts.size(); t++) {
            copy(parts.get(t).readout(), places.get(t), fitted.readout(), whole.firstOutput(t));
        }
        return ReadoutFit.deploy(data, model, fitted.readout(), fitted.samples(), settings);
    }

    private static void copy(Readout part, int[] place, Readout into, int firstOutput) {
        for (int output = 0; output < part.outputs(); output++) {
            for (int j = 0; j < into.coefficients(); j++) {
                into.setWeight(firstOutput + output, j, 0);
            }
            for (int j = 0; j < place.length; j++) {
                into.setWeight(firstOutput + output, place[j], part.weight(output, j));
            }
            into.setNoise(firstOutput + output, part.noise(output));
        }
    }
}
