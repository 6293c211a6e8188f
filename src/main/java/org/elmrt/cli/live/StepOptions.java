package org.elmrt.cli.live;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.loop.Watchdog;
import org.elmrt.recording.Guard;
import org.elmrt.recording.StepTest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which {@code record} logs, or drives, actuators. */
final class StepOptions {
    private static final int USUAL_HOLD = 40;

    @Option(
            names = "--command",
            split = ",",
            paramLabel = "COL",
            description = "Another controller drives these actuators: log the board's COL_applied as COL.")
    private List<String> commands = new ArrayList<>();

    @Mixin
    private ActuatorOptions actuators = new ActuatorOptions();

    @Option(
            names = "--hold",
            paramLabel = "SAMPLES",
            description = "The longest that a level is held (default: 40). Choose about the plant's rise time.")
    private @Nullable Integer hold;

    @Option(
            names = "--stop-outside",
            paramLabel = "COL=LO:HI",
            description =
                    "End the steps, at the safe commands, when this measurement leaves this range. Give it for each one to watch.")
    private List<String> stopOutside = new ArrayList<>();

    @Option(
            names = "--stale-after",
            paramLabel = "SECONDS",
            description = "Send the safe command after this long without a frame (default: three sample periods).")
    private @Nullable Double staleAfterSeconds;

    @Option(names = "--seed", paramLabel = "S", description = "Chooses the sequence of steps (default: 1).")
    private @Nullable Long seed;

    /** Those that are driven, then those that are only logged. */
    List<String> commands() {
        return Stream.concat(
                        actuators.isGiven() ? actuators.named().keySet().stream() : Stream.empty(), commands.stream())
                .distinct()
                .toList();
    }

    /** Null if no option asks for steps. */
    @Nullable
    StepTest test() {
        if (!actuators.isGiven()
                && stopOutside.isEmpty()
                && Stream.of(hold, staleAfterSeconds, seed).allMatch(option -> option == null)) {
            return null;
        }
        return new StepTest(
                actuators.named(),
                hold == null ? USUAL_HOLD : hold,
                seed == null ? 1 : seed,
                guards(stopOutside, NamedNumbers.names(stopOutside)));
    }

    Watchdog watchdog() {
        return ControlOptions.watchdog(staleAfterSeconds);
    }

    /** The values of {@code --stop-outside}, each of which must name one of these measurements. */
    static List<Guard> guards(List<String> given, List<String> names) {
        return NamedNumbers.of("--stop-outside", given, names, NamedNumbers.OPEN_RANGE).entrySet().stream()
                .map(range -> new Guard(range.getKey(), range.getValue()[0], range.getValue()[1]))
                .toList();
    }
}
