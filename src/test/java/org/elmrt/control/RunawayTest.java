package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.ControlStatus.MODEL_DISTRUSTED;
import static org.elmrt.control.ControlStatus.SAFE;
import static org.elmrt.offline.simulate.Benchmark.HEATER;

import org.elmrt.api.ElmController;
import org.junit.jupiter.api.Test;

/** A heater whose output stays above the setpoint under the safe command. */
class RunawayTest {
    private final Bench bench = new Bench(HEATER);
    private final ElmController controller =
            new ElmController(Plants.model(HEATER), ControlSettings.of(new CommandLimits(0, 100, 0)));

    @Test
    void anActuatorThatIsStuckOnRaisesTheAlarmUntilItsRepair() {
        bench.hold(controller::step, 50, 300);
        bench.actuator = command -> 100;
        bench.hold(controller::step, 50, 300);
        for (int i = 0; i < 500; i++) {
            assertThat(bench.apply(controller.step(bench.read(), 50))).isZero();
            assertThat(controller.status() & (SAFE | MODEL_DISTRUSTED)).isEqualTo(SAFE | MODEL_DISTRUSTED);
        }
        assertThat(controller.diagnosis().explain("y")).contains("stuck on or reversed");
        bench.actuator = command -> command;
        bench.hold(controller::step, 50, 300);
        assertThat(bench.output()).isCloseTo(50, within(0.5));
    }

    @Test
    void aSetpointBelowWhereThePlantRestsRaisesNoAlarm() {
        bench.hold(controller::step, 50, 300);
        for (int i = 0; i < 1000; i++) {
            bench.hold(controller::step, 10, 1);
            assertThat(controller.status() & ControlStatus.NOT_THE_MODEL).isZero();
        }
    }
}
