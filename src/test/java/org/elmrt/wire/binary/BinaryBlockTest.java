package org.elmrt.wire.binary;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BinaryBlockTest {
    private static final int PERIOD = 250;

    private final BinaryHost host = new BinaryHost(new Schema(
            List.of(new Schema.Field("x", Schema.Role.REQUIRED), new Schema.Field("y", Schema.Role.REFERENCE)),
            List.of("y"),
            List.of(),
            false,
            0));
    private final BinaryBoard board = new BinaryBoard(new Hello(
            PERIOD,
            List.of(
                    new BoardChannel("x", BoardChannel.Role.INPUT, 1, 0),
                    new BoardChannel("y", BoardChannel.Role.REFERENCE, 1, 0),
                    new BoardChannel("y", BoardChannel.Role.OUTPUT))));
    private int layout;

    @BeforeEach
    void greet() {
        byte[] hello = board.pendingHello();
        host.feed(hello);
        PacketReader reader = new PacketReader();
        reader.next(ByteBuffer.wrap(hello));
        layout = reader.u16(BinaryFormat.LAYOUT_AT);
    }

    /** Each sample has its number as x, and 7 as y. */
    private byte[] block(int first, int count, int clock, int age, int spareBytes) {
        PacketWriter writer = new PacketWriter();
        ByteBuffer payload =
                writer.begin(0x13, layout, age == 0 ? 0 : 2).putInt(first).putInt(clock);
        for (int i = 0; i < count; i++) {
            payload.putShort((short) (first + i)).putShort((short) 7);
            if (i == 0 && age != 0) {
                payload.putInt(age);
            }
        }
        payload.put(new byte[spareBytes]);
        ByteBuffer wire = ByteBuffer.allocate(BinaryFormat.MAX_WIRE_BYTES);
        writer.end(wire);
        return Arrays.copyOf(wire.array(), wire.position());
    }

    @Test
    void onlyTheFirstSampleHasTheAgeAndBytesRemainUntilTheLast() {
        host.feed(block(0, 10, 0, 0, 0));
        ByteBuffer in = ByteBuffer.wrap(block(10, 3, 10 * PERIOD, 4, 0));
        for (int i = 0; i < 3; i++) {
            assertThat(in.hasRemaining()).isTrue();
            assertThat(host.framing.decode(in, host.frame)).isEqualTo(Framing.Event.SAMPLE);
            assertThat(host.frame.values).containsExactly(10 + i, 7);
            assertThat(host.frame.age).isEqualTo(i == 0 ? 4 : Frame.ABSENT);
        }
        byte[] reply = host.answer(12);
        BinaryBoard.Answer answer = board.receive(reply, 0, reply.length).get(0);
        assertThat(List.of(answer.sequence(), answer.micros())).containsExactly(12, 10 * PERIOD);
    }

    @Test
    void aRepeatIsSkippedAndALostOrMalformedBlockIsAGap() {
        assertThat(host.feed(block(0, 64, 0, 0, 0))).hasSize(64).containsOnly(Framing.Event.SAMPLE);
        assertThat(host.feed(block(0, 64, 0, 0, 0))).containsOnly(Framing.Event.DUPLICATE);
        assertThat(host.feed(block(64, 8, 64 * PERIOD, 0, 1), block(72, 65, 72 * PERIOD, 0, 0)))
                .containsExactly(Framing.Event.BAD, Framing.Event.BAD);
        host.feed(block(137, 1, 137 * PERIOD, 0, 0));
        assertThat(host.frame.lost).isEqualTo(73);
    }

    @Test
    void burstsFromASensorWithItsOwnClockGetEvenTimesAtItsTrueRate() {
        List<Long> times = new ArrayList<>();
        for (int first = 0; first < 6400; first += 16) {
            // The sensor is 4 % slow, and its queue is read at every 64th sample.
            ByteBuffer in = ByteBuffer.wrap(block(first, 16, (first / 64 + 1) * 64 * 260, 0, 0));
            while (host.framing.decode(in, host.frame) == Framing.Event.SAMPLE) {
                assertThat(host.frame.lost).isZero();
                times.add(host.frame.boardMicros);
            }
        }
        assertThat(IntStream.range(1, 6400).mapToObj(i -> times.get(i) - times.get(i - 1)))
                .allMatch(step -> step > 0.75 * PERIOD && step < 1.25 * PERIOD);
        assertThat((times.get(6399) - times.get(3199)) / 3200.0).isBetween(259.9, 260.1);
    }
}
