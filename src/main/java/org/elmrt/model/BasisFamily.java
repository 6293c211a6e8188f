package org.elmrt.model;

/** The functions of time, on [-1, 1], that time-varying weights are built from. The model file stores the name. */
public enum BasisFamily {
    LEGENDRE,
    CHEBYSHEV,
    /** 1, cos πτ, sin πτ, cos 2πτ, ... */
    FOURIER,
    /** Prolate spheroidal wave functions of order zero, held as Legendre series. */
    PROLATE;

    public boolean isPolynomial() {
        return this == LEGENDRE || this == CHEBYSHEV;
    }

    /** a(b) of the recurrence f(b+1) = a(b) τ f(b) - c(b) f(b-1); Legendre's for all but Chebyshev. */
    public double rise(int b) {
        return this == CHEBYSHEV ? Math.min(b + 1, 2) : (2.0 * b + 1) / (b + 1);
    }

    /** c(b) of the recurrence. */
    public double fall(int b) {
        return this == CHEBYSHEV ? Math.min(b, 1) : b / (b + 1.0);
    }
}
