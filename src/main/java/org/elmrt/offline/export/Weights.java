package org.elmrt.offline.export;

import java.util.stream.IntStream;
import org.elmrt.learn.Readout;

/** A readout's numbers as plain arrays, without the kernels' padding. */
final class Weights {
    private Weights() {}

    static double[] of(Readout readout, int output) {
        return IntStream.range(0, readout.coefficients())
                .mapToDouble(j -> readout.weight(output, j))
                .toArray();
    }

    static double[] noise(Readout readout) {
        return IntStream.range(0, readout.outputs()).mapToDouble(readout::noise).toArray();
    }

    /** Column j of U, above its diagonal. */
    static double[] column(Readout readout, int j) {
        return IntStream.range(0, j)
                .mapToDouble(row -> readout.factors().upper(row, j))
                .toArray();
    }
}
