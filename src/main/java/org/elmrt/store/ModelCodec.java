package org.elmrt.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.elmrt.learn.Adaptation;
import org.elmrt.model.Activation;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Channel;
import org.elmrt.model.Clock;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * The section of a model file that training fixes. Each reader mirrors the writer above it.
 *
 * <p>These parts follow the head that {@link ModelImage} draws; from the counters on, {@code Estimator.save} writes
 * them. A text is a 16-bit length and modified UTF-8. [x] is an i32 count, then that many x. Format 1 lacks what is
 * marked (2). n is the number of coefficients, L of encoded outputs and W of encoded inputs. The lineage is a hash of
 * the trained readout; learning keeps it, so a checkpoint shows which model it descends from.
 *
 * <pre>
 * Inputs, targets  Each [channel]: text name, [text] labels, f64 center, gain, least and greatest training value; (2)
 *                  f64 knee of the logarithm or 0, [text] codes for no value
 * Regressors       [i32 source, i32 lag]; a source counts the encoded inputs, then the encoded targets
 * Timing           i32 label delay, i32 count and i32 indices of the commands (format 1: one index, or -1), f64 period
 *                  in seconds or 0
 * Time basis       text family, text clock, i32 input bases, i32 output bases, f64 horizon, [f64] Legendre series of
 *                  the prolate functions
 * Hidden layer     text activation, i32 nodes, [f64] weights by basis, then row (bias first), then node
 * Readout shape    One byte: 1 with bias and direct terms
 * Facts            [text name, text value], such as the method and the seed
 * Window (2)       [channel] of raw samples, each text name, f64 deviation, a byte for whether its level is a feature.
 *                  If there are any: i32 length, i32 hop, [f64] band centers in bins, f64 sample period or 0, [text]
 *                  codes for no value. The inputs are then its features
 * Adaptation       f64 forgetting, f64 bias drift, i32 greatest age; (2) i32 memories
 * Counters         i64 lineage, i64 samples, i64 next row, i32 rows until no held-back reference is left, i64 sliding
 *                  origin
 * Readout          (2) i32 outputs, M: L and one for each new label. M noise variances; M × n weights; for each column
 *                  of U, its part above the diagonal and then its D; all f64
 * Guards           W f64 held inputs; (2) per input f64 least and greatest known value, the last if it was doubted,
 *                  and a byte for a believed jump; i32 evidence and i32 tainted rows of the range guard; per target
 *                  i16 doubt (0 in format 1), i16 surprises and f64 last reference
 * Classes (2)      After a class target's guard: a byte for the number of new labels; for each a byte of uses, a byte
 *                  of length and its UTF-8; for each its i32 output or -1; 18 f64 shares right and 18 counts
 * History          [row], oldest first, all f64: W inputs, L targets or their stand-ins, L predictions, 1 + gᵀPg (0 if
 *                  unfit to learn), and per target "has a reference" and the held-back reference; (2) the row's
 *                  novelty, 1 after a jump, and per target its noise as predicted and a 0, or its answer and margin
 * Mixture (2)      i32 memories that have learned. If over 1, all f64: usual leverage, rows since a reference and
 *                  their mean; M trained noises; M levels; recent unusualness; M × n trained weights; per short memory
 *                  its count, freedom, weights and factors; per target the count and scores of all experts, then of
 *                  the two steady ones; [row] of each output's experts as they went out
 * </pre>
 */
final class ModelCodec {
    private ModelCodec() {}

    static void write(DataOutputStream out, Model model) throws IOException {
        write(out, model.signals());
        TimeBasis time = model.time();
        out.writeUTF(time.family().name());
        out.writeUTF(time.clock().name());
        out.writeInt(time.inputBases());
        out.writeInt(time.outputBases());
        out.writeDouble(time.horizon());
        write(out, time.series());
        out.writeUTF(model.hidden().activation().name());
        out.writeInt(model.hidden().nodes());
        write(out, model.hidden().weights());
        out.writeBoolean(model.linear());
        write(out, model.facts());
        write(out, model.window());
    }

    static Model readModel(DataInputStream in, int format) throws IOException {
        Signals signals = readSignals(in, format);
        TimeBasis time = new TimeBasis(
                BasisFamily.valueOf(in.readUTF()),
                Clock.valueOf(in.readUTF()),
                in.readInt(),
                in.readInt(),
                in.readDouble(),
                readDoubles(in));
        HiddenLayer hidden = new HiddenLayer(
                Activation.valueOf(in.readUTF()),
                signals.taps().size(),
                in.readInt(),
                time.inputBases(),
                readDoubles(in));
        boolean linear = in.readBoolean();
        Map<String, String> facts = readFacts(in);
        return new Model(signals, hidden, time, linear, facts, format == 1 ? null : readWindow(in));
    }

    static void write(DataOutputStream out, Map<String, String> facts) throws IOException {
        out.writeInt(facts.size());
        for (Map.Entry<String, String> fact : facts.entrySet()) {
            out.writeUTF(fact.getKey());
            out.writeUTF(fact.getValue());
        }
    }

    static Map<String, String> readFacts(DataInputStream in) throws IOException {
        Map<String, String> facts = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            facts.put(in.readUTF(), in.readUTF());
        }
        return facts;
    }

    static void write(DataOutputStream out, @Nullable Window window) throws IOException {
        out.writeInt(window == null ? 0 : window.sources().size());
        if (window == null) {
            return;
        }
        for (Window.Source source : window.sources()) {
            out.writeUTF(source.name());
            out.writeDouble(source.deviation());
            out.writeBoolean(source.hasLevel());
        }
        out.writeInt(window.length());
        out.writeInt(window.hop());
        write(out, window.centers().stream().mapToDouble(center -> center).toArray());
        out.writeDouble(window.periodSeconds());
        writeTexts(out, window.missing());
    }

    static @Nullable Window readWindow(DataInputStream in) throws IOException {
        List<Window.Source> sources = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            sources.add(new Window.Source(in.readUTF(), in.readDouble(), in.readBoolean()));
        }
        return sources.isEmpty()
                ? null
                : new Window(
                        sources,
                        in.readInt(),
                        in.readInt(),
                        Arrays.stream(readDoubles(in))
                                .mapToObj(center -> (int) center)
                                .toList(),
                        in.readDouble(),
                        readTexts(in));
    }

    static void write(DataOutputStream out, Adaptation adaptation) throws IOException {
        out.writeDouble(adaptation.forgetting());
        out.writeDouble(adaptation.biasDrift());
        out.writeInt(adaptation.maxAge());
        out.writeInt(adaptation.memories());
    }

    static Adaptation readAdaptation(DataInputStream in, int format) throws IOException {
        return new Adaptation(in.readDouble(), in.readDouble(), in.readInt(), format == 1 ? 1 : in.readInt());
    }

    private static void write(DataOutputStream out, Signals signals) throws IOException {
        write(out, signals.inputs());
        write(out, signals.targets());
        out.writeInt(signals.taps().size());
        for (Tap tap : signals.taps()) {
            out.writeInt(tap.source());
            out.writeInt(tap.lag());
        }
        out.writeInt(signals.labelDelay());
        out.writeInt(signals.commands().size());
        for (int command : signals.commands()) {
            out.writeInt(command);
        }
        out.writeDouble(signals.periodSeconds());
    }

    private static Signals readSignals(DataInputStream in, int format) throws IOException {
        List<Channel> inputs = readChannels(in, format);
        List<Channel> targets = readChannels(in, format);
        List<Tap> taps = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            taps.add(new Tap(in.readInt(), in.readInt()));
        }
        int labelDelay = in.readInt();
        List<Integer> commands = new ArrayList<>();
        for (int left = format == 1 ? 1 : in.readInt(); left > 0; left--) {
            commands.add(in.readInt());
        }
        commands.remove(Integer.valueOf(-1)); // Format 1's mark for no command.
        return new Signals(inputs, targets, taps, labelDelay, commands, in.readDouble());
    }

    static void write(DataOutputStream out, List<Channel> channels) throws IOException {
        out.writeInt(channels.size());
        for (Channel channel : channels) {
            out.writeUTF(channel.name());
            writeTexts(out, channel.labels());
            out.writeDouble(channel.center());
            out.writeDouble(channel.gain());
            out.writeDouble(channel.low());
            out.writeDouble(channel.high());
            out.writeDouble(channel.knee());
            writeTexts(out, channel.missing());
        }
    }

    static List<Channel> readChannels(DataInputStream in, int format) throws IOException {
        List<Channel> channels = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            channels.add(new Channel(
                    in.readUTF(),
                    readTexts(in),
                    in.readDouble(),
                    in.readDouble(),
                    in.readDouble(),
                    in.readDouble(),
                    format == 1 ? 0 : in.readDouble(),
                    format == 1 ? List.of() : readTexts(in)));
        }
        return channels;
    }

    private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    static void write(DataOutputStream out, double[] values) throws IOException {
        out.writeInt(values.length);
        for (double value : values) {
            out.writeDouble(value);
        }
    }

    static double[] readDoubles(DataInputStream in) throws IOException {
        double[] values =
                new double[Limits.require("an array's length", in.readInt(), 0, in.available() / Double.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.readDouble();
        }
        return values;
    }
}
