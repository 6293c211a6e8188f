package org.elmrt.hil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlStatus;
import org.elmrt.hil.Scenario.Criteria;
import org.elmrt.hil.Scenario.Settling;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.offline.simulate.Benchmark.Span;

/** Measures a trace against its scenario's criteria. */
public final class Judge {
    /** Samples from {@code from} up to {@code to}, with one setpoint and no fault. */
    private record Segment(int from, int to) {}

    private final Scenario scenario;
    private final List<Sample> trace;
    private final CommandLimits limits;
    // A binary frame rounds the command to a float32.
    private final double tolerance;

    private Judge(Scenario scenario, List<Sample> trace) {
        this.scenario = scenario;
        this.trace = trace;
        limits = scenario.limits();
        tolerance = 2 * Math.ulp((float) Math.max(Math.abs(limits.low()), Math.abs(limits.high())));
    }

    /** The command's limits are always checked. */
    public static List<Check> checks(Scenario scenario, List<Sample> trace) {
        return new Judge(scenario, trace).checks();
    }

    private List<Check> checks() {
        Criteria criteria = scenario.criteria();
        List<Check> checks = new ArrayList<>();
        criteria.error()
                .ifPresent(most ->
                        checks.add(new Check("mean error", meanError(), most, where(k -> Math.abs(error(k)) > most))
                                .within(aroundSetpoint("mean error limit", most))));
        criteria.overshoot().ifPresent(most -> checks.add(overshoot(most)));
        Settling settling = criteria.settling();
        if (settling != null) {
            checks.add(settling(settling));
        }
        Span range = criteria.output();
        if (range != null) {
            checks.add(counted(
                            "samples with the output out of range",
                            0,
                            where(k -> range.clamp(trace.get(k).output())
                                    != trace.get(k).output()))
                    .within(
                            new Check.Bound("output range", k -> range.low()),
                            new Check.Bound("output range", k -> range.high())));
        }
        checks.add(counted("commands beyond the limits", 0, commandsBeyondLimits()));
        criteria.deadlineMisses()
                .ifPresent(most -> checks.add(counted(
                        "deadline misses",
                        most,
                        where(k ->
                                trace.get(k).delivered() && !trace.get(k).turn().wasAnswered()))));
        for (Fault fault : scenario.faults()) {
            String name = "samples to safe in the " + fault.kind() + " fault at " + fault.at();
            fault.timeToSafe()
                    .ifPresent(most -> checks.add(new Check(
                            name,
                            timeToSafe(fault),
                            most,
                            where(k -> fault.covers(k) && k >= fault.at() + most && !isInFallback(trace.get(k))))));
        }
        return checks;
    }

    private static Check counted(String name, double most, List<Integer> samples) {
        return new Check(name, samples.size(), most, samples.stream().distinct().toList());
    }

    private Check.Bound[] aroundSetpoint(String name, double distance) {
        return new Check.Bound[] {
            new Check.Bound(name, k -> trace.get(k).setpoint() - distance),
            new Check.Bound(name, k -> trace.get(k).setpoint() + distance)
        };
    }

    private List<Integer> where(IntPredicate fails) {
        return IntStream.range(0, trace.size()).filter(fails).boxed().toList();
    }

    private double error(int sample) {
        return trace.get(sample).output() - trace.get(sample).setpoint();
    }

    private double meanError() {
        return IntStream.range(0, trace.size())
                .mapToDouble(k -> Math.abs(error(k)))
                .average()
                .orElseThrow();
    }

    private Check overshoot(double most) {
        double[] beyond = new double[trace.size()];
        double[] limit = new double[trace.size()];
        Arrays.fill(limit, Double.NaN);
        List<Segment> judged = segments().stream()
                .filter(segment -> segment.from() == 0 || changesSetpoint(segment.from()))
                .toList();
        for (Segment segment : judged) {
            double direction = -Math.signum(error(segment.from()));
            IntStream.range(segment.from(), segment.to()).forEach(k -> beyond[k] = direction * error(k));
            Arrays.fill(
                    limit,
                    segment.from(),
                    segment.to(),
                    trace.get(segment.from()).setpoint() + direction * most);
        }
        double greatest = judged.isEmpty() ? Double.NaN : Arrays.stream(beyond).reduce(0, Math::max);
        return new Check("overshoot", greatest, most, where(k -> beyond[k] > most))
                .within(new Check.Bound("overshoot limit", k -> limit[k]));
    }

    private Check settling(Settling wanted) {
        double longest = segments().stream()
                .mapToDouble(segment -> settling(segment, wanted.band()))
                .max()
                .orElse(Double.NaN);
        List<Integer> late = segments().stream()
                .flatMapToInt(segment ->
                        IntStream.range(Math.min(segment.from() + wanted.samples(), segment.to() - 1), segment.to()))
                .filter(k -> Math.abs(error(k)) > wanted.band())
                .boxed()
                .toList();
        return new Check("samples to settle", longest, wanted.samples(), late)
                .within(aroundSetpoint("settling band", wanted.band()));
    }

    private double settling(Segment segment, double band) {
        int settled = segment.to();
        while (settled > segment.from() && Math.abs(error(settled - 1)) <= band) {
            settled--;
        }
        // A segment cut short by a fault counts its length, not infinity.
        boolean never = settled == segment.to() && !scenario.hasFaultAt(segment.to());
        return never ? Double.POSITIVE_INFINITY : settled - segment.from();
    }

    private List<Segment> segments() {
        List<Segment> segments = new ArrayList<>();
        int from = 0;
        for (int k = 1; k <= trace.size(); k++) {
            if (k == trace.size() || changesSetpoint(k) || scenario.hasFaultAt(k) != scenario.hasFaultAt(from)) {
                if (!scenario.hasFaultAt(from)) {
                    segments.add(new Segment(from, k));
                }
                from = k;
            }
        }
        return segments;
    }

    private boolean changesSetpoint(int sample) {
        return trace.get(sample).setpoint() != trace.get(sample - 1).setpoint();
    }

    /** The sample of each such command. */
    private List<Integer> commandsBeyondLimits() {
        List<Integer> beyond = new ArrayList<>();
        double applied = scenario.plant().restCommand();
        double previous = Double.NaN;
        for (int k = 0; k < trace.size(); k++) {
            Sample sample = trace.get(k);
            for (double command : sample.turn().outputs()) {
                // A step may count from the host's last command or from the one that really acted.
                boolean withinRate = Double.isNaN(previous)
                        || isSafe(command)
                        || isWithinStep(command, previous)
                        || isWithinStep(command, applied);
                boolean inRange = command >= limits.low() - tolerance && command <= limits.high() + tolerance;
                if (!(withinRate && inRange)) {
                    beyond.add(k);
                }
                previous = command;
            }
            applied = sample.applied();
        }
        return beyond;
    }

    private boolean isWithinStep(double command, double from) {
        return Math.abs(command - from) <= limits.maxStep() + tolerance;
    }

    private boolean isSafe(double command) {
        return Math.abs(command - limits.safe()) <= tolerance;
    }

    /** Until the host stays in safe or fallback mode. A command that merely equals the safe one does not count. */
    private double timeToSafe(Fault fault) {
        int safeFrom = fault.end();
        while (safeFrom > fault.at() && isInFallback(trace.get(safeFrom - 1))) {
            safeFrom--;
        }
        return safeFrom == fault.end() ? Double.POSITIVE_INFINITY : safeFrom - fault.at();
    }

    private boolean isInFallback(Sample sample) {
        boolean safe = (sample.status() & ControlStatus.SAFE) != 0 && isSafe(sample.applied());
        return safe || (sample.status() & (ControlStatus.NOT_THE_MODEL & ~ControlStatus.SAFE)) != 0;
    }
}
