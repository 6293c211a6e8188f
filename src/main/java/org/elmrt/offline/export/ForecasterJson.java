package org.elmrt.offline.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.Past;
import org.elmrt.forecast.Term;

/** The plan and the past, and each horizon's learner as a model of its own. */
record ForecasterJson(JsonGenerator json, JsonExport common) {
    void write(Forecaster forecaster, boolean learns) throws IOException {
        ForecastPlan plan = forecaster.model();
        Past.Snapshot past = forecaster.past().snapshot();
        json.writeStartObject();
        json.writeNumberField("version", 2);
        common.factsAndWindow(plan);
        common.channels("inputs", plan.inputs());
        common.channels("targets", plan.targets());
        json.writeNumberField("period_seconds", plan.periodSeconds());
        json.writeStringField("calendar", JsonExport.lowerCase(plan.calendar()));
        json.writeNumberField("last_row", past.row());
        json.writeNumberField("last_seconds", past.millis() / 1000.0);
        json.writeArrayFieldStart("rows");
        for (double[] row : past.rows()) {
            common.array(row);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("profiles");
        for (int p = 0; p < past.means().length; p++) {
            json.writeStartObject();
            json.writeNumberField("source", plan.profiles().get(p).source());
            json.writeNumberField("rate", plan.profiles().get(p).rate());
            json.writeFieldName("means");
            common.array(past.means()[p]);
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
            new EstimatorJson(json, common).write(forecaster.learners().get(h), learns);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }
}
