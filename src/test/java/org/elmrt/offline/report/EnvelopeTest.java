package org.elmrt.offline.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EnvelopeTest {
    @Property(tries = 100, seed = "1")
    void keepsRealRowsInOrderWithBothExtremesAndWithinItsBudget(
            @ForAll @IntRange(min = 1, max = 5000) int rows,
            @ForAll @IntRange(min = 4, max = 300) int most,
            @ForAll long seed) {
        double[] values = new Random(seed).doubles(rows).toArray();
        Envelope envelope = new Envelope(3, rows, most);
        for (int row = 0; row < rows; row++) {
            envelope.add(row, row % 3 == 0 ? Double.NaN : row % 7, values[row]);
        }

        double[] x = envelope.column(0);
        assertThat(x).isSorted().doesNotHaveDuplicates().hasSizeBetween(rows <= most ? rows : 1, most);
        DoubleSummaryStatistics all = DoubleStream.of(values).summaryStatistics();
        assertThat(envelope.column(2))
                .containsExactly(
                        DoubleStream.of(x).map(row -> values[(int) row]).toArray())
                .contains(all.getMin(), all.getMax());
    }
}
