package org.elmrt.cli.common;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.elmrt.channel.FrameChannel;
import org.elmrt.channel.StreamChannel;
import org.elmrt.link.LineSettings;
import org.elmrt.link.Link;
import org.elmrt.modbus.BusSettings;
import org.elmrt.modbus.ModbusChannel;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How {@code run}, {@code record} and {@code tune} reach a plant: a board that sends frames, or a bus that is polled. */
@SuppressWarnings("NullAway.Init")
public final class LinkOptions {
    private static final int MODBUS_BAUD = 19_200;
    private static final double LONGEST_SECONDS = 86_400;

    /** What is spoken on the port. */
    enum Protocol {
        AUTO,
        MODBUS
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private PortOptions port = new PortOptions();

    @Option(
            names = "--framing",
            paramLabel = "NAME",
            description = "auto (the default: text or binary frames), or modbus with a --config that maps registers.")
    private Protocol protocol = Protocol.AUTO;

    @Option(
            names = "--parity",
            paramLabel = "NAME",
            description = "none, even or odd (default: none, and for Modbus even).")
    private LineSettings.@Nullable Parity parity;

    @Option(
            names = "--stop-bits",
            paramLabel = "N",
            description = "1 or 2 (default: 1, and for Modbus without parity 2).")
    private @Nullable Integer stopBits;

    @Option(
            names = "--poll",
            paramLabel = "SECONDS",
            description = "Modbus: the time between polls (default: the model's sample period).")
    private @Nullable Double pollSeconds;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Modbus: the longest wait for a reply (default: a third of that, from 0.1 to 1).")
    private @Nullable Double timeoutSeconds;

    private @Nullable TomlTable config;

    /** Takes all the command's settings from a file. */
    public void configureAll(Path file) {
        config = TomlTable.read(file);
        ConfigFile.apply(config, command.commandLine());
    }

    /** Takes only these options from a file that is written for {@code run}, whose limits must not start a step test. */
    public void configureFrom(@Nullable Path file, Object run) {
        if (file != null) {
            config = TomlTable.read(file);
            ConfigFile.applyPart(config, command.commandLine(), new LinkOptions(), run);
        }
    }

    public String name() {
        return port.name();
    }

    public boolean isStandardStreams() {
        return port.isStandardStreams();
    }

    /** The port, not yet open. */
    public Link link(Consumer<String> log) {
        return port.link(line(), log);
    }

    /** The way to the plant, not yet open. {@code framing} is for a board. */
    public FrameChannel channel(Schema schema, Function<Schema, Framing> framing, Consumer<String> log) {
        BusSettings bus = bus();
        return bus == null
                ? new StreamChannel(link(log), framing.apply(schema))
                : new ModbusChannel(link(log), bus, schema, log);
    }

    /** Null unless the framing is Modbus. */
    public @Nullable BusSettings bus() {
        if (protocol != Protocol.MODBUS) {
            if (pollSeconds != null
                    || timeoutSeconds != null
                    || (config != null && (config.has(BusMap.READ) || config.has(BusMap.WRITE)))) {
                throw new BadInputException("poll, timeout, [[read]] and [[write]] need framing = \"modbus\"");
            }
            return null;
        }
        if (config == null || isStandardStreams()) {
            throw new BadInputException("Modbus needs a serial port, and a --config with a [[read]] for each value");
        }
        return new BusSettings(
                line(),
                seconds("--poll", pollSeconds),
                seconds("--timeout", timeoutSeconds),
                BusMap.reads(config),
                BusMap.writes(config).stream().map(this::withLimits).toList());
    }

    /** A register must hold a command's limits, and tell each of its levels from the next. */
    private BusSettings.Write withLimits(BusSettings.Write write) {
        double[] levels = numbersOf("--levels", write.point().name());
        double[] values =
                levels.length > 0 ? levels : numbersOf("--limits", write.point().name());
        for (int i = 1; i < values.length; i++) {
            write.within(values[i - 1], values[i]);
        }
        return values.length < 2 ? write : write.within(values[0], values[values.length - 1]);
    }

    /** The different numbers that an option gives for a name, rising. The command has checked their form. */
    private double[] numbersOf(String option, String name) {
        return command.findOption(option).originalStringValues().stream()
                .filter(word -> word.lastIndexOf('=') == name.length() && word.startsWith(name))
                .flatMap(word -> Stream.of(word.substring(name.length() + 1).split("[,:]", -1)))
                .mapToDouble(Double::parseDouble)
                .distinct()
                .sorted()
                .toArray();
    }

    private static double seconds(String option, @Nullable Double value) {
        if (value != null && !(value >= 0.001 && value <= LONGEST_SECONDS)) {
            throw new BadInputException(option + " must be from 0.001 to 86400 seconds, not " + value);
        }
        return value == null ? Double.NaN : value;
    }

    /** The defaults for Modbus are those of its specification. */
    private LineSettings line() {
        boolean modbus = protocol == Protocol.MODBUS;
        LineSettings.Parity chosen =
                parity != null ? parity : modbus ? LineSettings.Parity.EVEN : LineSettings.Parity.NONE;
        return new LineSettings(
                port.baudOr(modbus ? MODBUS_BAUD : PortOptions.USUAL_BAUD),
                chosen,
                stopBits != null ? stopBits : modbus && chosen == LineSettings.Parity.NONE ? 2 : 1);
    }
}
