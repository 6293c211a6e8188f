package org.elmrt.offline.export;

import static org.elmrt.offline.export.CText.group;
import static org.elmrt.offline.export.CText.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.learn.Calibration;
import org.elmrt.learn.Memory;
import org.elmrt.learn.Readout;
import org.elmrt.model.Channel;
import org.elmrt.model.InputRange;
import org.elmrt.model.Model;
import org.elmrt.offline.train.fit.ReadoutFit;

/** Fills in {@code tables.h}: what training found, and where the model file stopped. */
record CTables(CTemplate template, CText c, CShape shape) {
    void setModel(List<Memory.Guard> guards) {
        Model model = shape.model();
        template.set("hasKnees", model.inputs().stream().anyMatch(input -> input.knee() > 0));
        template.set("codeCount", shape.codes().length);
        template.set(
                "codes",
                table(Arrays.stream(shape.codes())
                        .mapToObj(new CText(false)::bound)
                        .toList()));
        // C has no empty array, and a model may look at its targets' past alone.
        List<Channel> inputs = model.inputs().isEmpty() ? List.of(Channel.numeric("", 0, 0, 0, 0)) : model.inputs();
        template.set("inputTable", table(inputs.stream().map(this::input).toList()));
        template.set(
                "targetTable",
                table(IntStream.range(0, guards.size())
                        .mapToObj(t -> target(model.targets().get(t), guards.get(t)))
                        .toList()));
        template.set(
                "taps",
                table(model.signals().taps().stream()
                        .map(tap -> group(List.of(tap.source(), tap.lag())))
                        .toList()));
        template.set("hidden", matrix(model.hidden().weights(), model.hidden().nodes()));
    }

    void setReadout() {
        Readout readout = shape.estimator().readout();
        template.set("weights", c.rows(shape.perOutput(readout.coefficients(), readout::weight)));
        template.set("noise", table(c.reals(shape.perOutput(readout::noise))));
        if (shape.learns()) {
            double most = c.doubles() ? Double.MAX_VALUE : ReadoutFit.MOST_VARIANCE;
            template.set("upper", c.nonEmpty(Weights.upper(readout.factors())));
            template.set(
                    "diagonal",
                    table(c.reals(Arrays.stream(Weights.diagonal(readout.factors()))
                            .map(d -> Math.min(most, d))
                            .toArray())));
        }
        if (shape.calibrates()) {
            template.set(
                    "firstKnots",
                    table(IntStream.range(0, shape.model().targets().size())
                            .mapToObj(this::knots)
                            .toList()));
        }
    }

    private String knots(int target) {
        if (!shape.model().targets().get(target).isCategorical()) {
            return "{{0, 0}}";
        }
        Calibration calibration = shape.estimator().calibration(target);
        return group(IntStream.range(0, shape.knots())
                .mapToObj(knot -> group(c.reals(calibration.share(knot), calibration.count(knot))))
                .toList());
    }

    void setCarryover(ExportedState carryover) {
        Memory memory = carryover.memory();
        template.set("guards", table(guards(memory)));
        int count = memory.rows().size();
        List<String> past = new ArrayList<>(IntStream.range(0, count)
                .mapToObj(i -> row(memory.rows().get(i), count - 1 - i))
                .toList());
        if (past.isEmpty()) {
            double[] zero = {0};
            past.add(row(
                    new Memory.Row(
                            Arrays.copyOf(memory.heldInputs(), memory.heldInputs().length + 1),
                            zero,
                            0,
                            0,
                            false,
                            new double[][] {zero},
                            zero,
                            zero),
                    Integer.MAX_VALUE));
        }
        template.set("pastRows", memory.rows().size());
        template.set("past", table(past));
        // Like any reference, these reach the model as floats.
        CText floats = new CText(false);
        template.set("pendingRows", carryover.pending().size());
        template.set(
                "pending",
                table(carryover.pending().stream()
                        .map(due ->
                                group(Arrays.stream(due).mapToObj(floats::bound).toList()))
                        .toList()));
    }

    /** Rows of this length, each in braces. */
    String matrix(double[] values, int length) {
        List<String> rows = new ArrayList<>();
        for (int at = 0; at < values.length; at += length) {
            rows.add(group(c.reals(Arrays.copyOfRange(values, at, at + length))));
        }
        return table(rows);
    }

    private List<Object> guards(Memory memory) {
        List<Memory.Guard> guards = memory.guards();
        List<String> ranges = IntStream.range(0, memory.doubted().length)
                .mapToObj(i -> range(i, memory.doubted()[i]))
                .toList();
        List<Object> fields = new ArrayList<>(List.of(
                group(ranges.isEmpty() ? List.of("{0, 0, 0, 0}") : ranges),
                group(guards.stream().map(g -> c.bound(g.previous())).toList()),
                group(guards.stream().map(Memory.Guard::surprises).toList()),
                group(guards.stream().map(Memory.Guard::doubt).toList()),
                memory.farEvidence(),
                memory.taintedRows()));
        if (shape.extraLabels() > 0) {
            fields.add(group(
                    shape.estimator().targets().stream().map(Channel::width).toList()));
        }
        return fields;
    }

    /** Inputs arrive as floats, and one that never moved must still equal its bounds. */
    private String range(int input, double doubted) {
        InputRange range = shape.estimator().range(input);
        return group(List.of(
                c.bound((float) range.low()),
                c.bound((float) range.high()),
                c.bound((float) doubted),
                range.hasJumped() ? 1 : 0));
    }

    private String input(Channel input) {
        return group(List.of(
                c.real(input.center()),
                c.real(input.gain()),
                c.real(input.knee()),
                input.labels().size()));
    }

    private String target(Channel target, Memory.Guard guard) {
        return group(List.of(
                c.real(target.center()),
                c.real(target.gain()),
                c.real(target.unscale(1) - target.center()),
                c.real(target.high() - target.low()),
                c.bound((float) target.floor(Channel.FAR_SPANS)),
                c.bound((float) target.ceiling(Channel.FAR_SPANS)),
                c.bound(guard.floor()),
                c.bound(guard.ceiling()),
                c.bound(guard.harmless()),
                target.labels().size()));
    }

    private String row(Memory.Row row, int age) {
        List<String> fields = new ArrayList<>(
                List.of(group(c.reals(row.values())), group(c.reals(row.predictions())), c.real(row.spread())));
        if (shape.mixture().isPresent() || shape.calibrates()) {
            fields.add(c.real(row.novelty()));
            fields.add("{" + c.rows(row.own()).strip() + "}");
        }
        shape.mixture()
                .ifPresent(mixture -> fields.add(
                        age >= mixture.sent().rows()
                                ? "{{0}}"
                                : "{"
                                        + c.rows(shape.perOutput(
                                                mixture.experts().count(),
                                                (output, i) -> mixture.sent().get(age, output, i)))
                                        + "}"));
        fields.add(
                group(Arrays.stream(row.known()).mapToObj(known -> (int) known).toList()));
        fields.add(row.jumped() ? "1" : "0");
        return group(fields);
    }
}
