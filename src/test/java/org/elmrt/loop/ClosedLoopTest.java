package org.elmrt.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.ControlStatus.BAD_MEASUREMENT;
import static org.elmrt.control.ControlStatus.NO_SETPOINT;
import static org.elmrt.control.ControlStatus.SAFE;
import static org.elmrt.control.ControlStatus.STALE;
import static org.elmrt.control.ControlStatus.STOPPED;
import static org.elmrt.offline.simulate.Benchmark.HEATER;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.elmrt.control.Bench;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlState;
import org.elmrt.control.Pid;
import org.elmrt.control.Plants;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.respond.ClosedLoop;
import org.junit.jupiter.api.Test;

/** The closed loop on text frames, in simulated time. */
class ClosedLoopTest {
    private static final long PERIOD_NANOS = 5_000_000_000L;
    private static final ControlSettings SETTINGS = ControlSettings.of(new CommandLimits(0, 100, 0, 10));

    private final Bench bench = new Bench(HEATER);
    private Estimator model = Plants.model(HEATER);
    private ClosedLoop responder;
    private SimulatedLoop loop;

    private void start(ControlSettings settings, double setpoint, double staleAfter) {
        responder = new ClosedLoop(model, settings);
        responder.setpoints().order(new double[] {setpoint});
        loop = new SimulatedLoop(responder, new Watchdog(staleAfter));
    }

    private void startSettled() {
        start(SETTINGS, 50, Double.NaN);
        for (int i = 0; i < 200; i++) {
            step("");
        }
        assertThat(bench.output()).isCloseTo(50, within(0.5));
    }

    private void storePeriod() {
        Model plain = model.model();
        Signals s = plain.signals();
        Signals timed = new Signals(s.inputs(), s.targets(), s.taps(), 1, s.commands(), 5);
        model = model.with(new Model(timed, plain.hidden(), plain.time(), true, Map.of()), model.adaptation());
    }

    private List<Map<String, Double>> after(long nanos, String sent) {
        return parse(loop.after(nanos, sent.getBytes(UTF_8)));
    }

    private List<Map<String, Double>> replies() {
        return parse(loop.replies());
    }

    private static List<Map<String, Double>> parse(String replies) {
        return replies.lines()
                .map(line -> Arrays.stream(line.split(","))
                        .map(pair -> pair.split(":"))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> Double.valueOf(pair[1]))))
                .toList();
    }

    private Map<String, Double> step(String moreFields) {
        List<Map<String, Double>> replies = after(PERIOD_NANOS, "y:" + bench.read() + moreFields + "\n");
        assertThat(replies).hasSize(1);
        bench.apply(replies.get(0).get("u"));
        return replies.get(0);
    }

    private static Map<String, Double> safeBecause(int reason) {
        return Map.of("u", 0.0, "status", (double) (SAFE | reason));
    }

    @Test
    void withoutASetpointItIsSafeAndAMissingOneKeepsTheLast() {
        start(SETTINGS, Double.NaN, Double.NaN);
        for (int i = 0; i < 10; i++) {
            assertThat(step("")).containsEntry("u", 0.0);
        }
        assertThat(step("")).containsAllEntriesOf(safeBecause(NO_SETPOINT));
        step(",setpoint:55");
        for (int i = 0; i < 200; i++) {
            step(i % 2 == 0 ? "" : ",setpoint:nan");
        }
        assertThat(bench.output()).isCloseTo(55, within(0.5));
        assertThat(step("")).containsOnlyKeys("u", "y", "y_sd", "status").containsEntry("status", 0.0);
    }

    @Test
    void threeSilentPeriodsSendTheSafeCommandOnceWhateverTheRateLimit() {
        startSettled();
        assertThat(after(3 * PERIOD_NANOS - 1000, "")).isEmpty();
        assertThat(after(2000, "")).containsExactly(safeBecause(STALE));
        assertThat(after(100 * PERIOD_NANOS, "")).isEmpty();
        assertThat(step("")).containsEntry("status", (double) Status.HISTORY_FILLING);
        assertThat(bench.lastCommand()).isLessThanOrEqualTo(2);
    }

    @Test
    void linesThatAreNoSamplesDoNotPutOffTheGivenDeadline() {
        start(SETTINGS, 50, 7);
        step("");
        assertThat(after(PERIOD_NANOS, "booting...\n")).isEmpty();
        assertThat(after(PERIOD_NANOS / 2, "")).containsExactly(safeBecause(STALE));
    }

    @Test
    void theLoopsStateAndReasonReachTheTelemetry() {
        startSettled();
        assertThat(loop.telemetry().diagnosis(0).state()).isEqualTo(ControlState.MODEL);
        after(PERIOD_NANOS, "y:85\n");
        step("");
        assertThat(loop.telemetry().diagnosis(0).state()).isEqualTo(ControlState.MODEL);
        assertThat(loop.telemetry().lastOverride(0).explain("y")).startsWith("safe command: 'y' jumped to 85 from ");
    }

    @Test
    void anOldReadingIsNoGroundForACommand() {
        startSettled();
        assertThat(step(",setpoint:50,age:3")).containsAllEntriesOf(safeBecause(BAD_MEASUREMENT));
    }

    @Test
    void shutdownSendsTheSafeCommand() {
        startSettled();
        loop.stop();
        assertThat(replies()).containsExactly(safeBecause(STOPPED));
    }

    @Test
    void withoutAFallbackAnInternalErrorSendsTheSafeCommandAndThenEndsTheLoop() {
        start(SETTINGS.withoutFallback(), 50, Double.NaN);
        step("");
        model.readout().setWeight(0, 1, Double.NaN);
        assertThatThrownBy(() -> step("")).isInstanceOf(IllegalStateException.class);
        loop.stop();
        assertThat(replies())
                .containsExactly(safeBecause(Status.MODEL_FAULT), safeBecause(Status.MODEL_FAULT | STOPPED));
    }

    @Test
    void behindABacklogOnlyTheNewestFrameIsAnswered() {
        startSettled();
        double before = bench.lastCommand();
        List<Map<String, Double>> replies =
                after(2 * PERIOD_NANOS, "y:50,setpoint:70\ny:50.1,setpoint:70\ny:49.9,setpoint:30\n");
        assertThat(replies).hasSize(1);
        assertThat(replies.get(0).get("u")).isCloseTo(before - 10, within(1e-6));
    }

    @Test
    void framesAtAnotherRateGetTheSafeCommandAndAreNotLearned() {
        storePeriod();
        start(SETTINGS.withFallback(HEATER.tunedPid()), 50, Double.NaN);
        for (int i = 0; i < 12; i++) {
            after(PERIOD_NANOS / 3, "y:" + bench.read() + "\n");
        }
        long learned = model.samples();
        assertThat(after(PERIOD_NANOS / 3, "y:44\n")).containsExactly(safeBecause(Status.WRONG_RATE));
        assertThat(model.samples()).isEqualTo(learned);
    }

    @Test
    void aReloadGoesOnFromTheLastCommandAndSetpoint() {
        start(SETTINGS, Double.NaN, Double.NaN);
        for (int i = 0; i < 200; i++) {
            step(",setpoint:50");
        }
        double before = bench.lastCommand();
        ClosedLoop next = new ClosedLoop(Plants.model(HEATER), SETTINGS);
        loop.pump.replace(next);
        next.takeOver(responder);
        assertThat(step("").get("u")).isCloseTo(before, within(2.001));
        assertThat(bench.hold(
                                (measured, setpoint) -> after(PERIOD_NANOS, "y:" + measured + "\n")
                                        .get(0)
                                        .get("u"),
                                50,
                                100)
                        .worstError())
                .isLessThan(1);
    }

    @Test
    void takingOverFromAHandStartsAtItsCommand() {
        start(SETTINGS, 44, Double.NaN);
        assertThat(step(",u_applied:40").get("u")).isCloseTo(40, within(2.0));
    }

    @Test
    void aShadowLearnsAndAdvisesButNeverSendsTheCommand() {
        start(SETTINGS.withShadow(true), Double.NaN, Double.NaN);
        Pid driver = HEATER.pid();
        long trained = model.samples();
        Map<String, Double> reply = Map.of();
        for (int i = 0; i <= 300; i++) {
            double y = bench.read();
            double setpoint = i < 300 ? 50 : 35;
            reply = after(PERIOD_NANOS, "y:" + y + ",setpoint:" + setpoint + ",u_applied:" + bench.lastCommand() + "\n")
                    .get(0);
            assertThat(reply).containsKey("u_shadow").doesNotContainKey("u");
            if (i < 300) {
                bench.apply(driver.step(y, setpoint));
            }
        }
        assertThat(reply.get("u_shadow")).isCloseTo(bench.lastCommand() - 10, within(1e-6));
        assertThat(model.samples()).isGreaterThan(trained + 100);
        assertThat(after(10 * PERIOD_NANOS, "").get(0)).containsOnlyKeys("u_shadow", "status");
        loop.stop();
        assertThat(replies().get(0)).containsOnlyKeys("u_shadow", "status");
    }
}
