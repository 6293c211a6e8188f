package org.elmrt.cli.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.cli.common.TomlTable;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.FreeRun;
import org.elmrt.hil.board.Board;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.CoupledPlant;
import org.elmrt.offline.simulate.LagPlant;
import org.elmrt.offline.simulate.LagPlant.Transfer;
import org.elmrt.offline.simulate.Machine;
import org.elmrt.offline.simulate.ModelPlant;
import org.elmrt.offline.simulate.ProgramPlant;
import org.elmrt.store.ModelFile;

/** A scenario's {@code [plant]}: a model, an outside program, or gains and lags, as docs/scenarios.md describes them. */
record PlantTable(TomlTable table, int hold) {
    private static final double USUAL_TIMEOUT_SECONDS = 10;
    private static final int MOST_DEAD_SAMPLES = 10_000;
    private static final List<String> PATH_KEYS = List.of("gain", "lags", "dead-time", "integrating");

    Machine read() {
        if (table.has("model")) {
            return model();
        }
        return table.has("program") ? program() : lags();
    }

    private Machine model() {
        allow(Stream.of("model"));
        Estimator trained = ModelFile.read(table.file().resolveSibling(table.word("model")));
        Signals signals = trained.model().signals();
        if (!signals.hasCommand()) {
            throw table.refusal("model", "a plant's model must be trained with --command");
        }
        Controllable.requireShape(signals);
        List<Channel> actuators = signals.commandChannels();
        List<Machine.Command> commands = commands(
                actuators.stream().map(Channel::name).toList(),
                j -> new Span(actuators.get(j).low(), actuators.get(j).high()));
        double[] rest = commands.stream().mapToDouble(Machine.Command::rest).toArray();
        return new Machine(
                table.word("model"),
                () -> new ModelPlant(new FreeRun(trained, rest)),
                table.has("period") || signals.periodSeconds() == 0 ? period() : signals.periodSeconds(),
                outputs(signals.targets().stream().map(Channel::name).toList(), new FreeRun(trained, rest)::noise),
                commands,
                Controllable.disturbances(signals).stream().collect(Collectors.toMap(Channel::name, Channel::center)),
                hold,
                null);
    }

    private Machine program() {
        allow(Stream.of("program", "timeout", "output-name", "command-name"));
        List<String> command = table.words("program");
        double timeout = table.has("timeout") ? table.number("timeout", 0.01, 3600) : USUAL_TIMEOUT_SECONDS;
        Path folder = table.file().toAbsolutePath().resolveSibling("");
        return plant(
                String.join(" ", command),
                () -> new ProgramPlant(command, folder, outputNames(), commandNames(), timeout));
    }

    private Machine lags() {
        boolean single = !table.has("path")
                && outputNames().size() == 1
                && commandNames().size() == 1;
        allow(Stream.concat(
                single ? PATH_KEYS.stream() : Stream.of("path"),
                Stream.of("rest-output", "output-name", "command-name")));
        List<Transfer> paths = single
                ? List.of(transfer(table, 0, 0))
                : table.tables("path").stream().map(this::path).toList();
        for (int i = 0; i < outputNames().size(); i++) {
            if (!paths.stream().map(Transfer::output).toList().contains(i)) {
                throw table.refusal(
                        "output-name",
                        "no [[plant.path]] leads to '" + outputNames().get(i) + "'");
            }
        }
        double[] restCommands =
                commands().stream().mapToDouble(Machine.Command::rest).toArray();
        double[] restOutputs = new PerChannel(table, outputNames())
                .all("rest-output", ScenarioFile::finite).stream()
                        .mapToDouble(value -> value.orElse(0.0))
                        .toArray();
        return plant("lags", () -> new LagPlant(paths, restCommands, restOutputs, period()));
    }

    private Transfer path(TomlTable path) {
        path.allow(Stream.concat(Stream.of("from", "to"), PATH_KEYS.stream()).toList());
        return transfer(
                path,
                new PerChannel(path, commandNames()).named("from"),
                new PerChannel(path, outputNames()).named("to"));
    }

    private Transfer transfer(TomlTable path, int command, int output) {
        List<Double> lags = path.has("lags") ? path.numbers("lags") : List.of();
        if (lags.stream().anyMatch(lag -> lag <= 0)) {
            throw path.refusal("lags", "'lags' must be positive numbers of seconds");
        }
        return new Transfer(
                command,
                output,
                ScenarioFile.finite(path, "gain"),
                lags,
                path.has("dead-time") ? path.number("dead-time", 0, MOST_DEAD_SAMPLES * period()) : 0,
                path.flag("integrating"));
    }

    private Machine plant(String name, Supplier<CoupledPlant> build) {
        if (!Collections.disjoint(outputNames(), commandNames())) {
            throw table.refusal("command-name", "the outputs and the commands need different names");
        }
        return new Machine(name, build, period(), outputs(outputNames(), i -> 0), commands(), Map.of(), hold, null);
    }

    private void allow(Stream<String> own) {
        table.allow(Stream.concat(own, Stream.of("period", "noise", "command", "rest-command"))
                .toList());
    }

    private List<String> outputNames() {
        return names("output-name", Benchmark.OUTPUT);
    }

    private List<String> commandNames() {
        return names("command-name", Benchmark.COMMAND);
    }

    private List<String> names(String key, String usual) {
        List<String> names = !table.has(key)
                ? List.of(usual)
                : table.node().get(key).isArray() ? table.words(key) : List.of(table.word(key));
        if (names.size() > Controllable.MOST || new HashSet<>(names).size() < names.size() || names.contains("")) {
            throw table.refusal(key, "'" + key + "' must be up to " + Controllable.MOST + " different names");
        }
        return names;
    }

    private List<Machine.Output> outputs(List<String> names, IntToDoubleFunction usualNoise) {
        List<Optional<Double>> noises =
                new PerChannel(table, names).all("noise", (in, key) -> in.number(key, 0, Double.MAX_VALUE));
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Machine.Output(names.get(i), noises.get(i).orElse(usualNoise.applyAsDouble(i))))
                .toList();
    }

    private List<Machine.Command> commands() {
        return commands(commandNames(), j -> {
            throw table.refusal(
                    "command",
                    "'command' must give the range of '" + commandNames().get(j) + "', as [LO, HI]");
        });
    }

    private List<Machine.Command> commands(List<String> names, IntFunction<Span> usualRange) {
        PerChannel keys = new PerChannel(table, names);
        List<Machine.Command> commands = new ArrayList<>();
        for (String name : names) {
            int j = commands.size();
            Span range = keys.one("command", j, ScenarioFile::range).orElseGet(() -> usualRange.apply(j));
            double rest = keys.one("rest-command", j, (in, key) -> in.number(key, range.low(), range.high()))
                    .orElse(range.clamp(0));
            commands.add(new Machine.Command(name, range, rest));
        }
        return commands;
    }

    private double period() {
        return table.number("period", Board.LEAST_PERIOD, Board.GREATEST_PERIOD);
    }
}
