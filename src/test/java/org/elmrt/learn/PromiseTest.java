package org.elmrt.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Learning never ends up clearly worse than the frozen model, and the interval stays honest. */
class PromiseTest {
    private static final int SERVICES = Integer.getInteger("elmrt.services", 12);
    private static final long FIRST_SEED = Long.getLong("elmrt.seed", 1000);

    @TempDir
    private Path folder;

    private record Compared(String name, RandomService.Outcome learning, RandomService.Outcome frozen) {}

    @Test
    void forNumbers() throws IOException {
        List<Compared> stretches = serve(false);
        report("RMSE over the frozen model's", stretches, both -> both.learning.error() / both.frozen.error());
        report("share outside the 95 % interval", stretches, both -> 1 - both.learning.claimed());
        assertThat(stretches).allSatisfy(both -> {
            assertThat(both.learning.error()).as(both.name).isLessThan(1.3 * both.frozen.error());
            assertThat(both.learning.claimed()).as(both.name).isGreaterThan(0.7);
        });
        assertThat(mean(stretches, both -> both.learning.claimed())).isBetween(0.93, 0.98);
        assertThat(mean(stretches, both -> both.learning.error() / both.frozen.error()))
                .isLessThan(0.85);
    }

    @Test
    void forClasses() throws IOException {
        List<Compared> stretches = serve(true);
        ToDoubleFunction<Compared> overconfidence = both -> both.learning.claimed() - (1 - both.learning.error());
        report("share wrong, less the frozen model's", stretches, both -> both.learning.error() - both.frozen.error());
        report("confidence less the share right", stretches, overconfidence);
        assertThat(stretches)
                .allSatisfy(
                        both -> assertThat(both.learning.error()).as(both.name).isLessThan(both.frozen.error() + 0.1));
        assertThat(mean(stretches, overconfidence)).isBetween(-0.02, 0.02);
        assertThat(mean(stretches, both -> both.learning.error() - both.frozen.error()))
                .isNegative();
    }

    private List<Compared> serve(boolean classifies) throws IOException {
        List<Compared> all = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + SERVICES; seed++) {
            RandomService service = new RandomService(seed, classifies);
            Estimator learning = service.train(Methods.named(seed % 2 == 0 ? "auto" : "relm"), Settings.NONE, folder);
            Estimator frozen = learning.copy();
            frozen.setLearning(false);
            for (RandomService.Stretch stretch : service.service()) {
                all.add(new Compared(
                        "seed " + seed + ", " + stretch.kind(),
                        RandomService.play(learning, stretch),
                        RandomService.play(frozen, stretch)));
            }
        }
        return all;
    }

    private static double mean(List<Compared> stretches, ToDoubleFunction<Compared> figure) {
        return stretches.stream().mapToDouble(figure).average().orElseThrow();
    }

    /** Prints the figures of docs/measurements.md. */
    private static void report(String what, List<Compared> stretches, ToDoubleFunction<Compared> figure) {
        double[] sorted = stretches.stream().mapToDouble(figure).sorted().toArray();
        System.out.printf(
                "%s, in %d stretches: mean %.3f, 99 %% below %.3f, worst %.3f (%s)%n",
                what,
                sorted.length,
                mean(stretches, figure),
                sorted[sorted.length * 99 / 100],
                sorted[sorted.length - 1],
                Collections.max(stretches, Comparator.comparingDouble(figure)).name);
    }
}
