package org.elmrt.monitor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * As much of an HTTP server as the monitor needs: one request a connection, on one thread that never waits for a client.
 * The JDK's own makes some 30 KB of garbage a request, and each collection pauses the loop. This one makes only the
 * 2 KB or so of opening a connection.
 */
final class Server implements Runnable {
    private static final int CONNECTIONS = 16;
    /** A rest after each new connection bounds the processor time and garbage that clients can cause. */
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Site site;
    private final Selector selector;
    private final ServerSocketChannel listener;
    private final Exchange[] exchanges = new Exchange[CONNECTIONS];
    private long accepted;

    Server(InetSocketAddress address, Site site) throws IOException {
        this.site = site;
        listener = ServerSocketChannel.open(
                address.getAddress() instanceof Inet4Address
                        ? StandardProtocolFamily.INET
                        : StandardProtocolFamily.INET6);
        try {
            listener.bind(address).configureBlocking(false);
            selector = Selector.open();
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        listener.register(selector, SelectionKey.OP_ACCEPT);
        Arrays.setAll(exchanges, unused -> new Exchange());
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    /** Serves until the thread is interrupted, and then closes every socket. */
    @Override
    public void run() {
        Consumer<SelectionKey> ready = this::ready;
        try (selector;
                listener) {
            while (!Thread.currentThread().isInterrupted()) {
                selector.select(ready);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            for (Exchange exchange : exchanges) {
                exchange.close();
            }
        }
    }

    private void ready(SelectionKey key) {
        if (key.attachment() instanceof Exchange exchange) {
            exchange.proceed(site);
            return;
        }
        // The oldest connection makes way, so clients that are stuck can lock nobody out.
        Exchange chosen = exchanges[0];
        for (Exchange exchange : exchanges) {
            chosen = exchange.number() < chosen.number() ? exchange : chosen;
        }
        chosen.accept(listener, selector, ++accepted);
        LockSupport.parkNanos(REST_NANOS);
    }
}
