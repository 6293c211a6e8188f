package org.elmrt.cli.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.elmrt.cli.common.ConfigFile;
import org.elmrt.cli.common.TomlTable;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.Profile;
import org.elmrt.hil.Fault;
import org.elmrt.hil.Fault.Kind;
import org.elmrt.hil.Scenario;
import org.elmrt.hil.board.Board;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.Machine;
import org.elmrt.offline.simulate.Schedule;
import org.jspecify.annotations.Nullable;

/** A scenario as docs/scenarios.md describes its file. The table {@code [controller]} takes the control options of run. */
record ScenarioFile(Scenario scenario, ControlOptions controller) {
    private static final int MOST = Scenario.MOST_SAMPLES;
    private static final int USUAL_LOOSE_LAG = 20;
    private static final List<String> KEYS = List.of(
            "plant",
            "setpoints",
            "hold",
            "samples",
            "wear",
            "worn-at",
            "period",
            "framing",
            "seed",
            "controller",
            "pass",
            "fault");

    /** A {@code periodSeconds} that is not null wins over the file's. */
    static ScenarioFile read(Path file, @Nullable Double periodSeconds) {
        TomlTable top = TomlTable.read(file);
        top.allow(KEYS);
        Machine plant = top.isTable("plant")
                ? ownPlant(top)
                : top.choice("plant", Benchmark.ALL).machine();
        double ownPeriod = top.has("period")
                ? top.number("period", Board.LEAST_PERIOD, Board.GREATEST_PERIOD)
                : plant.periodSeconds();
        double period = periodSeconds == null ? ownPeriod : Board.requirePeriod(periodSeconds);
        ControlOptions controller = new ControlOptions();
        ConfigFile.fill(controller, top.table("controller"));
        Profile profile = controller.profile(signals(plant, period));
        Map<Integer, IntToDoubleFunction> courses =
                profile == null ? Map.of() : courses(profile, signals(plant, period));
        Schedule schedule = schedule(top, plant, profile != null);
        int samples = samples(top, schedule, profile);
        List<CommandLimits> limits = limits(top, controller, plant);
        List<Fault> faults = top.tables("fault").stream()
                .map(fault -> fault(fault, plant, samples))
                .toList();
        PassTable pass = new PassTable(top.table("pass"), plant.outputNames());
        Scenario scenario = new Scenario(
                String.valueOf(file.getFileName()).replaceFirst("\\.toml$", ""),
                plant,
                schedule,
                courses,
                samples,
                period,
                framing(top, pass),
                top.has("seed") ? top.whole("seed", 0, Integer.MAX_VALUE) : 1,
                limits,
                faults,
                pass.criteria(
                        i -> courses.containsKey(i)
                                || !schedule.setpoints().get(i).isEmpty(),
                        ofController(top, () -> controller.kept(plant.outputNames()))),
                pass.deadlineMisses());
        return new ScenarioFile(scenario, controller);
    }

    /** A text reply that is a whole period late passes for the next frame's, so text shows a miss but cannot count them. */
    private static BoardFraming framing(TomlTable top, PassTable pass) {
        if (top.has("framing")) {
            return top.choice("framing", List.of(BoardFraming.values()));
        }
        return pass.deadlineMisses().orElse(0) > 0 ? BoardFraming.BINARY : BoardFraming.TEXT;
    }

    private static Machine ownPlant(TomlTable top) {
        for (String key : List.of("wear", "worn-at")) {
            if (top.has(key)) {
                throw top.refusal(key, "only the built-in plants wear; use a fault of the kind 'load'");
            }
        }
        return new PlantTable(top.table("plant"), top.whole("hold", 1, MOST)).read();
    }

    /** The names and the period, which are all that a profile needs of a model. */
    private static Signals signals(Machine plant, double periodSeconds) {
        List<Channel> outputs = plant.outputNames().stream()
                .map(name -> Channel.numeric(name, 0, 1, 0, 1))
                .toList();
        return new Signals(List.of(), outputs, List.of(new Tap(0, 1)), 1, Signals.NO_COMMAND, periodSeconds);
    }

    private static Map<Integer, IntToDoubleFunction> courses(Profile profile, Signals signals) {
        List<Optional<double[]>> columns = ControlSettings.byChannel(profile.setpoints(), signals.targets());
        Map<Integer, IntToDoubleFunction> courses = new HashMap<>();
        IntStream.range(0, columns.size())
                .forEach(i -> columns.get(i).ifPresent(values -> courses.put(i, frame -> profile.at(values, frame))));
        return courses;
    }

    private static int samples(TomlTable top, Schedule schedule, @Nullable Profile profile) {
        if (top.has("samples")) {
            return top.whole("samples", 1, MOST);
        }
        if (profile != null) {
            return Limits.require("the samples of the profile", (long) profile.length() + 1, 1, MOST);
        }
        long setpoints =
                schedule.setpoints().stream().mapToInt(List::size).max().orElseThrow();
        return Limits.require("the number of setpoints times 'hold'", setpoints * schedule.hold(), 1, MOST);
    }

    static double finite(TomlTable table, String key) {
        double value = table.number(key);
        if (!Double.isFinite(value)) {
            throw table.refusal(key, "'" + key + "' must be a finite number");
        }
        return value;
    }

    private static Schedule schedule(TomlTable top, Machine plant, boolean profiled) {
        List<String> outputs = plant.outputNames();
        Schedule usual = plant.benchmark() == null
                ? new Schedule(Collections.nCopies(outputs.size(), List.of()), plant.hold(), 0, 0)
                : Schedule.of(plant.benchmark());
        List<List<Double>> setpoints = new ArrayList<>(usual.setpoints());
        if (top.isTable("setpoints") && !top.table("setpoints").node().isEmpty()) {
            setpoints = new PerChannel(top, outputs)
                    .all("setpoints", TomlTable::numbers).stream()
                            .map(own -> own.orElse(List.of()))
                            .toList();
        } else if (top.has("setpoints") || (plant.benchmark() == null && !profiled)) {
            setpoints.set(0, top.numbers("setpoints"));
        }
        return new Schedule(
                setpoints,
                top.has("hold") ? top.whole("hold", 1, MOST) : usual.hold(),
                top.has("wear") ? top.number("wear", 0, 1) : usual.finalWear(),
                top.has("worn-at") ? top.whole("worn-at", 0, MOST) : usual.wornAt());
    }

    /** Gives a refusal of the controller's options the table's line. */
    private static <T> T ofController(TomlTable top, Supplier<T> setting) {
        try {
            return setting.get();
        } catch (BadInputException e) {
            throw top.refusal("controller", e.getMessage());
        }
    }

    private static List<CommandLimits> limits(TomlTable top, ControlOptions controller, Machine plant) {
        List<CommandLimits> all = List.copyOf(
                ofController(top, () -> controller.limits(plant.commandNames())).values());
        for (int j = 0; j < all.size(); j++) {
            Span range = plant.commands().get(j).range();
            if (all.get(j).low() < range.low() || all.get(j).high() > range.high()) {
                throw top.table("controller")
                        .refusal(
                                "limits",
                                "the limits must lie within the range of the actuator '"
                                        + plant.commandNames().get(j) + "', " + range.low() + " to " + range.high());
            }
        }
        return all;
    }

    private static Fault fault(TomlTable table, Machine plant, int samples) {
        Kind kind = table.choice("kind", List.of(Kind.values()));
        List<String> keys = new ArrayList<>(List.of("kind", "at", "for"));
        keys.addAll(
                switch (kind) {
                    case NOISE, LOAD -> List.of("size");
                    case MISREAD -> List.of("value");
                    case LOOSE -> List.of("value", "lag");
                    case DROP, CORRUPT -> List.of("share");
                    case DELAY -> List.of("by");
                    case STUCK, SILENCE, REBOOT, DEAD_ACTUATOR, STUCK_ACTUATOR, REVERSED_ACTUATOR -> List.<String>of();
                });
        if (kind != Kind.REBOOT) {
            // A rebooting board makes its actuator safe by itself.
            keys.add("time-to-safe");
        }
        List<String> struck =
                kind.strikesSensor() ? plant.outputNames() : kind.strikesActuator() ? plant.commandNames() : List.of();
        if (!struck.isEmpty()) {
            keys.add("on");
        }
        table.allow(keys);
        double amount =
                switch (kind) {
                    case NOISE -> table.number("size", 0, Double.MAX_VALUE);
                    case MISREAD -> table.number("value");
                    case DROP, CORRUPT -> table.has("share") ? table.number("share", 0, 1) : 1;
                    case DELAY -> table.whole("by", 1, MOST);
                    case LOAD -> finite(table, "size");
                    case LOOSE -> finite(table, "value");
                    case STUCK, SILENCE, REBOOT, DEAD_ACTUATOR, STUCK_ACTUATOR, REVERSED_ACTUATOR -> 0;
                };
        int at = table.whole("at", 0, samples - 1);
        int lag = table.has("lag") ? table.whole("lag", 1, MOST) : USUAL_LOOSE_LAG;
        return new Fault(
                kind,
                struck.isEmpty() ? 0 : new PerChannel(table, struck).named("on"),
                at,
                table.whole("for", 1, samples - at),
                amount,
                lag,
                most(table, "time-to-safe"));
    }

    static Span range(TomlTable table, String key) {
        List<Double> ends = table.numbers(key);
        if (ends.size() != 2 || ends.get(0) >= ends.get(1)) {
            throw table.refusal(key, "'" + key + "' must be two numbers, the lower first");
        }
        return new Span(ends.get(0), ends.get(1));
    }

    static OptionalDouble most(TomlTable table, String key) {
        return table.has(key) ? OptionalDouble.of(table.number(key, 0, Double.MAX_VALUE)) : OptionalDouble.empty();
    }
}
