package org.elmrt.tune;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.jspecify.annotations.Nullable;

/** Steps each command in turn from rest, and then gives each output that has a setpoint the command that suits it best. */
final class Pairing {

    private final TuneSettings settings;
    private final List<Response> responses = new ArrayList<>();
    private final Queue<Integer> waiting = new ArrayDeque<>();
    private List<Integer> sought;
    private int command;
    private FirstResponse step;
    private boolean repeated;
    private List<Response> pairs = List.of();
    private @Nullable String objection;

    Pairing(TuneSettings settings) {
        this.settings = settings;
        sought = settings.controlled();
        IntStream.range(1, settings.actuators().size()).forEach(waiting::add);
        step = new FirstResponse(settings, command, sought, false);
    }

    /** Takes the readings, and returns whether the pairs are now known. */
    boolean observe(double[] readings) {
        if (!step.observe(readings) && !step.isOverdue()) {
            return false;
        }
        for (Response fresh : step.responses()) {
            if (response(command, fresh.output()) == null) {
                responses.add(fresh);
            }
        }
        List<Response> best = best(settings.controlled(), List.of(), readings);
        List<Integer> unpaired = settings.controlled().stream()
                .filter(output -> best.stream().noneMatch(pair -> pair.output() == output))
                .toList();
        if (unpaired.isEmpty() && (repeated || waiting.isEmpty()) && hasShown(command)) {
            pairs = best;
            return true;
        }
        if (waiting.isEmpty() && !repeated) {
            // A quick output has ended the steps before a slow one could move. Free commands come first.
            IntStream.range(0, settings.actuators().size())
                    .boxed()
                    .filter(other -> settings.controlled().size() > 1)
                    .sorted(Comparator.comparing(other -> best.stream().anyMatch(pair -> pair.command() == other)))
                    .forEach(waiting::add);
            repeated = true;
        }
        if (!hasShown(command) || waiting.isEmpty()) {
            objection = silence(hasShown(command) ? unpaired.get(0) : sought.get(0), readings);
        } else {
            sought = repeated ? unpaired : sought;
            command = waiting.remove();
            step = new FirstResponse(settings, command, sought, true);
        }
        return false;
    }

    private boolean hasShown(int one) {
        return responses.stream().anyMatch(response -> response.command() == one);
    }

    private String silence(int output, double[] readings) {
        String name = "'" + settings.targets().get(output) + "'";
        String finding = step.isOverdue()
                ? " stayed at " + TuneExperiment.spell(readings[output]) + " through " + settings.patience()
                        + " samples with '" + settings.commands().get(command) + "' at "
                        + TuneExperiment.spell(step.command())
                : " answers no command that another setpoint does not need";
        return name + finding + "; check the sensor and the actuator, or raise --wait for so slow a plant";
    }

    /**
     * The most pairs, and of those the ones with the greatest product of gains. That is the leading term of their determinant, so no choice of units changes it.
     */
    private List<Response> best(List<Integer> outputs, List<Response> chosen, double[] readings) {
        if (outputs.isEmpty()) {
            return chosen;
        }
        List<Integer> rest = outputs.subList(1, outputs.size());
        Stream<List<Response>> paired = responses.stream()
                .filter(next -> next.output() == outputs.get(0)
                        && chosen.stream().noneMatch(pair -> pair.command() == next.command()))
                .map(next -> best(
                        rest, Stream.concat(chosen.stream(), Stream.of(next)).toList(), readings));
        return Stream.concat(paired, Stream.of(best(rest, chosen, readings)))
                .max(Comparator.<List<Response>>comparingInt(List::size)
                        .thenComparingLong(some -> some.stream()
                                .filter(pair -> leadsThere(pair, readings))
                                .count())
                        .thenComparingDouble(some -> some.stream()
                                .mapToDouble(pair -> Math.log(pair.strength()))
                                .sum()))
                .orElseThrow();
    }

    /** With a command to spare, such as a cooler beside a heater, the one counts that can go the setpoint's way. */
    private boolean leadsThere(Response pair, double[] readings) {
        CommandLimits limits = settings.limits(pair.command());
        double way = pair.sign() * (settings.outputs().get(pair.output()).setpoint() - readings[pair.output()]);
        return settings.actuators().size() == settings.controlled().size()
                || limits.safe() != (way > 0 ? limits.high() : limits.low());
    }

    double command(int one) {
        return one == command ? step.command() : settings.limits(one).safe();
    }

    /** Null if the output was not seen to answer the command. */
    @Nullable
    Response response(int one, int output) {
        return responses.stream()
                .filter(seen -> seen.command() == one && seen.output() == output)
                .findFirst()
                .orElse(null);
    }

    List<Response> responses() {
        return responses;
    }

    /** Empty until they are known. */
    List<Response> pairs() {
        return pairs;
    }

    /** Whether the command already answers to this output: as its pair, or as the only one that its step waits for. */
    boolean follows(int one, int output) {
        return pairs.isEmpty()
                ? sought.equals(List.of(output))
                : pairs.stream().anyMatch(pair -> pair.command() == one && pair.output() == output);
    }

    /** How soon an output answers. Where that is not known yet, how late any has. */
    double lateness(int output) {
        return responses.stream()
                .filter(seen -> seen.output() == output)
                .mapToDouble(Response::lateness)
                .min()
                .orElseGet(
                        () -> responses.stream().mapToDouble(Response::lateness).reduce(step.lateness(), Math::max));
    }

    /** Why there are no pairs to be had, or null. */
    @Nullable
    String objection() {
        return objection;
    }
}
