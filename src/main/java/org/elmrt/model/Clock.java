package org.elmrt.model;

/** How a row number becomes the time τ of the bases. The model file stores the name. */
public enum Clock {
    /** The papers' clock: τ runs from -1 to 1 over the horizon. It then stays at 1, as polynomials explode beyond. */
    FIXED,
    /** τ runs from -1 to 1 in every horizon, for Fourier bases. */
    PERIODIC,
    /** τ is 1 at an origin that follows the present, for polynomial output bases. */
    SLIDING
}
