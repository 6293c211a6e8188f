package org.elmrt.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.elmrt.loop.Threads;
import org.elmrt.model.BadInputException;
import org.elmrt.store.AtomicFile;

/**
 * Takes orders for a running {@link Service} on a socket file that only its owner may use. A client sends the order and its
 * arguments, a line each, and ends its output; the answer starts with {@code ok}, {@code refused} or {@code failed}.
 */
public final class OrderSocket implements AutoCloseable {
    /** What a running loop can be told. */
    public enum Order {
        STATUS,
        FREEZE,
        RESUME,
        SAVE,
        RELOAD,
        RESET,
        NORMAL,
        SETPOINT,
        PROFILE
    }

    private static final String OK = "ok ";
    private static final String REFUSED = "refused ";
    private static final String FAILED = "failed ";
    private static final int LONGEST_ORDER = 8192;

    private final Path file;
    private final Orders orders;
    private final ConsoleLog log;
    private final ServerSocketChannel server;

    public OrderSocket(Path file, Service service, ConsoleLog log) throws IOException {
        this.file = file;
        orders = new Orders(service, log);
        this.log = log;
        removeStale();
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            server.bind(UnixDomainSocketAddress.of(file));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        } catch (IOException e) {
            server.close();
            throw new BadInputException("cannot make the socket " + file + ": " + AtomicFile.reason(e), e);
        }
        Threads.start("orders", this::accept);
    }

    /** A process that was killed leaves its socket behind. */
    private void removeStale() throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        int mode = (int) Files.getAttribute(file, "unix:mode", LinkOption.NOFOLLOW_LINKS);
        if ((mode & 0xf000) != 0xc000) { // S_IFMT, S_IFSOCK
            throw new BadInputException(file + " exists and is not a socket");
        }
        try {
            SocketChannel.open(UnixDomainSocketAddress.of(file)).close();
        } catch (IOException e) {
            Files.delete(file);
            return;
        }
        throw new BadInputException("another program is listening on " + file);
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel client = server.accept();
                Threads.start("orders", () -> answer(client));
            }
        } catch (IOException e) {
            if (server.isOpen()) {
                log.accept("warning: " + file + " takes no more orders: " + e.getMessage());
            }
        }
    }

    private void answer(SocketChannel client) {
        try (client) {
            List<String> words =
                    List.of(new String(Channels.newInputStream(client).readNBytes(LONGEST_ORDER), UTF_8)
                            .strip()
                            .split("\n"));
            String answer = Arrays.stream(Order.values())
                    .filter(order -> order.name().equalsIgnoreCase(words.get(0)))
                    .findFirst()
                    .map(order -> attempt(order, words.subList(1, words.size())))
                    .orElse(REFUSED + "the orders are " + Arrays.toString(Order.values()));
            client.write(ByteBuffer.wrap((answer + "\n").getBytes(UTF_8)));
        } catch (IOException e) {
            // The client left without its answer.
        }
    }

    private String attempt(Order order, List<String> arguments) {
        try {
            return OK + orders.obey(order, arguments);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            log.accept("warning: the order '" + order.name().toLowerCase(Locale.ROOT) + "' failed: " + e.getMessage());
            return (e instanceof BadInputException ? REFUSED : FAILED) + e.getMessage();
        }
    }

    /** Gives an order to the process that listens on {@code file}, and returns its answer. */
    public static String tell(Path file, Order order, String... arguments) throws IOException {
        SocketChannel server;
        try {
            server = SocketChannel.open(UnixDomainSocketAddress.of(file));
        } catch (IOException e) {
            throw new BadInputException("cannot reach 'elmrt run --socket " + file + "': " + e.getMessage(), e);
        }
        try (server) {
            server.write(ByteBuffer.wrap((order.name() + "\n" + String.join("\n", arguments)).getBytes(UTF_8)));
            server.shutdownOutput();
            String answer = new String(Channels.newInputStream(server).readAllBytes(), UTF_8).strip();
            if (answer.startsWith(OK)) {
                return answer.substring(OK.length());
            }
            if (answer.startsWith(REFUSED)) {
                throw new BadInputException(answer.substring(REFUSED.length()));
            }
            throw new IOException(answer.isEmpty() ? "elmrt stopped before it answered" : answer);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        Files.deleteIfExists(file);
    }
}
