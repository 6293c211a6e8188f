package org.elmrt.cli.live;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.elmrt.cli.common.TomlTable;
import org.elmrt.hil.Scenario;
import org.elmrt.hil.Scenario.Criteria;
import org.elmrt.hil.Scenario.Settling;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.jspecify.annotations.Nullable;

/** A scenario's {@code [pass]}, as docs/scenarios.md describes it. */
record PassTable(TomlTable table, List<String> outputs) {
    PassTable {
        table.allow(List.of("error", "overshoot", "settling", "band", "output", "beyond-keep", "deadline-misses"));
    }

    /** The criteria of each output, given which of them have a setpoint and the ranges that the controller keeps. */
    List<Criteria> criteria(IntPredicate hasSetpoint, Map<String, double[]> kept) {
        if (table.has("beyond-keep") && kept.isEmpty()) {
            throw table.refusal("beyond-keep", "'beyond-keep' needs a 'keep' in [controller]");
        }
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> new Criteria(
                        optional(most("error", i, hasSetpoint.test(i), "a setpoint")),
                        optional(most("overshoot", i, hasSetpoint.test(i), "a setpoint")),
                        settling(i, hasSetpoint.test(i)),
                        keys().one("output", i, ScenarioFile::range).orElse(null),
                        kept(i, kept.get(outputs.get(i)))))
                .toList();
    }

    OptionalDouble deadlineMisses() {
        return ScenarioFile.most(table, "deadline-misses");
    }

    private @Nullable Settling settling(int output, boolean hasSetpoint) {
        Optional<Double> band = most("band", output, hasSetpoint, "a setpoint");
        Optional<Integer> samples =
                keys().one("settling", output, (in, key) -> in.whole(key, 0, Scenario.MOST_SAMPLES));
        if (band.isPresent() && samples.isPresent()) {
            return new Settling(samples.get(), band.get());
        }
        // One value for all goes with a table that names only some.
        String missing = band.isPresent() ? "settling" : "band";
        String other = band.isPresent() ? "band" : "settling";
        if ((band.isPresent() || samples.isPresent()) && (!table.has(missing) || table.isTable(other))) {
            throw table.refusal(
                    "",
                    "'" + missing + "' is missing for '" + outputs.get(output) + "'; it goes with '" + other
                            + "' and a setpoint");
        }
        return null;
    }

    private Scenario.@Nullable Kept kept(int output, double @Nullable [] range) {
        Optional<Double> beyond = most("beyond-keep", output, range != null, "a 'keep' in [controller]");
        return range == null || beyond.isEmpty() ? null : new Scenario.Kept(new Span(range[0], range[1]), beyond.get());
    }

    /** One value for all counts for the outputs that have what it needs. An output that is named must have it. */
    private Optional<Double> most(String key, int output, boolean possible, String need) {
        Optional<Double> value = keys().one(key, output, (in, own) -> in.number(own, 0, Double.MAX_VALUE));
        if (value.isPresent() && !possible && table.isTable(key)) {
            throw table.refusal(key, "'" + key + "' needs " + need + " for '" + outputs.get(output) + "'");
        }
        return value.filter(unused -> possible);
    }

    private static OptionalDouble optional(Optional<Double> value) {
        return value.map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }

    private PerChannel keys() {
        return new PerChannel(table, outputs);
    }
}
