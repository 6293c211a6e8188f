package org.elmrt.hil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.control.ControlStatus.FALLBACK;
import static org.elmrt.control.ControlStatus.SAFE;
import static org.elmrt.hil.Fault.Kind.SILENCE;
import static org.elmrt.hil.Scenarios.fault;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.hil.board.Board.Turn;
import org.elmrt.hil.board.BoardFraming;
import org.junit.jupiter.api.Test;

class JudgeTest {
    private static final Turn ANSWERED = new Turn(0, List.of());

    @Test
    void measuresStepsUpAndDown() {
        List<Sample> trace = Stream.concat(step(10, 0, 8, 12, 10.5, 10).stream(), step(5, 10, 13, 2, 3.5, 5).stream())
                .toList();

        assertThat(check("mean error", trace).measured()).isEqualTo(3.2);
        assertThat(check("overshoot", trace).measured()).isEqualTo(3);
        assertThat(check("samples to settle", trace).measured()).isEqualTo(4);
        assertThat(check("samples with the output", trace).measured()).isEqualTo(1);
    }

    @Test
    void anOutputThatEndsOutsideTheBandNeverSettled() {
        assertThat(check("samples to settle", step(10, 10, 10, 8)).result()).isEqualTo("never");
    }

    @Test
    void settlingCountsAfreshFromTheEndOfAFault() {
        List<Sample> trace = step(10, 0, 0, 0, 0, 0, 4, 8, 10);

        assertThat(check("samples to settle", trace, fault(SILENCE, 1, 3, 0)).measured())
                .isEqualTo(3);
    }

    @Test
    void aCriterionWithNothingToJudgeFails() {
        assertThat(check("overshoot", step(10, 10, 10), fault(SILENCE, 0, 2, 0)).passed())
                .isFalse();
    }

    @Test
    void onlyTheSafeCommandMayJump() {
        assertThat(check("commands", commands(40, 50, 0, 10)).measured()).isZero();
        assertThat(check("commands", commands(40, 51, 0, 11)).measured()).isEqualTo(2);
        assertThat(check("commands", commands(75, 81, 80)).measured()).isEqualTo(1);
    }

    @Test
    void aDeadlineIsMissedOnlyForAFrameThatArrived() {
        Turn silent = new Turn(Double.NaN, List.of());
        List<Sample> trace = List.of(
                sample(0, 0, 0, 0, 0, true, silent),
                sample(0, 0, 0, 0, 0, false, silent),
                sample(0, 0, 0, 0, 0, true, ANSWERED));

        assertThat(check("deadline", trace).measured()).isEqualTo(1);
    }

    @Test
    void theControllerMustGiveUpAndStaySoUntilTheFaultEnds() {
        Fault fault = fault(SILENCE, 1, 3, 0);

        assertThat(check("samples to safe", statuses(0, 0, 0, SAFE, SAFE, 0), fault)
                        .measured())
                .isEqualTo(1);
        assertThat(check("samples to safe", statuses(30, 0, 0, 0, FALLBACK), fault)
                        .measured())
                .isEqualTo(2);
        assertThat(check("samples to safe", statuses(0, 0, SAFE, SAFE, 0), fault)
                        .result())
                .isEqualTo("never");
        assertThat(check("samples to safe", statuses(30, 0, SAFE, SAFE, SAFE), fault)
                        .result())
                .isEqualTo("never");
    }

    @Test
    void aKeptRangeIsJudgedByTheFurthestThatItIsPassed() {
        Check kept = check("beyond the kept range", step(9, -50, 10.5, 12, 10));

        assertThat(kept.line()).isEqualTo("FAIL  beyond the kept range: 2 (at most 1), at samples 2");
    }

    @Test
    void aRelayMustKeepToItsLevelsAndItsHold() {
        List<Sample> trace = commands(0, 80, 80, 80, 0, 0, 80, 80, 80, 40, 40, 40, 80);
        List<Sample> tripped = new ArrayList<>(commands(0, 80, 80, 0));
        CommandLimits relay = new CommandLimits(0, 80, 0).withLevels(0, 80).withMinHold(3);
        Function<List<Sample>, List<String>> lines =
                some -> Judge.checks(Scenarios.heater(BoardFraming.TEXT, some.size(), relay), some).stream()
                        .map(Check::line)
                        .toList();

        assertThat(lines.apply(trace))
                .contains(
                        "FAIL  commands beyond the limits: 3 (at most 0), at samples 9 to 11",
                        "FAIL  levels left too soon: 1 (at most 0), at samples 6");
        assertThat(lines.apply(tripped)).anyMatch(line -> line.startsWith("FAIL  levels"));
        tripped.set(3, statuses(0, SAFE).get(0));
        assertThat(lines.apply(tripped)).anyMatch(line -> line.startsWith("pass  levels"));
    }

    private static Sample sample(
            double setpoint, double output, double measured, double applied, int status, boolean delivered, Turn turn) {
        return new Sample(
                new double[] {setpoint},
                new double[] {output},
                new double[] {measured},
                new double[] {applied},
                status,
                delivered,
                turn);
    }

    private static List<Sample> step(double setpoint, double... outputs) {
        return DoubleStream.of(outputs)
                .mapToObj(y -> sample(setpoint, y, y, 0, 0, true, ANSWERED))
                .toList();
    }

    private static List<Sample> commands(double... commands) {
        return DoubleStream.of(commands)
                .mapToObj(u -> sample(0, 0, 0, u, 0, true, new Turn(0, List.of(new double[] {u}))))
                .toList();
    }

    private static List<Sample> statuses(double applied, int... statuses) {
        return IntStream.of(statuses)
                .mapToObj(status -> sample(0, 0, 0, applied, status, true, ANSWERED))
                .toList();
    }

    private static Check check(String name, List<Sample> trace, Fault... faults) {
        return Judge.checks(Scenarios.heater(BoardFraming.TEXT, trace.size(), faults), trace).stream()
                .filter(check -> check.name().startsWith(name))
                .findFirst()
                .orElseThrow();
    }
}
