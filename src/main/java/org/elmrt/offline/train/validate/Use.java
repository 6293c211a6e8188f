package org.elmrt.offline.train.validate;

import org.elmrt.model.Channel;
import org.elmrt.model.Signals;

/** How a model will be used, and so how it is fitted and judged. */
public enum Use {
    /** Predicts each row, then learns when its reference is due. */
    TRACKING,
    /** Names classes. It is judged without learning, or a file sorted by class would reward repeating the last label. */
    CLASSIFYING,
    /** Runs on its own predictions. */
    SIMULATING;

    public static Use of(Signals signals, boolean freeRun) {
        if (signals.targets().stream().anyMatch(Channel::isCategorical)) {
            return CLASSIFYING;
        }
        return freeRun || signals.command() != Signals.NO_COMMAND ? SIMULATING : TRACKING;
    }
}
