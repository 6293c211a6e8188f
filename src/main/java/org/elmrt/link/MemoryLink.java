package org.elmrt.link;

import java.nio.ByteBuffer;

/**
 * One end of a cable in memory, for a single thread that plays both board and host. Nothing waits and nothing
 * allocates: a read finds bytes or returns 0, and a write that does not fit is lost, as in a UART's overrun.
 */
public final class MemoryLink implements Link {
    private static final int CAPACITY = 1 << 17;

    private final ByteBuffer arrived = ByteBuffer.allocate(CAPACITY);
    private final MemoryLink peer;
    private boolean closed;

    public MemoryLink() {
        peer = new MemoryLink(this);
    }

    private MemoryLink(MemoryLink peer) {
        this.peer = peer;
    }

    /** The other end. */
    public MemoryLink peer() {
        return peer;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        int count = Math.min(length, arrived.position());
        arrived.flip().get(bytes, offset, count).compact();
        return count == 0 && (closed || peer.closed) ? GONE : count;
    }

    @Override
    public boolean write(byte[] bytes, int offset, int length) {
        if (closed || peer.closed) {
            return false;
        }
        if (length <= peer.arrived.remaining()) {
            peer.arrived.put(bytes, offset, length);
        }
        return true;
    }

    @Override
    public void close() {
        closed = true;
    }
}
