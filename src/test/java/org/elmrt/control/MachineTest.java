package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.api.ElmController;
import org.elmrt.control.LinearMachine.Outcome;
import org.elmrt.control.LinearMachine.Path;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.store.ModelImage;
import org.elmrt.telemetry.AllocationMeter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plants of several commands and outputs. -Dmachine.first and -Dmachine.count choose the random ones, and -Dmachine.size their size. */
class MachineTest {
    private static final int FIRST = Integer.getInteger("machine.first", 0);
    private static final int COUNT = Integer.getInteger("machine.count", 4);
    private static final int SIZE = Integer.getInteger("machine.size", 2);
    private static final double[] NONE = {};
    private static final Map<Object, Estimator> MODELS = new ConcurrentHashMap<>();

    /** u1 moves both outputs, and u2 only the second. */
    private static final LinearMachine CHAIN =
            new LinearMachine(0.004, new Path[] {new Path(1.5, 12, 0, 2), Path.NONE}, new Path[] {
                new Path(-0.7, 20, 0, 7), new Path(1.2, 9, 2, 1)
            });

    private static Estimator model(LinearMachine machine, Object key) {
        return MODELS.computeIfAbsent(key, unused -> machine.model()).copy();
    }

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
    void trainingFindsEachPathWithItsOwnDeadTime() {
        for (PlantModel output : PlantModel.of(model(CHAIN, CHAIN))) {
            Path[] truth = CHAIN.paths[output.output().name().equals("y1") ? 0 : 1];
            assertThat(output.paths()).hasSize((int)
                    Arrays.stream(truth).filter(path -> path.gain() != 0).count());
            for (StepResponse path : output.paths()) {
                Path real = truth[path.command()];
                assertThat(path.sign() * path.units() * path.after(1000)).isCloseTo(real.gain(), within(0.05));
                assertThat(path.delay() - 1).isCloseTo(real.delay(), within(2));
            }
        }
    }

    @Test
    void commandsThatOnlyMoveTogetherAreRefused() {
        double[][] log = CHAIN.log(500);
        Arrays.stream(log).forEach(row -> row[3] = 2 * row[2]);
        assertThatThrownBy(() -> CHAIN.model(log))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'u2' only moves together");
    }

    @Test
    void aCheckpointKeepsWhatEachOutputHasLearned() {
        Estimator model = model(CHAIN, CHAIN);
        CHAIN.run(LinearMachine.driver(new ElmController(model, CHAIN.settings())), true);
        ByteBuffer file = new ModelImage(model).seal();
        Estimator reopened = (Estimator) ModelImage.open(Arrays.copyOf(file.array(), file.limit()), "checkpoint");
        assertThat(reopened.samples()).isGreaterThan(model(CHAIN, CHAIN).samples());
        for (int output = 0; output < 2; output++) {
            StepResponse own = PlantModel.of(reopened).get(output).paths().get(output);
            StepResponse trained =
                    PlantModel.of(model(CHAIN, CHAIN)).get(output).paths().get(output);
            assertThat(own.after(10) / trained.after(10)).isBetween(1.15, 1.65);
        }
    }

    /** A loop at its setpoints, which a test then breaks. */
    private static final class Rig {
        final ElmController controller;
        final LinearMachine.Process process;
        final double[] setpoints;
        final double[] commands;
        final SplittableRandom random = new SplittableRandom(5);
        UnaryOperator<double[]> sensors = readings -> readings;
        UnaryOperator<double[]> actuators = sent -> sent;

        Rig(LinearMachine machine, Estimator model, ControlSettings settings, double... setpoints) {
            controller = new ElmController(model, settings);
            process = machine.new Process();
            this.setpoints = setpoints;
            commands = new double[machine.commands];
            run(machine.hold);
        }

        /** Returns the commands' mean distances from the safe 0. */
        double[] run(int samples) {
            double[] means = new double[commands.length];
            for (int k = 0; k < samples; k++) {
                controller.step(sensors.apply(process.read(random)), setpoints, NONE, commands);
                process.advance(actuators.apply(commands.clone()));
                Arrays.setAll(means, j -> means[j] + Math.abs(commands[j]) / samples);
            }
            return means;
        }
    }

    private static UnaryOperator<double[]> replacing(int index, DoubleUnaryOperator change) {
        return values -> {
            values[index] = change.applyAsDouble(values[index]);
            return values;
        };
    }

    @Test
    void aLostSensorStopsTheCommandsThatMoveItsOutputAndNoOthers() {
        Rig rig = new Rig(CHAIN, model(CHAIN, CHAIN), CHAIN.settings(), 0.6, 0.3);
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
            Rig rig = new Rig(machine, model(machine, seed), machine.settings(), setpoints);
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

    @Test
    void aKeptOutputNeedsNoSetpointAndOutranksAnothers() {
        LinearMachine wall =
                new LinearMachine(0.003, new Path[] {new Path(1, 40, 10, 1)}, new Path[] {new Path(1, 10, 0, 1)});
        Estimator model = wall.model();
        for (CommandLimits limits : new CommandLimits[] {
            new CommandLimits(-1, 1, 0), new CommandLimits(-1, 1, 0).withLevels(-1, -0.5, 0, 0.5, 1)
        }) {
            Rig rig = new Rig(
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

    private static final LinearMachine WALL =
            new LinearMachine(0.002, new Path[] {new Path(0.6, 60, 0, 4)}, new Path[] {new Path(1, 15, 0, 1)});

    @Test
    void aRelayKeepsALimitThatItsOwnCycleWouldCross() {
        Rig rig = new Rig(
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
        Rig rig = new Rig(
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

    @Test
    void aKeptOutputsSensorThatComesLooseSlowlyIsFound() {
        for (double lag : new double[] {10, 20, 60, 150}) {
            Rig rig = new Rig(
                    WALL,
                    model(WALL, WALL),
                    WALL.settings().withKeep("y2", Double.NEGATIVE_INFINITY, 0.4),
                    0.45,
                    Double.NaN);
            double[] grip = {1};
            rig.sensors = replacing(
                    1,
                    reading ->
                            (grip[0] *= 1 - 1 / lag) * (reading + 0.4) - 0.4 + WALL.noise * rig.random.nextGaussian());
            rig.run(3 * WALL.hold);
            assertThat(rig.run(WALL.hold)[0]).as("lag " + lag).isLessThan(0.1);
        }
    }

    @Test
    void aPlantWhoseCrossPathsActFirstSettlesOnTheRightSide() {
        LinearMachine inverse =
                new LinearMachine(0.005, new Path[] {new Path(1.1, 11, 1, 4), new Path(-0.97, 9, 0, 1)}, new Path[] {
                    new Path(-1.12, 8, 0, 2), new Path(1.21, 10, 2, 2)
                });
        Rig rig = new Rig(inverse, inverse.model(), inverse.settings(), 0.06, 0.04);
        rig.run(10 * inverse.hold);
        assertThat(rig.process.outputs()).containsExactly(rig.setpoints, within(0.02));
    }

    @Test
    void aHeaterAndACoolerDoNotFight() {
        LinearMachine room = new LinearMachine(0.002, new Path[] {new Path(1, 30, 0, 3), new Path(-0.4, 20, 0, 2)});
        CommandLimits oneWay = new CommandLimits(0, 1, 0);
        Rig rig = new Rig(room, room.model(), ControlSettings.of(Map.of("u1", oneWay, "u2", oneWay)), 0.6);
        for (double setpoint : new double[] {-0.2, 0.1, 0}) {
            rig.setpoints[0] = setpoint;
            rig.run(2 * room.hold);
            assertThat(rig.run(room.hold))
                    .containsExactly(new double[] {Math.max(0, setpoint), Math.max(0, -setpoint / 0.4)}, within(0.06));
        }
    }

    @Test
    void aLogThatStartsWithAJumpShowsNoPathThatIsNotThere() {
        Path[] shared = {new Path(1, 5, 0, 1), new Path(-0.4, 9, 0, 2), Path.NONE};
        LinearMachine quiet =
                new LinearMachine(0.0005, shared, new Path[] {Path.NONE, Path.NONE, new Path(1, 20, 0, 3)});
        LinearMachine.Process process = quiet.new Process();
        SplittableRandom random = new SplittableRandom(1);
        double[][] log = quiet.log(800, some -> some.nextDouble(-0.3, 0.3));
        for (double[] row : log) {
            System.arraycopy(process.read(random), 0, row, 0, 2);
            process.advance(
                    Arrays.stream(row, 2, 5).map(command -> command + 0.7).toArray());
        }
        assertThat(PlantModel.of(quiet.model(log)))
                .extracting(output -> output.paths().size())
                .containsExactly(2, 1);
    }

    @Test
    void aRelayAndAValveShareAPlant() {
        ControlSettings settings = ControlSettings.of(Map.of(
                "u1",
                new CommandLimits(-1, 1, -1).withLevels(-1, 1).withMinHold(3),
                "u2",
                new CommandLimits(-1, 1, 0, 0.2)));
        Rig rig = new Rig(CHAIN, model(CHAIN, CHAIN), settings, 0.3, 0.2);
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
