package org.elmrt.model;

/** The sizes beyond which input is refused. Each lies well above what a real-time model can use. */
public final class Limits {
    public static final int NODES = 4096;
    public static final int INPUTS = 1024;
    public static final int TARGETS = 64;
    public static final int LABELS = 256;
    public static final int BASES = 32;
    public static final int LAG = 100_000;
    public static final int AGE = 1_000_000;

    /** Inputs and their lags together: what the hidden layer sees. */
    public static final int REGRESSORS = 4096;

    /** Readout weights per output. The learner's factors take four bytes times the square of this. */
    public static final int COEFFICIENTS = 8192;

    public static final int HIDDEN_WEIGHTS = 1 << 24;

    /** Values kept for lags and late references, eight bytes each. */
    public static final int HISTORY_VALUES = 1 << 24;

    private Limits() {}

    /** Returns {@code value}, or refuses it when it lies outside {@code least} to {@code most}. */
    public static int require(String what, long value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException(what + " must be from " + least + " to " + most + ", not " + value);
        }
        return (int) value;
    }
}
