package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.elmrt.model.Limits;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Ladder;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trained;

/** Chooses one output's model: its process model, or a network of higher order or with nodes where that predicts clearly better. */
record OutputTrainer(OptionalInt order, Settings settings, Progress progress) {
    private static final int[] NODE_COUNTS = {4, 8, 12};
    private static final int SEARCH_NODES = 8;
    private static final int MOST_NODES = 64;
    private static final int STEPS = 120;
    private static final int FINAL_STEPS = 30;

    /**
     * Free nodes mean nothing away from the pairs of command and output that they have seen, and the planner tries all. So
     * they need a log of many steps. Under another controller the command mostly stays with the output.
     */
    private static final int STEPS_FOR_NODES = 40;

    /** More nodes must lower the error by this factor. */
    private static final double WORTHWHILE = 0.99;

    /** A network must lower the process model's error by this factor. */
    private static final double CLEARLY = 0.9;

    /** Of a longer log only the end is used, which is also the part most like the plant as it is now. */
    private static final int MOST_WORKING_ROWS = 20_000;

    /**
     * What was chosen. The errors are in the output's units.
     *
     * @param unseen the same kind of model, fitted without the last {@code laterRows} of the file
     * @param heldOut false where the errors are those of the fitted rows
     */
    record Choice(
            FittedPlant fitted,
            FittedPlant unseen,
            long laterRows,
            HeldOut.Errors errors,
            boolean heldOut,
            List<Trained.Size> sizes) {}

    /** A network on its way through training, and how it and its linear part did on held-out rows. */
    private record Network(Structure structure, PlantFit fit, Map<Long, Double> linearErrors) {}

    Choice choose(PlantLog frames, ProcessFit straight) {
        boolean switched =
                straight.model().delays().keySet().stream().anyMatch(command -> Waveform.isSwitched(frames, command));
        int mostNodes = switched ? 0 : settings.get(Settings.MAX_NODES, MOST_NODES);
        ProcessFit process = mostNodes < ProcessFit.NODES ? straight : ProcessSearch.curvedIfShown(straight);
        int stride = process.log().stride();
        PlantLog log = frames.averaged(stride).last(MOST_WORKING_ROWS);
        PlantLog earlier = log.rows(0, log.rows() - log.rows() / 4);
        long laterRows = (long) stride * (log.rows() / 4);
        List<Trained.Size> sizes = new ArrayList<>();
        boolean given = order.isPresent() || settings.has(Settings.NODES);
        // No model predicts the sensor's noise, so one that leaves little else needs no rival.
        Network network = given || Math.sqrt(process.noise()) < CLEARLY * process.error()
                ? network(log, process.model(), mostNodes, sizes)
                : null;
        if (network != null && (given || network.fit().heldOutError() < CLEARLY * process.error())) {
            HeldOut.Errors errors =
                    HeldOut.Errors.of(log.predicted(network.fit().heldOutErrors(), network.linearErrors()));
            FittedPlant fitted = network.fit().onAllRows().refine(FINAL_STEPS).fitted();
            FittedPlant unseen = network.structure()
                    .fitLinear(earlier, 0)
                    .withNodes(fitted.net().nodes(), settings.seed())
                    .onAllRows()
                    .refine(FINAL_STEPS)
                    .fitted();
            return new Choice(fitted, unseen, laterRows, errors, true, sizes);
        }
        ProcessFit unseen = refitted(process, earlier);
        boolean heldOut = canHoldOut(log, earlier, process.model());
        List<HeldOut.Row> rows;
        if (heldOut) {
            ProcessFit linear = process.model().curved() ? refitted(straight, earlier) : unseen;
            rows = log.predicted(unseen.errors(log, earlier.rows()), linear.errors(log, earlier.rows()));
        } else {
            rows = log.predicted(process.errors(log, 0), straight.errors(log, 0));
        }
        return new Choice(
                FittedPlant.of(process),
                FittedPlant.of(unseen),
                laterRows,
                HeldOut.Errors.of(rows),
                heldOut,
                List.of());
    }

    /** Whether the earlier rows show each command's whole step, which a second one ends, and the later ones have a step to predict. */
    private static boolean canHoldOut(PlantLog log, PlantLog earlier, ProcessModel model) {
        Set<Integer> commands = model.delays().keySet();
        return commands.stream().allMatch(command -> Waveform.steps(earlier, command) > 1)
                && commands.stream()
                        .anyMatch(command -> Waveform.steps(log, command) > Waveform.steps(earlier, command));
    }

    /** For the user: the rows that the errors of these choices are of. */
    static String judgedOn(List<Choice> choices) {
        String rows = choices.stream().allMatch(Choice::heldOut)
                ? "working periods that a fit had not seen"
                : (choices.stream().anyMatch(Choice::heldOut) ? "for some outputs none" : "none")
                        + ", for lack of steps before or in the last quarter; the fitted working periods instead";
        return rows + ", each predicted from filtered lags as in a closed loop";
    }

    private static ProcessFit refitted(ProcessFit fit, PlantLog log) {
        return ProcessSearch.refined(
                new ProcessFit(log.last(fit.log().rows()), fit.model(), DeadTime.disturbanceTaps(log)), false);
    }

    /** The best structure with the best number of nodes. Adds each size that it tried. */
    private Network network(PlantLog log, ProcessModel process, int mostNodes, List<Trained.Size> sizes) {
        int[] counts = nodeCounts(
                process.delays().keySet().stream()
                        .mapToInt(command -> Waveform.steps(log, command))
                        .min()
                        .orElseThrow(),
                mostNodes);
        progress.begin("dead time and order", StructureSearch.STEPS);
        List<Integer> guess = IntStream.range(0, log.output())
                .mapToObj(source -> log.isCommand(source)
                        ? process.delays()
                                .getOrDefault(source, (double) Structure.NO_EFFECT)
                                .intValue()
                        : DeadTime.of(log, source).orElse(0))
                .toList();
        StructureSearch search = new StructureSearch(
                log, guess, Math.min(SEARCH_NODES, counts[counts.length - 1]), settings.seed(), progress);
        Structure structure = order.isPresent() ? search.bestOfOrder(order.getAsInt()) : search.best();
        PlantFit linear = structure.fitLinear(log, 0);
        progress.begin("hidden nodes", counts.length);
        IntFunction<PlantFit> sized = nodes -> {
            PlantFit fit = nodes == 0
                    ? linear
                    : linear.withNodes(nodes, settings.seed()).refine(progress.shouldStop() ? 1 : STEPS);
            sizes.add(new Trained.Size(
                    nodes,
                    fit.net().model().coefficients(),
                    fit.heldOutError() / log.signals().targets().get(0).gain()));
            progress.step();
            return fit;
        };
        PlantFit best = new Ladder<PlantFit>(
                        (larger, smaller) -> larger.heldOutError() < WORTHWHILE * smaller.heldOutError(),
                        counts.length,
                        0,
                        progress)
                .climb(
                        sized.apply(counts[0]),
                        Arrays.stream(counts).skip(1).boxed().toList(),
                        (nodes, last, unused) -> sized.apply(nodes));
        return new Network(structure, best, linear.heldOutErrors());
    }

    private int[] nodeCounts(int steps, int mostNodes) {
        if (settings.has(Settings.NODES)) {
            return new int[] {Limits.require("--nodes with --command", settings.get(Settings.NODES, 0), 0, MOST_NODES)};
        }
        int most = steps < STEPS_FOR_NODES ? 0 : mostNodes;
        return IntStream.concat(IntStream.of(0), IntStream.of(NODE_COUNTS).map(nodes -> Math.min(nodes, most)))
                .distinct()
                .toArray();
    }
}
