package org.elmrt.link;

import java.util.List;

/** Two pseudo-terminals joined back to back, for two programs that each open a port. */
public final class NullModem implements AutoCloseable {
    private final Pty board = new Pty();
    private final Pty host = new Pty();
    private final List<Thread> wires = List.of(wire(board, host), wire(host, board));

    public String boardPort() {
        return board.port();
    }

    public String hostPort() {
        return host.port();
    }

    private static Thread wire(Pty from, Pty to) {
        Thread thread = new Thread(() -> {
            byte[] bytes = new byte[4096];
            for (int count; !Thread.interrupted() && (count = from.read(bytes, 0, bytes.length)) != Link.GONE; ) {
                to.write(bytes, 0, count);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    @Override
    public void close() throws InterruptedException {
        for (Thread wire : wires) {
            wire.interrupt();
            wire.join();
        }
        board.close();
        host.close();
    }
}
