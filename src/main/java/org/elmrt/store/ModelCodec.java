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

/** The section of a model file that training fixes. Each reader mirrors the writer above it. */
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
