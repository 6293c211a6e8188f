package org.elmrt.offline.simulate;

/** A process with any number of actuators and outputs, all in the plant's own units. */
public interface CoupledPlant extends AutoCloseable {
    /** The true output, free of sensor noise. */
    double output(int output);

    /** Holds the commands for one sample period. {@code wear} runs from 0, as built, to 1, fully drifted. */
    void advance(double[] commands, double wear);

    @Override
    default void close() {}
}
