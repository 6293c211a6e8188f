package org.elmrt.offline.simulate;

/** A process with one actuator and one output, both in the plant's own units. */
public interface Plant {
    /** The true output, free of sensor noise. */
    double output();

    /** Holds the command for one sample period. {@code wear} runs from 0, as built, to 1, fully drifted. */
    void advance(double command, double wear);
}
