package org.elmrt.offline.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Mixture;
import org.elmrt.learn.Readout;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;

/** A network with all that it has learned. */
record EstimatorJson(JsonGenerator json, JsonExport common) {
    void write(Estimator estimator, boolean learns) throws IOException {
        Model model = estimator.model();
        json.writeStartObject();
        // A reader of version 1 knows no logarithms, and must not take such a model for one that it can run.
        json.writeNumberField("version", model.inputs().stream().anyMatch(input -> input.knee() > 0) ? 2 : 1);
        common.factsAndWindow(model);
        signals(model.signals());
        time(model.time(), estimator);
        common.hidden(model.hidden());
        readout(estimator.readout(), model.linear());
        newLabels(estimator);
        recent(estimator);
        if (learns) {
            learner(estimator);
        }
        json.writeEndObject();
    }

    private void signals(Signals signals) throws IOException {
        common.channels("inputs", signals.inputs());
        common.channels("targets", signals.targets());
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

    private void time(TimeBasis time, Estimator estimator) throws IOException {
        json.writeObjectFieldStart("time");
        json.writeStringField("basis", JsonExport.lowerCase(time.family()));
        json.writeStringField("clock", JsonExport.lowerCase(time.clock()));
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

    private void readout(Readout readout, boolean linear) throws IOException {
        json.writeObjectFieldStart("readout");
        json.writeBooleanField("linear", linear);
        json.writeArrayFieldStart("weights");
        for (int output = 0; output < readout.outputs(); output++) {
            common.array(Weights.of(readout, output));
        }
        json.writeEndArray();
        json.writeFieldName("noise");
        common.array(Weights.noise(readout));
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
                common.array(mixture.recentWeights(output));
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
            common.array(Weights.column(readout.factors(), j));
        }
        json.writeEndArray();
        json.writeEndObject();
    }
}
