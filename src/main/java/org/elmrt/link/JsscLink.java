package org.elmrt.link;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jssc.SerialPort;
import jssc.SerialPortException;
import org.elmrt.link.PortException.Reason;

/**
 * A port through jssc. Its timed read spins, and its blocking read spins for ever once the port is gone, so this asks
 * how many bytes wait and sleeps in between. Every call into jssc allocates.
 */
final class JsscLink implements Link {
    private static final long TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SHORTEST_SLEEP_NANOS = TimeUnit.MICROSECONDS.toNanos(20);
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** Sleeping for this part of the silence so far delays a frame by at most that part of the sample period. */
    private static final int SILENCE_PER_SLEEP = 16;

    static {
        NativeLibraries.locateJssc();
    }

    private final SerialPort port;
    private long lastByteNanos = System.nanoTime();

    JsscLink(String device, int baud) {
        port = new SerialPort(device);
        try {
            port.openPort();
            // The result is false on ports without modem lines, although the settings apply.
            port.setParams(baud, SerialPort.DATABITS_8, SerialPort.STOPBITS_1, SerialPort.PARITY_NONE);
        } catch (SerialPortException e) {
            throw new PortException(device, reason(e.getExceptionType()));
        }
    }

    private static Reason reason(String type) {
        return switch (type) {
            case SerialPortException.TYPE_PORT_NOT_FOUND -> Reason.ABSENT;
            case SerialPortException.TYPE_PERMISSION_DENIED -> Reason.DENIED;
            case SerialPortException.TYPE_PORT_BUSY -> Reason.BUSY;
            default -> Reason.UNUSABLE;
        };
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        long start = System.nanoTime();
        try {
            for (long now = start; now - start < TIMEOUT_NANOS; now = System.nanoTime()) {
                int count = Math.min(port.getInputBufferBytesCount(), length);
                if (count < 0) {
                    return GONE;
                }
                if (count > 0) {
                    System.arraycopy(port.readBytes(count), 0, bytes, offset, count);
                    lastByteNanos = now;
                    return count;
                }
                long sleep = (now - lastByteNanos) / SILENCE_PER_SLEEP;
                LockSupport.parkNanos(Math.max(SHORTEST_SLEEP_NANOS, Math.min(sleep, LONGEST_SLEEP_NANOS)));
            }
            return 0;
        } catch (SerialPortException e) {
            return GONE;
        }
    }

    @Override
    public boolean write(byte[] bytes, int offset, int length) {
        try {
            return port.writeBytes(Arrays.copyOfRange(bytes, offset, offset + length));
        } catch (SerialPortException e) {
            return false;
        }
    }

    @Override
    public void close() {
        Drain.await(this::queuedBytes);
        try {
            port.closePort();
        } catch (SerialPortException e) {
            // It was closed before, or has gone with its device.
        }
    }

    private int queuedBytes() {
        try {
            return port.getOutputBufferBytesCount();
        } catch (SerialPortException e) {
            return 0;
        }
    }
}
