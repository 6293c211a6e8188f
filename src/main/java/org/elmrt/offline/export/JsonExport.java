package org.elmrt.offline.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.detect.SignalTests;
import org.elmrt.detect.Views;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.Past;
import org.elmrt.forecast.Term;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Mixture;
import org.elmrt.learn.Readout;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Signature;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;
import org.elmrt.window.Window;

/** Every weight of a model as JSON, in full precision. docs/json-export.md fixes the keys. */
public final class JsonExport {

    private final JsonGenerator json;

    private JsonExport(JsonGenerator json) {
        this.json = json;
    }

    /** Only with {@code learns} does it hold the factors, which grow with the square of the model. */
    public static String text(Estimator estimator, boolean learns) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            new JsonExport(json).write(estimator, learns);
        }
        return text + "\n";
    }

    /** The plan and the past, and each horizon's learner as a model of its own. */
    public static String text(Forecaster forecaster, boolean learns) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            new JsonExport(json).write(forecaster, learns);
        }
        return text + "\n";
    }

    /** Each channel's thresholds and normal level, and its relation to the others. */
    public static String text(Detector detector) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            new JsonExport(json).write(detector);
        }
        return text + "\n";
    }

    private void write(Detector detector) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", 2);
        factsAndWindow(detector.model());
        channels("inputs", detector.inputs());
        json.writeNumberField("period_seconds", detector.model().periodSeconds());
        json.writeArrayFieldStart("watched");
        for (ChannelTests channel : detector.tests()) {
            json.writeStartObject();
            json.writeNumberField("input", channel.input());
            json.writeNumberField("still_rows", channel.stillLimit());
            signal("own", channel.own());
            ChannelTests.Related related = channel.related();
            if (related != null) {
                signal("residual", related.tests());
                json.writeArrayFieldStart("regressors");
                for (int source : related.relation().sources()) {
                    json.writeArray(new int[] {source / Views.COUNT, Views.rows(source % Views.COUNT)}, 0, 2);
                }
                json.writeEndArray();
                hidden(related.relation().hidden());
                json.writeFieldName("weights");
                array(Weights.of(related.relation().readout(), 0));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void signal(String key, SignalTests tests) throws IOException {
        Baseline baseline = tests.baseline();
        json.writeObjectFieldStart(key);
        json.writeNumberField("offset", tests.offset());
        json.writeNumberField("deviation", baseline.deviation());
        json.writeFieldName("lag_weights");
        array(baseline.lagWeights());
        json.writeNumberField("jump_limit", baseline.jumpLimit());
        json.writeFieldName("level_limits");
        array(baseline.levelLimits());
        json.writeNumberField("noise", baseline.noise());
        json.writeNumberField("noise_limit", baseline.noiseLimit());
        json.writeNumberField("season_rows", baseline.seasonRows());
        json.writeEndObject();
    }

    private void write(Forecaster forecaster, boolean learns) throws IOException {
        ForecastPlan plan = forecaster.model();
        Past.Snapshot past = forecaster.past().snapshot();
        json.writeStartObject();
        json.writeNumberField("version", 2);
        factsAndWindow(plan);
        channels("inputs", plan.inputs());
        channels("targets", plan.targets());
        json.writeNumberField("period_seconds", plan.periodSeconds());
        json.writeStringField("calendar", lowerCase(plan.calendar()));
        json.writeNumberField("last_row", past.row());
        json.writeNumberField("last_seconds", past.millis() / 1000.0);
        json.writeArrayFieldStart("rows");
        for (double[] row : past.rows()) {
            array(row);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("profiles");
        for (int p = 0; p < past.means().length; p++) {
            json.writeStartObject();
            json.writeNumberField("source", plan.profiles().get(p).source());
            json.writeNumberField("rate", plan.profiles().get(p).rate());
            json.writeFieldName("means");
            array(past.means()[p]);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("forecasts");
        for (int h = 0; h < plan.horizons().size(); h++) {
            json.writeStartObject();
            json.writeStringField("name", plan.names().get(h));
            json.writeNumberField("target", plan.horizons().get(h).target());
            json.writeNumberField("ahead", plan.horizons().get(h).rows());
            json.writeArrayFieldStart("terms");
            for (Term term : plan.horizons().get(h).terms()) {
                json.writeArray(
                        term.numbers().stream().mapToInt(Integer::intValue).toArray(),
                        0,
                        term.numbers().size());
            }
            json.writeEndArray();
            json.writeFieldName("model");
            write(forecaster.learners().get(h), learns);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void write(Estimator estimator, boolean learns) throws IOException {
        Model model = estimator.model();
        json.writeStartObject();
        // A reader of version 1 knows no logarithms, and must not take such a model for one that it can run.
        json.writeNumberField("version", model.inputs().stream().anyMatch(input -> input.knee() > 0) ? 2 : 1);
        factsAndWindow(model);
        signals(model.signals());
        time(model.time(), estimator);
        hidden(model.hidden());
        readout(estimator.readout(), model.linear());
        newLabels(estimator);
        recent(estimator);
        if (learns) {
            learner(estimator);
        }
        json.writeEndObject();
    }

    private void factsAndWindow(Signature model) throws IOException {
        json.writeObjectFieldStart("facts");
        for (Map.Entry<String, String> fact : model.facts().entrySet()) {
            json.writeStringField(fact.getKey(), fact.getValue());
        }
        json.writeEndObject();
        Window window = model.window();
        if (window != null) {
            window(window);
        }
    }

    private void window(Window window) throws IOException {
        json.writeObjectFieldStart("window");
        json.writeNumberField("length", window.length());
        json.writeNumberField("hop", window.hop());
        json.writeNumberField("period_seconds", window.periodSeconds());
        json.writeFieldName("centers");
        json.writeArray(
                window.centers().stream().mapToInt(Integer::intValue).toArray(),
                0,
                window.centers().size());
        json.writeFieldName("missing");
        json.writeArray(
                window.missing().toArray(new String[0]), 0, window.missing().size());
        json.writeArrayFieldStart("channels");
        for (Window.Source source : window.sources()) {
            json.writeStartObject();
            json.writeStringField("name", source.name());
            json.writeNumberField("deviation", source.deviation());
            json.writeBooleanField("level", source.hasLevel());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void signals(Signals signals) throws IOException {
        channels("inputs", signals.inputs());
        channels("targets", signals.targets());
        json.writeNumberField("label_delay", signals.labelDelay());
        json.writeNumberField("period_seconds", signals.periodSeconds());
        List<Channel> commands = signals.commandChannels();
        if (commands.size() == 1) {
            json.writeStringField("command", commands.get(0).name());
        } else if (commands.size() > 1) {
            json.writeArrayFieldStart("commands");
            for (Channel command : commands) {
                json.writeString(command.name());
            }
            json.writeEndArray();
        }
        json.writeArrayFieldStart("regressors");
        for (Tap tap : signals.taps()) {
            json.writeStartObject();
            json.writeStringField("channel", signals.channelOf(tap.source()).name());
            json.writeNumberField("source", tap.source());
            json.writeNumberField("lag", tap.lag());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void channels(String key, List<Channel> channels) throws IOException {
        json.writeArrayFieldStart(key);
        for (Channel channel : channels) {
            json.writeStartObject();
            json.writeStringField("name", channel.name());
            if (channel.isCategorical()) {
                json.writeFieldName("labels");
                json.writeArray(channel.labels().toArray(new String[0]), 0, channel.width());
            } else {
                json.writeNumberField("center", channel.center());
                json.writeNumberField("gain", channel.gain());
                json.writeNumberField("low", channel.low());
                json.writeNumberField("high", channel.high());
            }
            if (channel.knee() > 0) {
                json.writeNumberField("log_knee", channel.knee());
            }
            if (!channel.missing().isEmpty()) {
                json.writeFieldName("missing");
                json.writeArray(
                        channel.missing().toArray(new String[0]),
                        0,
                        channel.missing().size());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void time(TimeBasis time, Estimator estimator) throws IOException {
        json.writeObjectFieldStart("time");
        json.writeStringField("basis", lowerCase(time.family()));
        json.writeStringField("clock", lowerCase(time.clock()));
        json.writeNumberField("input_bases", time.inputBases());
        json.writeNumberField("output_bases", time.outputBases());
        json.writeNumberField("horizon", time.horizon());
        json.writeNumberField("next_row", estimator.nextRow());
        json.writeNumberField("origin", estimator.origin());
        json.writeArrayFieldStart("series");
        int length = time.series().length / time.count();
        for (int at = 0; at < time.series().length; at += length) {
            json.writeArray(time.series(), at, length);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void hidden(HiddenLayer hidden) throws IOException {
        json.writeObjectFieldStart("hidden");
        json.writeStringField("activation", lowerCase(hidden.activation()));
        json.writeNumberField("nodes", hidden.nodes());
        json.writeArrayFieldStart("weights");
        for (int basis = 0; basis < hidden.bases(); basis++) {
            json.writeStartArray();
            for (int row = 0; row <= hidden.regressors(); row++) {
                json.writeArray(hidden.weights(), hidden.index(basis, row, 0), hidden.nodes());
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void readout(Readout readout, boolean linear) throws IOException {
        json.writeObjectFieldStart("readout");
        json.writeBooleanField("linear", linear);
        json.writeArrayFieldStart("weights");
        for (int output = 0; output < readout.outputs(); output++) {
            array(Weights.of(readout, output));
        }
        json.writeEndArray();
        json.writeFieldName("noise");
        array(Weights.noise(readout));
        json.writeEndObject();
    }

    /** The labels that came after training, whose outputs follow the trained ones. */
    private void newLabels(Estimator estimator) throws IOException {
        json.writeArrayFieldStart("new_labels");
        List<Channel> targets = estimator.targets();
        for (int t = 0; t < targets.size(); t++) {
            List<String> labels = targets.get(t).labels();
            for (int label = estimator.model().targets().get(t).width(); label < labels.size(); label++) {
                if (estimator.output(t, label) >= 0) {
                    json.writeStartObject();
                    json.writeNumberField("target", t);
                    json.writeStringField("label", labels.get(label));
                    json.writeNumberField("output", estimator.output(t, label));
                    json.writeEndObject();
                }
            }
        }
        json.writeEndArray();
    }

    private void recent(Estimator estimator) throws IOException {
        Mixture mixture = estimator.learner().mixture();
        if (mixture != null && mixture.isStarted()) {
            json.writeArrayFieldStart("recent_weights");
            for (int output = 0; output < estimator.readout().outputs(); output++) {
                array(mixture.recentWeights(output));
            }
            json.writeEndArray();
        }
    }

    private void learner(Estimator estimator) throws IOException {
        Readout readout = estimator.readout();
        json.writeObjectFieldStart("learner");
        json.writeNumberField("samples", estimator.samples());
        json.writeNumberField("memories", estimator.adaptation().memories());
        json.writeNumberField("forgetting", estimator.adaptation().forgetting());
        json.writeNumberField("bias_drift", estimator.adaptation().biasDrift());
        json.writeArrayFieldStart("d");
        for (int j = 0; j < readout.coefficients(); j++) {
            json.writeNumber(readout.factors().diagonal(j));
        }
        json.writeEndArray();
        json.writeArrayFieldStart("u");
        for (int j = 0; j < readout.coefficients(); j++) {
            array(Weights.column(readout.factors(), j));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void array(double[] values) throws IOException {
        json.writeArray(values, 0, values.length);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
