package org.elmrt.learn;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.kernel.UdFactors;

/**
 * A forgetting readout in every size at once. With P = U D Uᵀ and f = Uᵀg, its weights are kept as c = U⁻¹β. The sum of
 * cⱼ fⱼ over the first k features is then the least-squares prediction from those alone, and one pass updates them all:
 *
 * <pre>
 *   eⱼ  = eⱼ₋₁ - cⱼ fⱼ        e₀: the reference
 *   cⱼ += dⱼ fⱼ eⱼ / αⱼ       αⱼ = λ + Σ dᵢ fᵢ² over i ≤ j
 * </pre>
 */
public final class ShortMemory {
    /** A memory fits at most one weight for this many of its references... */
    private static final double REFERENCES_PER_WEIGHT = 1.6;

    /** ...and at most this many, which bounds its cost beside a large model. */
    private static final int MOST_WEIGHTS = 96;

    /** The bound on each D. It can be loose, since a correction is not used where it is uncertain. */
    public static final double VARIANCE_CAP = 300;

    /** A row is half trusted where its leverage is this many times that of a typical row in the memory. */
    public static final double UNUSUAL_LEVERAGE = 24;

    private final double forgetting;
    private final int size;
    private final int[] sizes;
    private final UdFactors factors;
    private final double[] weights;
    private final double[] partial;
    private final int stride;
    private final double[] inverseSizes;
    private double count;
    private double freedom;

    ShortMemory(int references, int terms, int outputs) {
        forgetting = 1 - 1.0 / references;
        size = Math.min(terms, Math.min(MOST_WEIGHTS, (int) (references / REFERENCES_PER_WEIGHT)));
        // Neighbouring sizes predict nearly alike, so those that compete grow by half.
        sizes = IntStream.concat(IntStream.iterate(1, k -> k < size, k -> k + Math.max(1, k / 2)), IntStream.of(size))
                .toArray();
        factors = new UdFactors(size, VARIANCE_CAP);
        stride = Kernels.padded(size);
        weights = new double[ALIGNED + outputs * stride];
        partial = new double[weights.length];
        inverseSizes = Arrays.stream(sizes).mapToDouble(k -> 1.0 / k).toArray();
    }

    public double forgetting() {
        return forgetting;
    }

    /** The numbers of features that its experts use, rising from 1. Not to be changed. */
    public int[] sizes() {
        return sizes;
    }

    public UdFactors factors() {
        return factors;
    }

    /** c. */
    public double weight(int output, int feature) {
        return weights[ALIGNED + output * stride + feature];
    }

    /** The references that it holds, each by its weight. */
    public double count() {
        return count;
    }

    /** How many weights its rows determine: the sum of their leverages. */
    public double freedom() {
        return freedom;
    }

    /**
     * Takes a row's features, and writes how unusual they are to each size: 1 at the {@link
     * #UNUSUAL_LEVERAGE}. With k weights, the rows that it holds have a mean leverage of k / count, or less if they determine fewer weights. Returns whether the row is ordinary to every size.
     */
    boolean project(double[] features, double[] unusual, int at) {
        factors.project(features);
        boolean ordinary = true;
        double scale = count / UNUSUAL_LEVERAGE;
        double inverseFreedom = freedom > 1 ? 1 / freedom : 1;
        for (int i = 0; i < sizes.length; i++) {
            unusual[at + i] = factors.leverage(sizes[i])
                    * scale
                    * (inverseSizes[i] > inverseFreedom ? inverseSizes[i] : inverseFreedom);
            ordinary &= unusual[at + i] <= Experts.ORDINARY;
        }
        return ordinary;
    }

    /** Writes {@code base} + the prediction of each size. */
    void predict(int output, double base, double[] predictions, int at) {
        double[] f = factors.projection();
        int first = ALIGNED + output * stride;
        double sum = 0;
        for (int j = 0; j < size; j++) {
            sum += weights[first + j] * f[ALIGNED + j];
            partial[first + j] = sum;
        }
        for (int i = 0; i < sizes.length; i++) {
            predictions[at + i] = base + partial[first + sizes[i] - 1];
        }
    }

    /** Learns a reference for each of the first outputs, at the row last projected and predicted. */
    void learn(double[] references, int outputs) {
        factors.update(forgetting, VARIANCE_CAP);
        count = forgetting * count + 1;
        freedom = forgetting * freedom + 1 - forgetting / (forgetting + factors.leverage(size));
        for (int output = 0; output < outputs; output++) {
            factors.correctNested(weights, partial, ALIGNED + output * stride, forgetting, references[output]);
        }
    }

    int maxStateBytes() {
        return Double.BYTES * (2 + weights.length + size * (size + 1) / 2);
    }

    void save(ByteBuffer state, int outputs) {
        state.putDouble(count).putDouble(freedom);
        for (int output = 0; output < outputs; output++) {
            StateBuffers.put(state, weights, ALIGNED + output * stride, size);
        }
        StateBuffers.put(state, factors);
    }

    void restore(ByteBuffer state, int outputs) {
        count = state.getDouble();
        freedom = state.getDouble();
        for (int output = 0; output < outputs; output++) {
            StateBuffers.get(state, weights, ALIGNED + output * stride, size);
        }
        StateBuffers.get(state, factors);
    }
}
