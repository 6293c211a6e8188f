package org.elmrt.modbus;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.elmrt.control.ControlStatus;
import org.elmrt.learn.Status;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** One part of the reply on its way into a register or a coil. Its newest value stays due until the unit confirms it. */
final class Output {
    private static final int WRITE_COIL = 5;
    private static final int WRITE_REGISTER = 6;
    private static final int WRITE_COILS = 15;
    private static final int WRITE_REGISTERS = 16;
    private static final int COIL_ON = 0xff00;
    private static final int NO_ESTIMATE = Status.INPUT_HELD | Status.MODEL_FAULT | ControlStatus.STOPPED;

    final Request request;
    final Point point;
    private final ToDoubleFunction<Reply> part;
    private final double safe;
    private final boolean multiple;
    private final boolean commands;
    private final boolean isStatus;
    private final double least;
    private final double most;
    private final Consumer<String> log;
    private boolean warnedOfRange;
    private double wanted = Double.NaN;
    private boolean due;
    private boolean failed;
    private boolean besideStale;
    private int sent;
    private double confirmed = Double.NaN;

    private Output(BusSettings.Write write, ToDoubleFunction<Reply> part, Schema schema, Consumer<String> log) {
        this.part = part;
        this.log = log;
        point = write.point();
        commands = schema.commands().contains(point.name());
        isStatus = point.name().equals(schema.statusField());
        least = write.least();
        most = write.most();
        safe = write.safe();
        int width = point.type().width;
        boolean coil = point.table().holdsBits();
        multiple = write.multiple() || width > 1;
        int dataBytes = coil ? 1 : 2 * width;
        int function = multiple ? (coil ? WRITE_COILS : WRITE_REGISTERS) : (coil ? WRITE_COIL : WRITE_REGISTER);
        request = new Request(
                point,
                function,
                width,
                Request.HEAD_BYTES + (multiple ? 1 + dataBytes : 0) + 2,
                Request.HEAD_BYTES + 2,
                point.name());
        if (multiple) {
            request.bytes[Request.HEAD_BYTES] = (byte) dataBytes;
        }
    }

    /** The writes that name a part of the reply, commands first and the status last. */
    static Output[] plan(List<BusSettings.Write> writes, Schema schema, Consumer<String> log) {
        List<Output> outputs = new ArrayList<>();
        for (Reply.Part part : Reply.parts(schema)) {
            writes.stream()
                    .filter(write -> write.point().name().equals(part.name()))
                    .forEach(write -> outputs.add(new Output(write, part.value(), schema, log)));
        }
        return outputs.toArray(Output[]::new);
    }

    /**
     * Takes its part of a reply, and returns the status bits that writing it adds.
     *
     * @param added those of the outputs before it
     */
    synchronized int offer(Reply reply, int added) {
        double value = isStatus ? reply.status | added : part.applyAsDouble(reply);
        boolean unfit = !Double.isFinite(value) || (reply.status & NO_ESTIMATE) != 0;
        if (unfit && !Double.isNaN(safe)) {
            want(safe);
            return 0;
        }
        want(value);
        if (isStatus || !Double.isFinite(value) || point.fits(value)) {
            return 0;
        }
        if (!warnedOfRange) {
            warnedOfRange = true;
            log.accept("warning: cannot " + request + " as " + (float) value
                    + ", so it gets the nearest value that fits; change its type or scale");
        }
        return Status.OUT_OF_RANGE;
    }

    /** For when replies end. A status gains the reason's bit, so that it does not vouch for the values beside it. */
    synchronized void goSafe(int reason) {
        want(isStatus && Double.isNaN(safe) ? (int) wanted | reason : safe);
    }

    private void want(double value) {
        if (Double.isFinite(value)) {
            wanted = value;
            due = true;
        }
    }

    /** Makes a value that was not taken due again, and returns whether there is one. */
    synchronized boolean retry() {
        due |= failed;
        return failed;
    }

    /** Tells a status whether a value before it was not taken, so that it does not vouch for the old one. */
    synchronized void noteStale(boolean stale) {
        due |= isStatus && stale != besideStale;
        besideStale = stale;
    }

    /** Puts the value that is due into the request, and returns whether there is one. */
    synchronized boolean prepare() {
        if (!due) {
            return false;
        }
        due = false;
        boolean shortStatus = isStatus && (point.type() == DataType.INT16 || point.type() == DataType.UINT16);
        double value = isStatus && besideStale ? (int) wanted | ControlStatus.STALE : wanted;
        sent = shortStatus ? Status.inSixteenBits((int) value) : point.wire(value, least, most);
        int at = multiple ? Request.HEAD_BYTES + 1 : 4;
        if (point.table().holdsBits()) {
            request.putWord(at, multiple ? sent << 8 : sent * COIL_ON);
        } else {
            for (int word = point.type().width - 1; word >= 0; word--, at += 2) {
                request.putWord(at, sent >> (16 * word));
            }
        }
        request.seal();
        return true;
    }

    synchronized void finish(boolean taken) {
        failed = !taken;
        confirmed = taken ? point.value(sent) : confirmed;
    }

    synchronized boolean hasFailed() {
        return failed;
    }

    /** Whether an actuator, or an output with a safe value, may hold something else than it was last given. */
    synchronized boolean isUnsafe() {
        return (failed || due) && (commands || !Double.isNaN(safe));
    }

    /** After a failed write, the last value that the unit took; otherwise NaN. */
    synchronized double stuckAt() {
        return failed ? confirmed : Double.NaN;
    }
}
