package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.MachineRig.model;
import static org.elmrt.control.MachineRig.replacing;

import org.elmrt.control.LinearMachine.Path;
import org.elmrt.learn.Estimator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeptOutputTest {
    private static final LinearMachine WALL =
            new LinearMachine(0.002, new Path[] {new Path(0.6, 60, 0, 4)}, new Path[] {new Path(1, 15, 0, 1)});

    @Test
    void aKeptOutputNeedsNoSetpointAndOutranksAnothers() {
        LinearMachine wall =
                new LinearMachine(0.003, new Path[] {new Path(1, 40, 10, 1)}, new Path[] {new Path(1, 10, 0, 1)});
        Estimator model = wall.model();
        for (CommandLimits limits : new CommandLimits[] {
            new CommandLimits(-1, 1, 0), new CommandLimits(-1, 1, 0).withLevels(-1, -0.5, 0, 0.5, 1)
        }) {
            MachineRig rig = new MachineRig(
                    wall,
                    model.copy(),
                    ControlSettings.of(limits).withKeep("y2", Double.NEGATIVE_INFINITY, 0.5),
                    -0.5,
                    Double.NaN);
            rig.setpoints[0] = 0.9;
            double peak = -1;
            for (int k = 0; k < 4 * wall.hold; k++) {
                rig.run(1);
                peak = Math.max(peak, rig.process.outputs()[1]);
                assertThat(rig.controller.status()
                                & (ControlStatus.SAFE | ControlStatus.FALLBACK | ControlStatus.NO_SETPOINT))
                        .as(() -> limits + " "
                                + rig.controller
                                        .diagnosis()
                                        .explain("y"
                                                + (rig.controller.diagnosis().output() + 1)))
                        .isZero();
            }
            assertThat(peak).isBetween(0.4, 0.51);
            assertThat(rig.process.outputs()[0]).isGreaterThan(0.3);

            rig.process.loads[1] = 2;
            rig.run(wall.hold / 4);
            assertThat(rig.controller.status() & ControlStatus.LIMIT_EXCEEDED).isNotZero();
            assertThat(rig.commands[0]).isNegative();
        }
    }

    @Test
    void aRelayKeepsALimitThatItsOwnCycleWouldCross() {
        MachineRig rig = new MachineRig(
                WALL,
                model(WALL, WALL),
                ControlSettings.of(
                                new CommandLimits(-1, 1, -1).withLevels(-1, 1).withMinHold(2))
                        .withKeep("y2", Double.NEGATIVE_INFINITY, 0.25),
                0,
                Double.NaN);
        double mean = 0;
        for (int k = 0; k < 1000; k++) {
            rig.run(1);
            assertThat(rig.process.outputs()[1]).isLessThan(0.25);
            mean += rig.process.outputs()[0] / 1000;
        }
        assertThat(mean).isCloseTo(0, within(0.06));
    }

    @Test
    void noTestCrossesALimitThatTheSafeCommandWouldBreak() {
        MachineRig rig = new MachineRig(
                WALL,
                model(WALL, WALL),
                WALL.settings().withKeep("y2", 0.5, Double.POSITIVE_INFINITY),
                0.1,
                Double.NaN);
        for (int k = 0; k < 10 * WALL.hold; k++) {
            // A load that grows slowly, and makes the command creep until it is tested.
            rig.process.loads[1] = -0.4 * k / (10 * WALL.hold);
            rig.run(1);
            assertThat(rig.process.outputs()[1]).isGreaterThan(0.49);
        }
    }

    /** The setpoint needs a wall at 0.75, so the limit of 0.4 binds. */
    private static MachineRig atTheLimit() {
        return new MachineRig(
                WALL,
                model(WALL, WALL),
                WALL.settings().withKeep("y2", Double.NEGATIVE_INFINITY, 0.4),
                0.45,
                Double.NaN);
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 20, 60, 150})
    void aSensorThatSlipsOffIsFoundBeforeTheOutputIsFarPastItsLimit(double lag) {
        MachineRig rig = atTheLimit();
        double[] grip = {1};
        rig.sensors =
                replacing(1, reading -> (grip[0] *= 1 - 1 / lag) * reading + WALL.noise * rig.random.nextGaussian());
        for (int k = 0; k < 3 * WALL.hold; k++) {
            rig.run(1);
            assertThat(rig.process.outputs()[1]).isLessThan(0.6);
        }
        assertThat(rig.run(WALL.hold)[0]).isLessThan(0.1);
    }

    @Test
    void noTestPulseTakesAQuickOutputPastItsLimit() {
        LinearMachine quick =
                new LinearMachine(0.002, new Path[] {new Path(1, 16, 1, 2)}, new Path[] {new Path(1, 4, 0, 0)});
        MachineRig rig = new MachineRig(
                quick, quick.model(), quick.settings().withKeep("y2", Double.NEGATIVE_INFINITY, 0.45), 0.6, Double.NaN);
        rig.sensors = replacing(1, reading -> -0.2 + quick.noise * rig.random.nextGaussian());
        rig.run(3 * quick.hold);
        double peak = 0;
        for (int k = 0; k < 30 * quick.hold; k++) {
            rig.run(1);
            peak = Math.max(peak, rig.process.outputs()[1]);
        }
        assertThat(peak).isBetween(0.1, 0.45);
    }

    @ParameterizedTest
    @CsvSource({"-0.25, 1", "0, 0.7"})
    void theRoomThatALoadOrWearLeavesIsUsedAfterATest(double load, double wear) {
        MachineRig rig = atTheLimit();
        rig.process.loads[1] = load;
        rig.process.wear = wear;
        for (int k = 0; k < 2 * WALL.hold; k++) {
            rig.run(1);
            assertThat(rig.controller.status() & ControlStatus.SAFE).isZero();
        }
        assertThat(rig.process.outputs()[1]).isBetween(0.38, 0.405);
    }
}
