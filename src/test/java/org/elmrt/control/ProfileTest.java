package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.elmrt.api.ElmController;
import org.elmrt.learn.Estimator;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final LinearMachine OVEN =
            new LinearMachine(0.003, new LinearMachine.Path[] {new LinearMachine.Path(2, 60, 8, 4)});
    private static final Estimator MODEL = OVEN.model();
    private static final double[] LEVELS = {0, 0, 0.8, 0.8, 0.3, 0.3};
    private static final Profile RAMP_AND_SOAK =
            new Profile(new double[] {0, 30, 130, 200, 200, 300}, Map.of("y1", LEVELS));

    private final ElmController controller = new ElmController(MODEL.copy(), OVEN.settings());
    private final LinearMachine.Process process = OVEN.new Process();
    private final SplittableRandom random = new SplittableRandom(1);

    private void step(double offered) {
        process.advance(new double[] {controller.step(process.read(random)[0], offered)});
    }

    @Test
    void itRunsStraightBetweenPointsStepsAtTwoOfOneTimeAndHoldsTheLast() {
        assertThat(DoubleStream.of(-5, 0, 80, 199.5, 200, 300, 1e9)
                        .map(time -> RAMP_AND_SOAK.at(LEVELS, time))
                        .toArray())
                .containsExactly(new double[] {0, 0, 0.4, 0.8, 0.3, 0.3, 0.3}, within(1e-12));
    }

    @Test
    void seeingAheadMoreThanHalvesTheError() {
        controller.start(RAMP_AND_SOAK);
        ProfileTest blind = new ProfileTest();
        double[] errors = new double[2];
        for (int k = 0; k < 300; k++) {
            double wanted = RAMP_AND_SOAK.at(LEVELS, k);
            errors[0] += Math.abs(process.outputs()[0] - wanted);
            errors[1] += Math.abs(blind.process.outputs()[0] - wanted);
            step(Double.NaN);
            blind.step(wanted);
            assertThat(controller.setpoint(0)).isEqualTo(wanted);
        }
        assertThat(errors[0]).isLessThan(errors[1] / 2);
    }

    @Test
    void aFaultPausesItAndLostFramesDoNot() {
        controller.start(RAMP_AND_SOAK);
        for (int k = 0; k < 50; k++) {
            step(Double.NaN);
        }
        for (int k = 0; k < 4; k++) {
            assertThat(controller.step(Double.NaN, Double.NaN)).isZero();
        }
        step(Double.NaN);
        assertThat(controller.setpoint(0)).isEqualTo(RAMP_AND_SOAK.at(LEVELS, 50));
        controller.gap(2);
        step(Double.NaN);
        assertThat(controller.setpoint(0)).isEqualTo(RAMP_AND_SOAK.at(LEVELS, 53));
    }

    @Test
    void itOutranksTheBoardAndAnOrderStandsUntilTheBoardAsksForAnotherValue() {
        controller.start(RAMP_AND_SOAK);
        step(0.5);
        assertThat(controller.setpoint(0)).isZero();
        controller.setSetpoints(0.2);
        step(0.5);
        assertThat(controller.setpoint(0)).isEqualTo(0.2);
        step(0.6);
        assertThat(controller.setpoint(0)).isEqualTo(0.6);
    }
}
