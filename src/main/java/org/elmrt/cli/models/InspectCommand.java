package org.elmrt.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.Facts;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.store.ModelFile;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command
public final class InspectCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL", description = "A model or a checkpoint.")
    private Path file;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        LiveModel live = ModelFile.open(file);
        Facts facts = new Facts();
        for (Map.Entry<String, String> fact : live.model().facts().entrySet()) {
            facts.add(fact.getKey(), fact.getValue());
        }
        Window window = live.model().window();
        if (window != null) {
            facts.add("window", window.length())
                    .add("hop", window.hop())
                    .add("channels", window.names())
                    .add(window.periodSeconds() > 0 ? "bands_hertz" : "bands_per_sample", window.frequencies());
            if (window.periodSeconds() > 0) {
                facts.add("sample_seconds", window.periodSeconds());
            }
        }
        if (live instanceof Detector detector) {
            describe(detector, facts);
        } else if (live instanceof Forecaster forecaster) {
            describe(forecaster, facts);
        } else {
            describe((Estimator) live, facts);
        }
        facts.add("lineage", Long.toHexString(live.lineage())).print(json);
        return 0;
    }

    private static void describe(Detector detector, Facts facts) {
        List<Facts> inputs = channels(detector.inputs(), null);
        for (ChannelTests channel : detector.tests()) {
            Facts its = inputs.get(channel.input());
            Channel input = detector.inputs().get(channel.input());
            its.add("normal", input.unscale(channel.own().offset()))
                    .add("jump", detector.jumpLimit(channel))
                    .add("shift", detector.shiftLimit(channel));
            if (Double.isFinite(detector.mostCreepLimit(channel))) {
                its.add("creep", detector.mostCreepLimit(channel));
            }
            if (channel.stillLimit() > 0) {
                its.add("still_rows", channel.stillLimit());
            }
            if (channel.related() != null) {
                its.add("follows", detector.partners(channel));
            }
        }
        facts.add("inputs", inputs);
        if (detector.model().periodSeconds() > 0) {
            facts.add("period_seconds", detector.model().periodSeconds());
        }
        facts.add("samples", detector.samples());
    }

    private static void describe(Forecaster forecaster, Facts facts) {
        ForecastPlan plan = forecaster.model();
        List<Facts> channels = channels(plan.channels(), null);
        for (int i = 0; i < channels.size(); i++) {
            channels.get(i).add("lags", plan.lags(Signals.width(plan.channels().subList(0, i))));
        }
        facts.add("inputs", channels.subList(0, plan.inputs().size()))
                .add("targets", channels.subList(plan.inputs().size(), channels.size()));
        if (plan.periodSeconds() > 0) {
            facts.add("period_seconds", plan.periodSeconds());
        }
        facts.add("calendar", word(plan.calendar())).add("cycles", plan.cycles());
        if (plan.isDated()) {
            String time = Instant.ofEpochMilli(forecaster.past().nextMillis()).toString();
            facts.add("next_time", plan.calendar() == LogCalendar.UTC ? time : time.replace("Z", ""));
        }
        List<Facts> forecasts = new ArrayList<>();
        for (Estimator learner : forecaster.learners()) {
            forecasts.add(new Facts()
                    .add("name", plan.names().get(forecasts.size()))
                    .add("terms", learner.model().inputs().size())
                    .add("nodes", learner.model().hidden().nodes())
                    .add("memories", learner.adaptation().memories())
                    .add("samples", learner.samples()));
        }
        facts.add("forecasts", forecasts).add("samples", forecaster.samples());
    }

    private static void describe(Estimator estimator, Facts facts) {
        Model model = estimator.model();
        Signals signals = model.signals();
        facts.add("inputs", channels(model.inputs(), signals)).add("targets", channels(estimator.targets(), signals));
        if (signals.hasCommand()) {
            facts.add(
                    "command",
                    String.join(
                            ", ",
                            signals.commandChannels().stream()
                                    .map(Channel::name)
                                    .toList()));
        }
        if (signals.periodSeconds() > 0) {
            facts.add("period_seconds", signals.periodSeconds());
        }
        facts.add("label_delay", signals.labelDelay())
                .add("nodes", model.hidden().nodes())
                .add("activation", word(model.hidden().activation()))
                .add("linear_terms", model.linearTerms())
                .add("coefficients", model.coefficients());
        TimeBasis time = model.time();
        if (time.count() > 1) {
            facts.add("basis", word(time.family()))
                    .add("input_bases", time.inputBases())
                    .add("output_bases", time.outputBases())
                    .add("clock", word(time.clock()))
                    .add("horizon_rows", time.horizon());
        }
        facts.add("memories", estimator.adaptation().memories())
                .add("forgetting", estimator.adaptation().forgetting())
                .add("bias_drift", estimator.adaptation().biasDrift())
                .add("max_age", estimator.adaptation().maxAge())
                .add("samples", estimator.samples())
                .add("next_row", estimator.nextRow());
    }

    private static List<Facts> channels(List<Channel> channels, @Nullable Signals signals) {
        List<Facts> all = new ArrayList<>();
        for (Channel channel : channels) {
            Facts facts = new Facts().add("name", channel.name());
            if (channel.isCategorical()) {
                facts.add("labels", channel.labels());
            } else {
                facts.add("min", channel.low()).add("max", channel.high());
            }
            if (channel.knee() > 0) {
                facts.add("log_knee", channel.knee());
            }
            if (!channel.missing().isEmpty()) {
                facts.add("missing", channel.missing());
            }
            TreeSet<Integer> lags = new TreeSet<>();
            if (signals != null && signals.longestLag() > 0) {
                signals.taps().stream()
                        .filter(tap -> signals.channelOf(tap.source()).name().equals(channel.name()))
                        .forEach(tap -> lags.add(tap.lag()));
            }
            all.add(lags.isEmpty() ? facts : facts.add("lags", List.copyOf(lags)));
        }
        return all;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
