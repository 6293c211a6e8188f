package org.elmrt.offline.export;

import static org.elmrt.offline.export.CText.group;
import static org.elmrt.offline.export.CText.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.elmrt.learn.ExpertScores;
import org.elmrt.learn.Experts;
import org.elmrt.learn.Mixture;
import org.elmrt.learn.ShortMemory;

/** Fills in the constants and tables of {@code mixture.h}. */
record CMixture(CTemplate template, CText c, CShape shape, Mixture mixture) {
    void set(int pastRows) {
        setRules();
        setMemories();
        setState(pastRows);
        Experts experts = mixture.experts();
        template.set("experts", experts.count());
        template.set("widest", experts.order().length);
        template.set("order", table(Arrays.stream(experts.order()).boxed().toList()));
        template.set("trained", c.rows(shape.perOutput(shape.model().coefficients(), experts::trainedWeight)));
        template.set("trainedNoise", table(c.reals(shape.perOutput(mixture::trainedNoise))));
        template.set(
                "fullSquares",
                table(c.reals(shape.model().targets().stream()
                        .mapToDouble(Mixture::fullSquare)
                        .toArray())));
    }

    private void setRules() {
        template.set("steady", Experts.STEADY);
        template.set("shortCap", c.real(ShortMemory.VARIANCE_CAP));
        template.set("unusualLeverage", c.real(ShortMemory.UNUSUAL_LEVERAGE));
        template.set("ordinary", c.real(Experts.ORDINARY));
        template.set("mostUnusual", c.real(Experts.MOST_UNUSUAL));
        template.set("latelyRate", c.real(Experts.LATELY_RATE));
        template.set("levelRate", c.real(Mixture.LEVEL_RATE));
        template.set("discount", c.real(Mixture.DISCOUNT));
        template.set("steadyDiscount", c.real(Mixture.STEADY_DISCOUNT));
        template.set("mostBehind", c.real(ExpertScores.MOST_BEHIND));
        template.set("classCarry", c.real(ExpertScores.CLASS_CARRY));
        template.set("leastRatio", c.real(ExpertScores.LEAST_RATIO));
        template.set("leastShare", c.real(Mixture.LEAST_SHARE));
        template.set("silentIntervals", c.real(Mixture.SILENT_INTERVALS));
        template.set("noiseRows", c.real(Mixture.NOISE_ROWS));
        template.set("mostNoiseRate", c.real(Mixture.MOST_NOISE_RATE));
        template.set("usualLeverage", c.real(mixture.usualLeverage()));
    }

    private void setMemories() {
        List<String> entries = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>(Collections.nCopies(Experts.STEADY, 0));
        String upperAt = "0";
        int vectorAt = 0;
        for (ShortMemory memory : memories()) {
            int size = memory.factors().size();
            entries.add(group(List.of(c.real(memory.forgetting()), size, upperAt, vectorAt)));
            Arrays.stream(memory.sizes()).forEach(sizes::add);
            upperAt += " + " + template.macroPrefix() + "COLUMN(" + size + ")";
            vectorAt += size;
        }
        template.set("memoryTable", table(entries));
        template.set("sizes", table(sizes));
        template.set("shortUpperCells", upperAt);
        template.set("shortFeatures", vectorAt);
        template.set("shortUpper", c.nonEmpty(joined(memory -> Weights.upper(memory.factors()))));
    }

    private void setState(int pastRows) {
        List<String> corrections = Arrays.stream(shape.outputs())
                .mapToObj(output -> group(c.reals(joined(
                        memory -> IntStream.range(0, memory.factors().size())
                                .mapToDouble(j -> output < 0 ? 0 : memory.weight(output, j))
                                .toArray()))))
                .toList();
        template.set(
                "firstMixture",
                table(List.of(
                        group(c.reals(joined(memory -> Weights.diagonal(memory.factors())))),
                        group(corrections),
                        group(c.reals(joined(memory -> new double[] {memory.count()}))),
                        group(c.reals(joined(memory -> new double[] {memory.freedom()}))),
                        scores(mixture::recentScores, mixture.experts().count()),
                        group(c.reals(targets()
                                .mapToDouble(t -> mixture.recentScores(t).count())
                                .toArray())),
                        scores(mixture::steadyScores, Experts.STEADY),
                        group(c.reals(targets()
                                .mapToDouble(t -> mixture.steadyScores(t).count())
                                .toArray())),
                        group(c.reals(shape.perOutput(mixture::level))),
                        c.real(mixture.experts().lately()),
                        c.real(mixture.silence()),
                        c.real(mixture.usualSilence()),
                        Math.min(pastRows, mixture.sent().rows()),
                        shape.started() ? 1 : 0)));
    }

    private String scores(IntFunction<ExpertScores> ofTarget, int experts) {
        return group(targets()
                .mapToObj(t -> group(IntStream.range(0, experts)
                        .mapToObj(i -> c.bound(ofTarget.apply(t).score(i)))
                        .toList()))
                .toList());
    }

    private IntStream targets() {
        return IntStream.range(0, shape.model().targets().size());
    }

    private List<ShortMemory> memories() {
        return mixture.experts().memories();
    }

    private double[] joined(Function<ShortMemory, double[]> values) {
        return memories().stream().map(values).flatMapToDouble(Arrays::stream).toArray();
    }
}
