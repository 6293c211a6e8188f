package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.ControlStatus.BAD_MEASUREMENT;
import static org.elmrt.control.ControlStatus.FALLBACK;
import static org.elmrt.control.ControlStatus.MODEL_DISTRUSTED;
import static org.elmrt.control.ControlStatus.SAFE;
import static org.elmrt.offline.simulate.Benchmark.HEATER;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.api.ElmController;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A heater that is off when safe. */
class FailSafeTest {
    private static final ControlSettings PLAIN = ControlSettings.of(new CommandLimits(0, 100, 0));
    private static final ControlSettings WITH_PID = PLAIN.withFallback(HEATER.tunedPid());
    private static final double SETPOINT = 50;

    private final Estimator model = Plants.model(HEATER);
    private final Bench bench = new Bench(HEATER);

    private ElmController settled(ControlSettings settings) {
        ElmController controller = new ElmController(model, settings);
        bench.hold(controller::step, SETPOINT, 300);
        assertThat(controller.status()).isZero();
        return controller;
    }

    private double step(ElmController controller) {
        return bench.apply(controller.step(bench.read(), SETPOINT));
    }

    /** Steps until these flags are all set, or all clear, and returns the samples that took. */
    private int runUntil(ElmController controller, int flags, boolean set) {
        for (int samples = 1; samples <= 2000; samples++) {
            step(controller);
            if ((controller.status() & flags) == (set ? flags : 0)) {
                return samples;
            }
        }
        throw new AssertionError("the status stayed " + controller.status());
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, 1e300, -127, 85, 30})
    void aBadReadingGoesSafeAtOnceEvenWithAPidAndIsNotLearned(double reading) {
        ElmController controller = settled(WITH_PID);
        bench.hold(controller::step, 55, 40);
        long learned = model.samples();
        assertThat(controller.step(reading, 55)).isZero();
        assertThat(controller.status() & (SAFE | BAD_MEASUREMENT | FALLBACK)).isEqualTo(SAFE | BAD_MEASUREMENT);
        assertThat(model.samples()).isEqualTo(learned);
        bench.apply(0);
        controller.step(bench.read(), 55);
        assertThat(controller.diagnosis().state())
                .as("after the next sound reading")
                .isEqualTo(ControlState.MODEL);
    }

    @Test
    void aLiveReadingThatJumpsGetsOnlyShortPulsesAndTheColdPlantAfterItIsDriven() {
        ElmController controller = settled(PLAIN);
        for (int i = 0; i < 1000; i++) {
            bench.apply(controller.step(0.01 * (i % 3), SETPOINT));
            assertThat(controller.diagnosis().reason()).isEqualTo(Reason.JUMP);
            assertThat(bench.output()).isLessThan(SETPOINT + 5);
        }
        assertThat(controller.diagnosis().explain("y")).contains("'y' jumped to 0", "from ", "check the sensor");
        bench.hold(controller::step, SETPOINT, 200);
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
    }

    @ParameterizedTest
    @CsvSource({"0, -127", "300, -127", "300, 0", "300, 35", "300, 85"})
    void aFaultCodeGetsNoPulse(int soundSamples, int code) {
        ElmController controller = new ElmController(model, PLAIN);
        bench.hold(controller::step, SETPOINT, soundSamples);
        for (int i = 0; i < 2000; i++) {
            assertThat(bench.apply(controller.step(code, SETPOINT))).isZero();
        }
        assertThat(controller.diagnosis().explain("y")).contains("exactly " + code, "fault code");
        bench.hold(controller::step, SETPOINT, 200);
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
    }

    @Test
    void aLiveReadingBeyondThePlantsReachIsTestedAndThenDriven() {
        ElmController controller = new ElmController(model, PLAIN);
        bench.hold((reading, setpoint) -> controller.step(reading - 170, setpoint - 170), SETPOINT, 600);
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
    }

    @Test
    void aJumpFromAFirstReadingNamesThatReading() {
        ElmController controller = new ElmController(model, PLAIN);
        controller.step(-127, SETPOINT);
        controller.step(20, SETPOINT);
        assertThat(controller.diagnosis().explain("y")).contains("jumped to 20 from -127");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void framesThatPiledUpAreNotHeldAgainstTheModel(int answeredBefore) {
        Controller controller = new Controller(model, PLAIN);
        double command = bench.lastCommand();
        for (int k = -answeredBefore; k < 400; k++) {
            controller.setpoints().offer(0, k < 0 ? 45 : SETPOINT);
            controller.observe(new double[] {bench.read()}, new double[] {command}, new double[0]);
            if (k < 0 || k >= 100) {
                controller.act();
                command = controller.command(0);
                assertThat(controller.diagnosis(0).state()).as("sample " + k).isEqualTo(ControlState.MODEL);
            }
            bench.apply(command);
        }
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
    }

    @Test
    void aSensorsPowerOnValueDoesNotLockOutAColdPlant() {
        ElmController controller = new ElmController(model, PLAIN);
        for (int i = 0; i < 3; i++) {
            controller.step(85, SETPOINT);
        }
        double command = 0;
        for (int i = 0; i < 15; i++) {
            command = controller.step(5 + 0.1 * (i % 2), SETPOINT);
        }
        assertThat(command).isGreaterThan(50);
    }

    @Test
    void whatWasLearnedOfADeadActuatorDoesNotOutliveItsRepair() {
        Bench fan = new Bench(Plants.NEGATIVE);
        ElmController controller =
                new ElmController(Plants.model(Plants.NEGATIVE), ControlSettings.of(Plants.limits(Plants.NEGATIVE)));
        fan.run(controller::step, Plants.NEGATIVE.schedule(1000), false);
        fan.actuator = command -> 0;
        fan.run(controller::step, Plants.NEGATIVE.schedule(600), false);
        fan.actuator = command -> command;
        fan.hold(controller::step, 99_000, 1000);
        assertThat(fan.hold(controller::step, 99_000, 100).error()).isLessThan(Plants.NEGATIVE.noise());
    }

    @Test
    void aDeadActuatorIsFoundOnALossyLinkToo() {
        ElmController controller = settled(PLAIN);
        bench.actuator = command -> 0;
        for (int i = 0; i < 40 && (controller.status() & MODEL_DISTRUSTED) == 0; i++) {
            bench.hold(controller::step, SETPOINT, 4);
            controller.gap(1);
            bench.apply(bench.lastCommand());
        }
        assertThat(controller.status() & MODEL_DISTRUSTED).isNotZero();
    }

    /** With a disturbance that lay within about 3 of 0 in the log. */
    private static ElmController inARoom() {
        Random room = new Random(2);
        double[][] log = Arrays.stream(HEATER.trainingLog(600, 1))
                .map(row -> new double[] {row[0], row[1], room.nextGaussian()})
                .toArray(double[][]::new);
        return new ElmController(Plants.model(List.of("y", "u", "d"), log), WITH_PID);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 150})
    void aDisturbanceMayDriftFarFromTheLogButNotJumpThere(double first) {
        ElmController controller = inARoom();
        for (int k = 0; k < 300; k++) {
            bench.apply(controller.step(bench.read(), SETPOINT, new double[] {first + k}));
        }
        assertThat(controller.status()).isEqualTo(Status.OUT_OF_RANGE);
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
        for (int k = 0; k < 6; k++) {
            bench.apply(controller.step(bench.read(), SETPOINT, new double[] {-999}));
        }
        assertThat(controller.status() & (FALLBACK | BAD_MEASUREMENT)).isEqualTo(FALLBACK | BAD_MEASUREMENT);
    }

    @Test
    void aDisturbanceThatStaysMissingHandsOverToThePid() {
        ElmController controller = inARoom();
        bench.hold((measured, setpoint) -> controller.step(measured, setpoint, new double[] {0}), SETPOINT, 100);
        for (int missing = 1; missing <= 6; missing++) {
            bench.apply(controller.step(bench.read(), SETPOINT, new double[] {Double.NaN}));
            assertThat(controller.status())
                    .isEqualTo(Status.INPUT_HELD | (missing > 5 ? FALLBACK | BAD_MEASUREMENT : 0));
        }
    }

    @Test
    void anImplausibleSetpointIsNotChased() {
        ElmController controller = settled(WITH_PID);
        assertThat(controller.step(bench.read(), 5000)).isZero();
        assertThat(controller.step(bench.read(), Double.NaN)).isZero();
        assertThat(controller.status()).isEqualTo(SAFE | ControlStatus.NO_SETPOINT);
        assertThat(runUntil(controller, SAFE, false)).isOne();
    }

    @Test
    void anImpossibleAppliedCommandIsNotBelieved() {
        Controller told = new Controller(model.copy(), PLAIN);
        Controller untold = new Controller(model, PLAIN);
        told.setpoints().offer(0, SETPOINT);
        untold.setpoints().offer(0, SETPOINT);
        for (int k = 0; k < 100; k++) {
            double reading = bench.read();
            told.observe(new double[] {reading}, new double[] {k == 30 ? -900 : Double.NaN}, new double[0]);
            untold.observe(new double[] {reading}, new double[] {Double.NaN}, new double[0]);
            told.act();
            untold.act();
            assertThat(told.command(0)).isEqualTo(bench.apply(untold.command(0)));
            assertThat(told.status() - untold.status()).isEqualTo(k == 30 ? Status.OUT_OF_RANGE : 0);
        }
    }

    @Test
    void aDisturbancesFaultCodeDoesNotSpoilTheModel() {
        Random random = new Random(1);
        double[][] log = new double[1000][];
        double y = 0;
        for (int k = 0; k < log.length; k++) {
            double u = k % 13 == 0 ? random.nextDouble(-1, 1) : log[k - 1][2];
            double d = k % 29 == 0 ? random.nextDouble(-0.1, 0.1) : log[k - 1][1];
            log[k] = new double[] {y + 0.003 * random.nextGaussian(), d, u};
            y += (u + d - y) / 8;
        }
        Estimator fedForward = Plants.model(List.of("y", "d", "u"), log);
        ElmController controller = new ElmController(fedForward, ControlSettings.of(new CommandLimits(-1, 1, 0)));
        y = 0;
        for (int k = 0; k < 300; k++) {
            double[] d = {k >= 100 && k < 115 ? -1.9 : 0};
            y += (controller.step(y + 0.003 * random.nextGaussian(), 0.2, d) - y) / 8;
            assertThat(k < 50 ? 0.2 : y).as("sample " + k).isCloseTo(0.2, within(0.1));
        }
    }

    @Test
    void theUsersPlausibleRangeWins() {
        ElmController controller = settled(PLAIN.withPlausible(10, 52));
        assertThat(controller.step(52.1, SETPOINT)).isZero();
        assertThat(controller.status() & BAD_MEASUREMENT).isNotZero();
    }

    @Test
    void aNoisySensorThatFreezesIsCaughtAtTheSetpoint() {
        ElmController controller = settled(PLAIN);
        double frozen = bench.read();
        for (int i = 0; i < 12; i++) {
            bench.apply(controller.step(frozen, SETPOINT));
        }
        for (int i = 0; i < 500; i++) {
            bench.apply(controller.step(frozen, SETPOINT));
            assertThat(controller.diagnosis().reason()).isEqualTo(Reason.FROZEN);
            assertThat(bench.output()).isLessThan(SETPOINT + 1);
        }
        assertThat(runUntil(controller, SAFE, false)).isLessThan(5);
    }

    @Test
    void aCoarseSensorMayRepeatItselfUntilThePlantShouldHaveMoved() {
        ElmController controller = new ElmController(model, PLAIN);
        DoubleBinaryOperator coarse = (measured, setpoint) -> controller.step(Math.rint(bench.output()), setpoint);
        bench.hold(coarse, SETPOINT, 200);
        for (int i = 0; i < 3000; i++) {
            bench.hold(coarse, SETPOINT, 1);
            assertThat(controller.status()).isZero();
        }
        for (int i = 0; i < 100; i++) {
            bench.apply(controller.step(SETPOINT, 60));
        }
        assertThat(bench.lastCommand()).isZero();
        assertThat(controller.diagnosis().reason()).isEqualTo(Reason.NO_ANSWER);
    }

    @Test
    void controlReturnsFromTheSafeCommandWithoutABump() {
        ElmController controller = settled(PLAIN);
        bench.apply(controller.step(Double.NaN, SETPOINT));
        assertThat(step(controller)).isEqualTo(2);
        assertThat(step(controller)).isEqualTo(6);
        bench.hold(controller::step, SETPOINT, 100);
        assertThat(bench.output()).isCloseTo(SETPOINT, within(0.5));
    }

    @Test
    void aDeadActuatorIsNotLearnedAwayAndIsTriedEverMoreRarely() {
        ElmController controller = settled(PLAIN);
        bench.actuator = command -> 0;
        assertThat(runUntil(controller, MODEL_DISTRUSTED | SAFE, true)).isLessThan(120);
        assertThat(bench.lastCommand()).isZero();
        int lastPause = 0;
        for (int pulse = 0; pulse < 4; pulse++) {
            int pause = runUntil(controller, SAFE, false);
            assertThat(controller.diagnosis().state()).isEqualTo(ControlState.PULSING);
            assertThat(pause).isGreaterThan(lastPause);
            assertThat(runUntil(controller, SAFE, true)).isLessThan(pause / 8);
            lastPause = pause;
        }
    }

    @Test
    void aModelThatLeavesASoundPlantAloneGivesWayToTheDerivedPidAndIsRestored() {
        ElmController controller = settled(PLAIN);
        controller.setLearning(false);
        model.readout().setWeight(0, 1, -model.readout().weight(0, 1));
        runUntil(controller, FALLBACK, true);
        assertThat(controller.diagnosis().reason()).isEqualTo(Reason.MODEL_WRONG);
        assertThat(model.readout().weight(0, 1)).isPositive();
        runUntil(controller, FALLBACK, false);
        assertThat(bench.hold(controller::step, SETPOINT, 300).worstError()).isLessThan(0.5);
        assertThat(controller.status() & ~Status.FROZEN).isZero();
    }

    @Test
    void withoutAFallbackAnInternalErrorGoesSafeForGood() {
        ElmController controller = settled(PLAIN.withoutFallback());
        model.readout().setWeight(0, 1, Double.NaN);
        for (int i = 0; i < 20; i++) {
            assertThat(step(controller)).isZero();
            assertThat(controller.status()).isEqualTo(SAFE | Status.MODEL_FAULT);
        }
        assertThat(controller.failure()).hasMessageContaining("not finite");
    }

    @Test
    void afterAnInternalErrorThePidKeepsTheSetpointWhileItHasAMeasurement() {
        ElmController controller = settled(PLAIN);
        model.readout().setWeight(0, 1, Double.NaN);
        bench.hold(controller::step, 45, 300);
        assertThat(controller.status()).isEqualTo(FALLBACK | Status.MODEL_FAULT);
        assertThat(bench.output()).isCloseTo(45, within(0.5));
        assertThat(controller.step(Double.NaN, 45)).isZero();
    }

    @Test
    void neitherACheckpointsHistoryNorTheTimeBeforeAGapReachesTheCommands() {
        Estimator used = Plants.model(HEATER);
        used.setLearning(false);
        for (int i = 0; i < 20; i++) {
            used.predict(new double[] {100});
            used.learn(0, new double[] {65});
        }
        model.setLearning(false);
        ElmController fresh = new ElmController(model, PLAIN);
        ElmController other = new ElmController(used, PLAIN);
        other.applied(100);
        other.step(65, SETPOINT);
        other.stop();
        fresh.step(30, SETPOINT);
        fresh.stop();
        for (int i = 0; i < 40; i++) {
            double reading = bench.read();
            assertThat(other.step(reading, SETPOINT)).isEqualTo(bench.apply(fresh.step(reading, SETPOINT)));
            assertThat((other.status() & Status.HISTORY_FILLING) != 0).isEqualTo(i < 4);
        }
    }

    @Test
    void losingATenthOfTheSamplesCostsLittle() {
        ElmController controller = new ElmController(model, PLAIN);
        Random random = new Random(1);
        double lossy = bench.track((measured, setpoint) -> {
                    if (random.nextDouble() < 0.1) {
                        controller.gap(1);
                        return bench.lastCommand();
                    }
                    return controller.step(measured, setpoint);
                })
                .error();
        assertThat(lossy)
                .isLessThan(1.1
                        * new Bench(HEATER)
                                .track(new ElmController(Plants.model(HEATER), PLAIN)::step)
                                .error());
    }

    @Test
    void itLearnsFromTheCommandThatReallyActed() {
        ElmController controller = new ElmController(model, PLAIN);
        bench.actuator = command -> Math.min(command, 45);
        double squares = 0;
        for (int i = 0; i < 1000; i++) {
            controller.applied(Math.min(bench.lastCommand(), 45));
            double truth = bench.output();
            bench.apply(controller.step(bench.read(), i / 50 % 2 == 0 ? 35 : 45));
            squares += Math.pow(controller.estimate() - truth, 2);
        }
        assertThat(Math.sqrt(squares / 1000)).isLessThan(0.5 * HEATER.noise());
        assertThat(Plants.response(model).gain())
                .isCloseTo(Plants.response(Plants.model(HEATER)).gain(), within(0.1));
    }

    @Property(tries = 40, seed = "1")
    void whateverComesInTheLimitsHold(@ForAll long seed, @ForAll boolean withPid) {
        Random random = new Random(seed);
        CommandLimits limits = new CommandLimits(10, 80, 15, random.nextDouble(0.5, 30));
        ControlSettings settings = ControlSettings.of(limits);
        ElmController controller =
                new ElmController(Plants.model(HEATER), withPid ? settings.withFallback(HEATER.tunedPid()) : settings);
        double[] oddities = {Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -1e-300, 0, 120, 47};
        double last = limits.safe();
        double setpoint = SETPOINT;
        for (int i = 0; i < 600; i++) {
            double odd = oddities[random.nextInt(oddities.length)];
            int event = i == 0 ? -1 : random.nextInt(60);
            setpoint = event == 0 ? odd : event == 1 ? random.nextDouble(20, 70) : setpoint;
            if (event == 2) {
                controller.gap(random.nextInt(10));
            } else if (event == 3) {
                controller.applied(odd);
            }
            double command = bench.apply(controller.step(event == 4 ? odd : bench.read(), setpoint));
            assertThat(command).isBetween(limits.low(), limits.high());
            if ((controller.status() & SAFE) != 0) {
                assertThat(command).isEqualTo(limits.safe());
            } else if (event != 3 || last != limits.safe()) {
                assertThat(Math.abs(command - last)).isLessThanOrEqualTo(limits.maxStep() + 1e-9);
            }
            last = command;
        }
        assertThat(controller.failure()).isNull();
    }
}
