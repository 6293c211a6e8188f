package org.elmrt.hil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.elmrt.control.ControlStatus;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.hil.board.Board;
import org.elmrt.learn.Status;
import org.elmrt.offline.report.Chart;
import org.elmrt.offline.report.Chart.Pen;
import org.elmrt.offline.report.Chart.Shape;
import org.elmrt.offline.report.Digits;
import org.elmrt.offline.report.Envelope;
import org.elmrt.offline.report.Page;
import org.elmrt.offline.report.Page.Row;
import org.elmrt.offline.report.Page.Tone;
import org.elmrt.offline.report.Page.Width;
import org.elmrt.offline.simulate.Benchmark.Span;

/** The page for {@code hil}: the checks, the traces with the faults shaded, and when the controller gave up. */
public final class TrialReport {
    private static final int MOST_POINTS = 20_000;
    private static final int MOST_MARKS = 500;
    private static final int MOST_EVENTS = 200;

    private enum Column {
        SAMPLE,
        SETPOINT,
        OUTPUT,
        MEASURED,
        APPLIED,
        REPLY_MILLIS
    }

    private final Scenario scenario;
    private final List<Sample> trace;
    private final Envelope envelope;

    public TrialReport(Scenario scenario, List<Sample> trace) {
        this.scenario = scenario;
        this.trace = trace;
        envelope = new Envelope(Column.values().length, trace.size(), MOST_POINTS);
        Span usual = scenario.plant().setpoints();
        for (int k = 0; k < trace.size(); k++) {
            Sample sample = trace.get(k);
            // A reading such as 9999 would flatten the rest of the chart.
            boolean near = Math.abs(sample.measured() - sample.output()) <= usual.width();
            envelope.add(
                    k,
                    sample.setpoint(),
                    sample.output(),
                    near ? sample.measured() : Double.NaN,
                    sample.applied(),
                    1000 * sample.turn().replySeconds());
        }
    }

    /** Only a run in {@code realTime} has reply times. */
    public Page page(List<Check> checks, boolean realTime) {
        Page page = new Page(
                Check.summary(scenario.name(), checks),
                "Plant %s, %d samples of %s s, %s frames, %s."
                        .formatted(
                                scenario.plant(),
                                trace.size(),
                                Digits.of(scenario.periodSeconds()),
                                scenario.dialect().name().toLowerCase(Locale.ROOT),
                                realTime ? "over a port" : "in-process"));
        page.table(
                Width.HALF,
                "Checks",
                "",
                List.of("Criterion", "Measured", "At most", ""),
                checks.stream().map(TrialReport::row).toList());
        page.table(
                Width.HALF,
                "What the controller reported",
                "Each change of state, up to " + MOST_EVENTS + ".",
                List.of("Sample", "State"),
                events());
        Chart output = chart("y", checks);
        for (Check check : checks) {
            for (Check.Bound bound : check.bounds()) {
                double[] values = Arrays.stream(values(Column.SAMPLE))
                        .map(k -> bound.at().applyAsDouble((int) k))
                        .toArray();
                output.line(bound.name(), check.passed() ? Pen.GOOD : Pen.BAD, Shape.LIMIT, values);
            }
        }
        page.chart(
                Width.FULL,
                "Output",
                "Faults are shaded orange, and the samples of a failed check red. Absurd readings are left out. "
                        + envelope.caveat(),
                output.line("measured", Pen.FAINT, Shape.DOTS, values(Column.MEASURED))
                        .line("setpoint", Pen.TRUTH, Shape.STEPS, values(Column.SETPOINT))
                        .line("true output", Pen.MODEL, Shape.LINE, values(Column.OUTPUT)));
        String limits = "The limits are %s and %s, and the safe value is %s."
                .formatted(
                        Digits.of(scenario.limits().low()),
                        Digits.of(scenario.limits().high()),
                        Digits.of(scenario.limits().safe()));
        page.chart(
                Width.FULL,
                "Command",
                limits,
                chart("u", checks)
                        .level("limits", Pen.FAINT, scenario.limits().low())
                        .level("limits", Pen.FAINT, scenario.limits().high())
                        .line("applied", Pen.OTHER, Shape.STEPS, values(Column.APPLIED)));
        if (realTime) {
            String deadline = "The deadline is " + Digits.of(1000 * Board.DEADLINE * scenario.periodSeconds())
                    + " ms; a miss leaves a gap.";
            page.chart(
                    Width.FULL,
                    "Reply time",
                    deadline,
                    chart("ms", checks)
                            .level("deadline", Pen.BAD, 1000 * Board.DEADLINE * scenario.periodSeconds())
                            .line("reply time", Pen.MODEL, Shape.DOTS, values(Column.REPLY_MILLIS)));
        }
        return page;
    }

    @SuppressWarnings("EnumOrdinal") // The enum only names the envelope's columns.
    private double[] values(Column column) {
        return envelope.column(column.ordinal());
    }

    private Chart chart(String yLabel, List<Check> checks) {
        Chart chart = new Chart(
                "sample, of " + Digits.of(scenario.periodSeconds()) + " s each",
                Chart.Scale.WHOLE,
                yLabel,
                values(Column.SAMPLE));
        for (Check check : checks.stream().filter(check -> !check.passed()).toList()) {
            check.stretches(1 + trace.size() / MOST_MARKS)
                    .forEach(failed -> chart.mark("FAIL: " + check.name(), Pen.BAD, failed.first(), failed.last() + 1));
        }
        scenario.faults().forEach(fault -> chart.mark(fault.kind().toString(), Pen.OTHER, fault.at(), fault.end()));
        return chart;
    }

    private static Row row(Check check) {
        return new Row(
                List.of(check.name(), check.result(), check.limit(), check.verdict()),
                check.passed() ? Tone.GOOD : Tone.BAD);
    }

    private List<Row> events() {
        List<Row> events = new ArrayList<>();
        String last = "";
        for (int k = 0; k < trace.size() && events.size() < MOST_EVENTS; k++) {
            int status = trace.get(k).status();
            List<String> names = new ArrayList<>(ControlStatus.names(status));
            if ((status & Status.WRONG_RATE) != 0) {
                names.add("wrong rate");
            }
            if (!names.isEmpty() && (status & Status.HISTORY_FILLING) != 0) {
                names.add("lag history filling");
            }
            String state = names.isEmpty() ? "in control" : String.join(", ", names);
            if (!state.equals(last)) {
                events.add(new Row(List.of(String.valueOf(k), state), Tone.PLAIN));
            }
            last = state;
        }
        return events;
    }
}
