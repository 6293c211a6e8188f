package org.elmrt.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.elmrt.offline.linalg.Prolate;
import org.junit.jupiter.api.Test;

class BasisFunctionsTest {
    @Property(seed = "1")
    void matchTheirClosedForms(@ForAll @DoubleRange(min = -1, max = 1) @Scale(6) double t) {
        double[] legendre = {
            1, t, (3 * t * t - 1) / 2, (5 * t * t * t - 3 * t) / 2, (35 * Math.pow(t, 4) - 30 * t * t + 3) / 8
        };
        double angle = Math.PI * t;
        double[] fourier = {1, Math.cos(angle), Math.sin(angle), Math.cos(2 * angle), Math.sin(2 * angle)};
        assertThat(functions(BasisFamily.LEGENDRE, new double[0]).at(t)).containsExactly(legendre, within(1e-13));
        assertThat(functions(BasisFamily.FOURIER, new double[0]).at(t)).containsExactly(fourier, within(1e-13));
        for (int b = 0; b < 5; b++) {
            assertThat(functions(BasisFamily.CHEBYSHEV, new double[0]).at(t)[b])
                    .isCloseTo(Math.cos(b * Math.acos(t)), within(1e-12));
        }
    }

    /** They are defined by ∫ sin(c (t - s)) / (π (t - s)) ψ(s) ds = λ ψ(t); Slepian tabulated λ. */
    @Test
    void prolateFunctionsSolveTheirIntegralEquation() {
        double[] concentrations = {0.88056, 0.35564, 0.035868};
        BasisFunctions prolate = functions(BasisFamily.PROLATE, Prolate.series(5, 2));
        int steps = 4000;
        for (int b = 0; b < concentrations.length; b++) {
            for (double t : new double[] {-0.93, 0.21, 1}) {
                double integral = 0;
                double meanSquare = 0;
                for (int i = 0; i < steps; i++) {
                    double s = -1 + (2 * i + 1.0) / steps;
                    double value = prolate.at(s)[b];
                    integral += Math.sin(2 * (t - s)) / (Math.PI * (t - s)) * value * 2 / steps;
                    meanSquare += value * value / steps;
                }
                assertThat(integral / prolate.at(t)[b]).isCloseTo(concentrations[b], within(1e-5));
                assertThat(meanSquare).isCloseTo(1, within(1e-5));
            }
        }
    }

    @Test
    void noClockLetsTimeRunAway() {
        TimeBasis fixed = time(BasisFamily.LEGENDRE, Clock.FIXED);
        assertThat(new double[] {fixed.phase(0, 0), fixed.phase(50, 0), fixed.phase(100, 0), fixed.phase(1L << 40, 0)})
                .containsExactly(-1, 0, 1, 1);
        TimeBasis periodic = time(BasisFamily.FOURIER, Clock.PERIODIC);
        assertThat(periodic.phase(101_000_000L + 30, 0)).isCloseTo(periodic.phase(30, 0), within(1e-8));
        TimeBasis sliding = time(BasisFamily.CHEBYSHEV, Clock.SLIDING);
        assertThat(sliding.phase(7000, 7000)).isEqualTo(1);
        assertThat(sliding.phase(7010, 7000)).isCloseTo(1.2, within(1e-12));
        assertThat(sliding.phase(1L << 40, 7000)).isLessThan(1.6);
    }

    @Test
    void aClockThatDoesNotSuitTheFamilyIsRefused() {
        assertThatThrownBy(() -> time(BasisFamily.LEGENDRE, Clock.PERIODIC)).hasMessageContaining("fourier");
        assertThatThrownBy(() -> time(BasisFamily.FOURIER, Clock.SLIDING))
                .hasMessageContaining("legendre or chebyshev");
    }

    private static TimeBasis time(BasisFamily family, Clock clock) {
        return new TimeBasis(family, clock, 1, 3, 101, new double[0]);
    }

    private static BasisFunctions functions(BasisFamily family, double[] series) {
        return new BasisFunctions(new TimeBasis(family, Clock.FIXED, 1, 5, 100, series));
    }
}
