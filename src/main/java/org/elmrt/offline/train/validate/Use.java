package org.elmrt.offline.train.validate;

import org.elmrt.model.Channel;
import org.elmrt.model.Signals;

/** How a model will be used, and so how it is fitted and judged. */
public enum Use {
    /** Predicts each row, then learns when its reference is due. */
    TRACKING(0.1),
    /** Predicts classes. Validated frozen: on a sorted file, learning would reward repeating the last label. */
    CLASSIFYING(0),
    /** Runs on its own predictions. */
    SIMULATING(0.01);

    /**
     * The share of the rows whose errors count only linearly, so that outliers do not decide between models. A class
     * score's error is bounded anyway, and a simulation's worst rows are mostly the plant's own extremes.
     */
    final double outlierShare;

    Use(double outlierShare) {
        this.outlierShare = outlierShare;
    }

    public static Use of(Signals signals, boolean freeRun) {
        if (signals.targets().stream().anyMatch(Channel::isCategorical)) {
            return CLASSIFYING;
        }
        return freeRun || signals.hasCommand() ? SIMULATING : TRACKING;
    }
}
