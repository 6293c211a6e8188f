package org.elmrt.offline.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Signature;
import org.elmrt.window.Window;

/** Every weight of a model as JSON, in full precision, and the parts that all kinds of model share. docs/json-export.md fixes the keys. */
public final class JsonExport {

    private final JsonGenerator json;

    private JsonExport(JsonGenerator json) {
        this.json = json;
    }

    /** Only with {@code learns} does it hold the factors, which grow with the square of the model. */
    public static String text(LiveModel model, boolean learns) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            JsonExport common = new JsonExport(json);
            if (model instanceof Detector detector) {
                new DetectorJson(json, common).write(detector);
            } else if (model instanceof Forecaster forecaster) {
                new ForecasterJson(json, common).write(forecaster, learns);
            } else {
                new EstimatorJson(json, common).write((Estimator) model, learns);
            }
        }
        return text + "\n";
    }

    void factsAndWindow(Signature model) throws IOException {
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

    void channels(String key, List<Channel> channels) throws IOException {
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

    void hidden(HiddenLayer hidden) throws IOException {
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

    void array(double[] values) throws IOException {
        json.writeArray(values, 0, values.length);
    }

    static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
