package org.elmrt.hil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.elmrt.control.CommandLimits;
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

/** The page for {@code hil}: the checks, the traces with the faults shaded, and when the controller gave up. */
public final class TrialReport {
    private static final int MOST_POINTS = 20_000;
    private static final int MOST_MARKS = 500;
    private static final int MOST_EVENTS = 200;
    private static final int NEAR_DEVIATIONS = 10;

    private final Scenario scenario;
    private final List<Sample> trace;

    public TrialReport(Scenario scenario, List<Sample> trace) {
        this.scenario = scenario;
        this.trace = trace;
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
                                scenario.framing().name().toLowerCase(Locale.ROOT),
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
        for (int output = 0; output < scenario.criteria().size(); output++) {
            addOutput(page, checks, output);
        }
        for (int command = 0; command < scenario.limits().size(); command++) {
            addCommand(page, checks, command);
        }
        if (realTime) {
            Envelope times = envelope(List.of(sample -> 1000 * sample.turn().replySeconds()));
            String deadline = "The deadline is " + Digits.of(1000 * Board.DEADLINE * scenario.periodSeconds())
                    + " ms; a miss leaves a gap.";
            page.chart(
                    Width.FULL,
                    "Reply time",
                    deadline,
                    chart("ms", checks, times)
                            .level("deadline", Pen.BAD, 1000 * Board.DEADLINE * scenario.periodSeconds())
                            .line("reply time", Pen.MODEL, Shape.DOTS, times.column(1)));
        }
        return page;
    }

    private void addOutput(Page page, List<Check> checks, int i) {
        DoubleSummaryStatistics usual =
                trace.stream().mapToDouble(sample -> sample.outputs()[i]).summaryStatistics();
        // A reading such as 9999 would flatten the rest of the chart.
        double near = usual.getMax()
                - usual.getMin()
                + NEAR_DEVIATIONS * scenario.plant().outputs().get(i).noise();
        Envelope envelope = envelope(List.of(
                sample -> Math.abs(sample.measured()[i] - sample.outputs()[i]) <= near
                        ? sample.measured()[i]
                        : Double.NaN,
                sample -> sample.setpoints()[i],
                sample -> sample.outputs()[i]));
        List<String> names = scenario.plant().outputNames();
        Chart chart = chart(names.get(i), checks, envelope);
        for (Check check : checks) {
            for (Check.Bound bound :
                    check.bounds().stream().filter(one -> one.output() == i).toList()) {
                double[] values = Arrays.stream(envelope.column(0))
                        .map(k -> bound.at().applyAsDouble((int) k))
                        .toArray();
                chart.line(bound.name(), check.passed() ? Pen.GOOD : Pen.BAD, Shape.LIMIT, values);
            }
        }
        chart.line("measured", Pen.FAINT, Shape.DOTS, envelope.column(1));
        if (!Double.isNaN(trace.get(0).setpoints()[i])) {
            chart.line("setpoint", Pen.TRUTH, Shape.STEPS, envelope.column(2));
        }
        page.chart(
                Width.FULL,
                "Output" + Scenario.which(names, i),
                "Faults are shaded orange, and the samples of a failed check red. Absurd readings are left out. "
                        + envelope.caveat(),
                chart.line("true output", Pen.MODEL, Shape.LINE, envelope.column(3)));
    }

    private void addCommand(Page page, List<Check> checks, int j) {
        CommandLimits limits = scenario.limits().get(j);
        List<String> names = scenario.plant().commandNames();
        Envelope envelope = envelope(List.of(sample -> sample.applied()[j]));
        page.chart(
                Width.FULL,
                "Command" + Scenario.which(names, j),
                "The limits are %s and %s, and the safe value is %s."
                        .formatted(Digits.of(limits.low()), Digits.of(limits.high()), Digits.of(limits.safe())),
                chart(names.get(j), checks, envelope)
                        .level("limits", Pen.FAINT, limits.low())
                        .level("limits", Pen.FAINT, limits.high())
                        .line("applied", Pen.OTHER, Shape.STEPS, envelope.column(1)));
    }

    /** The sample's number, and then these columns. */
    private Envelope envelope(List<ToDoubleFunction<Sample>> columns) {
        Envelope envelope = new Envelope(1 + columns.size(), trace.size(), MOST_POINTS);
        for (int k = 0; k < trace.size(); k++) {
            Sample sample = trace.get(k);
            envelope.add(DoubleStream.concat(
                            DoubleStream.of(k), columns.stream().mapToDouble(column -> column.applyAsDouble(sample)))
                    .toArray());
        }
        return envelope;
    }

    private Chart chart(String yLabel, List<Check> checks, Envelope envelope) {
        Chart chart = new Chart(
                "sample, of " + Digits.of(scenario.periodSeconds()) + " s each",
                Chart.Scale.WHOLE,
                yLabel,
                envelope.column(0));
        for (Check check : checks.stream().filter(check -> !check.passed()).toList()) {
            check.stretches(1 + trace.size() / MOST_MARKS)
                    .forEach(failed -> chart.mark("FAIL: " + check.name(), Pen.BAD, failed.first(), failed.last() + 1));
        }
        scenario.faults()
                .forEach(fault -> chart.mark(fault.kind() + scenario.which(fault), Pen.OTHER, fault.at(), fault.end()));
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
            if ((status & ControlStatus.LIMIT_EXCEEDED) != 0) {
                names.add("limit exceeded");
            }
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
