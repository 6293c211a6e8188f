package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.MachineRig.CHAIN;
import static org.elmrt.control.MachineRig.COUNT;
import static org.elmrt.control.MachineRig.FIRST;
import static org.elmrt.control.MachineRig.SIZE;
import static org.elmrt.control.MachineRig.model;
import static org.elmrt.control.MachineRig.replacing;

import java.util.Arrays;
import org.elmrt.control.LinearMachine.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MachineFaultTest {
    @Test
    void aLostSensorStopsTheCommandsThatMoveItsOutputAndNoOthers() {
        MachineRig rig = new MachineRig(CHAIN, model(CHAIN, CHAIN), CHAIN.settings(), 0.6, 0.3);
        rig.sensors = replacing(0, reading -> Double.NaN);
        assertThat(rig.run(CHAIN.hold)[0]).isZero();
        assertThat(rig.controller.diagnosis(0).reason()).isEqualTo(Reason.NO_READING);
        assertThat(rig.controller.diagnosis(1).state()).isEqualTo(ControlState.MODEL);
        assertThat(rig.process.outputs()[1]).isCloseTo(0.3, within(0.02));

        rig.sensors = replacing(1, reading -> Double.NaN);
        assertThat(rig.run(CHAIN.hold)).containsOnly(0);
        assertThat(rig.controller.diagnosis(0).output()).isEqualTo(1);

        rig.sensors = readings -> readings;
        rig.run(CHAIN.hold);
        assertThat(rig.process.outputs()).containsExactly(rig.setpoints, within(0.02));
        assertThat(rig.controller.status()).isZero();
    }

    enum Fault {
        LOOSE_SENSOR,
        FROZEN_SENSOR,
        DEAD_ACTUATOR,
        REVERSED_ACTUATOR
    }

    @ParameterizedTest
    @EnumSource
    void aFaultOfOneLoopEndsNearTheSafeCommandAndControlReturnsAfterTheRepair(Fault fault) {
        for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
            LinearMachine machine = LinearMachine.random(SIZE, seed);
            int broken = seed % SIZE;
            double[] setpoints = Arrays.stream(machine.paths)
                    .mapToDouble(row ->
                            0.4 * Arrays.stream(row).mapToDouble(Path::gain).sum())
                    .toArray();
            MachineRig rig = new MachineRig(machine, model(machine, seed), machine.settings(), setpoints);
            double[] away = {0};
            switch (fault) {
                case LOOSE_SENSOR ->
                    rig.sensors = replacing(
                            broken,
                            reading -> setpoints[broken]
                                    + (away[0] += 0.05 * (-0.5 - away[0]))
                                    + machine.noise * rig.random.nextGaussian());
                case FROZEN_SENSOR -> rig.sensors = replacing(broken, reading -> setpoints[broken] - 2 * machine.noise);
                case DEAD_ACTUATOR -> rig.actuators = replacing(broken, command -> 0);
                default -> rig.actuators = replacing(broken, command -> -command);
            }
            rig.run(4 * machine.hold);
            assertThat(rig.run(2 * machine.hold)[broken]).as("seed " + seed).isLessThan(0.1);
            rig.sensors = readings -> readings;
            rig.actuators = sent -> sent;
            rig.run(16 * machine.hold);
            assertThat(rig.process.outputs()).as("seed " + seed).containsExactly(setpoints, within(0.05));
        }
    }
}
