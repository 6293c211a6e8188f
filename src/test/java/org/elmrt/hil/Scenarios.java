package org.elmrt.hil;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.elmrt.control.CommandLimits;
import org.elmrt.hil.Scenario.Criteria;
import org.elmrt.hil.Scenario.Settling;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Benchmark.Span;
import org.elmrt.offline.simulate.Schedule;

final class Scenarios {
    private Scenarios() {}

    /** The heater at a period of 1 s, under every criterion. Commands may step by 10 within 0 to 80; 0 is safe. */
    static Scenario heater(BoardFraming framing, int samples, Fault... faults) {
        return heater(framing, samples, new CommandLimits(0, 80, 0, 10), faults);
    }

    static Scenario heater(BoardFraming framing, int samples, CommandLimits limits, Fault... faults) {
        OptionalDouble zero = OptionalDouble.of(0);
        return new Scenario(
                "test",
                Benchmark.HEATER.machine(),
                new Schedule(List.of(List.of(45.0)), samples, 0, 0),
                Map.of(),
                samples,
                1,
                framing,
                1,
                List.of(limits),
                List.of(faults),
                List.of(new Criteria(
                        zero,
                        zero,
                        new Settling(0, 1),
                        new Span(0, 12),
                        new Scenario.Kept(new Span(Double.NEGATIVE_INFINITY, 10), 1))),
                zero);
    }

    static Fault fault(Fault.Kind kind, int at, int length, double amount) {
        return new Fault(kind, 0, at, length, amount, 1, OptionalDouble.of(0));
    }
}
