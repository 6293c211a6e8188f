package org.elmrt.offline.export;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Calibration;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Learner;
import org.elmrt.learn.RangeGuard;
import org.elmrt.learn.ReferenceGuard;
import org.elmrt.learn.SlidingOrigin;
import org.elmrt.learn.Status;
import org.elmrt.model.Activation;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Channel;
import org.elmrt.model.Clock;
import org.elmrt.model.InputRange;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.export.Footprint.Processor;

/** An estimator as one C header, which goes on from the same state by the same rules. */
public final class CHeader {
    /** Their factors alone fill 8 MB in float, and ten times that as text. */
    private static final int MOST_LEARNING_COEFFICIENTS = 2048;

    private final Model model;
    private final CShape shape;
    private final COptions options;
    private final Footprint footprint;
    private final CTemplate template;
    private final CText c;
    private final CTables tables;

    /** Refuses a model that the chosen precision cannot carry. */
    public CHeader(Estimator original, COptions options) {
        shape = CShape.of(original, options);
        Estimator estimator = shape.estimator();
        model = estimator.model();
        this.options = options;
        requireExportable(shape, options);
        ExportedState carryover = ExportedState.of(estimator);
        footprint = new Footprint(shape, options, carryover);
        template = new CTemplate(options.name());
        c = new CText(options.doubles());
        tables = new CTables(template, c, shape);
        tables.setModel(carryover.memory().guards());
        tables.setReadout();
        tables.setCarryover(carryover);
        shape.mixture()
                .ifPresent(mixture -> new CMixture(template, c, shape, mixture)
                        .set(carryover.memory().rows().size()));
        setInterface();
        setShape();
        setTime(estimator);
        setRules(estimator.adaptation());
    }

    public String text() {
        return template.fill() + window().map(CWindow::text).orElse("");
    }

    /** The RAM and flash that it needs, a line for each kind of processor. */
    public List<String> footprint() {
        return Stream.concat(footprint.lines().stream(), window().map(CWindow::footprint).stream())
                .toList();
    }

    Footprint sizes() {
        return footprint;
    }

    private Optional<CWindow> window() {
        return Optional.ofNullable(model.window()).map(window -> new CWindow(window, options));
    }

    /** What the user should know beside the footprint. */
    public List<String> notes() {
        if (shape.mixture().isEmpty()) {
            return List.of();
        }
        if (!options.learns()) {
            return List.of(
                    "this model has learned with several memories and needs them all to predict, so the header only starts frozen; --memories 1 exports the long memory alone");
        }
        return footprint.fitsAnUno()
                ? List.of()
                : List.of("for a small processor such as an Uno, --memories 1 takes far less RAM");
    }

    private static void requireExportable(CShape shape, COptions options) {
        Estimator estimator = shape.estimator();
        Model model = estimator.model();
        if (options.maxAge() != null) {
            Limits.require("--max-age", options.maxAge(), model.signals().labelDelay(), Limits.AGE);
        }
        if (shape.learns()) {
            Limits.require(
                    shape.started()
                            ? "without --predict-only and --memories 1, the number of coefficients"
                            : "without --predict-only, the number of coefficients",
                    model.coefficients(),
                    1,
                    MOST_LEARNING_COEFFICIENTS);
        }
        FloatFitness.requireChannels(model.inputs(), model.targets());
        if (!options.doubles()) {
            FloatFitness.requireReadout(estimator);
        }
    }

    private void setInterface() {
        template.set("footprint", " * " + String.join("\n * ", footprint()));
        template.set("inputs", model.inputs().size());
        template.set("targets", model.targets().size());
        template.set(
                "inputNames",
                CText.strings(model.inputs().stream().map(Channel::name).toList()));
        template.set(
                "targetNames",
                CText.strings(model.targets().stream().map(Channel::name).toList()));
        String labels = labels(template, "INPUT", model.inputs())
                + labels(template, "TARGET", shape.estimator().targets());
        template.set("labels", labels);
        template.set("hasLabels", !labels.isEmpty());
        template.set("period", model.signals().periodSeconds());
        template.set("labelDelay", model.signals().labelDelay());
        template.set("avrMaxAge", footprint.maxAge(Processor.AVR));
        template.set("maxAge", footprint.maxAge(Processor.THIRTY_TWO_BIT));
        template.set("learns", shape.learns());
        template.set("startsLearning", options.learns());
        setStatusFlags(template);
    }

    static void setStatusFlags(CTemplate template) {
        template.set("newLabel", Status.NEW_LABEL);
        template.set("inputHeld", Status.INPUT_HELD);
        template.set("outOfRange", Status.OUT_OF_RANGE);
        template.set("historyFilling", Status.HISTORY_FILLING);
        template.set("referenceRejected", Status.REFERENCE_REJECTED);
        template.set("referenceUnused", Status.REFERENCE_UNUSED);
        template.set("frozen", Status.FROZEN);
        template.set("modelFault", Status.MODEL_FAULT);
    }

    static String labels(CTemplate template, String role, List<Channel> channels) {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < channels.size(); i++) {
            if (channels.get(i).isCategorical()) {
                lines.append("#define " + template.macroPrefix() + role + "_" + i + "_LABELS ");
                lines.append(CText.strings(channels.get(i).labels())).append('\n');
            }
        }
        return lines.toString();
    }

    private void setShape() {
        Signals signals = model.signals();
        template.set("double", options.doubles());
        template.set("memories", shape.estimator().adaptation().memories());
        template.set("hasClasses", shape.hasClasses());
        template.set("knots", Calibration.KNOTS);
        template.set("extraLabels", shape.extraLabels());
        template.set("inputWidth", signals.inputWidth());
        template.set("outputs", signals.outputs());
        template.set("regressors", signals.taps().size());
        template.set("longestLag", signals.longestLag());
        template.set("linearTerms", model.linearTerms());
        template.set("nodes", model.hidden().nodes());
        template.set("rbf", model.hidden().activation() == Activation.RBF);
        template.set("tanh", model.hidden().activation() == Activation.TANH);
        template.set("inputBases", model.time().inputBases());
        template.set("outputBases", model.time().outputBases());
        template.set("bases", model.time().count());
    }

    private void setTime(Estimator estimator) {
        TimeBasis time = model.time();
        int polynomials = footprint.polynomials();
        template.set("periodic", time.clock() == Clock.PERIODIC);
        template.set("sliding", time.clock() == Clock.SLIDING);
        template.set("fourier", time.family() == BasisFamily.FOURIER);
        template.set("prolate", time.family() == BasisFamily.PROLATE);
        template.set("polynomials", polynomials);
        template.set(
                "rise",
                CText.list(c.reals(IntStream.range(0, polynomials)
                        .mapToDouble(time.family()::rise)
                        .toArray())));
        template.set(
                "fall",
                CText.list(c.reals(IntStream.range(0, polynomials)
                        .mapToDouble(time.family()::fall)
                        .toArray())));
        template.set("series", tables.matrix(time.series(), polynomials));
        template.set("horizon", c.real(time.horizon()));
        template.set(
                "turnPerRow",
                BigDecimal.valueOf(2).pow(Long.SIZE).divide(new BigDecimal(time.horizon()), 0, RoundingMode.HALF_EVEN));
        template.set("lastRow", estimator.nextRow() - 1);
        template.set("origin", estimator.origin());
        template.set("slidingReach", c.real(TimeBasis.SLIDING_REACH));
        template.set("strideRows", (long) Math.ceil(SlidingOrigin.STRIDE * time.horizon()));
        template.set("firstTurn", estimator.samples() % model.coefficients());
    }

    private void setRules(Adaptation adaptation) {
        template.set("forgetting", c.real(adaptation.forgetting()));
        template.set("biasDrift", c.real(adaptation.biasDrift()));
        template.set("varianceCap", c.bound(adaptation.cap()));
        template.set("noiseRate", c.real(Learner.NOISE_RATE));
        template.set("leastNoise", c.real(Estimator.LEAST_NOISE));
        template.set("knotMemory", c.real(Calibration.MEMORY));
        template.set("farSpans", c.real(Channel.FAR_SPANS));
        template.set("absurdSpans", c.real(Channel.ABSURD_SPANS));
        template.set("mostSpans", c.real(InputRange.MOST_SPANS));
        template.set("lastingFar", RangeGuard.LASTING);
        template.set("lastingSurprise", ReferenceGuard.LASTING);
        template.set("lastingAbsurd", ReferenceGuard.LASTING_ABSURD);
        template.set("endFloors", c.real(ReferenceGuard.END_FLOORS));
        template.set("mostDoubt", ReferenceGuard.MOST_DOUBT);
        template.set("surpriseDeviations", c.real(ReferenceGuard.SURPRISE_DEVIATIONS));
        template.set("greatest", c.real(ReferenceGuard.GREATEST));
    }
}
