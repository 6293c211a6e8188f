package org.elmrt.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The board's end of a raw pseudo-terminal. The host opens {@link #port}; closing this unplugs it. */
public final class Pty implements Link {
    private static final short POLLIN = 1;
    private static final short POLLOUT = 4;
    private static final int F_SETFL = 4;
    private static final int O_NONBLOCK = 0x800;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);
    private static final Libc LIBC = Native.load("c", Libc.class);

    /** The calls of the C library that this needs. */
    public interface Libc extends Library {
        int openpty(int[] master, int[] slave, byte[] name, Pointer settings, Pointer size);

        int tcgetattr(int fd, Pointer settings);

        void cfmakeraw(Pointer settings);

        int tcsetattr(int fd, int when, Pointer settings);

        int fcntl(int fd, int command, Object... arguments);

        int poll(Pointer fds, NativeLong count, int timeoutMillis);

        NativeLong read(int fd, byte[] bytes, NativeLong count);

        NativeLong write(int fd, byte[] bytes, NativeLong count);

        int close(int fd);
    }

    private final int master;
    private final int slave;
    private final String port;
    private volatile boolean closed;

    public Pty() {
        int[] near = new int[1];
        int[] far = new int[1];
        byte[] name = new byte[128];
        if (LIBC.openpty(near, far, name, null, null) != 0) {
            throw new IllegalStateException("openpty failed with errno " + Native.getLastError());
        }
        master = near[0];
        slave = far[0];
        port = Native.toString(name);
        try (Memory settings = new Memory(256)) {
            LIBC.tcgetattr(slave, settings);
            LIBC.cfmakeraw(settings);
            LIBC.tcsetattr(slave, 0, settings);
        }
        LIBC.fcntl(master, F_SETFL, O_NONBLOCK);
    }

    /** The device for the host to open. */
    public String port() {
        return port;
    }

    public void send(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (!write(bytes, 0, bytes.length)) {
            throw new AssertionError("the host takes no more bytes");
        }
    }

    /** The next line from the host, without its line feed. Fails when none comes. */
    public String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] one = new byte[1];
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE_NANOS && !closed; ) {
            if (read(one, 0, 1) == 1) {
                if (one[0] == '\n') {
                    return line.toString(UTF_8);
                }
                line.write(one[0]);
            }
        }
        throw new AssertionError("no line from the host, after '" + line.toString(UTF_8) + "'");
    }

    /** Sends one line and returns the reply. */
    public String exchange(String line) {
        send(line + "\n");
        return readLine();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (!await(POLLIN)) {
            return closed ? GONE : 0;
        }
        byte[] chunk = new byte[length];
        int count = Math.max(0, LIBC.read(master, chunk, new NativeLong(length)).intValue());
        System.arraycopy(chunk, 0, bytes, offset, count);
        return count;
    }

    @Override
    public boolean write(byte[] bytes, int offset, int length) {
        int done = 0;
        for (long start = System.nanoTime(); done < length && !closed && System.nanoTime() - start < PATIENCE_NANOS; ) {
            if (await(POLLOUT)) {
                byte[] chunk = Arrays.copyOfRange(bytes, offset + done, offset + Math.min(length, done + 4096));
                int count =
                        LIBC.write(master, chunk, new NativeLong(chunk.length)).intValue();
                done += Math.max(0, count);
                LockSupport.parkNanos(count > 0 ? 0 : 1_000_000);
            }
        }
        return done == length;
    }

    private boolean await(short event) {
        try (Memory request = new Memory(8)) {
            request.setInt(0, master);
            request.setShort(4, event);
            return !closed && LIBC.poll(request, new NativeLong(1), 100) > 0 && !closed;
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            LIBC.close(slave);
            LIBC.close(master);
        }
    }
}
