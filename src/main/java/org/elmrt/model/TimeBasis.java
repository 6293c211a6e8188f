package org.elmrt.model;

/**
 * How the weights vary with time. A side with one basis is constant, whatever the family: a plain ELM has one on both.
 *
 * @param horizon rows from τ = -1 to τ = 1
 * @param series for prolate bases, each function's Legendre coefficients in turn, equally many for each; else empty
 */
public record TimeBasis(
        BasisFamily family, Clock clock, int inputBases, int outputBases, double horizon, double[] series) {
    public static final TimeBasis CONSTANT = new TimeBasis(BasisFamily.LEGENDRE, Clock.FIXED, 1, 1, 2, new double[0]);

    /** A sliding clock runs this share of its horizon past the origin, and then waits for a reference. */
    public static final double SLIDING_REACH = 0.25;

    public TimeBasis {
        Limits.require("the number of input bases", inputBases, 1, Limits.BASES);
        Limits.require("the number of output bases", outputBases, 1, Limits.BASES);
        if (!(horizon >= 2 && Double.isFinite(horizon))) {
            throw new BadInputException("the horizon must be at least 2 rows, not " + horizon);
        }
        if (clock == Clock.PERIODIC && family != BasisFamily.FOURIER) {
            throw new BadInputException("the periodic clock needs the fourier basis: any other jumps at each cycle");
        }
        if (clock == Clock.SLIDING && !(family.isPolynomial() && inputBases == 1)) {
            throw new BadInputException("the sliding clock needs the legendre or chebyshev basis, and one input basis");
        }
        if ((family == BasisFamily.PROLATE) == (series.length == 0)
                || series.length % Math.max(inputBases, outputBases) != 0) {
            throw new IllegalArgumentException("prolate bases, and no others, need a series for each function");
        }
    }

    /** The number of functions that either side uses. */
    public int count() {
        return Math.max(inputBases, outputBases);
    }

    /**
     * τ at a row.
     *
     * @param origin the row at which a sliding clock reads 1; the other clocks ignore it
     */
    public double phase(long row, long origin) {
        if (clock == Clock.PERIODIC) {
            double cycles = row / horizon;
            return 2 * (cycles - Math.floor(cycles)) - 1;
        }
        double ahead = clock == Clock.FIXED ? row - (horizon - 1) : (double) (row - origin);
        double most = clock == Clock.FIXED ? 0 : SLIDING_REACH * horizon;
        return 1 + 2 * (ahead > most ? most : ahead < 1 - horizon ? 1 - horizon : ahead) / (horizon - 1);
    }
}
