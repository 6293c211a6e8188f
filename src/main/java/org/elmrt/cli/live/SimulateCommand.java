package org.elmrt.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.elmrt.cli.common.DataOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.PortOptions;
import org.elmrt.cli.common.StopSignals;
import org.elmrt.hil.Scenario;
import org.elmrt.hil.board.Board;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.hil.board.LogRig;
import org.elmrt.hil.board.PlantRig;
import org.elmrt.hil.board.Player;
import org.elmrt.hil.board.PortCable;
import org.elmrt.hil.board.Rig;
import org.elmrt.hil.board.SensorRig;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.offline.report.Digits;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.DriftingSensor;
import org.elmrt.offline.simulate.Machine;
import org.elmrt.offline.simulate.Schedule;
import org.elmrt.store.AtomicFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "With -o it writes a log to train from instead.")
public final class SimulateCommand implements Callable<Integer> {
    private static final String SENSOR = "sensor";
    private static final int MOST_LOG_ROWS = 1_000_000;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PLANT",
            description = "cstr, tanks, narendra, heater, sensor, a scenario's .toml for its plant, or a recorded log.")
    private String subject;

    @Mixin
    private PortOptions port = new PortOptions();

    @Option(names = "--framing", paramLabel = "NAME", description = "text (the default) or binary.")
    private BoardFraming framing = BoardFraming.TEXT;

    @Option(
            names = "--period",
            paramLabel = "SECONDS",
            description =
                    "The time between frames; a shorter one speeds the plant up. Default: the plant's or the log's own, else 1.")
    private @Nullable Double period;

    @Option(
            names = "--samples",
            paramLabel = "N",
            description = "Stop after this many. Default: at Ctrl-C or the log's end; 3000 with -o.")
    private @Nullable Integer samples;

    @Option(
            names = "--setpoints",
            split = ",",
            paramLabel = "VALUE",
            description = "The setpoints of a plant's first output, in turn. Default: random ones.")
    private @Nullable List<Double> setpoints;

    @Option(
            names = "--wear",
            paramLabel = "W",
            description = "The drift reached after 4000 samples, from 0 to 1. Default: 1; 0 with -o.")
    private @Nullable Double wear;

    @Option(names = "--pid", description = "The board's own PID drives the plant, as shadow mode needs.")
    private boolean pid;

    @Option(
            names = "--target",
            paramLabel = "COL",
            description = "The log's column whose estimate the board takes and scores.")
    private @Nullable String target;

    @Option(names = "--seed", paramLabel = "S", description = "For the noise and the random steps. Default: 1.")
    private long seed = 1;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.csv",
            description = "Write a log at once: random steps on a plant, or the sensor's readings.")
    private @Nullable Path output;

    @Mixin
    private Outputs outputs = new Outputs();

    @Mixin
    private DataOptions data;

    @Override
    public Integer call() throws IOException {
        if (samples != null) {
            Limits.require("--samples", samples, 1, output == null ? Integer.MAX_VALUE : MOST_LOG_ROWS);
        }
        if (output != null) {
            refuse("-o", "--port", "--framing", "--period", "--setpoints", "--pid", "--target");
        }
        Benchmark plant = Benchmark.find(subject);
        if (plant != null) {
            refuse("a plant", "--target");
            simulate(plant.machine(), Schedule.of(plant));
        } else if (subject.endsWith(".toml")) {
            refuse("a scenario", "--target", "--wear");
            Scenario scenario = ScenarioFile.read(Path.of(subject), null).scenario();
            simulate(scenario.plant(), scenario.schedule());
        } else if (subject.equals(SENSOR)) {
            refuse("the sensor", "--target", "--setpoints", "--pid");
            simulateSensor();
        } else if (Files.exists(Path.of(subject))) {
            refuse("a log", "--output", "--setpoints", "--wear", "--pid", "--seed");
            playLog();
        } else {
            throw new BadInputException(
                    "there is no plant or file '" + subject + "'; choose from " + Benchmark.names() + ", " + SENSOR);
        }
        return 0;
    }

    private void simulate(Machine plant, Schedule usual) throws IOException {
        if (output != null) {
            write(output, plant.logColumns(), plant.log(samplesOr(Benchmark.LOG_ROWS), seed, wearOr(0)));
            return;
        }

        List<List<Double>> wanted = new ArrayList<>(usual.setpoints());
        if (setpoints != null) {
            wanted.set(0, setpoints);
        }
        Schedule schedule = new Schedule(wanted, usual.hold(), wearOr(usual.finalWear()), usual.wornAt());
        try (PlantRig rig = new PlantRig(plant, schedule, seed)) {
            play(pid ? rig.underPid() : rig, plant.periodSeconds(), Long.MAX_VALUE);
        }
    }

    private void simulateSensor() throws IOException {
        if (output != null) {
            write(output, DriftingSensor.COLUMNS, DriftingSensor.log(samplesOr(Benchmark.LOG_ROWS), seed, wearOr(0)));
        } else {
            // Another seed than the training log's, so that the model meets other weather.
            play(new SensorRig(~seed, wearOr(1)), 1, Long.MAX_VALUE);
        }
    }

    private void playLog() {
        try (Table table = data.read(List.of(Path.of(subject)))) {
            table.notes().forEach(System.err::println);
            play(new LogRig(table, target, framing), table.periodSeconds().orElse(1), table.rows());
        }
    }

    @SuppressWarnings("try") // The signal handlers only need to be in place.
    private void play(Rig rig, double ownPeriod, long available) {
        double seconds = Board.requirePeriod(period == null ? ownPeriod : period);
        long end = samples == null ? available : Math.min(samples, available);
        try (PortCable cable = new PortCable(port.open());
                StopSignals signals = new StopSignals(cable::stop)) {
            Player player = new Player(rig, framing, seconds, cable);
            for (long nextLine = 0; player.samples() < end && !cable.isStopped(); ) {
                player.step();
                if (cable.nowNanos() >= nextLine) {
                    System.err.println(player.state());
                    nextLine = cable.nowNanos() + TimeUnit.SECONDS.toNanos(1);
                }
            }
            (port.isStandardStreams() ? System.err : System.out).println(player.summary());
        }
    }

    private int samplesOr(int usual) {
        return samples == null ? usual : samples;
    }

    private double wearOr(double usual) {
        if (wear != null && !(wear >= 0 && wear <= 1)) {
            throw new BadInputException("--wear must be from 0 to 1, not " + wear);
        }
        return wear == null ? usual : wear;
    }

    private void refuse(String context, String... options) {
        for (String option : options) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new BadInputException(option + " does not go with " + context);
            }
        }
    }

    private void write(Path file, List<String> columns, double[][] rows) throws IOException {
        outputs.claim(file, Outputs.Kind.LOG, List.of());
        StringBuilder csv =
                new StringBuilder(columns.stream().map(CsvText::cell).collect(Collectors.joining(","))).append('\n');
        for (double[] row : rows) {
            csv.append(Arrays.stream(row)
                    .mapToObj(value -> Digits.of(value, 6))
                    .collect(Collectors.joining(",", "", "\n")));
        }
        AtomicFile.write(file, UTF_8.encode(csv.toString()));
        System.err.println("wrote " + rows.length + " rows of " + String.join(", ", columns) + " to " + file);
    }
}
