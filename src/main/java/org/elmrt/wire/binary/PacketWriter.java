package org.elmrt.wire.binary;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * Builds one payload at a time and writes it as zero, COBS(payload, CRC), zero. A 16-bit CRC would pass one burst of
 * noise in 65,536, which is too many for months on a motor's cable.
 */
final class PacketWriter {
    private static final int FULL_BLOCK = 0xff;

    private final ByteBuffer payload =
            ByteBuffer.allocate(BinaryFormat.MAX_WIRE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C crc = new CRC32C();

    /** Starts a payload and returns the buffer that takes the rest of it. */
    ByteBuffer begin(int type, int layout, int flags) {
        return payload.clear().put((byte) type).putShort((short) layout).put((byte) flags);
    }

    /** The CRC of the payload so far. */
    int checksum() {
        crc.reset();
        crc.update(payload.array(), 0, payload.position());
        return (int) crc.getValue();
    }

    /** Appends the packet to {@code out}. The first zero ends any noise that came before. */
    void end(ByteBuffer out) {
        int length = payload.putInt(checksum()).position();
        byte[] plain = payload.array();
        byte[] wire = out.array();
        wire[out.position()] = 0;
        int code = out.position() + 1;
        int at = code + 1;
        for (int i = 0; i < length; i++) {
            if (plain[i] != 0) {
                wire[at++] = plain[i];
            }
            if (plain[i] == 0 || at - code == FULL_BLOCK) {
                wire[code] = (byte) (at - code);
                code = at++;
            }
        }
        wire[code] = (byte) (at - code);
        wire[at] = 0;
        out.position(at + 1);
    }
}
