package org.elmrt.recording;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.elmrt.channel.BusHealth;
import org.elmrt.channel.FrameChannel;
import org.elmrt.channel.StreamChannel;
import org.elmrt.link.Link;
import org.elmrt.modbus.BusSettings;
import org.elmrt.modbus.ModbusChannel;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Schema;

/** Where a recording's readings come from: a board that names its own channels, or a bus whose map names them. */
public abstract class ReadingSource implements AutoCloseable {
    final Schema schema;
    final FrameChannel channel;

    private ReadingSource(Schema schema, FrameChannel channel) {
        this.schema = schema;
        this.channel = channel;
    }

    /** The reading behind a frame. It is asked once for each, in order. */
    abstract Reading take(Frame frame);

    /** What could not be read so far, in a few words. Any thread may ask. */
    abstract String skipped();

    /** Why no frames may have come, after a semicolon; or nothing. */
    String advice() {
        return "";
    }

    @Override
    public void close() {
        channel.close();
    }

    /** {@code clock} gives nanoseconds since the start. */
    public static ReadingSource ofBoard(Link link, Recorder.Settings settings, LongSupplier clock) {
        Schema schema = schema(List.of(), settings);
        DiscoveringFraming framing = new DiscoveringFraming(schema, settings, clock);
        return new ReadingSource(schema, new StreamChannel(link, framing)) {
            @Override
            Reading take(Frame frame) {
                return framing.takeReading();
            }

            @Override
            String skipped() {
                return framing.skipped() + " unreadable, " + framing.duplicates() + " repeated";
            }

            @Override
            String advice() {
                if (!framing.firstText().isEmpty()) {
                    return "; text came, such as '" + framing.firstText()
                            + "', but no two frames with the same names and a number."
                            + " Print name:value pairs, a JSON object or a row of values on each line";
                }
                return framing.skipped() == 0 ? "" : "; some bytes did, so check --baud and what the sketch prints";
            }
        };
    }

    public static ReadingSource ofBus(Link link, BusSettings bus, Recorder.Settings settings, Consumer<String> log) {
        // The channel says what acted when a write has failed.
        Stream<String> applied = driven(settings).stream().map(command -> command + Schema.APPLIED);
        Schema named = schema(
                Stream.concat(bus.readNames().stream(), applied).distinct().toList(), settings);
        return new ReadingSource(named, new ModbusChannel(link, bus, named, log)) {
            @Override
            Reading take(Frame frame) {
                Map<String, String> values = new LinkedHashMap<>();
                for (int i = 0; i < frame.values.length; i++) {
                    values.put(schema.fields().get(i).name(), Reading.spellShortest(frame.values[i]));
                }
                return new Reading(
                        values,
                        Map.of(),
                        0,
                        frame.boardMicros,
                        frame.sequence,
                        frame.boardMicros,
                        frame.lost,
                        false,
                        false);
            }

            @Override
            String skipped() {
                BusHealth health = channel.busHealth();
                return health.count(BusHealth.Fault.TIMEOUT) + " timeouts, " + health.count(BusHealth.Fault.EXCEPTION)
                        + " exceptions, " + health.count(BusHealth.Fault.CORRUPT) + " corrupt, "
                        + health.count(BusHealth.Fault.FAILED_WRITE) + " failed writes";
            }
        };
    }

    private static Schema schema(List<String> names, Recorder.Settings settings) {

        return new Schema(
                names.stream()
                        .map(name -> new Schema.Field(name, Schema.Role.OPTIONAL))
                        .toList(),
                List.of(),
                driven(settings),
                false,
                0);
    }

    private static List<String> driven(Recorder.Settings settings) {
        return settings.steps() == null ? List.of() : settings.steps().names();
    }
}
