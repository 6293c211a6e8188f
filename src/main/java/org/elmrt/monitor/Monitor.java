package org.elmrt.monitor;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.elmrt.loop.Service;

/** Serves a running loop's page, metrics and health over HTTP, on threads of its own, until it is closed. */
public final class Monitor implements AutoCloseable {
    private static final long UPDATE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int WORKERS = 4;
    /** Each worker rests this long after a request, which bounds the processor time and garbage that clients cause. */
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    static {
        // The JDK's server takes its limits only from properties, and by default waits for a client for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "5");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "10");
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "64");
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    }

    private final Watch watch;
    private final HttpServer server;
    private final ExecutorService workers = Executors.newFixedThreadPool(WORKERS, Monitor::daemon);
    private volatile boolean closed;

    /**
     * Starts serving.
     *
     * @param address port 0 picks a free one
     * @param title heads the page
     */
    public Monitor(InetSocketAddress address, Service service, String title) throws IOException {
        watch = new Watch(service);
        Site site = new Site(watch, title, address.getAddress().isLoopbackAddress());
        try {
            server = HttpServer.create(address, 0);
        } catch (BindException e) {
            throw new IOException(
                    "cannot serve the monitor on " + address.getHostString() + ":" + address.getPort() + ": "
                            + e.getMessage(),
                    e);
        }
        server.createContext("/", site);
        server.setExecutor(request -> workers.execute(() -> {
            request.run();
            LockSupport.parkNanos(REST_NANOS);
        }));
        server.start();
        daemon(this::keepWatch).start();
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "elmrt-monitor");
        thread.setDaemon(true);
        return thread;
    }

    private void keepWatch() {
        while (!closed) {
            watch.update();
            LockSupport.parkNanos(UPDATE_NANOS);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        closed = true;
        server.stop(0);
        workers.shutdownNow();
    }
}
