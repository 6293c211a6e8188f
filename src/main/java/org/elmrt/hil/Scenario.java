package org.elmrt.hil;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import org.elmrt.control.CommandLimits;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.Machine;
import org.elmrt.offline.simulate.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * One test. All its times are in samples, so it can be played at any period.
 *
 * @param profile for the outputs at these places, the setpoint that the controller gives itself at each of its frames
 * @param limits what the controller must keep each command to
 * @param criteria those of each output
 */
public record Scenario(
        String name,
        Machine plant,
        Schedule schedule,
        Map<Integer, IntToDoubleFunction> profile,
        int samples,
        double periodSeconds,
        BoardFraming framing,
        long seed,
        List<CommandLimits> limits,
        List<Fault> faults,
        List<Criteria> criteria,
        OptionalDouble deadlineMisses) {
    public static final int MOST_SAMPLES = 1_000_000;

    /**
     * The greatest values that pass, judged on one true output of the plant. What is absent is not judged.
     *
     * @param error the mean distance from the setpoint
     * @param overshoot beyond a new setpoint, in the output's units
     * @param output the range that the output must never leave
     */
    public record Criteria(
            OptionalDouble error,
            OptionalDouble overshoot,
            @Nullable Settling settling,
            @Nullable Span output,
            @Nullable Kept kept) {}

    /** After each new setpoint and each fault, the output must within {@code samples} come to stay within the band. */
    public record Settling(int samples, double band) {}

    /** A range that the controller is to keep, and the furthest that the output may pass it. An end may be infinite. */
    public record Kept(Span range, double beyond) {}

    /** NaN for an output that has none. A profile has begun with the frame at rest that comes before sample 0. */
    double setpoint(int output, int sample) {
        IntToDoubleFunction course = profile.get(output);
        return course == null ? schedule.setpoint(output, sample) : course.applyAsDouble(sample + 1);
    }

    boolean hasFaultAt(int sample) {
        return faults.stream().anyMatch(fault -> fault.covers(sample));
    }

    String which(Fault fault) {
        return fault.kind().strikesSensor()
                ? which(plant.outputNames(), fault.channel())
                : fault.kind().strikesActuator() ? which(plant.commandNames(), fault.channel()) : "";
    }

    /** Tells one of several outputs or commands from the others, after the name of a check or a chart. */
    static String which(List<String> names, int place) {
        return names.size() == 1 ? "" : " (" + names.get(place) + ")";
    }
}
