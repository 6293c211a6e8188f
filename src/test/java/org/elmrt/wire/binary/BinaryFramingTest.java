package org.elmrt.wire.binary;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.wire.Framing.Event.BAD;
import static org.elmrt.wire.Framing.Event.DUPLICATE;
import static org.elmrt.wire.Framing.Event.MISMATCH;
import static org.elmrt.wire.Framing.Event.NAMES;
import static org.elmrt.wire.Framing.Event.NOTE;
import static org.elmrt.wire.Framing.Event.SAMPLE;
import static org.elmrt.wire.binary.BoardChannel.Role.INPUT;
import static org.elmrt.wire.binary.BoardChannel.Role.OUTPUT;
import static org.elmrt.wire.binary.BoardChannel.Role.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;
import org.elmrt.wire.Schema.Field;
import org.elmrt.wire.Schema.Role;
import org.elmrt.wire.binary.BinaryBoard.Answer;
import org.junit.jupiter.api.Test;

class BinaryFramingTest {
    private static final long PERIOD = 10_000;
    private static final List<Field> FIELDS =
            List.of(new Field("a", Role.REQUIRED), new Field("b", Role.REQUIRED), new Field("y", Role.REFERENCE));
    private static final Schema SCHEMA = new Schema(FIELDS, List.of("y"), List.of(), false, 0);
    private static final BoardChannel A = new BoardChannel("a", INPUT);
    private static final BoardChannel B = new BoardChannel("b", INPUT, 0.25f, 100);
    private static final BoardChannel Y = new BoardChannel("y", REFERENCE);
    private static final Hello HELLO = hello(B, A, Y, new BoardChannel("y_sd", OUTPUT), new BoardChannel("y", OUTPUT));

    private BinaryHost host = new BinaryHost(SCHEMA);
    private BinaryBoard board = new BinaryBoard(HELLO);
    private long now;

    private static Hello hello(BoardChannel... channels) {
        return new Hello(PERIOD, List.of(channels));
    }

    private byte[] sample(int age) {
        now += PERIOD;
        return board.sample(now, age, 101.5, 2, 7);
    }

    private List<Answer> toBoard(byte[] bytes) {
        return board.receive(bytes, 0, bytes.length);
    }

    private String refusal(byte[] bytes) {
        return assertThrows(BadInputException.class, () -> host.feed(bytes)).getMessage();
    }

    @Test
    void channelsAreMatchedByName() {
        assertThat(host.feed(board.pendingHello(), sample(0))).containsExactly(NAMES, SAMPLE);
        assertThat(host.frame.values).containsExactly(2, 101.5, 7);
        assertThat(host.frame.age).isEqualTo(Frame.ABSENT);
        assertThat(host.frame.periodSeconds).isEqualTo(0.01);

        host.reply.estimates[0] = 6.5;
        host.reply.deviations[0] = 0.25;
        host.reply.status = 0x8001;
        assertThat(toBoard(host.answer(host.frame.sequence)))
                .usingRecursiveComparison()
                .withComparatorForType((x, y) -> Arrays.compare(x, y), double[].class)
                .isEqualTo(List.of(new Answer(false, 0, 10_000, 0x8001, new double[] {NaN, NaN, NaN, 0.25, 6.5})));
    }

    @Test
    void aFlagBeyondSixteenBitsStillReachesTheBoard() {
        host.feed(board.pendingHello(), sample(0));
        host.reply.status = Status.CLOCK_UNSET | Status.FROZEN;
        assertThat(toBoard(host.answer(0)).get(0).status()).isEqualTo(Status.WRONG_RATE | Status.FROZEN);
        host.reply.status = Detector.SETTLING;
        assertThat(toBoard(host.answer(0)).get(0).status()).isEqualTo(Status.HISTORY_FILLING);
    }

    @Test
    void whatIsNotFiniteOrDoesNotFitIsMissingInBothDirections() {
        host.feed(board.pendingHello(), board.sample(0, 0, 1e6, Double.POSITIVE_INFINITY, NaN));
        assertThat(Arrays.stream(host.frame.values)).allMatch(value -> value.isNaN());

        host.reply.estimates[0] = 1e300;
        assertThat(Arrays.stream(toBoard(host.answer(0)).get(0).values())).allMatch(value -> value.isNaN());
    }

    @Test
    void aBoardThatLacksAnInputIsRefusedAndNeverAnswered() {
        board = new BinaryBoard(hello(A, new BoardChannel("c", INPUT), Y));
        assertThat(refusal(board.pendingHello())).contains("sends [a, c, y]", "needs [a, b]");
        assertThat(host.feed(sample(0))).containsExactly(MISMATCH);
        assertThat(host.answer(0)).isEmpty();
    }

    @Test
    void aBoardThatWantsAnUnknownOutputOrRepeatsANameIsRefused() {
        assertThat(refusal(new BinaryBoard(hello(A, B, new BoardChannel("z", OUTPUT))).pendingHello()))
                .contains("takes [z]", "offers [y, y_sd]");
        assertThat(refusal(new BinaryBoard(hello(A, B, A)).pendingHello())).contains("twice");
    }

    @Test
    void aClosedLoopNeedsABoardThatTakesTheCommand() {
        host = new BinaryHost(new Schema(FIELDS, List.of("y"), List.of("u"), false, 0));
        assertThat(refusal(board.pendingHello())).contains("does not take the command");
    }

    @Test
    void shadowModeNeverFillsTheCommand() {
        host = new BinaryHost(new Schema(FIELDS, List.of("y"), List.of("u"), true, 0));
        board = new BinaryBoard(hello(B, A, Y, new BoardChannel("u", OUTPUT), new BoardChannel("u_shadow", OUTPUT)));
        host.feed(board.pendingHello(), sample(0));
        host.reply.commands[0] = 42;
        assertThat(Arrays.toString(toBoard(host.answer(0)).get(0).values())).endsWith("NaN, 42.0]");
    }

    @Test
    void anotherProtocolVersionIsRefused() {
        PacketWriter writer = new PacketWriter();
        ByteBuffer wire = ByteBuffer.allocate(32);
        writer.begin(0x21, 0, 0);
        writer.end(wire);
        assertThat(refusal(wire.array())).contains("speaks version 2");
    }

    @Test
    void aHostThatStartsLateAsksAndGetsOneHello() {
        board.pendingHello();
        assertThat(host.feed(sample(0), sample(0))).containsExactly(NOTE, NOTE);
        byte[] asks = host.said();
        toBoard(asks);
        assertThat(host.feed(board.pendingHello(), sample(0))).containsExactly(NAMES, SAMPLE);
        assertThat(host.frame.rebooted).isFalse();

        toBoard(asks);
        assertThat(board.pendingHello()).isEmpty();
    }

    @Test
    void aBoardThatCannotHearIsReported() {
        board.pendingHello();
        host.feed(sample(0));
        now += 1_000_000;
        assertThat(host.feed(sample(0))).containsExactly(BAD);
        assertThat(host.excerpt()).contains("no hello");
    }

    @Test
    void otherFirmwareIsNotReadWithTheOldHello() {
        host.feed(board.pendingHello(), sample(0));
        board = new BinaryBoard(hello(A, B, Y));
        board.pendingHello();
        assertThat(host.feed(sample(0))).containsExactly(NOTE);
        toBoard(host.said());
        host.feed(board.pendingHello(), board.sample(now, 0, 1, 102, 3));
        assertThat(host.frame.values).containsExactly(1, 102, 3);
        assertThat(host.frame.rebooted).isTrue();
    }

    @Test
    void lostRepeatedAndOvertakenSamplesAreToldApart() {
        byte[] first = sample(0);
        byte[] second = sample(0);
        sample(0);
        host.feed(board.pendingHello(), first, sample(0));
        assertThat(host.frame.lost).isEqualTo(2);
        assertThat(host.feed(first, second, sample(0))).containsExactly(DUPLICATE, DUPLICATE, SAMPLE);
        assertThat(host.frame.lost).isZero();
        assertThat(host.frame.rebooted).isFalse();
    }

    @Test
    void aTimerWrapIsNoRebootAndNoGap() {
        now = (1L << 32) - PERIOD - 5;
        host.feed(board.pendingHello(), sample(0), sample(0));
        assertThat(host.frame.rebooted).isFalse();
        assertThat(host.frame.lost).isZero();
        assertThat(host.frame.boardMicros).isEqualTo(now).isGreaterThan(1L << 32);
    }

    @Test
    void aRebootIsSeenWithOrWithoutItsHello() {
        host.feed(board.pendingHello(), sample(0), sample(0));
        board = new BinaryBoard(HELLO);
        now = 0;
        assertThat(host.feed(board.pendingHello(), sample(0))).containsExactly(NAMES, SAMPLE);
        assertThat(host.frame.rebooted).isTrue();
        host.feed(sample(0));
        assertThat(host.frame.rebooted).isFalse();

        board = new BinaryBoard(HELLO);
        assertThat(host.feed(sample(0))).containsExactly(SAMPLE);
        assertThat(host.frame.rebooted).isTrue();
    }

    @Test
    void aPauseOfTheBoardIsAGapThatNoReferenceSpans() {
        host.feed(board.pendingHello(), sample(0), sample(0), sample(2));
        assertThat(host.frame.age).isEqualTo(2);
        assertThat(host.frame.values[2]).isEqualTo(7);

        now += 3 * PERIOD;
        host.feed(sample(1));
        assertThat(host.frame.lost).isEqualTo(3);
        assertThat(host.frame.values[2]).isNaN();
        host.feed(sample(1));
        assertThat(host.frame.values[2]).isEqualTo(7);
    }

    @Test
    void aLateValueIsNeverTakenForAPresentInput() {
        board = new BinaryBoard(hello(B, new BoardChannel("a", REFERENCE), new BoardChannel("y", INPUT)));
        host.feed(board.pendingHello(), sample(0), sample(1));
        assertThat(Arrays.toString(host.frame.values)).isEqualTo("[NaN, 101.5, 7.0]");
        assertThat(host.frame.age).isEqualTo(Frame.ABSENT);
    }

    @Test
    void freezingSurvivesTheLossOfTheSampleThatChangedIt() {
        host.feed(board.pendingHello(), sample(0));
        assertThat(host.frame.learning).isEqualTo(Frame.Learning.UNCHANGED);
        for (boolean frozen : new boolean[] {true, false}) {
            board.freeze(frozen);
            sample(0);
            host.feed(sample(0));
            assertThat(host.frame.learning).isEqualTo(frozen ? Frame.Learning.FREEZE : Frame.Learning.RESUME);
        }
    }

    @Test
    void eachFramingIsAnsweredInKind() {
        byte[] line = "a:1,b:2\n".getBytes(UTF_8);
        assertThat(host.feed("boot\0\n".getBytes(UTF_8), line)).containsExactly(BAD, SAMPLE);
        assertThat(host.answer(Frame.ABSENT)).asString().isEqualTo("status:0\n");

        assertThat(host.feed(board.pendingHello(), line, sample(0))).containsExactly(NAMES, BAD, SAMPLE);
        assertThat(toBoard(host.answer(Frame.ABSENT))).singleElement().matches(Answer::unprompted);

        assertThat(host.feed("a:1,b:2\n".repeat(1000).getBytes(UTF_8)))
                .startsWith(BAD)
                .endsWith(SAMPLE);
    }

    @Test
    void lineEndsInsideTheFirstFrameAreNotNoise() {
        board = new BinaryBoard(new Hello(0x0d0a, HELLO.channels()));
        assertThat(host.feed(board.pendingHello())).containsExactly(NAMES);
    }

    @Test
    void aStreamWithFaultsAndRebootsAllocatesNothing() {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        stream.writeBytes(board.pendingHello());
        for (int i = 0; i < 100; i++) {
            byte[] sample = sample(i % 3);
            sample[9] ^= (byte) (i % 10 == 0 ? 0x40 : 0);
            stream.write(sample, 0, sample.length);
            stream.write(sample, 0, i % 7 == 0 ? sample.length : 0);
        }
        stream.writeBytes(new BinaryBoard(hello(A)).sample(0, 0, 1));
        ByteBuffer in = ByteBuffer.wrap(stream.toByteArray());
        ByteBuffer out = ByteBuffer.allocate(2 * host.framing.maxReplyBytes());
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // Linking and compiling allocate now and then; anything per frame would show in every round.
        for (int round = 0; round < 20; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (in.clear(); host.framing.decode(in, host.frame) != Framing.Event.NONE; out.clear()) {
                host.reply.sequence = host.frame.sequence;
                host.framing.encode(host.reply, out);
                host.framing.prompt(out);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }
}
