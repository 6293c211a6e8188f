package org.elmrt.monitor;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.elmrt.wire.Decimal;

/** A response being written. It is used again and again, so once it has grown it allocates nothing. */
final class Body {
    /** The JDK's server keeps a buffer per connection of twice the largest write that passes this size. */
    private static final int WRITE_BYTES = 4096;

    private byte[] bytes = new byte[WRITE_BYTES];
    private int length;

    Body clear() {
        length = 0;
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

    void writeTo(OutputStream out) throws IOException {
        for (int from = 0; from < length; from += WRITE_BYTES) {
            out.write(bytes, from, Math.min(WRITE_BYTES, length - from));
        }
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
