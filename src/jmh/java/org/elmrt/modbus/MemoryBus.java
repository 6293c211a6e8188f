package org.elmrt.modbus;

import java.nio.ByteBuffer;
import java.util.List;
import org.elmrt.channel.FrameChannel;
import org.elmrt.link.LineSettings;
import org.elmrt.link.Link;
import org.elmrt.wire.Schema;

/** A unit in memory with a float in its input registers for each field. Each poll finds the next row, and every write is taken. */
public final class MemoryBus implements Link {
    /** Room for the protocol's silences around a read and a write. */
    private static final double POLL_SECONDS = 0.006;

    private final double[][] rows;
    private final ByteBuffer answer = ByteBuffer.allocate(256);
    private int polls;

    public MemoryBus(double[][] rows) {
        this.rows = rows;
        answer.limit(0);
    }

    /** Reads the named fields, and writes the commands, or else the first estimate. */
    public FrameChannel channel(Schema schema, List<String> fields) {
        List<String> written = schema.commands().isEmpty() ? schema.estimates().subList(0, 1) : schema.commands();
        BusSettings settings = new BusSettings(
                new LineSettings(115_200),
                POLL_SECONDS,
                1,
                fields.stream()
                        .map(name -> new BusSettings.Read(point(name, fields, DataTable.INPUT), Double.NaN, false))
                        .toList(),
                written.stream()
                        .map(name -> new BusSettings.Write(
                                point(name, written, DataTable.HOLDING),
                                schema.commands().isEmpty() ? 0 : Double.NaN,
                                false))
                        .toList());
        FrameChannel channel = new ModbusChannel(this, settings, schema, warning -> {});
        channel.open();
        return channel;
    }

    private static Point point(String name, List<String> among, DataTable table) {
        return new Point(name, 1, table, 2 * among.indexOf(name), DataType.FLOAT32, false, 1, 0);
    }

    public int polls() {
        return polls;
    }

    @Override
    public boolean write(byte[] request, int offset, int length) {
        answer.clear();
        if (request[1] == DataTable.INPUT.readFunction) {
            int first = (request[3] & 0xff) / 2;
            polls += first == 0 ? 1 : 0;
            answer.put(request, 0, 2).put((byte) (2 * request[5]));
            for (int i = 0; i < request[5] / 2; i++) {
                answer.putFloat((float) rows[polls % rows.length][first + i]);
            }
        } else {
            answer.put(request, 0, Request.HEAD_BYTES);
        }
        answer.putShort(Short.reverseBytes((short) Request.crc(answer.array(), 0, answer.position())))
                .flip();
        return true;
    }

    @Override
    public int available() {
        return answer.remaining();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        answer.get(bytes, offset, length);
        return length;
    }

    @Override
    public void close() {}
}
