package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.MachineRig.CHAIN;
import static org.elmrt.control.MachineRig.COUNT;
import static org.elmrt.control.MachineRig.FIRST;
import static org.elmrt.control.MachineRig.NONE;
import static org.elmrt.control.MachineRig.SIZE;
import static org.elmrt.control.MachineRig.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.api.ElmController;
import org.elmrt.control.LinearMachine.Outcome;
import org.elmrt.control.LinearMachine.Path;
import org.elmrt.model.BadInputException;
import org.elmrt.telemetry.AllocationMeter;
import org.junit.jupiter.api.Test;

/** Control of plants with several commands and outputs. */
class MachineTest {
    /** The best of some penalties that moves the commands by no more than 2 % of their range a sample. */
    private static Outcome tunedMpc(LinearMachine machine, boolean drift) {
        return DoubleStream.of(0.1, 0.5, 2.5, 12)
                .mapToObj(penalty -> machine.run(new TrueMpc(machine, penalty), drift))
                .min(Comparator.comparingDouble(outcome -> outcome.error() * Math.max(1, outcome.move() / 0.04)))
                .orElseThrow();
    }

    @Test
    void itComesLevelWithAnMpcThatKnowsThePlantAndFollowsItsDrift() {
        for (boolean drift : new boolean[] {false, true}) {
            DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
            DoubleSummaryStatistics moves = new DoubleSummaryStatistics();
            for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
                LinearMachine machine = LinearMachine.random(SIZE, seed);
                Outcome ours = machine.run(
                        LinearMachine.driver(new ElmController(model(machine, seed), machine.settings())), drift);
                Outcome peer = tunedMpc(machine, drift);
                errors.accept(Math.log(ours.error() / peer.error()));
                moves.accept(Math.log(ours.move() / peer.move()));
            }
            System.out.printf(
                    "%d x %d, %s: error / MPC's %.2f, worst %.2f; movement %.2f%n",
                    SIZE,
                    SIZE,
                    drift ? "drifting" : "steady",
                    Math.exp(errors.getAverage()),
                    Math.exp(errors.getMax()),
                    Math.exp(moves.getAverage()));
            assertThat(Math.exp(errors.getAverage())).isLessThan(1.05);
            assertThat(Math.exp(errors.getMax())).isLessThan(1.2);
        }
    }

    @Test
    void aPlantWhoseCrossPathsActFirstSettlesOnTheRightSide() {
        LinearMachine inverse =
                new LinearMachine(0.005, new Path[] {new Path(1.1, 11, 1, 4), new Path(-0.97, 9, 0, 1)}, new Path[] {
                    new Path(-1.12, 8, 0, 2), new Path(1.21, 10, 2, 2)
                });
        MachineRig rig = new MachineRig(inverse, inverse.model(), inverse.settings(), 0.06, 0.04);
        rig.run(10 * inverse.hold);
        assertThat(rig.process.outputs()).containsExactly(rig.setpoints, within(0.02));
    }

    @Test
    void aHeaterAndACoolerDoNotFight() {
        LinearMachine room = new LinearMachine(0.002, new Path[] {new Path(1, 30, 0, 3), new Path(-0.4, 20, 0, 2)});
        CommandLimits oneWay = new CommandLimits(0, 1, 0);
        MachineRig rig =
                new MachineRig(room, room.model(), ControlSettings.of(Map.of("u1", oneWay, "u2", oneWay)), 0.6);
        for (double setpoint : new double[] {-0.2, 0.1, 0}) {
            rig.setpoints[0] = setpoint;
            rig.run(2 * room.hold);
            assertThat(rig.run(room.hold))
                    .containsExactly(new double[] {Math.max(0, setpoint), Math.max(0, -setpoint / 0.4)}, within(0.06));
        }
    }

    @Test
    void aRelayAndAValveShareAPlant() {
        ControlSettings settings = ControlSettings.of(Map.of(
                "u1",
                new CommandLimits(-1, 1, -1).withLevels(-1, 1).withMinHold(3),
                "u2",
                new CommandLimits(-1, 1, 0, 0.2)));
        MachineRig rig = new MachineRig(CHAIN, model(CHAIN, CHAIN), settings, 0.3, 0.2);
        double[] sums = new double[2];
        for (int k = 0; k < 1000; k++) {
            double before = rig.commands[1];
            rig.run(1);
            assertThat(Math.abs(rig.commands[0])).isEqualTo(1);
            assertThat(rig.commands[1]).isCloseTo(before, within(0.2 + 1e-12));
            Arrays.setAll(sums, i -> sums[i] + rig.process.outputs()[i] / 1000);
        }
        assertThat(sums).containsExactly(rig.setpoints, within(0.04));
    }

    @Test
    void aCommandWithoutLimitsIsRefusedByName() {
        assertThatThrownBy(
                        () -> new ElmController(model(CHAIN, CHAIN), ControlSettings.of(new CommandLimits(-1, 1, 0))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'u2' has no limits");
    }

    @Test
    void aFrameAllocatesNothing() {
        ControlSettings settings = ControlSettings.of(Map.of(
                        "u1", new CommandLimits(-1, 1, -1).withLevels(-1, 1), "u2", new CommandLimits(-1, 1, 0, 0.2)))
                .withKeep("y2", -0.3, 0.3);
        ElmController controller = new ElmController(model(CHAIN, CHAIN), settings.withShadow(true));
        controller.start(new Profile(new double[] {0, 1e9}, Map.of("y1", new double[] {0, 1})));
        double[][] log = CHAIN.log(2000);
        double[][] readings =
                Arrays.stream(log).map(row -> Arrays.copyOf(row, 2)).toArray(double[][]::new);
        double[][] applied = IntStream.range(0, log.length)
                .mapToObj(k -> Arrays.copyOfRange(log[Math.max(0, k - 1)], 2, 4))
                .toArray(double[][]::new);
        double[] setpoints = {0, 0.4};
        double[] commands = new double[2];
        long least = Long.MAX_VALUE;
        for (int pass = 0; pass < 500 && least > 0; pass++) {
            controller.gap(0);
            long before = AllocationMeter.ofThisThread();
            for (int k = 0; k < log.length; k++) {
                controller.applied(applied[k]);
                controller.step(readings[k], setpoints, NONE, commands);
            }
            least = Math.min(least, AllocationMeter.ofThisThread() - before);
        }
        assertThat(controller.diagnosis(1).state()).isEqualTo(ControlState.MODEL);
        assertThat(least).isZero();
    }
}
