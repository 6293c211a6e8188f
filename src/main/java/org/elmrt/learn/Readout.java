package org.elmrt.learn;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.kernel.UdFactors;
import org.elmrt.model.Limits;

/**
 * The linear readout and its recursive least-squares update, in scaled units and without guards. All outputs share one
 * covariance. One thread; no allocation after creation.
 */
public final class Readout {
    private final UdFactors factors;
    private final int stride;
    private int outputs;

    private double[] weights;
    private double[] noise;
    // The last update's β += step × Pg waits for Pg, which the factors' next pass gives.
    private double[] steps;
    private boolean stepDue;
    private boolean weightsShared;

    /** Zero weights, each with the prior variance 1 / ridge. */
    public Readout(int coefficients, int outputs, double ridge) {
        this.outputs = outputs;
        factors = new UdFactors(coefficients, 1 / ridge);
        stride = factors.paddedSize();
        weights = new double[ALIGNED + outputs * stride];
        noise = new double[outputs];
        steps = new double[outputs];
    }

    public int coefficients() {
        return factors.size();
    }

    public int outputs() {
        return outputs;
    }

    /** Makes room for this many outputs in all. */
    void reserve(int most) {
        weights = Arrays.copyOf(weights, ALIGNED + most * stride);
        noise = Arrays.copyOf(noise, most);
        steps = Arrays.copyOf(steps, most);
    }

    /**
     * Takes a reserved output into use, and returns its index. Its references have all been zero so far, for which its
     * zero weights are the exact solution.
     */
    int addOutput(double variance) {
        noise[outputs] = variance;
        return outputs++;
    }

    public UdFactors factors() {
        return factors;
    }

    /** The live weights, which from now on change with each update at once. The first output's start at {@link Kernels#ALIGNED}. */
    public double[] weights() {
        weightsShared = true;
        stepIfDue();
        return weights;
    }

    /** Copies each output's weights, {@link UdFactors#paddedSize} apart. */
    void copyWeights(double[] into) {
        stepIfDue();
        System.arraycopy(weights, ALIGNED, into, 0, outputs * stride);
    }

    public double weight(int output, int coefficient) {
        stepIfDue();
        return weights[ALIGNED + output * stride + coefficient];
    }

    public void setWeight(int output, int coefficient, double value) {
        stepIfDue();
        weights[ALIGNED + output * stride + coefficient] = value;
    }

    /** The noise variance σ². A prediction's variance is σ² (1 + gᵀPg). */
    public double noise(int output) {
        return noise[output];
    }

    public void setNoise(int output, double variance) {
        noise[output] = variance;
    }

    /** gᵀβ, for features in an array from {@link UdFactors#newVector}. Quickest after they have been projected. */
    public double predict(int output, double[] features) {
        stepIfDue();
        return Kernels.active().dot(weights, ALIGNED + output * stride, features, ALIGNED, stride);
    }

    /** β += Pg e / (λ + gᵀPg) (Ye, eq. 25), for the features last projected by {@link #factors}. */
    public void update(double[] errors, Adaptation adaptation) {
        update(errors, adaptation, adaptation.cap(), 1);
    }

    void update(double[] errors, Adaptation adaptation, double cap, double weight) {
        correct(errors, adaptation.forgetting(), cap, weight);
        // U's first column is (1, 0, ...), so this adds to the first weight's variance alone.
        double drifted = factors.diagonal(0) + adaptation.biasDrift();
        factors.setDiagonal(0, drifted < cap ? drifted : cap);
    }

    void correct(double[] errors, double forgetting, double cap, double weight) {
        stepIfDue();
        double scale = factors.update(forgetting, cap, weight);
        for (int output = 0; output < outputs; output++) {
            steps[output] = scale * errors[output];
        }
        stepDue = true;
        if (weightsShared) {
            stepIfDue();
        }
    }

    private void stepIfDue() {
        if (stepDue) {
            stepDue = false;
            for (int output = 0; output < outputs; output++) {
                Kernels.active()
                        .addScaled(steps[output], factors.gain(), ALIGNED, weights, ALIGNED + output * stride, stride);
            }
        }
    }

    long fingerprint() {
        long hash = 0;
        for (int j = 0; j < coefficients(); j++) {
            for (int output = 0; output < outputs; output++) {
                hash = Long.rotateLeft(hash, 23) * 0x9E3779B97F4A7C15L + Double.doubleToLongBits(weight(output, j));
            }
        }
        return hash;
    }

    int maxStateBytes() {
        int n = coefficients();
        return Integer.BYTES + Double.BYTES * (noise.length * (n + 1) + n * (n + 1) / 2);
    }

    void save(ByteBuffer state) {
        stepIfDue();
        state.putInt(outputs);
        StateBuffers.put(state, noise, 0, outputs);
        for (int output = 0; output < outputs; output++) {
            StateBuffers.put(state, weights, ALIGNED + output * stride, coefficients());
        }
        StateBuffers.put(state, factors);
    }

    /** Format 1 has no outputs for new labels. */
    void restore(ByteBuffer state, int format) {
        stepIfDue();
        if (format > 1) {
            outputs = Limits.require("the number of outputs", state.getInt(), outputs, noise.length);
        }
        StateBuffers.get(state, noise, 0, outputs);
        for (int output = 0; output < outputs; output++) {
            StateBuffers.get(state, weights, ALIGNED + output * stride, coefficients());
        }
        StateBuffers.get(state, factors);
    }
}
