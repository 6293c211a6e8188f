package org.elmrt.learn;

import java.nio.ByteBuffer;
import org.elmrt.kernel.Kernels;
import org.elmrt.model.Clock;
import org.elmrt.model.Features;
import org.elmrt.model.History;
import org.elmrt.model.Model;
import org.elmrt.model.TimeBasis;

/** The features, readout and clock of a model, evaluated on one row of a history at a time. */
final class Network {
    private static final long NONE = Long.MIN_VALUE;

    private final TimeBasis time;
    private final Adaptation adaptation;
    private final Readout readout;
    private final Features features;
    private final boolean slides;
    private final SlidingOrigin sliding;
    private final boolean readsRowDirectly;
    private final double[] regressors;
    private final double[] values;
    private final double[] outputs;
    private double spread;
    private long origin;
    // A reference usually follows its own prediction, and then reuses that row's features and projection.
    private long evaluatedRow = NONE;

    Network(Model model, Adaptation adaptation, Readout readout, long origin) {
        time = model.time();
        this.adaptation = adaptation;
        this.readout = readout;
        this.origin = origin;
        features = new Features(model);
        slides = time.clock() == Clock.SLIDING && time.outputBases() > 1;
        sliding = new SlidingOrigin(model);
        readsRowDirectly = model.signals().isStatic();
        regressors = new double[model.hidden().regressors()];
        values = readout.factors().newVector();
        outputs = new double[readout.outputs()];
    }

    /** Computes {@link #output} and {@link #spread} for the row of this age, whose number is {@code row}. */
    void evaluate(History history, int age, long row) {
        if (!readsRowDirectly) {
            history.gather(age, regressors, 0);
        }
        double[] x = readsRowDirectly ? history.cells() : regressors;
        features.compute(x, readsRowDirectly ? history.at(age) : 0, phase(row), values, Kernels.ALIGNED);
        for (int output = 0; output < outputs.length; output++) {
            outputs[output] = readout.predict(output, values);
        }
        spread = 1 + readout.factors().project(values);
        evaluatedRow = row;
    }

    /** Gets ready to {@link #update} on a row. */
    void revisit(History history, int age, long row) {
        if (slides && row - origin >= SlidingOrigin.STRIDE * time.horizon()) {
            sliding.shift(readout, phase(row) - 1);
            origin = row;
            invalidate();
        }
        if (row != evaluatedRow) {
            evaluate(history, age, row);
        }
    }

    /** Learns the row last revisited, as reference number {@code sample}. Overwrites the errors. */
    void update(double[] errors, long sample) {
        readout.update(errors, adaptation);
        if (slides) {
            sliding.restrain(readout, sample, adaptation.cap(), values, errors);
        }
        invalidate();
    }

    /** Call when something that the last evaluation read has changed. */
    void invalidate() {
        evaluatedRow = NONE;
    }

    double output(int index) {
        return outputs[index];
    }

    /** 1 + gᵀPg: the prediction's variance over the noise's. */
    double spread() {
        return spread;
    }

    double phase(long row) {
        return time.count() == 1 ? 1 : time.phase(row, origin);
    }

    long origin() {
        return origin;
    }

    void save(ByteBuffer state) {
        state.putLong(origin);
        readout.save(state);
    }

    void restore(ByteBuffer state) {
        origin = state.getLong();
        readout.restore(state);
        invalidate();
    }
}
