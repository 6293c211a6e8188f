package org.elmrt.modbus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.elmrt.channel.BusHealth;
import org.elmrt.control.ControlStatus;
import org.elmrt.learn.Status;
import org.elmrt.link.LineSettings;
import org.elmrt.link.Link;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that no sound server makes, from a unit in memory that answers every register with its address. */
@Timeout(60)
class ModbusChannelTest {
    private static final Schema SCHEMA = new Schema(
            List.of(
                    new Schema.Field("y", Schema.Role.REQUIRED),
                    new Schema.Field("z", Schema.Role.REQUIRED),
                    new Schema.Field("u_applied", Schema.Role.OPTIONAL)),
            List.of("y"),
            List.of("u"),
            false,
            0.001);

    private final Unit unit = new Unit();
    private final List<String> log = new ArrayList<>();
    private final Frame frame = new Frame(SCHEMA);
    private final Reply reply = new Reply(SCHEMA);
    private ModbusChannel channel = open(115_200, 2);

    private static final class Unit implements Link {
        final ByteBuffer waiting = ByteBuffer.allocate(4096);
        final byte[] answer = new byte[256];
        final int[] holding = new int[16];
        UnaryOperator<byte[]> spoil;
        boolean takesWrites = true;
        int deafAddress = -1;
        boolean echoes;
        int requests;
        long answeredNanos;
        long shortestSilenceNanos = Long.MAX_VALUE;

        @Override
        public boolean write(byte[] request, int offset, int length) {
            if (requests++ > 0) {
                shortestSilenceNanos = Math.min(shortestSilenceNanos, System.nanoTime() - answeredNanos);
            }
            waiting.put(request, 0, echoes ? length : 0);
            System.arraycopy(request, 0, answer, 0, 6);
            int end = 6;
            if (request[1] == 4) {
                answer[2] = (byte) (2 * request[5]);
                end = 3;
                for (int i = 0; i < request[5]; i++) {
                    answer[end++] = 0;
                    answer[end++] = (byte) (request[3] + i);
                }
            } else if (takesWrites && request[3] != deafAddress) {
                holding[request[3]] = (request[4] & 0xff) << 8 | (request[5] & 0xff);
            } else {
                return true;
            }
            int crc = Request.crc(answer, 0, end);
            answer[end++] = (byte) crc;
            answer[end++] = (byte) (crc >> 8);
            if (spoil == null) {
                waiting.put(answer, 0, end);
            } else {
                waiting.put(spoil.apply(Arrays.copyOf(answer, end)));
            }
            return true;
        }

        /** A byte at a time, so that every partial reply is seen. */
        @Override
        public int available() {
            return Math.min(1, waiting.position());
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            waiting.flip().get(bytes, offset, length).compact();
            answeredNanos = System.nanoTime();
            return length;
        }

        @Override
        public void close() {}
    }

    private static Point point(String name, DataTable table, int address) {
        return new Point(name, 1, table, address, DataType.UINT16, false, 1, 0);
    }

    private ModbusChannel open(int baud, int addressOfZ) {
        ModbusChannel opened = new ModbusChannel(
                unit,
                new BusSettings(
                        new LineSettings(baud),
                        Double.NaN,
                        0.3,
                        List.of(
                                new BusSettings.Read(point("y", DataTable.INPUT, 1), Double.NaN, false),
                                new BusSettings.Read(point("z", DataTable.INPUT, addressOfZ), Double.NaN, false)),
                        List.of(
                                new BusSettings.Write(point("u", DataTable.HOLDING, 10), Double.NaN, false),
                                new BusSettings.Write(point("y", DataTable.HOLDING, 11), 99, false))),
                SCHEMA,
                log::add);
        opened.open();
        return opened;
    }

    private double[] poll() {
        do {
            channel.receive();
        } while (channel.next(frame) != Framing.Event.SAMPLE);
        return frame.values;
    }

    private void send(double command, int status) {
        reply.commands[0] = command;
        reply.estimates[0] = 7;
        reply.status = status;
        channel.send(reply);
        channel.flush(false);
    }

    @Test
    void hasTheCataloguedCheckValue() {
        assertThat(Request.crc("123456789".getBytes(UTF_8), 0, 9)).isEqualTo(0x4b37);
    }

    @Test
    void mergesNeighboursButBridgesNoGapAndKeepsTheLineSilentBetweenFrames() {
        assertThat(poll()).startsWith(1, 2);
        assertThat(unit.requests).isOne();
        channel = open(9600, 3);
        assertThat(poll()).startsWith(1, 3);
        assertThat(unit.requests).isEqualTo(3);
        assertThat(unit.shortestSilenceNanos).isGreaterThanOrEqualTo((long) (3.5 * 11e9 / 9600));
    }

    @Test
    void splitsARunThatOneRequestCannotHold() {
        List<BusSettings.Read> reads = IntStream.range(0, 63)
                .mapToObj(i -> new BusSettings.Read(
                        new Point("x" + i, 1, DataTable.INPUT, 2 * i, DataType.FLOAT32, false, 1, 0),
                        Double.NaN,
                        false))
                .toList();
        Schema wide = new Schema(
                reads.stream()
                        .map(read -> new Schema.Field(read.point().name(), Schema.Role.REQUIRED))
                        .toList(),
                List.of(),
                List.of(),
                false,
                1);
        assertThat(ReadBlock.plan(reads, wide))
                .extracting(block -> (int) block.request.bytes[5])
                .containsExactly(124, 2);
    }

    @Test
    void aFlippedBitInTheDataIsAMissingValue() {
        for (int bit = 24; bit < 72; bit++) {
            int flipped = bit;
            unit.spoil = answer -> {
                answer[flipped / 8] ^= (byte) (1 << flipped % 8);
                return answer;
            };
            assertThat(poll()).containsOnly(Double.NaN);
        }
        assertThat(channel.busHealth().count(BusHealth.Fault.CORRUPT)).isPositive();
        assertThat(channel.busHealth().isReadFailing()).isTrue();
        assertThat(log.get(0)).contains("cannot read y, z (unit 1, input 1 to 2)", "bad CRC");
    }

    @Test
    void anAnalysersHeldResultCountsOnce() {
        BusSettings.Read held = new BusSettings.Read(point("y", DataTable.INPUT, 1), Double.NaN, true);
        Schema schema = new Schema(SCHEMA.fields().subList(0, 1), List.of(), List.of(), false, 0.001);
        channel = new ModbusChannel(
                unit,
                new BusSettings(new LineSettings(115_200), Double.NaN, 5, List.of(held), List.of()),
                schema,
                log::add);
        assertThat(poll()[0]).isNaN();
        unit.spoil = answer -> {
            answer[4] = 9;
            int crc = Request.crc(answer, 0, 5);
            answer[5] = (byte) crc;
            answer[6] = (byte) (crc >> 8);
            return answer;
        };
        assertThat(poll()[0]).isEqualTo(9);
        assertThat(poll()[0]).isNaN();
    }

    @Test
    void looksPastNoiseAndAnotherUnitsReply() {
        unit.spoil = answer ->
                HexFormat.of().parseHex("00ff0204020009fd36" + HexFormat.of().formatHex(answer));
        assertThat(poll()).startsWith(1, 2);
    }

    @Test
    void aLateReplyIsNotTakenForTheNextRequests() {
        channel = open(115_200, 5);
        byte[][] late = {null};
        unit.spoil = answer -> {
            late[0] = answer;
            return new byte[0];
        };
        assertThat(poll()).containsOnly(Double.NaN);
        assertThat(frame.unanswered).isTrue();
        assertThat(unit.requests).isOne();
        assertThat(channel.busHealth().count(BusHealth.Fault.TIMEOUT)).isOne();
        unit.spoil = null;
        unit.waiting.put(late[0]);
        do {
            poll();
        } while (frame.unanswered);
        assertThat(frame.values).startsWith(1, 5);
        assertThat(log)
                .anyMatch(line -> line.contains("no reply within 300 ms"))
                .anyMatch(line -> line.endsWith("again"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailedWriteIsRetriedAlarmedAndToldToTheController(boolean echoes) {
        unit.echoes = echoes;
        poll();
        send(30, 0);
        poll();
        unit.takesWrites = false;
        send(40, 0);
        assertThat(poll()).containsExactly(1, 2, 30);
        assertThat(channel.busHealth().isWriteFailing()).isTrue();
        unit.takesWrites = true;
        assertThat(poll()).containsExactly(1, 2, Double.NaN);
        assertThat(unit.holding[10]).isEqualTo(40);
        assertThat(channel.busHealth().isWriteFailing()).isFalse();
    }

    @Test
    void anEstimateGoesSafeOnAFaultAndAtTheEnd() {
        for (int status : new int[] {0, Status.INPUT_HELD, 0}) {
            send(30, status);
            poll();
            assertThat(unit.holding[11]).isEqualTo(status == 0 ? 7 : 99);
        }
        channel.close();
        assertThat(unit.holding[11]).isEqualTo(99);
    }

    private void writeOnly(Schema schema, BusSettings.Write... writes) {
        List<BusSettings.Read> reads = List.of(
                new BusSettings.Read(point("y", DataTable.INPUT, 1), Double.NaN, false),
                new BusSettings.Read(point("z", DataTable.INPUT, 2), Double.NaN, false));
        channel = new ModbusChannel(
                unit,
                new BusSettings(
                        new LineSettings(115_200), 0.001, unit.deafAddress < 0 ? 5 : 0.3, reads, List.of(writes)),
                schema,
                log::add);
        channel.open();
    }

    private static BusSettings.Write write(String name, int address, DataType type) {
        return new BusSettings.Write(
                new Point(name, 1, DataTable.HOLDING, address, type, false, 1, 0), Double.NaN, false);
    }

    @Test
    void roundingTakesNoCommandOutsideItsLimits() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            double scale = random.nextDouble(0.01, 10) * (random.nextBoolean() ? 1 : -1);
            Point point = new Point("u", 1, DataTable.HOLDING, 0, DataType.INT16, false, scale, random.nextDouble(50));
            double least = random.nextDouble(30);
            double most = random.nextDouble(70, 100);
            for (double command : new double[] {least, random.nextDouble(least, most), most}) {
                assertThat(point.value(point.wire(command, least, most)))
                        .isBetween(least - 1e-4, most + 1e-4)
                        .isBetween(command - Math.abs(scale), command + Math.abs(scale));
            }
        }
        Point tenths = new Point("u", 1, DataTable.HOLDING, 0, DataType.INT16, false, 0.1, 0);
        assertThat(tenths.wire(0.3, 0, 0.3)).isEqualTo(3);
        writeOnly(SCHEMA, write("u", 10, DataType.UINT16).within(0.4, 9.6));
        send(9.6, 0);
        poll();
        assertThat(unit.holding[10]).isEqualTo(9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"y", "status"})
    void theStatusIsNotZeroBesideAnEstimateThatWasCutShortOrIsLeftBehind(String target) {
        Schema sensor = new Schema(SCHEMA.fields(), List.of(target), List.of(), false, 0.001);
        writeOnly(sensor, write(target, 11, DataType.UINT16), write(sensor.statusField(), 12, DataType.UINT16));
        for (double estimate : new double[] {-6, 7, 1e6, 7}) {
            reply.estimates[0] = estimate;
            channel.send(reply);
            poll();
            assertThat(unit.holding[11]).isEqualTo((int) Math.max(0, Math.min(0xffff, estimate)));
            assertThat(unit.holding[12]).isEqualTo(estimate == 7 ? 0 : Status.OUT_OF_RANGE);
        }
        assertThat(log).filteredOn(line -> line.contains("nearest value")).hasSize(1);
        channel.close();
        assertThat(unit.holding[12]).isEqualTo(ControlStatus.STOPPED);
    }

    @Test
    void theStatusIsNotZeroBesideAValueThatWasNotTaken() {
        unit.deafAddress = 10;
        writeOnly(SCHEMA, write("u", 10, DataType.UINT16), write("status", 12, DataType.UINT16));
        send(30, 0);
        poll();
        assertThat(unit.holding[12]).isEqualTo(ControlStatus.STALE);
        unit.deafAddress = -1;
        poll();
        poll();
        assertThat(unit.holding[10]).isEqualTo(30);
        assertThat(unit.holding[12]).isZero();
    }

    @Test
    void anEstimateWhoseReaderCouldNotTellThatItIsOldIsRefused() {
        assertThatThrownBy(() -> writeOnly(SCHEMA, write("u", 10, DataType.UINT16), write("y", 11, DataType.UINT16)))
                .hasMessageContainingAll("'y'", "'safe'", "status");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT16", "UINT16"})
    void aStatusKeepsItsBitsInOneRegister(DataType type) {
        writeOnly(SCHEMA, write("u", 10, type), write("status", 12, type));
        send(0, Status.CLOCK_UNSET);
        poll();
        assertThat(unit.holding[12]).isEqualTo(Status.WRONG_RATE);
        send(0, ControlStatus.SAFE | ControlStatus.STOPPED);
        poll();
        assertThat(unit.holding[12]).isEqualTo(ControlStatus.SAFE | ControlStatus.STOPPED);
    }

    @Test
    void writesAreConfirmedAfterAnEchoingAdapterIsReplaced() {
        unit.echoes = true;
        poll();
        unit.echoes = false;
        poll();
        send(30, 0);
        poll();
        assertThat(channel.busHealth().count(BusHealth.Fault.FAILED_WRITE)).isZero();
    }

    @Test
    void saysSoWhenTheLastSafeCommandIsNotTaken() {
        unit.takesWrites = false;
        send(0, ControlStatus.STOPPED);
        assertThatThrownBy(channel::close).hasMessageContaining("could not write u (unit 1, holding 10)");
        assertThat(unit.requests).isEqualTo(6);
    }

    @Test
    void allocatesNothing() {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = AllocationMeter.ofThisThread();
            for (int i = 0; i < 10; i++) {
                poll();
                send(i, 0);
            }
            least = Math.min(least, AllocationMeter.ofThisThread() - before);
        }
        assertThat(least).isZero();
    }
}
