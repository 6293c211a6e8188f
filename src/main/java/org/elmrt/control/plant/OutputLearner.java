package org.elmrt.control.plant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Learner;
import org.elmrt.learn.Readout;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;

/**
 * One output's share of a plant's model, as a learner of its own. Each output is learned along its own observer's
 * gradient, so each needs its own covariance. The whole model holds them side by side, with terms that do not overlap
 * but for the bias, and stays an ordinary model for every other use. With one output the share is the whole.
 */
public final class OutputLearner {
    private final Learner whole;
    private final Learner own;
    private final int output;
    // Where each of its coefficients lies in the whole.
    private final int[] places;

    /** The share of a model that was {@link #join joined}, or that has one output. */
    public OutputLearner(Learner whole, int output) {
        this.whole = whole;
        this.output = output;
        Model model = whole.model();
        boolean alone = model.targets().size() == 1;
        places = IntStream.range(0, alone ? 0 : model.coefficients())
                .filter(j -> j == 0 || whole.readout().weight(output, j) != 0)
                .toArray();
        own = alone ? whole : separated();
    }

    /** One model from one for each output. They must have the same inputs, tanh nodes and constant bases. */
    public static Estimator join(List<Estimator> parts) {
        Estimator first = parts.get(0);
        if (parts.size() == 1) {
            return first;
        }
        Signals shared = first.model().signals();
        List<Tap> taps = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            for (Tap tap : parts.get(part).model().signals().taps()) {
                taps.add(tap.source() < shared.inputWidth() ? tap : new Tap(tap.source() + part, tap.lag()));
            }
        }
        List<Channel> targets =
                parts.stream().map(part -> part.model().targets().get(0)).toList();
        int nodes =
                parts.stream().mapToInt(part -> part.model().hidden().nodes()).sum();
        Model model = shaped(first.model(), targets, taps, nodes);
        Readout readout = new Readout(model.coefficients(), parts.size(), 1);
        int tap = 1;
        int node = model.linearTerms();
        for (int part = 0; part < parts.size(); part++) {
            Model own = parts.get(part).model();
            int[] places = new int[own.coefficients()];
            for (int j = 1; j < places.length; j++) {
                places[j] = j < own.linearTerms() ? tap++ : node++;
            }
            forEachHiddenWeight(
                    own,
                    model,
                    places,
                    (from, to) -> model.hidden().weights()[to] = own.hidden().weights()[from]);
            publish(parts.get(part).readout(), readout, part, places);
        }
        return new Estimator(model, first.adaptation(), readout, first.samples(), first.nextRow());
    }

    private Learner separated() {
        Model model = whole.model();
        int width = model.signals().inputWidth();
        List<Tap> taps = Arrays.stream(places)
                .filter(j -> j > 0 && j < model.linearTerms())
                .mapToObj(j -> model.signals().taps().get(j - 1))
                .toList();
        List<Integer> pastOutputs = taps.stream()
                .map(Tap::source)
                .filter(source -> source >= width)
                .distinct()
                .toList();
        if (model.time().count() > 1 || !pastOutputs.equals(List.of(width + output))) {
            throw new BadInputException("to control several outputs, train with the default method, and start from"
                    + " that model or from a checkpoint of a closed loop");
        }
        Model part = shaped(
                model,
                List.of(model.targets().get(output)),
                taps.stream()
                        .map(tap -> new Tap(Math.min(tap.source(), width), tap.lag()))
                        .toList(),
                places.length - 1 - taps.size());
        forEachHiddenWeight(
                part,
                model,
                places,
                (to, from) -> part.hidden().weights()[to] = model.hidden().weights()[from]);
        Readout all = whole.readout();
        Readout readout = new Readout(places.length, 1, 1);
        readout.setNoise(0, all.noise(output));
        for (int j = 0; j < places.length; j++) {
            readout.setWeight(0, j, all.weight(output, places[j]));
            readout.factors().setDiagonal(j, all.factors().diagonal(places[j]));
            for (int i = 0; i < j; i++) {
                readout.factors().setUpper(i, j, all.factors().upper(places[i], places[j]));
            }
        }
        return new Estimator(part, whole.adaptation().withMaxAge(1), readout, whole.samples(), whole.nextRow())
                .learner();
    }

    private static Model shaped(Model like, List<Channel> targets, List<Tap> taps, int nodes) {
        Signals signals = like.signals();
        return new Model(
                new Signals(
                        signals.inputs(),
                        targets,
                        taps,
                        signals.labelDelay(),
                        signals.commands(),
                        signals.periodSeconds()),
                new HiddenLayer(
                        like.hidden().activation(),
                        taps.size(),
                        nodes,
                        1,
                        new double[HiddenLayer.size(taps.size(), nodes, 1)]),
                TimeBasis.CONSTANT,
                true,
                like.facts());
    }

    /** Gives each hidden weight's index in the part and in the whole. A linear term's place is also its row's. */
    private static void forEachHiddenWeight(
            Model part, Model whole, int[] places, BiConsumer<Integer, Integer> action) {
        for (int node = 0; node < part.hidden().nodes(); node++) {
            int place = places[part.linearTerms() + node] - whole.linearTerms();
            for (int row = 0; row < part.linearTerms(); row++) {
                action.accept(part.hidden().index(0, row, node), whole.hidden().index(0, places[row], place));
            }
        }
    }

    private static void publish(Readout part, Readout all, int output, int[] places) {
        all.setNoise(output, part.noise(0));
        for (int j = 0; j < places.length; j++) {
            all.setWeight(output, places[j], part.weight(0, j));
            all.factors().setDiagonal(places[j], part.factors().diagonal(j));
            for (int i = 0; i < j; i++) {
                all.factors().setUpper(places[i], places[j], part.factors().upper(i, j));
            }
        }
    }

    public Learner learner() {
        return own;
    }

    /** Whether the user lets the whole learn. */
    public boolean isLearning() {
        return whole.isLearning();
    }

    /** Writes what it has learned into the whole, which checkpoints keep. Allocates nothing. */
    public void publish() {
        if (own != whole) {
            publish(own.readout(), whole.readout(), output, places);
            whole.catchUpWith(own);
        }
    }
}
