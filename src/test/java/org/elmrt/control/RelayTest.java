package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.elmrt.api.ElmController;
import org.elmrt.control.RelayLoop.Outcome;
import org.junit.jupiter.api.Test;

/** -Drelay.first and -Drelay.count choose the random plants. */
class RelayTest {
    private static final int FIRST = Integer.getInteger("relay.first", 0);
    private static final int COUNT = Integer.getInteger("relay.count", 8);
    private static final CommandLimits RANGE = new CommandLimits(-1, 1, -1);

    @Test
    void itErrsLessThanAThermostatForAboutAsManySwitches() {
        for (double[] levels : new double[][] {{-1, 1}, {-1, -0.3, 0.4, 1}}) {
            DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
            DoubleSummaryStatistics switches = new DoubleSummaryStatistics();
            for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
                RelayLoop loop = new RelayLoop(seed);
                Outcome ours = loop.run(LinearMachine.driver(loop.controller(RANGE.withLevels(levels))));
                Outcome peer = loop.thermostat();
                errors.accept(Math.log(ours.error() / peer.error()));
                switches.accept(Math.log((double) ours.switches() / peer.switches()));
            }
            System.out.printf(
                    "%d levels: error / thermostat's %.2f, worst %.2f; switches %.2f, worst %.2f%n",
                    levels.length,
                    Math.exp(errors.getAverage()),
                    Math.exp(errors.getMax()),
                    Math.exp(switches.getAverage()),
                    Math.exp(switches.getMax()));
            assertThat(Math.exp(errors.getAverage())).isLessThan(0.98);
            assertThat(Math.exp(switches.getAverage())).isLessThan(1.1);
        }
    }

    @Test
    void aLongHoldIsKeptAndLeavesNoOffset() {
        RelayLoop loop = new RelayLoop(2);
        ElmController controller = loop.controller(RANGE.withLevels(-1, 1).withMinHold(25));
        LinearMachine.Driver driver = LinearMachine.driver(controller);
        double[] offset = {0};
        Outcome outcome = loop.run((readings, setpoints, applied) -> {
            offset[0] += (readings[0] - 0.4) / (8 * loop.machine.hold);
            return driver.commands(readings, new double[] {0.4}, applied);
        });
        assertThat(outcome.shortest()).isGreaterThanOrEqualTo(25);
        assertThat(Math.abs(offset[0])).isLessThan(0.2 * outcome.error());
    }

    @Test
    void aLooseSensorEndsWithTheRelayMostlyOff() {
        for (int seed = FIRST; seed < FIRST + COUNT; seed++) {
            for (double stuck : new double[] {-0.4, 0}) {
                RelayLoop loop = new RelayLoop(seed);
                LinearMachine.Driver driver = LinearMachine.driver(
                        loop.controller(RANGE.withLevels(-1, 1).withMinHold(2)));
                SplittableRandom random = new SplittableRandom(seed);
                int hold = loop.machine.hold;
                double[] seen = {0, 0, 0};
                loop.run((readings, setpoints, applied) -> {
                    seen[1] = ++seen[0] < hold
                            ? readings[0]
                            : seen[1] + 0.05 * (stuck * loop.machine.paths[0][0].gain() - seen[1]);
                    seen[2] += seen[0] > 5 * hold && applied[0] > 0 ? 1.0 / (3 * hold) : 0;
                    double noise = seen[0] < hold ? 0 : loop.machine.noise * random.nextGaussian();
                    return driver.commands(new double[] {seen[1] + noise}, new double[] {0}, applied);
                });
                assertThat(seen[2]).as("seed " + seed + " at " + stuck).isLessThan(0.15);
            }
        }
    }

    @Property(seed = "1")
    void anActuatorKeepsToItsLevelsItsRateAndItsHold(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int hold = random.nextInt(1, 6);
        CommandLimits limits = new CommandLimits(0, 10, 0, random.nextBoolean() ? 4 : 10)
                .withLevels(7, 0, 3, 4, 10)
                .withMinHold(hold);
        Actuator actuator = new Actuator(limits);
        for (int k = 0, last = -hold; k < 100; k++) {
            double before = actuator.command();
            boolean safe = random.nextInt(10) == 0;
            double command = safe ? actuator.goSafe() : actuator.drive(random.nextDouble(-5, 15));
            assertThat(limits.levels()).contains(command);
            assertThat(
                            safe
                                    ? command == 0
                                    : Math.abs(command - before) <= limits.maxStep()
                                            && (command == before || k - last >= hold))
                    .isTrue();
            last = command == before ? last : k;
        }
    }

    @Test
    void levelsThatDoNotFitAreRefused() {
        assertThatThrownBy(() -> RANGE.withLevels(0, 1))
                .hasMessageContaining("safe command -1.0 is none of the levels");
        assertThatThrownBy(() -> RANGE.withLevels(-1, 2)).hasMessageContaining("do not all lie within the limits");
        assertThatThrownBy(() -> RANGE.withLevels(-1)).hasMessageContaining("different levels");
        assertThatThrownBy(() -> RANGE.withMinHold(2)).hasMessageContaining("only a level can be held");
        assertThatThrownBy(() -> new CommandLimits(0, 1, 0, 0.5).withLevels(0, 1))
                .hasMessageContaining("rate limit");
    }
}
