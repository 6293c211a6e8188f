package org.elmrt.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.kernel.Kernels.ALIGNED;
import static org.elmrt.kernel.Kernels.WIDEST;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** One contract for both sets of kernels: each against the loop that defines it. */
class KernelsTest {
    private static final List<Kernels> BOTH = List.of(new PlainKernels(), new VectorKernels());
    private static final Offset<Double> ROUNDING = within(1e-12);

    @Property(seed = "1", tries = 60)
    void vectorOperations(@ForAll @IntRange(max = 70) int count, @ForAll @IntRange(max = 9) int at, @ForAll long seed) {
        Random random = new Random(seed);
        double[] x = uniform(random, 100);
        double[] y = uniform(random, 100);
        for (Kernels kernels : BOTH) {
            double[] added = y.clone();
            double[] scaled = y.clone();
            kernels.addScaled(0.3, x, at, added, 2, count);
            kernels.scale(0.3, x, at, scaled, 2, count);
            double dot = 0;
            for (int i = 0; i < count; i++) {
                dot += x[at + i] * y[2 + i];
                assertThat(added[2 + i]).isCloseTo(y[2 + i] + 0.3 * x[at + i], ROUNDING);
                assertThat(scaled[2 + i]).isEqualTo(0.3 * x[at + i]);
            }
            assertThat(added[2 + count]).isEqualTo(y[2 + count]);
            assertThat(kernels.dot(x, at, y, 2, count)).isCloseTo(dot, ROUNDING);
        }
    }

    @Property(seed = "2", tries = 60)
    void nodeArguments(
            @ForAll @IntRange(max = 40) int nodes, @ForAll @IntRange(min = 1, max = 12) int inputs, @ForAll long seed) {
        Random random = new Random(seed);
        double[] x = uniform(random, inputs + 1);
        for (Kernels kernels : BOTH) {
            int stride = Kernels.padded(nodes);
            double[] w = uniform(random, 3 + (inputs + 1) * stride);
            double[] affine = new double[2 + stride];
            double[] radial = new double[2 + stride];
            kernels.affine(w, 3, x, 1, inputs, affine, 2, nodes);
            kernels.radial(w, 3, x, 1, inputs, radial, 2, nodes);
            for (int k = 0; k < nodes; k++) {
                double sum = w[3 + k];
                double squares = 0;
                for (int i = 1; i <= inputs; i++) {
                    sum += x[i] * w[3 + i * stride + k];
                    squares += Math.pow(x[i] - w[3 + i * stride + k], 2);
                }
                assertThat(affine[2 + k]).isCloseTo(sum, ROUNDING);
                assertThat(radial[2 + k]).isCloseTo(-w[3 + k] * w[3 + k] * squares / inputs, ROUNDING);
            }
        }
    }

    @Test
    void activationsHoldFromTinyToHugeArguments() {
        double[] arguments = new Random(3).doubles(400, -40, 40).toArray();
        System.arraycopy(new double[] {0, 1e-300, -1e-9, 699, -699, 1e4, -1e4, 1e300, -1e300}, 0, arguments, 0, 9);
        for (Kernels kernels : BOTH) {
            double[] tanh = arguments.clone();
            double[] bell = Arrays.stream(arguments).map(x -> -Math.abs(x)).toArray();
            kernels.logistic(2, 2, -1, tanh, 0, tanh.length);
            kernels.exp(bell, 0, bell.length);
            for (int i = 0; i < arguments.length; i++) {
                double exact = Math.exp(-Math.abs(arguments[i]));
                assertThat(tanh[i]).isCloseTo(Math.tanh(arguments[i]), within(2e-14));
                assertThat(bell[i]).isCloseTo(exact, within(1e-14));
            }
        }
    }

    @Property(seed = "4", tries = 30)
    void productTile(@ForAll @IntRange(max = 9) int depth, @ForAll long seed) {
        Random random = new Random(seed);
        int width = 2 * Kernels.SLACK + 1;
        double[] a = uniform(random, 50);
        double[] b = uniform(random, 10 * width);
        double[] before = uniform(random, 5 * width);
        for (Kernels kernels : BOTH) {
            double[] c = before.clone();
            kernels.addProducts(a, 1, 4, b, 1, width, depth, c, 1, width);
            for (int i = 0; i < Kernels.TILE_ROWS; i++) {
                for (int j = 0; j < kernels.tileColumns(); j++) {
                    double sum = before[1 + i * width + j];
                    for (int r = 0; r < depth; r++) {
                        sum += a[1 + 4 * r + i] * b[1 + r * width + j];
                    }
                    assertThat(c[1 + i * width + j]).isCloseTo(sum, ROUNDING);
                }
            }
        }
    }

    @Property(seed = "5", tries = 40)
    void biermansPasses(@ForAll @IntRange(min = 1, max = 37) int size, @ForAll long seed) {
        for (Kernels kernels : BOTH) {
            Random random = new Random(seed);
            double[][] columns = new double[size][size];
            for (int j = 0; j < size; j++) {
                System.arraycopy(uniform(random, j), 0, columns[j], 0, j);
                columns[j][j] = 1;
            }
            double[] u = panels(columns);
            double[] g = uniform(random, 100);
            double[] d = Arrays.stream(uniform(random, 100)).map(Math::abs).toArray();
            double[] f = new double[100];
            double[] sums = new double[100];
            double[] p = new double[100];
            double[] v = new double[100];
            double[] k = uniform(random, 100);
            double[] after = d.clone();
            Arrays.fill(after, ALIGNED + size, 100, 0);

            kernels.project(u, size, g, f);
            for (int j = ALIGNED; j < ALIGNED + size; j++) {
                assertThat(f[j]).isCloseTo(new PlainKernels().dot(columns[j - ALIGNED], 0, g, ALIGNED, size), ROUNDING);
                sums[j + 1] = sums[j] + d[j] * f[j] * f[j];
            }
            kernels.rescale(after, f, sums, 0.9, 0.9, 0.7, p, v, size);
            double[] next = new double[100];
            kernels.rotate(u, size, p, v, k, g, next);
            double[] nested = g.clone();
            kernels.correctNested(nested, d, ALIGNED, v, sums, 0.9, 2, size);

            double[] gain = new double[size];
            for (int j = ALIGNED; j < ALIGNED + size; j++) {
                assertThat(nested[j]).isCloseTo(g[j] + d[j] * f[j] * (2 - d[j]) / (0.9 + sums[j + 1]), ROUNDING);
                assertThat(after[j])
                        .isCloseTo(Math.min(0.7, d[j] * (0.9 + sums[j]) / (0.9 + sums[j + 1]) / 0.9), ROUNDING);
                for (int i = 0; i < size; i++) {
                    double old = columns[j - ALIGNED][i];
                    columns[j - ALIGNED][i] -= gain[i] * f[j] / (0.9 + sums[j]);
                    gain[i] += old * d[j] * f[j];
                }
            }
            assertThat(u).containsExactly(panels(columns), ROUNDING);
            kernels.project(u, size, g, f);
            assertThat(next)
                    .as("the same to the bit, or a checkpoint would change later answers")
                    .containsExactly(f);
            assertThat(Arrays.copyOfRange(k, ALIGNED, ALIGNED + size)).containsExactly(gain, ROUNDING);
        }
    }

    /** The layout that UdFactors describes. */
    private static double[] panels(double[][] columns) {
        double[] u = new double[4000];
        int at = ALIGNED;
        for (int j = 0; j < columns.length; j++) {
            for (int i = 0; i <= j; i++) {
                u[at + (i / WIDEST * 4 + j % 4) * WIDEST + i % WIDEST] = columns[j][i];
            }
            at += j % 4 == 3 ? 4 * Kernels.padded(j + 1) : 0;
        }
        return u;
    }

    private static double[] uniform(Random random, int count) {
        return random.doubles(count, -1, 1).toArray();
    }
}
