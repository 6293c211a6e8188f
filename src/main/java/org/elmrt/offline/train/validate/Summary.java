package org.elmrt.offline.train.validate;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.TrainingSet;
import org.jspecify.annotations.Nullable;

/** What {@code train} says at the end: how good the model is, how large and how quick, and what looks wrong. */
public record Summary(List<String> lines, List<String> warnings) {
    private static final int MOST_LAGS_LISTED = 24;
    // Learning always adds a little noise, which is worth no warning.
    private static final double COST_OF_LEARNING = 1.1;

    public static Summary of(TrainingSet data, Estimator estimator, @Nullable HeldOut heldOut, double stepNanos) {
        Summary summary = new Summary(new ArrayList<>(), new ArrayList<>());
        Model model = estimator.model();
        if (heldOut == null || Double.isNaN(heldOut.targets().get(0).model())) {
            summary.warnings.add(
                    "the model was not checked on held-out rows: they were too few, or the search was cut short");
        } else {
            summary.add("held out", heldOut.how());
            for (int t = 0; t < model.targets().size(); t++) {
                summary.compare(
                        model,
                        usesNodes(heldOut.unseen()),
                        model.targets().get(t),
                        heldOut.targets().get(t),
                        estimator.adaptation().memories() == 1);
            }
        }
        if (heldOut != null) {
            summary.withoutReferences(data, heldOut);
        }
        summary.describe(model, estimator.adaptation());
        summary.add("step", rounded(stepNanos / 1000, 2) + " us on this machine, to predict and learn");
        summary.warnings.addAll(TargetLeaks.warnings(data));
        return summary;
    }

    /** Spare nodes have no weight, and leave a model linear until it learns. */
    private static boolean usesNodes(Estimator trained) {
        Model model = trained.model();
        return IntStream.range(model.linearTerms(), model.terms())
                .anyMatch(node -> trained.readout().weight(0, node) != 0);
    }

    private void compare(Model model, boolean usesNodes, Channel target, HeldOut.Errors errors, boolean single) {
        String own = figure(target, errors.model());
        add(
                target.name(),
                (target.isCategorical() ? "accuracy " : "RMSE ")
                        + own
                        + baseline(target, "frozen", errors.frozen())
                        + baseline(target, "linear", errors.linear())
                        + baseline(target, "last reference", errors.lastReference()));
        String subject = "for '" + target.name() + "', ";
        // Shares of wrong classes often tie, at 0 for one, and a tie is worth no warning.
        double error = target.isCategorical() ? Math.nextDown(errors.model()) : errors.model();
        // Classes are mostly recorded in long stretches, where nothing beats the last label.
        if (!target.isCategorical() && error >= errors.lastReference()) {
            warnings.add(subject + "the model does not beat repeating the last reference"
                    + (model.signals().longestLag() == 0 ? ". If references come that often, add --lags auto" : ""));
        }
        if (usesNodes && error >= errors.linear()) {
            warnings.add(subject + "the model does not beat a linear one, which --method auto --nodes 0 gives");
        }
        if (single && errors.model() > COST_OF_LEARNING * errors.frozen()) {
            warnings.add(subject
                    + "the model does worse learning than frozen. Leave out --forgetting, or try one nearer to 1");
        }
    }

    /** A model that sees past targets may owe its figure to them, and be lost once they stop coming. */
    private void withoutReferences(TrainingSet data, HeldOut heldOut) {
        Signals signals = heldOut.unseen().model().signals();
        if (signals.taps().stream().allMatch(tap -> tap.source() < signals.inputWidth())) {
            return;
        }
        Predictions blind = HoldOutRefit.withoutReferences(data.with(signals), heldOut);
        for (int t = 0; blind.hasEnoughRows() && t < signals.targets().size(); t++) {
            Channel target = signals.targets().get(t);
            add(
                    "alone",
                    target.name() + " without references: " + (target.isCategorical() ? "accuracy " : "RMSE ")
                            + figure(target, blind.error(t)));
        }
    }

    private void describe(Model model, Adaptation adaptation) {
        add(
                "size",
                counted(model.hidden().nodes(), "node") + " on "
                        + counted(model.hidden().regressors(), "value") + ", "
                        + counted(model.coefficients(), "coefficient") + " to learn");
        if (model.signals().longestLag() > 0) {
            add("lags", lags(model.signals()));
        }
        add(
                "learning",
                adaptation.memories() > 1
                        ? adaptation.memories() + " memories, mixed by their recent errors"
                        : "forgetting " + forgetting(adaptation.forgetting()) + ", bias drift "
                                + rounded(adaptation.biasDrift(), 3));
    }

    private void add(String name, String text) {
        lines.add(String.format(Locale.ROOT, "%-9s %s", name + ":", text));
    }

    private static String lags(Signals signals) {
        List<Tap> lagged = signals.taps().stream().filter(tap -> tap.lag() > 0).toList();
        if (lagged.size() > MOST_LAGS_LISTED) {
            return lagged.size() + " past values, up to " + counted(signals.longestLag(), "row") + " back";
        }
        Map<Integer, List<Tap>> bySource =
                lagged.stream().collect(Collectors.groupingBy(Tap::source, TreeMap::new, Collectors.toList()));
        return bySource.entrySet().stream()
                .map(source -> source.getValue().stream()
                        // Each output of a machine has taps of its own.
                        .map(Tap::lag)
                        .distinct()
                        .sorted()
                        .map(String::valueOf)
                        .collect(Collectors.joining(
                                ",", signals.channelOf(source.getKey()).name() + " ", "")))
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private static String baseline(Channel target, String name, double error) {
        return Double.isNaN(error) ? "" : "; " + name + " " + figure(target, error);
    }

    /** An error as the summary spells it. */
    public static String figure(Channel target, double error) {
        return target.isCategorical() ? String.format(Locale.ROOT, "%.1f %%", 100 * (1 - error)) : rounded(error, 4);
    }

    /** To two digits of what is forgotten. */
    private static String forgetting(double factor) {
        return BigDecimal.ONE.subtract(new BigDecimal(rounded(1 - factor, 2))).toPlainString();
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String rounded(double value, int digits) {
        if (!Double.isFinite(value) || (value != 0 && (value < 1e-7 || value > 1e12))) {
            return String.format(Locale.ROOT, "%.3g", value);
        }
        return new BigDecimal(value, new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
