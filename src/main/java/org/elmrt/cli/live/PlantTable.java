package org.elmrt.cli.live;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.elmrt.cli.common.TomlTable;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.hil.board.Board;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Signals;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.LagPlant;
import org.elmrt.offline.simulate.ModelPlant;
import org.elmrt.offline.simulate.Plant;
import org.elmrt.offline.simulate.ProgramPlant;
import org.elmrt.offline.simulate.Wiring;
import org.elmrt.store.ModelFile;

/** A scenario's {@code [plant]}: a model, an outside program, or gains and lags, as docs/hil.md describes them. */
record PlantTable(TomlTable table, Span setpoints, int hold) {
    private static final double USUAL_TIMEOUT_SECONDS = 10;
    private static final int MOST_DEAD_SAMPLES = 10_000;

    Benchmark read() {
        if (table.has("model")) {
            return model();
        }
        return table.has("program") ? program() : lags();
    }

    private Benchmark model() {
        allow("model");
        Estimator trained = ModelFile.read(table.file().resolveSibling(table.word("model")));
        Signals signals = trained.model().signals();
        if (!signals.hasCommand()) {
            throw table.refusal("model", "a plant's model must be trained with --command");
        }
        Controllable.requireShape(signals);
        PlantModel model = PlantModel.of(trained).get(0);
        Span limits = table.has("command")
                ? ScenarioFile.range(table, "command")
                : new Span(model.command(0).low(), model.command(0).high());
        double rest = restCommand(limits);
        return new Benchmark(
                table.word("model"),
                () -> new ModelPlant(trained, rest),
                table.has("period") || signals.periodSeconds() == 0 ? period() : signals.periodSeconds(),
                limits,
                rest,
                noise(model.noise()),
                setpoints,
                hold,
                null,
                ModelPlant.wiring(model));
    }

    private Benchmark program() {
        allow("program", "timeout", "output-name", "command-name");
        List<String> command = table.words("program");
        double timeout = table.has("timeout") ? table.number("timeout", 0.01, 3600) : USUAL_TIMEOUT_SECONDS;
        Path folder = table.file().toAbsolutePath().resolveSibling("");
        return plant(String.join(" ", command), () -> new ProgramPlant(command, folder, wiring(), timeout));
    }

    private Benchmark lags() {
        allow("gain", "lags", "dead-time", "integrating", "rest-output", "output-name", "command-name");
        List<Double> lags = table.has("lags") ? table.numbers("lags") : List.of();
        if (lags.stream().anyMatch(lag -> lag <= 0)) {
            throw table.refusal("lags", "'lags' must be positive numbers of seconds");
        }
        LagPlant.Response response = new LagPlant.Response(
                finite("gain"),
                lags,
                table.has("dead-time") ? table.number("dead-time", 0, MOST_DEAD_SAMPLES * period()) : 0,
                table.flag("integrating"),
                restCommand(ScenarioFile.range(table, "command")),
                table.has("rest-output") ? finite("rest-output") : 0,
                period());
        return plant("lags", () -> new LagPlant(response));
    }

    private Benchmark plant(String name, Supplier<Plant> build) {
        Span limits = ScenarioFile.range(table, "command");
        return new Benchmark(
                name, build, period(), limits, restCommand(limits), noise(0), setpoints, hold, null, wiring());
    }

    private void allow(String... own) {
        table.allow(Stream.concat(Stream.of(own), Stream.of("period", "noise", "command", "rest-command"))
                .toList());
    }

    private Wiring wiring() {
        return new Wiring(
                table.has("output-name") ? table.word("output-name") : Benchmark.OUTPUT,
                table.has("command-name") ? table.word("command-name") : Benchmark.COMMAND,
                Map.of());
    }

    private double period() {
        return table.number("period", Board.LEAST_PERIOD, Board.GREATEST_PERIOD);
    }

    private double restCommand(Span limits) {
        return table.has("rest-command") ? table.number("rest-command", limits.low(), limits.high()) : limits.clamp(0);
    }

    private double noise(double usual) {
        return table.has("noise") ? table.number("noise", 0, Double.MAX_VALUE) : usual;
    }

    private double finite(String key) {
        return ScenarioFile.finite(table, key);
    }
}
