package org.elmrt.monitor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A reusable place for one connection: it gathers a request's head, sends the response as fast as it is read, and closes. */
final class Exchange {
    /** Browsers send localhost the cookies of every program that has used it. */
    private static final int LONGEST_REQUEST = 1 << 15;

    private final ByteBuffer incoming = ByteBuffer.allocate(1024);
    private final StringBuilder request = new StringBuilder();
    private final Body head = new Body();
    private final Body body = new Body();
    private @Nullable SocketChannel client;
    private @Nullable SelectionKey key;
    private boolean answered;
    private long number;

    /** Which connection this is, counting from 1; 0 when the place is free. */
    long number() {
        return number;
    }

    /** Takes the connection that is waiting, in place of any that it has. */
    void accept(ServerSocketChannel listener, Selector selector, long connection) {
        close();
        try {
            client = listener.accept();
            if (client != null) {
                key = client.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
                number = connection;
            }
        } catch (IOException e) {
            close();
        }
    }

    /** Does what can be done without waiting. */
    void proceed(Site site) {
        if (client == null || key == null) {
            return;
        }
        try {
            if (!answered && !read(client)) {
                close();
                return;
            }
            if (!answered && (request.indexOf("\n\r\n") >= 0 || request.indexOf("\n\n") >= 0)) {
                site.answer(request, head.clear(), body.clear());
                answered = true;
                key.interestOps(SelectionKey.OP_WRITE);
            }
            if (answered && head.sendTo(client) && body.sendTo(client)) {
                close();
            }
        } catch (IOException e) {
            close();
        }
    }

    /** Returns false if the client has gone or its request is too long. */
    private boolean read(SocketChannel from) throws IOException {
        int count = from.read(incoming.clear());
        for (int i = 0; i < count; i++) {
            request.append((char) (incoming.get(i) & 0xff));
        }
        return count >= 0 && request.length() <= LONGEST_REQUEST;
    }

    void close() {
        try {
            if (client != null) {
                client.close();
            }
        } catch (IOException e) {
            // The socket is released all the same.
        }
        client = null;
        key = null;
        number = 0;
        answered = false;
        request.setLength(0);
    }
}
