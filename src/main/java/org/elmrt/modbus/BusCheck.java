package org.elmrt.modbus;

import java.util.List;
import java.util.function.Consumer;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** Compares a bus's map with what a schema needs, before anything is sent. */
final class BusCheck {
    private BusCheck() {}

    /** Refuses a map that lacks something, and notes what it has to spare. */
    static void require(BusSettings settings, Schema schema, Consumer<String> log) {
        List<String> reads = settings.readNames();
        List<String> writes =
                settings.writes().stream().map(write -> write.point().name()).toList();
        requireAll(schema.required(), reads, "read");
        requireAll(schema.shadow() ? List.of() : schema.commands(), writes, "write");
        for (BusSettings.Write write : settings.writes()) {
            if (schema.commands().contains(write.point().name()) && !Double.isNaN(write.safe())) {
                throw new BadInputException("the command '" + write.point().name()
                        + "' takes its safe value from --safe, not from its [[write]]");
            }
            Point point = write.point();
            if (point.name().equals(schema.statusField())
                    && !point.table().holdsBits()
                    && (point.scale() != 1 || point.offset() != 0)) {
                throw new BadInputException(
                        "'" + point.name() + "' is a sum of bits, so its [[write]] takes no scale or offset");
            }
        }
        List<String> parts = Reply.parts(schema).stream().map(Reply.Part::name).toList();
        requireFaultsToShow(settings, schema);
        noteUnused(reads.stream().filter(name -> schema.indexOf(name) < 0).toList(), "read", log);
        noteUnused(writes.stream().filter(name -> !parts.contains(name)).toList(), "written", log);
    }

    /** A register keeps its last value, and no code for "no value" is harmless to every reader, so the user must choose. */
    private static void requireFaultsToShow(BusSettings settings, Schema schema) {
        if (settings.writes().stream().anyMatch(write -> write.point().name().equals(schema.statusField()))) {
            return;
        }
        for (BusSettings.Write write : settings.writes()) {
            String name = write.point().name();
            if (schema.estimates().contains(name) && Double.isNaN(write.safe())) {
                throw new BadInputException("after a fault or a stop, '" + name
                        + "' would still look present; give its [[write]] a 'safe' value, or add a [[write]] with name = \""
                        + schema.statusField() + "\"");
            }
        }
    }

    private static void requireAll(List<String> needed, List<String> given, String kind) {
        for (String name : needed) {
            if (!given.contains(name)) {
                throw new BadInputException("no [[" + kind + "]] has name = \"" + name + "\""
                        + (given.isEmpty() ? "" : "; there are " + String.join(", ", given)));
            }
        }
    }

    private static void noteUnused(List<String> names, String how, Consumer<String> log) {
        if (!names.isEmpty()) {
            log.accept("note: not " + how + ", since this run has no use for it: " + String.join(", ", names));
        }
    }

    /** The time between polls, in seconds. */
    static double period(BusSettings settings, Schema schema) {
        double seconds = Double.isNaN(settings.pollSeconds()) ? schema.periodSeconds() : settings.pollSeconds();
        if (!(seconds > 0)) {
            throw new BadInputException(
                    "say with --poll how many seconds lie between two polls; no model gives a sample period here");
        }
        return seconds;
    }
}
