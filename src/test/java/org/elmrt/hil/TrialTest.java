package org.elmrt.hil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.elmrt.hil.Scenarios.fault;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.hil.Fault.Kind;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.hil.board.LoopCable;
import org.elmrt.loop.Responder;
import org.elmrt.loop.Watchdog;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fault as the real loop meets it. One frame at rest comes first, so sample k is sent at second k + 1. */
class TrialTest {

    private final List<Long> seconds = new ArrayList<>();
    private final List<Double> readings = new ArrayList<>();
    private double command = 40;
    private long lost;
    private int gaps;

    @ParameterizedTest
    @EnumSource
    void withoutFaultsEveryFrameIsAnsweredAndItsCommandActs(BoardFraming framing) {
        command = 70;
        List<Sample> trace = run(framing, 30);

        assertThat(trace)
                .allMatch(sample -> sample.delivered() && sample.turn().wasAnswered() && sample.applied()[0] == 70);
        assertThat(trace.get(29).outputs()[0]).isGreaterThan(trace.get(0).outputs()[0] + 5);
    }

    @Test
    void sensorFaultsChangeTheReadingsAndLeaveThePlantAlone() {
        List<Sample> trace = run(
                BoardFraming.TEXT,
                40,
                fault(Kind.STUCK, 2, 3, 0),
                fault(Kind.MISREAD, 6, 1, Double.NaN),
                fault(Kind.NOISE, 10, 30, 20));

        assertThat(readings.subList(3, 6)).containsOnly(readings.get(2));
        assertThat(readings.get(6)).isNotEqualTo(readings.get(2));
        assertThat(readings.get(7)).isNaN();
        assertThat(readings.subList(11, 41)).anyMatch(reading -> reading > 60);
        assertThat(trace).allMatch(sample -> Math.abs(sample.outputs()[0] - 43.97) < 0.01);
    }

    @ParameterizedTest
    @EnumSource(names = {"DROP", "CORRUPT", "SILENCE"})
    void theHostCountsTheFramesThatNeverCame(Kind kind) {
        List<Sample> trace = run(BoardFraming.BINARY, 8, fault(kind, 2, 3, 1));

        assertThat(seconds).containsExactly(0L, 1L, 2L, 6L, 7L, 8L);
        assertThat(lost).isEqualTo(3);
        assertThat(trace).allMatch(sample -> sample.delivered() == sample.turn().wasAnswered());
    }

    @Test
    void delayedFramesKeepTheirOrderAndTheirRepliesAreNotTakenForFreshOnes() {
        List<Sample> trace = run(BoardFraming.BINARY, 8, fault(Kind.DELAY, 2, 3, 2));

        assertThat(seconds).containsExactly(0L, 1L, 2L, 5L, 6L, 7L, 7L, 7L, 8L);
        assertThat(trace.subList(2, 6))
                .noneMatch(sample -> sample.delivered() || sample.turn().wasAnswered());
    }

    @Test
    void aRebootingBoardIsSafeAndTheHostSeesABreak() {
        List<Sample> trace = run(BoardFraming.BINARY, 6, fault(Kind.REBOOT, 2, 2, 0));

        assertThat(trace).map(sample -> sample.applied()[0]).containsExactly(40.0, 40.0, 0.0, 0.0, 40.0, 40.0);
        assertThat(gaps).isPositive();
    }

    @Test
    void aHostThatSendsNoCommandIsAnErrorAndNoPass() {
        command = Double.NaN;

        assertThatThrownBy(() -> run(BoardFraming.TEXT, 5)).hasMessageStartingWith("no command came");
    }

    private List<Sample> run(BoardFraming framing, int samples, Fault... faults) {
        cable = new LoopCable(new Witness(), new Watchdog());
        return new Trial(Scenarios.heater(framing, samples, faults), cable).run();
    }

    private LoopCable cable;

    private final class Witness implements Responder {
        @Override
        public Schema schema() {
            return new Schema(List.of(new Schema.Field("y", Schema.Role.REQUIRED)), List.of(), List.of("u"), false, 0);
        }

        @Override
        public boolean answer(Frame sample, Reply reply) {
            seconds.add(cable.nowNanos() / 1_000_000_000);
            readings.add(sample.values[0]);
            reply.commands[0] = command;
            return true;
        }

        @Override
        public void note(Frame message) {
            if (message.overtaken) {
                answer(message, new Reply(schema()));
            }
        }

        @Override
        public boolean gap(long frames, boolean counted) {
            gaps++;
            lost += frames;
            return false;
        }
    }
}
