package org.elmrt.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.detect.Relation;
import org.elmrt.detect.SignalTests;
import org.elmrt.detect.Watched;
import org.elmrt.model.Activation;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.window.Window;

/**
 * The section of a detector's file that training fixes. Each reader mirrors the writer above it.
 *
 * <p>After the head comes i32 -1, then these parts, in the notation of {@link ModelCodec}. A baseline is [f64] lag
 * weights; f64 deviation, correlation in rows, resolution, noise and jump limit; [f64] level limits; f64 noise limit
 * and the season's time constant; and a byte, 1 if the signal rests.
 *
 * <pre>
 * What it reads    Inputs as in ModelCodec, f64 period, facts, window
 * Numeric inputs   i32 still rows, f64 rest value, a baseline, and a byte: 1 if a relation follows, as [f64] sources, i32 nodes, [f64]
 *                  hidden weights, a baseline and f64 usual leverage
 * State            i64 lineage and samples; then as f64 the fields that Detector.transfer lists, in its order
 * </pre>
 */
final class DetectorCodec {
    /** Stands where any other model's file has its number of inputs. */
    static final int MARK = -1;

    private DetectorCodec() {}

    static void write(DataOutputStream out, Detector detector) throws IOException {
        out.writeInt(MARK);
        ModelCodec.write(out, detector.inputs());
        out.writeDouble(detector.model().periodSeconds());
        ModelCodec.write(out, detector.model().facts());
        ModelCodec.write(out, detector.model().window());
        for (ChannelTests channel : detector.tests()) {
            out.writeInt(channel.stillLimit());
            out.writeDouble(channel.restValue());
            write(out, channel.own().baseline());
            ChannelTests.Related related = channel.related();
            out.writeBoolean(related != null);
            if (related != null) {
                Relation relation = related.relation();
                ModelCodec.write(
                        out, Arrays.stream(relation.sources()).asDoubleStream().toArray());
                out.writeInt(relation.hidden().nodes());
                ModelCodec.write(out, relation.hidden().weights());
                write(out, related.tests().baseline());
                out.writeDouble(related.usualLeverage());
            }
        }
    }

    /** One that is yet to be given its state. */
    static Detector read(DataInputStream in, int format) throws IOException {
        in.skipNBytes(Integer.BYTES);
        List<Channel> inputs = ModelCodec.readChannels(in, format);
        double period = in.readDouble();
        Map<String, String> facts = ModelCodec.readFacts(in);
        Window window = ModelCodec.readWindow(in);
        List<ChannelTests> tests = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            if (!inputs.get(i).isCategorical()) {
                tests.add(new ChannelTests(
                        i, in.readInt(), in.readDouble(), readTests(in), in.readBoolean() ? readRelated(in) : null));
            }
        }
        return new Detector(new Watched(inputs, period, facts, window), tests, 0);
    }

    private static ChannelTests.Related readRelated(DataInputStream in) throws IOException {
        int[] sources = Arrays.stream(ModelCodec.readDoubles(in))
                .mapToInt(source -> (int) source)
                .toArray();
        HiddenLayer hidden =
                new HiddenLayer(Activation.TANH, sources.length, in.readInt(), 1, ModelCodec.readDoubles(in));
        return new ChannelTests.Related(new Relation(sources, hidden), readTests(in), in.readDouble());
    }

    private static void write(DataOutputStream out, Baseline baseline) throws IOException {
        ModelCodec.write(out, baseline.lagWeights());
        out.writeDouble(baseline.deviation());
        out.writeDouble(baseline.correlationRows());
        out.writeDouble(baseline.resolution());
        out.writeDouble(baseline.noise());
        out.writeDouble(baseline.jumpLimit());
        ModelCodec.write(out, baseline.levelLimits());
        out.writeDouble(baseline.noiseLimit());
        out.writeDouble(baseline.seasonRows());
        out.writeBoolean(baseline.rests());
    }

    private static SignalTests readTests(DataInputStream in) throws IOException {
        return new SignalTests(new Baseline(
                ModelCodec.readDoubles(in),
                in.readDouble(),
                in.readDouble(),
                in.readDouble(),
                in.readDouble(),
                in.readDouble(),
                ModelCodec.readDoubles(in),
                in.readDouble(),
                in.readDouble(),
                in.readBoolean()));
    }
}
