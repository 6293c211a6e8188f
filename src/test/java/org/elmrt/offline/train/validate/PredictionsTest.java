package org.elmrt.offline.train.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Task;
import org.junit.jupiter.api.Test;

class PredictionsTest {
    private static final int ROWS = 1000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Series series = series(ROWS, ROWS, 1);

    @Test
    void errorsAreInTheTargetsUnits() {
        assertThat(withErrors(3).error(0)).isCloseTo(3, within(0.2));
    }

    @Test
    void aRealGainIsBelievedAndChanceSeldomIs() {
        long believed = IntStream.range(0, 100)
                .filter(trial -> withErrors(1).beats(withErrors(1), 2))
                .count();

        assertThat(believed).isLessThan(8);
        assertThat(withErrors(1).beats(withErrors(1.3), 2)).isTrue();
    }

    @Test
    void oneFreakRowDoesNotHideAGain() {
        Predictions better = withErrors(1);
        better.values()[500] += 100 * series.data().signals().targets().get(0).gain();

        assertThat(better.error(0)).isGreaterThan(3);
        assertThat(better.beats(withErrors(2), 1)).isTrue();
    }

    @Test
    void anExcerptKeepsTheEndOfTheLogAndReferencesThatAreRare() {
        Series excerpt = series(50_000, 2000, 499);

        assertThat(excerpt.count()).isLessThan(2200);
        assertThat(excerpt.row(excerpt.count() - 1)).isEqualTo(49_999);
        assertThat(excerpt.completeRows()).isEqualTo(101);
    }

    private Predictions withErrors(double deviation) {
        double gain = series.data().signals().targets().get(0).gain();
        double[] values = series.targets().clone();
        for (int i = 0; i < ROWS; i++) {
            values[i] += gain * deviation * random.nextGaussian();
        }
        return new Predictions(series, Use.TRACKING, values);
    }

    private Series series(int rows, int most, int referenceEvery) {
        double[][] cells = IntStream.range(0, rows)
                .mapToObj(i -> new double[] {i % 7, i % referenceEvery == 0 ? 50 * random.nextDouble() : Double.NaN})
                .toArray(double[][]::new);
        return new Series(Task.of(List.of("x"), List.of("y")).on(Table.of(List.of("x", "y"), cells)), most);
    }
}
