package org.elmrt.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WindowStageTest {
    private static Window window(int length, int hop, List<Integer> centers) {
        return new Window(List.of(new Window.Source("x", 2, true)), length, hop, centers, 0, List.of());
    }

    @Test
    void everyWindowHasTheFeaturesOfItsOwnSamples() {
        Random random = new Random(3);
        for (int trial = 0; trial < 60; trial++) {
            int length = 16 + random.nextInt(130);
            int hop = 1 + random.nextInt(2 * length);
            int bins = Window.bins(length);
            List<Integer> centers = IntStream.rangeClosed(0, bins)
                    .filter(bin -> bin % bins == 0 || random.nextInt(5) == 0)
                    .boxed()
                    .toList();
            WindowStage stage = new WindowStage(window(length, hop, centers));
            double[] x = random.doubles(length + 2L * hop, 100, 103).toArray();
            List<double[]> ofBlocks = new ArrayList<>();
            WindowStage blocks = new WindowStage(window(length, hop, centers));
            for (int from = 0, count; from < x.length; from += count) {
                count = 1 + random.nextInt(x.length - from);
                blocks.add(
                        new double[][] {Arrays.copyOfRange(x, from, x.length)},
                        count,
                        features -> ofBlocks.add(features.clone()));
            }
            assertThat(ofBlocks).hasSize(3);
            for (int n = 1; n <= x.length; n++) {
                boolean ends = n >= length && (n - length) % hop == 0;
                assertThat(stage.add(new double[] {x[n - 1]})).isEqualTo(ends);
                if (ends) {
                    assertThat(stage.features())
                            .containsExactly(byDefinition(Arrays.copyOfRange(x, n - length, n), centers), within(1e-9))
                            .containsExactly(ofBlocks.remove(0));
                }
            }
        }
    }

    /** As docs/json-export.md defines them. */
    private static double[] byDefinition(double[] x, List<Integer> centers) {
        int bins = centers.get(centers.size() - 1);
        double mean = Arrays.stream(x).average().orElseThrow();
        double[] c = Arrays.stream(x).map(value -> value - mean).toArray();
        double variance = Arrays.stream(c).map(v -> v * v).average().orElseThrow();
        double[] bands = new double[centers.size()];
        for (int j = 0, band = 0; j < bins; j++) {
            double re = 0;
            double im = 0;
            for (int n = 0; n < c.length; n++) {
                double tapered = c[n] * Math.sin(Math.PI * (n + 0.5) / c.length);
                re += tapered * Math.cos(Math.PI * n * (j + 0.5) / bins);
                im += tapered * Math.sin(Math.PI * n * (j + 0.5) / bins);
            }
            band += j == centers.get(band + 1) ? 1 : 0;
            double upper = (j + 0.5 - centers.get(band)) / (centers.get(band + 1) - centers.get(band));
            bands[band] += (1 - upper) * (re * re + im * im);
            bands[band + 1] += upper * (re * re + im * im);
        }
        return DoubleStream.concat(
                        DoubleStream.of(
                                mean,
                                Math.sqrt(variance),
                                Arrays.stream(c).map(Math::abs).max().orElseThrow(),
                                Arrays.stream(c)
                                                .map(v -> Math.pow(v, 4))
                                                .average()
                                                .orElseThrow()
                                        / Math.pow(variance + 4e-10, 2)),
                        Arrays.stream(bands).map(power -> Math.log(2 * power / c.length / bins / 4 + 1e-10)))
                .toArray();
    }

    @Test
    void aConstantIsSilentAndAMissingSampleSpoilsOnlyItsOwnWindows() {
        WindowStage stage = new WindowStage(window(20, 20, List.of(0, 16)));
        IntStream.range(0, 20).forEach(n -> stage.add(new double[] {n == 7 ? Double.NaN : 0.1}));
        assertThat(Arrays.stream(stage.features()).allMatch(Double::isNaN)).isTrue();
        IntStream.range(0, 20).forEach(n -> stage.add(new double[] {0.1}));
        assertThat(stage.features())
                .containsExactly(new double[] {0.1, 0, 0, 0, Math.log(1e-10), Math.log(1e-10)}, within(1e-12));
    }

    @Test
    void aWindowThatHoldsTwoLabelsHasNone() {
        WindowReferences references = new WindowReferences(window(16, 8, List.of(0, 8)), new boolean[] {true, false});
        List<List<Double>> closed = new ArrayList<>();
        for (int sample = 1; sample <= 40; sample++) {
            references.add(sample, 0, sample <= 20 ? 0 : 1);
            references.add(sample, 1, sample % 2 == 0 ? sample : Double.NaN);
            if (sample >= 16 && sample % 8 == 0) {
                double[] both = new double[2];
                references.close(both, 0);
                closed.add(List.of(both[0], both[1]));
            }
        }
        assertThat(closed)
                .containsExactly(
                        List.of(0.0, 9.0), List.of(Double.NaN, 21.0), List.of(Double.NaN, 29.0), List.of(1.0, 37.0));
    }
}
