package org.elmrt.monitor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import org.elmrt.wire.Decimal;

/** A response being written. It is used again and again, so once it has grown it allocates nothing. */
final class Body {
    private byte[] bytes = new byte[512];
    private ByteBuffer unsent = ByteBuffer.wrap(bytes);
    private int length;

    Body clear() {
        length = 0;
        unsent.clear();
        return this;
    }

    Body add(String ascii) {
        reserve(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            bytes[length++] = (byte) ascii.charAt(i);
        }
        return this;
    }

    Body add(byte[] utf8) {
        reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, length, utf8.length);
        length += utf8.length;
        return this;
    }

    /** Every digit of a count that is not negative. */
    Body count(long count) {
        if (count >= 10) {
            count(count / 10);
        }
        reserve(1);
        bytes[length++] = (byte) ('0' + count % 10);
        return this;
    }

    /** Nine digits of a number, or {@code absent} if it is not finite. */
    Body number(double value, String absent) {
        if (!Double.isFinite(value)) {
            return add(absent);
        }
        reserve(Decimal.MAX_LENGTH);
        length = Decimal.format(value, bytes, length);
        return this;
    }

    int length() {
        return length;
    }

    /** Sends as much as the client takes now, and returns whether that was all. */
    boolean sendTo(SocketChannel client) throws IOException {
        if (unsent.limit(length).hasRemaining()) {
            client.write(unsent);
        }
        return !unsent.hasRemaining();
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
            unsent = ByteBuffer.wrap(bytes);
        }
    }
}
