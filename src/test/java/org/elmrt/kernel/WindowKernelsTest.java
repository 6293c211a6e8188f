package org.elmrt.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both sets against the sums as they are defined. */
class WindowKernelsTest {
    static Stream<WindowKernels> sets() {
        return Stream.of(new PlainWindowKernels(), new VectorWindowKernels());
    }

    @ParameterizedTest
    @MethodSource("sets")
    void takesMomentsOfAnyLength(WindowKernels kernels) {
        Random random = new Random(1);
        for (int count = 1; count < 40; count++) {
            double[] x = random.doubles(ALIGNED + count, 5, 6).toArray();
            double[] taper = random.doubles(ALIGNED + count).toArray();
            double[] y = new double[ALIGNED + count];
            double[] sums = new double[WindowKernels.SUMS];
            double mean = kernels.mean(x, count, sums);
            kernels.center(x, count, mean, taper, y, sums);
            double[] c =
                    Arrays.stream(x).skip(ALIGNED).map(value -> value - mean).toArray();
            assertThat(Arrays.stream(c).sum()).isCloseTo(0, within(1e-12));
            assertThat(sums[0]).isCloseTo(Arrays.stream(c).map(v -> v * v).sum(), within(1e-12));
            assertThat(sums[1])
                    .isCloseTo(Arrays.stream(c).map(v -> Math.pow(v, 4)).sum(), within(1e-12));
            assertThat(sums[2]).isCloseTo(Arrays.stream(c).map(Math::abs).max().orElseThrow(), within(1e-12));
            for (int i = 0; i < count; i++) {
                assertThat(y[ALIGNED + i]).isEqualTo(c[i] * taper[ALIGNED + i]);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("sets")
    void takesLogarithmsOverAllDecades(WindowKernels kernels) {
        double[] x =
                new Random(2).doubles(ALIGNED + 4000, -40, 600).map(Math::exp).toArray();
        x[ALIGNED] = 0;
        x[ALIGNED + 1] = Double.NaN;
        x[ALIGNED + 2] = Double.POSITIVE_INFINITY;
        double[] logs = x.clone();
        kernels.log(3, 1e-10, logs, 4000);
        for (int i = ALIGNED; i < x.length; i++) {
            assertThat(logs[i])
                    .isCloseTo(Double.isFinite(x[i]) ? Math.log(3 * x[i] + 1e-10) : Double.NaN, within(1e-12));
        }
    }

    @ParameterizedTest
    @MethodSource("sets")
    void givesThePowersHalfABinOffTheGrid(WindowKernels kernels) {
        for (int m = 8; m <= 256; m *= 2) {
            double[] w = new double[ALIGNED + 4 * m];
            for (int half = 1; half <= m; half *= 2) {
                for (int j = 0; j < half; j++) {
                    double angle = -Math.PI * j / (half < m ? half : 2 * m);
                    w[ALIGNED + half + j] = Math.cos(angle);
                    w[ALIGNED + 2 * m + half + j] = Math.sin(angle);
                }
            }
            double[] x = new Random(m).doubles(ALIGNED + 2L * m, -1, 1).toArray();
            double[] z = x.clone();
            kernels.fold(z, m, w);
            kernels.powers(z, m, w);
            for (int k = 0; k < m; k++) {
                double re = 0;
                double im = 0;
                for (int n = 0; n < 2 * m; n++) {
                    re += x[ALIGNED + n] * Math.cos(Math.PI * n * (2 * k + 0.5) / m);
                    im += x[ALIGNED + n] * Math.sin(Math.PI * n * (2 * k + 0.5) / m);
                }
                int place = Integer.reverse(k) >>> Integer.numberOfLeadingZeros(m - 1);
                assertThat(z[ALIGNED + place]).isCloseTo(re * re + im * im, within(1e-9));
            }
        }
    }
}
