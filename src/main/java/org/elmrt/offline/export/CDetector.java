package org.elmrt.offline.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.DeclaredState;
import org.elmrt.detect.Detector;
import org.elmrt.detect.Relation;
import org.elmrt.detect.SignalTests;
import org.elmrt.detect.Views;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.InputRange;
import org.elmrt.model.MissingNumbers;
import org.elmrt.model.Signals;

/** An anomaly model as one C header, which goes on from the same state by the same rules. */
public final class CDetector {
    private static final List<String> PARTS =
            List.of("detector_interface.h", "numbers.h", "detector_signal.h", "detector_model.h", "detector.h");

    private final Detector detector;
    private final COptions options;
    private final CTemplate template;
    private final CText c;

    /** Refuses a model whose channels a float cannot resolve. */
    public CDetector(Detector detector, COptions options) {
        if (options.maxAge() != null || options.spareLabels() != null) {
            throw new BadInputException("--max-age and --spare-labels do not go with an anomaly model");
        }
        FloatFitness.requireChannels(detector.inputs(), List.of());
        this.detector = detector;
        this.options = options;
        template = new CTemplate(options.name());
        c = new CText(options.doubles());
        setInterface();
        setChannels();
        setRelations();
        setRules();
    }

    public String text() {
        return template.fill(PARTS) + window().map(CWindow::text).orElse("");
    }

    /** The RAM that it needs. */
    public List<String> footprint() {
        int real = options.doubles() ? Double.BYTES : Float.BYTES;
        int width = Signals.width(detector.inputs());
        // The state, then what a sample leaves for its later steps: per channel six numbers and two flags, per input a
        // number and two bytes.
        int bytes = real * detector.state().length
                + (6 * real + 2 * Integer.BYTES) * detector.tests().size()
                + (real + 2) * width
                + Integer.BYTES;
        return Stream.concat(
                        Stream.of("32-bit: " + (bytes + real - 1) / real * real + " bytes of RAM for the state"),
                        window().map(CWindow::footprint).stream())
                .toList();
    }

    private Optional<CWindow> window() {
        return Optional.ofNullable(detector.model().window()).map(window -> new CWindow(window, options));
    }

    private void setInterface() {
        List<Channel> inputs = detector.inputs();
        template.set("footprint", String.join("\n * ", footprint()));
        template.set("inputs", inputs.size());
        template.set(
                "inputNames", CText.strings(inputs.stream().map(Channel::name).toList()));
        template.set("labels", CHeader.labels(template, "INPUT", inputs));
        template.set("period", detector.model().periodSeconds());
        template.set("settling", Detector.SETTLING);
        template.set("double", options.doubles());
        template.set("startsLearning", options.learns());
        CHeader.setStatusFlags(template);
    }

    private void setChannels() {
        List<Channel> inputs = detector.inputs();
        List<String> watched = new ArrayList<>();
        int relations = 0;
        for (ChannelTests channel : detector.tests()) {
            Channel input = inputs.get(channel.input());
            boolean rests = !Double.isNaN(channel.restValue());
            watched.add(CText.group(List.of(
                    baseline(channel.own().baseline()),
                    CText.list(c.reals(
                            input.center(),
                            input.gain(),
                            channel.leastSeason(),
                            channel.stillLimit(),
                            rests ? channel.restValue() : 0)),
                    rests ? 1 : 0,
                    channel.own().baseline().wanders() ? 1 : 0,
                    channel.input(),
                    Signals.width(inputs.subList(0, channel.input())),
                    channel.related() == null ? -1 : relations++)));
        }
        double[] codes = new MissingNumbers(inputs.get(0).missing()).codes();
        template.set("width", Signals.width(inputs));
        template.set("watched", watched.size());
        template.set("watchedTable", CText.table(watched));
        template.set(
                "labelCounts",
                CText.table(inputs.stream().map(input -> input.labels().size()).toList()));
        template.set("codeCount", codes.length);
        template.set("codes", new CText(false).nonEmpty(codes));
        template.set("start", c.nonEmpty(detector.state()));
    }

    private void setRelations() {
        List<String> table = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        List<Double> hidden = new ArrayList<>();
        int readout = 0;
        int mostFeatures = 1;
        for (ChannelTests channel : detector.tests()) {
            ChannelTests.Related related = channel.related();
            if (related != null) {
                Relation relation = related.relation();
                table.add(CText.group(List.of(
                        baseline(related.tests().baseline()),
                        CText.list(c.reals(related.usualLeverage(), related.declaredVariance())),
                        relation.sources().length,
                        relation.hidden().nodes(),
                        sources.size(),
                        hidden.size(),
                        readout)));
                Arrays.stream(relation.sources()).forEach(sources::add);
                Arrays.stream(relation.hidden().weights()).forEach(hidden::add);
                int n = relation.readout().coefficients();
                readout += 2 * n + n * (n + 1) / 2;
                mostFeatures = Math.max(mostFeatures, n);
            }
        }
        template.set("relations", table.size());
        template.set("relationTable", CText.table(table));
        template.set("sources", CText.table(sources));
        template.set(
                "hidden",
                c.nonEmpty(hidden.stream().mapToDouble(weight -> weight).toArray()));
        template.set("readoutNumbers", readout);
        template.set("mostFeatures", mostFeatures);
    }

    private String baseline(Baseline baseline) {
        return CText.group(List.of(
                CText.group(c.reals(baseline.lagWeights())),
                CText.list(c.reals(
                        baseline.deviation(),
                        baseline.correlationRows(),
                        baseline.resolution(),
                        baseline.noise(),
                        baseline.jumpLimit())),
                CText.group(c.reals(baseline.levelLimits())),
                CText.list(c.reals(baseline.noiseLimit(), baseline.seasonRows(), baseline.rests() ? 1 : 0))));
    }

    private void setRules() {
        template.set("lags", Baseline.LAGS);
        template.set("levels", Baseline.LEVEL_ROWS.size());
        template.set("levelRows", CText.group(Baseline.LEVEL_ROWS));
        template.set("views", Views.COUNT);
        template.set(
                "viewRows",
                CText.group(
                        IntStream.range(0, Views.COUNT).mapToObj(Views::rows).toList()));
        template.set("viewSettling", Views.SETTLING);
        template.set("settlingRows", DeclaredState.SETTLING_ROWS);
        template.set("measuredRows", DeclaredState.MEASURED_ROWS);
        template.set("staleRows", ChannelTests.STALE_ROWS);
        template.set("calmRows", SignalTests.CALM_ROWS);
        template.set("noiseRows", c.real(SignalTests.NOISE_ROWS));
        template.set("noiseClip", c.real(SignalTests.NOISE_CLIP));
        template.set("certain", c.real(SignalTests.CERTAIN));
        template.set("gone", c.real(SignalTests.GONE));
        template.set("deadband", c.real(SignalTests.DEADBAND));
        template.set("stepEvidence", c.real(Baseline.STEP_EVIDENCE));
        template.set("mostStillScore", c.real(ChannelTests.MOST_STILL_SCORE));
        template.set("freeDrift", c.real(ChannelTests.FREE_DRIFT));
        template.set("seasonShare", c.real(ChannelTests.SEASON_SHARE));
        template.set("wearShare", c.real(detector.inputsShowSeasons() ? ChannelTests.SEASON_SHARE : 0));
        template.set("knownValues", c.real(DeclaredState.KNOWN_VALUES));
        template.set("limitDeviations", c.real(DeclaredState.LIMIT_DEVIATIONS));
        template.set("seasonLength", c.real(ChannelTests.SEASON_LENGTH));
        template.set("ownBlame", c.real(ChannelTests.OWN_BLAME));
        template.set("partnerBlame", c.real(ChannelTests.PARTNER_BLAME));
        template.set("stillBlame", c.real(ChannelTests.STILL_BLAME));
        template.set("mostSpans", c.real(InputRange.MOST_SPANS));
        template.set("forgetting", c.real(Relation.SEASONAL.forgetting()));
        template.set("varianceCap", c.real(Relation.SEASONAL.cap()));
    }
}
