package org.elmrt.cli.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.BadInputException;
import picocli.CommandLine.Option;

/** What the actuators may be told. Each option is given once for each command that it concerns. */
final class ActuatorOptions {
    @Option(
            names = "--limits",
            paramLabel = "COL=LO:HI",
            description = "Keep a command within this range. Needs --safe.")
    private List<String> limits = new ArrayList<>();

    @Option(
            names = "--safe",
            paramLabel = "COL=VALUE",
            description = "The command for when control is not possible, and at shutdown.")
    private List<String> safe = new ArrayList<>();

    @Option(
            names = "--rate-limit",
            paramLabel = "COL=STEP",
            description = "The greatest change of a command per sample. The safe command goes out at once.")
    private List<String> rateLimits = new ArrayList<>();

    @Option(
            names = "--levels",
            paramLabel = "COL=A,B,...",
            description = "The only values that a relay or a stepped actuator takes.")
    private List<String> levels = new ArrayList<>();

    @Option(
            names = "--min-hold",
            paramLabel = "COL=SAMPLES",
            description = "The least time that a level lasts. The safe command goes out at once.")
    private List<String> holds = new ArrayList<>();

    boolean isGiven() {
        return !Stream.of(limits, safe, rateLimits, levels, holds).allMatch(List::isEmpty);
    }

    /** The limits of the commands that --limits or --levels name, in the order given. */
    Map<String, CommandLimits> named() {
        return of(NamedNumbers.names(
                Stream.of(limits, levels).flatMap(List::stream).toList()));
    }

    /** The limits of each of these commands, in their order. An option that names another is refused. */
    Map<String, CommandLimits> of(List<String> commands) {
        Map<String, double[]> ranges = NamedNumbers.of("--limits", limits, commands, "LO:HI");
        Map<String, double[]> safes = NamedNumbers.of("--safe", safe, commands, "VALUE");
        Map<String, double[]> steps = NamedNumbers.of("--rate-limit", rateLimits, commands, "STEP");
        Map<String, double[]> only = NamedNumbers.of("--levels", levels, commands, NamedNumbers.LIST);
        Map<String, double[]> samples = NamedNumbers.of("--min-hold", holds, commands, "SAMPLES");
        Map<String, CommandLimits> all = new LinkedHashMap<>();
        for (String name : commands) {
            double[] own = only.getOrDefault(name, new double[0]);
            double[] range = ranges.getOrDefault(name, outer(own));
            double[] resting = safes.get(name);
            if (resting == null || !(ranges.containsKey(name) || only.containsKey(name))) {
                throw new BadInputException(
                        "driving an actuator needs both --limits " + name + "=LO:HI and --safe " + name + "=VALUE");
            }
            double step = steps.getOrDefault(name, new double[] {Double.POSITIVE_INFINITY})[0];
            double hold = samples.getOrDefault(name, new double[] {1})[0];
            if (hold != Math.rint(hold)) {
                throw new BadInputException("--min-hold counts whole samples, not " + hold);
            }
            try {
                all.put(
                        name,
                        new CommandLimits(range[0], range[1], resting[0], step)
                                .withLevels(own)
                                .withMinHold((int) hold));
            } catch (BadInputException e) {
                throw new BadInputException("'" + name + "': " + e.getMessage(), e);
            }
        }
        return all;
    }

    /** These options as they were given, each after a space. */
    String words() {
        return words("--limits", limits)
                + words("--safe", safe)
                + words("--rate-limit", rateLimits)
                + words("--levels", levels)
                + words("--min-hold", holds);
    }

    private static String words(String flag, List<String> values) {
        return values.stream().map(value -> " " + flag + " " + value).collect(Collectors.joining());
    }

    private static double[] outer(double[] levels) {
        DoubleSummaryStatistics all = Arrays.stream(levels).summaryStatistics();
        return new double[] {all.getMin(), all.getMax()};
    }
}
