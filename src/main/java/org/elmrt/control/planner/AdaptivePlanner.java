package org.elmrt.control.planner;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.control.Setpoints;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;

/** The planner in the user's units. Tell it of each output and each command, and then {@link #plan}. */
public final class AdaptivePlanner {
    // A plan has reached the setpoint within this many deviations of the measurement, or of the training log.
    private static final double REACHED_NOISE = 3;
    private static final double REACHED_LOG = 0.02;

    /** A plan keeps this many deviations of the noise inside a limit, so that the readings do. */
    private static final double KEEP_DEVIATIONS = 4;

    private final Channel[] commandChannels;
    private final Channel[] outputChannels;
    private final StepResponse[][] paths;
    private final int stride;
    private final int length;
    private final PlannedCommand[] commands;
    private final PlannedOutput[] outputs;
    private final PlannedOutput[] freeRuns;
    private final MovePenalty[] penalties;

    private final Planner planner;
    // The free commands beyond the number of setpoints.
    private int spare;

    /** One output's model, its observed state, its response to each command that moves it, and the range that it is to keep; then the model as it was at the start, and its run on the inputs alone. */
    public record Output(
            PlantModel model,
            Simulation observed,
            List<StepResponse> paths,
            Range keep,
            PlantModel frozen,
            Simulation freeRun) {
        public Optional<StepResponse> response(int command) {
            return paths.stream().filter(path -> path.command() == command).findFirst();
        }
    }

    private record Path(Output output, StepResponse response) {
        boolean isKept() {
            return output.keep().isLimited();
        }

        /** The output's noise variance. */
        double noise() {
            return output.model().learner().readout().noise(0);
        }
    }

    public AdaptivePlanner(List<Output> plant, List<CommandLimits> limits, ControlSettings settings) {
        PlantModel first = plant.get(0).model();

        stride = first.stride();
        commandChannels = first.signals().commandChannels().toArray(Channel[]::new);
        outputChannels = plant.stream().map(output -> output.model().output()).toArray(Channel[]::new);
        paths = plant.stream()
                .map(output -> output.paths().toArray(StepResponse[]::new))
                .toArray(StepResponse[][]::new);
        List<CommandLimits> scaled = IntStream.range(0, limits.size())
                .mapToObj(i -> scaled(limits.get(i), commandChannels[i]))
                .toList();
        length = new Horizon(plant.stream().map(Output::paths).toList(), scaled, settings.smoothness()).length;
        commands = new PlannedCommand[limits.size()];
        penalties = new MovePenalty[limits.size()];
        for (int command = 0; command < commands.length; command++) {
            addCommand(command, plant, scaled.get(command), settings);
        }
        outputs = plant.stream()
                .map(output -> new PlannedOutput(output.model(), output.observed(), commands, length))
                .toArray(PlannedOutput[]::new);
        freeRuns = plant.stream()
                .map(output -> new PlannedOutput(output.frozen(), output.freeRun(), commands, length))
                .toArray(PlannedOutput[]::new);
        for (PlannedOutput run : freeRuns) {
            run.counts = false;
            run.tracks = false;
        }
        Stream<PlannedOutput> keptRuns = IntStream.range(0, plant.size())
                .filter(index -> plant.get(index).keep().isLimited())
                .mapToObj(index -> freeRuns[index]);
        planner = new Planner(
                commands, Stream.concat(Arrays.stream(outputs), keptRuns).toArray(PlannedOutput[]::new), length);
    }

    /** The place of the output that a command moves most, in that output's deviations in the log. One with limits to keep comes last. */
    public static int mainOutput(int command, List<Output> plant) {
        return IntStream.range(0, plant.size())
                .boxed()
                .filter(index -> plant.get(index).response(command).isPresent())
                .max(Comparator.comparing(
                                (Integer index) -> !plant.get(index).keep().isLimited())
                        .thenComparingDouble(index ->
                                plant.get(index).response(command).orElseThrow().gain()))
                .orElseThrow(() -> new BadInputException(
                        "'" + plant.get(0).model().command(command).name() + "' moves no output in this model"));
    }

    private CommandLimits scaled(CommandLimits own, Channel channel) {
        double step = own.isStepped() ? Double.POSITIVE_INFINITY : own.maxStep() * stride * channel.gain();
        return new CommandLimits(
                channel.scale(own.low()),
                channel.scale(own.high()),
                channel.scale(own.safe()),
                step,
                own.levels().stream().map(channel::scale).toList(),
                own.minHold());
    }

    private void addCommand(int command, List<Output> plant, CommandLimits scaled, ControlSettings settings) {
        List<Path> moved = plant.stream()
                .flatMap(output -> output.response(command).map(path -> new Path(output, path)).stream())
                .toList();
        Function<Path, Switching> cycle = path -> new Switching(
                scaled,
                (double) scaled.minHold() / stride,
                path.response,
                Math.sqrt(path.noise() * stride),
                settings.smoothness());
        Output main = plant.get(mainOutput(command, plant));
        int at = command == 0 ? 0 : commands[command - 1].end();
        commands[command] = new PlannedCommand(
                at,
                Horizon.knots(length, scaled.isStepped()),
                length,
                scaled,
                scaled.isStepped()
                        ? cycle.apply(new Path(main, main.response(command).orElseThrow()))
                        : null);
        if (scaled.isStepped()) {
            commands[command].atLimit = moved.stream()
                    .filter(Path::isKept)
                    .max(Comparator.comparingDouble(path -> path.response.slope()))
                    .map(cycle)
                    .orElse(null);
        }
        commands[command].rest = CommandLimits.clamp(commandChannels[command].scale(0), scaled.low(), scaled.high());
        penalties[command] = new MovePenalty(
                scaled,
                moved.stream().mapToDouble(Path::noise).sum(),
                moved.stream()
                        .mapToDouble(path -> Math.pow(path.response.gain(), 2))
                        .sum(),
                moved.stream().anyMatch(path -> path.output.paths().size() > 1),
                stride,
                settings);
    }

    /** Drops a command's plan, for one that holds this value. */
    public void reset(int command, double held) {
        planner.reset(command, commandChannels[command].scale(held));
    }

    /** The command that is in force, and whether the plan may move it. */
    public void setCommand(int command, double present, boolean free) {
        commands[command].previous = commandChannels[command].scale(present);
        commands[command].held = free ? Double.NaN : commands[command].previous;
        commands[command].penalty = penalties[command].value();
    }

    /** Leaves out an output whose state is not known. */
    public void ignore(int output) {
        outputs[output].counts = false;
        freeRuns[output].counts = false;
    }

    /** What an output should do, given the deviation of its measurement about the prediction, and that of its noise. */
    public void aim(int output, Setpoints setpoints, double low, double high, double deviation, double noise) {
        PlannedOutput planned = outputs[output];
        Channel channel = outputChannels[output];
        planned.counts = true;
        planned.tracks = !Double.isNaN(setpoints.now(output));
        planned.tolerance = Math.min(REACHED_NOISE * deviation * channel.gain(), REACHED_LOG);
        Arrays.fill(planned.setpoints, channel.scale(setpoints.now(output)));
        for (int step = 0; setpoints.isMoving() && step < length; step++) {
            // A period's mean stands for its middle.
            planned.setpoints[step] =
                    channel.scale(setpoints.ahead(output, (planned.delay + step) * stride - (stride - 1) / 2.0));
        }
        limit(planned, output, low, high, noise);
    }

    /** Limits the course that the model gives an output without its sensor. Infinite limits cost nothing. */
    public void limitFreeRun(int output, double low, double high, double noise) {
        PlannedOutput run = freeRuns[output];
        run.counts = Double.isFinite(low) || Double.isFinite(high);
        run.tolerance = outputs[output].tolerance;
        limit(run, output, low, high, noise);
    }

    private void limit(PlannedOutput planned, int output, double low, double high, double noise) {
        Channel channel = outputChannels[output];
        if (Double.isFinite(low) || Double.isFinite(high)) {
            double room = (high - low) * channel.gain() / 2;
            double margin = KEEP_DEVIATIONS * noise * channel.gain();
            planned.floor = channel.scale(low) + Math.min(room, margin);
            planned.ceiling = channel.scale(high) - Math.min(room, margin);
            planned.least = channel.scale(low) + Math.min(room, margin + ripple(output, -1));
            planned.most = channel.scale(high) - Math.min(room, margin + ripple(output, 1));
        }
    }

    /** How far the cycles of stepped commands swing an output, from trough to crest. */
    public double swing(int output) {
        return (ripple(output, -1) + ripple(output, 1)) / outputChannels[output].gain();
    }

    /** How far the cycles of stepped commands take an output from its plan, in one direction. */
    private double ripple(int output, int direction) {
        double ripple = 0;
        for (StepResponse path : paths[output]) {
            Switching switching = commands[path.command()].atLimit;
            ripple += switching == null ? 0 : path.slope() * switching.swing(direction * path.sign());
        }
        return ripple;
    }

    public void plan() {
        spare = 0;
        for (PlannedCommand command : commands) {
            spare += command.isFree() ? 1 : 0;
        }
        for (PlannedOutput output : outputs) {
            spare -= output.counts && output.tracks ? 1 : 0;
        }
        // Else a heater and a cooler would go on fighting wherever a change had left them.
        for (int command = 0; command < commands.length; command++) {
            commands[command].pull = spare > 0 ? penalties[command].pull() : 0;
        }
        planner.plan();
        for (int command = 0; command < commands.length; command++) {
            if (!Double.isFinite(planner.first(command))) {
                throw new IllegalStateException("the plan is not finite");
            }
            penalties[command].note(planner.first(command) - commands[command].previous);
        }
    }

    /** A command for the present, as last planned. */
    public double command(int command) {
        return commandChannels[command].unscale(planner.first(command));
    }

    /** Whether the last plan had to compromise: for a limit on an output, or with fewer commands to move than setpoints. */
    private boolean compromises() {
        int spent = 0;
        for (int command = 0; command < commands.length; command++) {
            spent += commands[command].isFree() && planner.isSpent(command) ? 1 : 0;
        }
        return spent > spare || planner.meetsLimit();
    }

    /** Whether that compromise leaves this output away from its setpoint. */
    public boolean givesUp(int output) {
        return compromises() && outputs[output].endsAstray();
    }
}
