package org.elmrt.offline.train.fit;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.Products;
import org.elmrt.model.Activation;
import org.elmrt.model.BasisFunctions;
import org.elmrt.model.Features;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.offline.train.Samples;

/**
 * The features and targets of all samples, [G | T], for one set of hidden weights after another. The hidden layer is
 * one matrix product, which gives what {@link Features} gives, to rounding, in less time. One thread; no allocation
 * after creation.
 */
public final class FeatureMatrix {
    private static final int BLOCK_ROWS = 64;
    private static final int MOST_VALUES = 1 << 28;

    private final Model model;
    private final Samples samples;
    private final long origin;
    private final int stride;
    private final int bases;
    private final int linearTerms;
    private final int depth;
    private final int layerStride;
    // f(b) [1, x] for each input basis: what the hidden weights multiply (Ye, eq. 5 and 6). By blocks, a column a
    // sample.
    private final double[] timedInputs;
    private final double[] outputFunctions;
    private final double[] weights;
    private final double[] layer;
    private final double[] values;
    private final Features rowByRow;

    /** For hidden layers shaped like this model's. A sliding clock reads 1 at the row {@code origin}. */
    public FeatureMatrix(Model model, Samples samples, long origin) {
        this.model = model;
        this.samples = samples;
        this.origin = origin;
        stride = Products.stride(model.coefficients() + samples.outputs());
        depth = model.time().inputBases() * (samples.regressors() + 1);
        bases = model.time().outputBases();
        linearTerms = model.linearTerms();
        Limits.require(
                "the rows searched x the size of the model",
                (long) samples.count() * Math.max(stride, depth),
                0,
                MOST_VALUES);
        layerStride = Products.stride(model.hidden().nodes());
        timedInputs = new double[Kernels.roundUp(samples.count(), BLOCK_ROWS) * depth];
        outputFunctions = new double[samples.count() * bases];
        weights = new double[ALIGNED + depth * layerStride];
        layer = new double[ALIGNED + BLOCK_ROWS * layerStride];
        values = new double[ALIGNED + samples.count() * stride + Kernels.SLACK];
        rowByRow = new Features(model);
        BasisFunctions functions = new BasisFunctions(model.time());
        for (int i = 0; i < samples.count(); i++) {
            fillFixedParts(i, functions.at(phase(i)));
        }
    }

    /** Sample i's features start at {@link #at}(i), and its targets follow them. */
    public double[] values() {
        return values;
    }

    public int at(int sample) {
        return ALIGNED + sample * stride;
    }

    int coefficients() {
        return model.coefficients();
    }

    Samples samples() {
        return samples;
    }

    /** Fills in the features for these hidden weights. */
    public FeatureMatrix compute(double[] hiddenWeights) {
        if (model.hidden().activation() == Activation.RBF) {
            computeRowByRow(hiddenWeights);
            return this;
        }
        int nodes = model.hidden().nodes();
        for (int row = 0; row < depth; row++) {
            System.arraycopy(hiddenWeights, row * nodes, weights, ALIGNED + row * layerStride, nodes);
        }
        for (int first = 0; first < samples.count(); first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, samples.count() - first);
            Arrays.fill(layer, 0);
            Products.addProduct(
                    timedInputs,
                    first * depth,
                    BLOCK_ROWS,
                    weights,
                    ALIGNED,
                    layerStride,
                    layer,
                    ALIGNED,
                    layerStride,
                    count,
                    nodes,
                    depth);
            model.hidden().activation().apply(layer, ALIGNED, count * layerStride);
            for (int i = 0; i < count; i++) {
                spread(first + i, layer, ALIGNED + i * layerStride, linearTerms, nodes);
            }
        }
        return this;
    }

    /** A distance is no product of weights and inputs. */
    private void computeRowByRow(double[] hiddenWeights) {
        rowByRow.setHiddenWeights(hiddenWeights);
        for (int i = 0; i < samples.count(); i++) {
            rowByRow.compute(samples.x(), i * samples.regressors(), phase(i), values, at(i));
            copyTargets(i);
        }
    }

    /** Writes terms times each output basis (Ye, eq. 9). */
    private void spread(int sample, double[] terms, int from, int firstTerm, int count) {

        if (bases == 1) {
            System.arraycopy(terms, from, values, at(sample) + firstTerm, count);
            return;
        }
        for (int b = 0; b < bases; b++) {
            double f = outputFunctions[sample * bases + b];
            int to = at(sample) + b * model.terms() + firstTerm;
            for (int k = 0; k < count; k++) {
                values[to + k] = f * terms[from + k];
            }
        }
    }

    private void fillFixedParts(int sample, double[] functions) {

        System.arraycopy(functions, 0, outputFunctions, sample * bases, bases);
        int width = samples.regressors() + 1;
        double[] terms = new double[width];
        terms[0] = 1;
        System.arraycopy(samples.x(), sample * (width - 1), terms, 1, width - 1);
        spread(sample, terms, 0, 0, linearTerms);
        int column = sample / BLOCK_ROWS * BLOCK_ROWS * depth + sample % BLOCK_ROWS;
        for (int j = 0; j < depth; j++) {
            timedInputs[column + j * BLOCK_ROWS] = (depth == width ? 1 : functions[j / width]) * terms[j % width];
        }
        copyTargets(sample);
    }

    private void copyTargets(int sample) {
        int outputs = samples.outputs();
        System.arraycopy(samples.y(), sample * outputs, values, at(sample) + model.coefficients(), outputs);
    }

    private double phase(int sample) {
        return model.time().phase(samples.rows()[sample], origin);
    }
}
