package org.elmrt.modbus;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.elmrt.channel.BusHealth;
import org.elmrt.channel.FrameChannel;
import org.elmrt.control.ControlStatus;
import org.elmrt.link.Link;
import org.elmrt.modbus.RtuClient.Outcome;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A bus as a channel of frames. The thread in {@link #receive} does all the talking, and writes what is due before each
 * read, so a safe command waits for one request at most. Only the last flush talks from another thread.
 */
public final class ModbusChannel implements FrameChannel {
    private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int UNITS = 256;
    private static final int LAST_ATTEMPTS = 3;
    private static final int READ_FAILURES_TO_ALARM = 3;

    /** Where timeouts cost polls, a silent unit is left alone for up to this many timeouts, so the others keep their pace. */
    private static final int LONGEST_REST = 8;

    private final Link link;
    private final BusSettings settings;
    private final Consumer<String> log;
    private final BusHealth health = new BusHealth();
    private final ReentrantLock bus = new ReentrantLock();
    private final LongSupplier clock;
    private final RtuClient client;
    private final PollSchedule schedule;
    private final Output[] outputs;
    private final long timeoutNanos;
    private final long requestNanos;
    private final int longestRest;
    private final long[] restsUntilNanos = new long[UNITS];
    private final byte[] scrap = new byte[1];
    private volatile Fields fields;
    private volatile @Nullable Thread poller;
    private volatile boolean queued;
    private volatile boolean stopping;
    private volatile boolean opened;
    private boolean finished;
    private boolean closed;

    // The poll that waits for next().
    private @Nullable Fields polled;
    private long polls;
    private long lost;
    private long pollNanos;
    private boolean unanswered;

    /** What depends on the schema, which a reload replaces. {@code applied} has each output's field for what acted, or -1. */
    private static final class Fields {
        final ReadBlock[] blocks;
        final double[] values;
        final int[] applied;

        Fields(BusSettings settings, Schema schema, Output[] outputs) {
            blocks = ReadBlock.plan(settings.reads(), schema);
            values = new double[schema.fields().size()];
            applied = Arrays.stream(outputs)
                    .map(output -> output.point.name() + "_applied")
                    .mapToInt(name -> settings.readNames().contains(name) ? -1 : schema.indexOf(name))
                    .toArray();
        }
    }

    /** Refuses settings that do not serve the schema. {@code log} must not block. */
    public ModbusChannel(Link link, BusSettings settings, Schema schema, Consumer<String> log) {
        BusCheck.require(settings, schema, log);
        this.link = link;
        this.settings = settings;
        this.log = log;
        double period = BusCheck.period(settings, schema);
        // A timeout and the rest after it fit into one period, as far as a usual unit's response time allows.
        double timeout = Double.isNaN(settings.timeoutSeconds())
                ? Math.max(0.1, Math.min(1, period / 3))
                : settings.timeoutSeconds();
        timeoutNanos = (long) (1e9 * timeout);
        requestNanos = 2 * timeoutNanos + 300 * settings.line().characterNanos();
        longestRest = 2 * timeout < period ? 1 : LONGEST_REST;
        long originNanos = System.nanoTime();
        clock = () -> System.nanoTime() - originNanos;
        client = new RtuClient(link, settings.line(), timeoutNanos, health, log);
        schedule = new PollSchedule((long) (1e9 * period), log);
        outputs = Output.plan(settings.writes(), schema, log);
        fields = new Fields(settings, schema, outputs);
    }

    @Override
    public void open() {
        link.open();
        opened = link.isOpen();
    }

    @Override
    public boolean isOpen() {
        return link.isOpen();
    }

    @Override
    public boolean isLossless() {
        return false;
    }

    @Override
    public BusHealth busHealth() {
        return health;
    }

    @Override
    public Arrival receive() {
        poller = Thread.currentThread();
        if (!stopping && link.available() == Link.GONE) {
            return awaitPort();
        }
        bus.lock();
        try {
            if (!stopping && clock.getAsLong() >= schedule.dueNanos()) {
                poll();
                return Arrival.INPUT;
            }
            writeQueued();
        } finally {
            bus.unlock();
        }
        if (!queued || stopping) {
            LockSupport.parkNanos(
                    stopping
                            ? LONGEST_WAIT_NANOS
                            : Math.min(LONGEST_WAIT_NANOS, schedule.dueNanos() - clock.getAsLong()));
        }
        return Arrival.NOTHING;
    }

    private Arrival awaitPort() {
        for (Output output : outputs) {
            output.goSafe(ControlStatus.STALE);
        }
        queued = true;
        schedule.restart();
        return link.read(scrap, 0, 1) == Link.REOPENED ? Arrival.REOPENED : Arrival.NOTHING;
    }

    private void poll() {

        Fields now = fields;
        pollNanos = clock.getAsLong();
        lost = schedule.start(pollNanos);
        polls += 1 + lost;
        unanswered = false;
        Arrays.fill(now.values, Double.NaN);
        for (ReadBlock block : now.blocks) {
            writeQueued();
            if (!stopping && read(block.request)) {
                block.decode(client, now.values);
            } else {
                unanswered = true;
            }
        }
        for (int i = 0; i < outputs.length; i++) {
            if (now.applied[i] >= 0) {
                now.values[now.applied[i]] = outputs[i].stuckAt();
            }
        }
        for (Output output : outputs) {
            queued |= output.retry();
        }
        judge();
        polled = now;
    }

    /** A reply does not name its address, so a unit that timed out rests until a late one cannot be taken for the next. */
    private boolean read(Request request) {
        long start = clock.getAsLong();
        if (start < restsUntilNanos[request.unit]) {
            return false;
        }
        Outcome outcome = exchange(request);
        if (outcome != Outcome.DONE && clock.getAsLong() - start >= timeoutNanos) {
            restsUntilNanos[request.unit] =
                    clock.getAsLong() + timeoutNanos * Math.min(request.failuresInARow(), longestRest);
        }
        return outcome == Outcome.DONE;
    }

    private Outcome exchange(Request request) {
        long start = clock.getAsLong();
        Outcome outcome = client.exchange(request);
        schedule.addWork(outcome == Outcome.DONE ? clock.getAsLong() - start : 0);
        return outcome;
    }

    /** A write that fails after a success is repeated at once. */
    private void writeQueued() {
        if (!queued) {
            return;
        }
        queued = false;
        boolean stale = false;
        for (Output output : outputs) {
            output.noteStale(stale);
            boolean wasSound = !output.hasFailed();
            if (!stopping
                    && output.prepare()
                    && !attempt(output)
                    && wasSound
                    && !stopping
                    && output.retry()
                    && output.prepare()) {
                attempt(output);
            }
            stale |= output.hasFailed();
        }
        judge();
    }

    private boolean attempt(Output output) {
        boolean taken = exchange(output.request) == Outcome.DONE;
        output.finish(taken);
        if (taken) {
            restsUntilNanos[output.request.unit] = 0;
        } else {
            health.add(BusHealth.Fault.FAILED_WRITE);
        }
        return taken;
    }

    private void judge() {
        boolean reads = false;
        for (ReadBlock block : fields.blocks) {
            reads |= block.request.failuresInARow() >= READ_FAILURES_TO_ALARM;
        }
        boolean writes = false;
        for (Output output : outputs) {
            writes |= output.hasFailed();
        }
        health.setFailing(reads, writes);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Framing.Event next(Frame frame) {
        Fields from = polled;
        polled = null;
        if (from == null || from != fields) {
            return Framing.Event.NONE;
        }
        frame.clear();
        System.arraycopy(from.values, 0, frame.values, 0, from.values.length);
        frame.sequence = (int) (polls & 0xffff);
        frame.boardMicros = pollNanos / 1000;
        frame.lost = lost;
        frame.unanswered = unanswered;
        return Framing.Event.SAMPLE;
    }

    @Override
    public int send(Reply reply) {
        int added = 0;
        for (Output output : outputs) {
            added |= output.offer(reply, added);
        }
        queued = true;
        return 0;
    }

    /** Hands the queue to the polling thread. Waiting is for the end: it stops the polls and writes the last values. */
    @Override
    public boolean flush(boolean waitForOthers) {
        boolean any = queued;
        if (waitForOthers) {
            finish();
        } else if (any && !Thread.currentThread().equals(poller)) {
            LockSupport.unpark(poller);
        }
        return any && link.isOpen();
    }

    private synchronized void finish() {
        stopping = true;
        if (finished || !opened) {
            return;
        }
        finished = true;
        for (Output output : outputs) {
            output.goSafe(ControlStatus.STOPPED);
        }
        if (takeBus()) {
            try {
                // Each output gets its first attempt before any gets a second.
                for (int round = 0; round < LAST_ATTEMPTS; round++) {
                    for (Output output : outputs) {
                        output.retry();
                        if ((round == 0 || output.isUnsafe()) && output.prepare()) {
                            attempt(output);
                        }
                    }
                }
            } finally {
                bus.unlock();
            }
        }
    }

    /** The polling thread lets go after a write and its repetition, unless the port has stopped taking bytes. */
    private boolean takeBus() {
        try {
            return bus.tryLock(2 * requestNanos + TimeUnit.SECONDS.toNanos(1), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public void expect(Schema schema) {
        fields = new Fields(settings, schema, outputs);
    }

    /** Throws if a safe value was not confirmed, since someone must then see to the plant. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        finish();
        link.close();
        String unsafe = Arrays.stream(outputs)
                .filter(Output::isUnsafe)
                .map(output -> output.request.toString())
                .collect(Collectors.joining(" or "));
        if (finished && !unsafe.isEmpty()) {
            throw new IllegalStateException(
                    "the safe value is not confirmed: could not " + unsafe + "; make the plant safe by other means");
        }
    }
}
