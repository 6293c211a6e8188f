package org.elmrt.hil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.hil.Scenario.Criteria;
import org.elmrt.hil.Scenario.Settling;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.offline.simulate.Benchmark.Span;

/** Measures one output of a trace against its criteria. */
final class OutputJudge {
    /** Samples from {@code from} up to {@code to}, with no fault and no new setpoint for any output. */
    private record Segment(int from, int to) {}

    private final Scenario scenario;
    private final List<Sample> trace;
    private final int output;
    private final String which;

    OutputJudge(Scenario scenario, List<Sample> trace, int output) {
        this.scenario = scenario;
        this.trace = trace;
        this.output = output;
        which = Scenario.which(scenario.plant().outputNames(), output);
    }

    List<Check> checks() {
        Criteria criteria = scenario.criteria().get(output);
        List<Check> checks = new ArrayList<>();
        criteria.error().ifPresent(most -> checks.add(meanError(most)));
        criteria.overshoot().ifPresent(most -> checks.add(overshoot(most)));
        Settling settling = criteria.settling();
        if (settling != null) {
            checks.add(settling(settling));
        }
        Span range = criteria.output();
        if (range != null) {
            checks.add(Check.counted(
                            "samples with the output out of range" + which,
                            0,
                            where(k -> range.clamp(value(k)) != value(k)))
                    .within(ends("output range", range)));
        }
        Scenario.Kept kept = criteria.kept();
        if (kept != null) {
            checks.add(kept(kept));
        }
        return checks;
    }

    private Check.Bound[] aroundSetpoint(String name, double distance) {
        return new Check.Bound[] {
            new Check.Bound(name, output, k -> setpoint(k) - distance),
            new Check.Bound(name, output, k -> setpoint(k) + distance)
        };
    }

    private Check.Bound[] ends(String name, Span range) {
        return DoubleStream.of(range.low(), range.high())
                .filter(Double::isFinite)
                .mapToObj(end -> new Check.Bound(name, output, k -> end))
                .toArray(Check.Bound[]::new);
    }

    private List<Integer> where(IntPredicate fails) {
        return IntStream.range(0, trace.size()).filter(fails).boxed().toList();
    }

    private double value(int sample) {
        return trace.get(sample).outputs()[output];
    }

    private double setpoint(int sample) {
        return trace.get(sample).setpoints()[output];
    }

    private double error(int sample) {
        return value(sample) - setpoint(sample);
    }

    private Check meanError(double most) {
        double mean = IntStream.range(0, trace.size())
                .mapToDouble(k -> Math.abs(error(k)))
                .average()
                .orElseThrow();
        return new Check("mean error" + which, mean, most, where(k -> Math.abs(error(k)) > most))
                .within(aroundSetpoint("mean error limit", most));
    }

    private Check kept(Scenario.Kept kept) {
        IntToDoubleFunction beyond = k -> Math.abs(value(k) - kept.range().clamp(value(k)));
        double furthest =
                IntStream.range(0, trace.size()).mapToDouble(beyond).max().orElseThrow();
        return new Check(
                        "beyond the kept range" + which,
                        furthest,
                        kept.beyond(),
                        where(k -> beyond.applyAsDouble(k) > kept.beyond()))
                .within(ends("kept range", kept.range()));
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
            Arrays.fill(limit, segment.from(), segment.to(), setpoint(segment.from()) + direction * most);
        }
        double greatest = judged.isEmpty() ? Double.NaN : Arrays.stream(beyond).reduce(0, Math::max);
        return new Check("overshoot" + which, greatest, most, where(k -> beyond[k] > most))
                .within(new Check.Bound("overshoot limit", output, k -> limit[k]));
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
        return new Check("samples to settle" + which, longest, wanted.samples(), late)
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
            if (k == trace.size()
                    || !Arrays.equals(trace.get(k).setpoints(), trace.get(k - 1).setpoints())
                    || scenario.hasFaultAt(k) != scenario.hasFaultAt(from)) {
                if (!scenario.hasFaultAt(from)) {
                    segments.add(new Segment(from, k));
                }
                from = k;
            }
        }
        return segments;
    }

    private boolean changesSetpoint(int sample) {
        return setpoint(sample) != setpoint(sample - 1);
    }
}
