package org.elmrt.offline.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.detect.SignalTests;
import org.elmrt.detect.Views;

/** Each channel's thresholds and normal level, and its relation to the others. */
record DetectorJson(JsonGenerator json, JsonExport common) {
    void write(Detector detector) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", 2);
        common.factsAndWindow(detector.model());
        common.channels("inputs", detector.inputs());
        json.writeNumberField("period_seconds", detector.model().periodSeconds());
        json.writeArrayFieldStart("watched");
        for (ChannelTests channel : detector.tests()) {
            json.writeStartObject();
            json.writeNumberField("input", channel.input());
            json.writeNumberField("still_rows", channel.stillLimit());
            if (!Double.isNaN(channel.restValue())) {
                json.writeNumberField("rest_value", channel.restValue());
            }
            signal("own", channel.own());
            ChannelTests.Related related = channel.related();
            if (related != null) {
                signal("residual", related.tests());
                json.writeArrayFieldStart("regressors");
                for (int source : related.relation().sources()) {
                    json.writeArray(new int[] {source / Views.COUNT, Views.rows(source % Views.COUNT)}, 0, 2);
                }
                json.writeEndArray();
                common.hidden(related.relation().hidden());
                json.writeFieldName("weights");
                common.array(Weights.of(related.relation().readout(), 0));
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
        common.array(baseline.lagWeights());
        json.writeNumberField("jump_limit", baseline.jumpLimit());
        json.writeFieldName("level_limits");
        common.array(baseline.levelLimits());
        json.writeNumberField("noise", baseline.noise());
        json.writeNumberField("noise_limit", baseline.noiseLimit());
        json.writeBooleanField("rests", baseline.rests());
        json.writeNumberField("season_rows", baseline.seasonRows());
        json.writeEndObject();
    }
}
