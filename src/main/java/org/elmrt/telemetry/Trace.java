package org.elmrt.telemetry;

import java.util.Arrays;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** The newest replies, each with what its sample measured. Rows are named by age, 0 being the newest; NaN is missing. */
public final class Trace {
    public static final int CAPACITY = 1024;

    private static final int SECONDS = 0;
    private static final int STATUS = 1;
    private static final int COMMANDS = 2;
    private static final int PER_COMMAND = 2;
    private static final int PER_TARGET = 5;

    private final int[] referenceSlots;
    private final int[] appliedSlots;
    private final int targetsAt;
    private final int width;
    /** Where references wait for a reply that is still to come. */
    private final int upcomingAt;

    private final double[] cells;
    private long added;
    private long runStart;

    Trace(Schema schema) {
        referenceSlots = new int[schema.estimates().size()];
        appliedSlots = new int[schema.commands().size()];
        targetsAt = COMMANDS + PER_COMMAND * appliedSlots.length;
        width = targetsAt + PER_TARGET * referenceSlots.length;
        upcomingAt = CAPACITY * width;
        cells = new double[upcomingAt + referenceSlots.length];
        gap();
        expect(schema);
    }

    public int rows() {
        return (int) Math.min(added, CAPACITY);
    }

    /** When the sample came, from the loop's start. */
    public double seconds(int age) {
        return cells[at(age) + SECONDS];
    }

    /** The reply's flag bits. */
    public int status(int age) {
        return (int) cells[at(age) + STATUS];
    }

    public double command(int age, int actuator) {
        return cells[at(age) + COMMANDS + PER_COMMAND * actuator];
    }

    /** The command that the board says acted during the period before the sample. */
    public double applied(int age, int actuator) {
        return cells[at(age) + COMMANDS + PER_COMMAND * actuator + 1];
    }

    public double confidence(int age, int target) {
        return cells[at(age, target) + 4];
    }

    public double setpoint(int age, int target) {
        return cells[at(age, target) + 3];
    }

    public double estimate(int age, int target) {
        return cells[at(age, target)];
    }

    public double deviation(int age, int target) {
        return cells[at(age, target) + 1];
    }

    /** The reference as the board sent it, however late it came and even if it was rejected. */
    public double reference(int age, int target) {
        return cells[at(age, target) + 2];
    }

    /** Follows a schema with the same estimates and other fields. */
    public void expect(Schema schema) {
        for (int t = 0; t < referenceSlots.length; t++) {
            referenceSlots[t] = schema.indexOf(schema.estimates().get(t));
        }
        Arrays.setAll(appliedSlots, c -> schema.indexOf(schema.commands().get(c) + Schema.APPLIED));
    }

    public void add(Reply reply, long nowNanos) {
        added++;
        int row = at(0);
        cells[row + SECONDS] = nowNanos * 1e-9;
        cells[row + STATUS] = reply.status;
        for (int c = 0, cell = row + COMMANDS; c < appliedSlots.length; c++, cell += PER_COMMAND) {
            cells[cell] = reply.commands[c];
            cells[cell + 1] = Double.NaN;
        }
        for (int t = 0, cell = row + targetsAt; t < referenceSlots.length; t++, cell += PER_TARGET) {
            cells[cell] = reply.estimates[t];
            cells[cell + 1] = reply.deviations[t];
            cells[cell + 2] = cells[upcomingAt + t];
            cells[upcomingAt + t] = Double.NaN;
            cells[cell + 3] = reply.setpoints[t];
            cells[cell + 4] = reply.confidences[t];
        }
    }

    /** Adds a reply that answers no sample, so that no late reference may count it. */
    public void addUnprompted(Reply reply, long nowNanos) {
        add(reply, nowNanos);
        gap();
    }

    public void refer(Frame frame) {
        if (frame.replyAge == Frame.NEXT_REPLY) {
            for (int t = 0; t < referenceSlots.length; t++) {
                keep(frame, referenceSlots[t], upcomingAt + t);
            }
            return;
        }
        int age = Math.max(0, frame.replyAge == Frame.ABSENT ? frame.age : frame.replyAge);
        for (int t = 0; t < referenceSlots.length && age < Math.min(CAPACITY, added - runStart); t++) {
            keep(frame, referenceSlots[t], at(age, t) + 2);
        }
        for (int c = 0; c < appliedSlots.length && added > runStart; c++) {
            keep(frame, appliedSlots[c], at(0) + COMMANDS + PER_COMMAND * c + 1);
        }
    }

    private void keep(Frame frame, int slot, int cell) {
        if (slot >= 0 && !Double.isNaN(frame.values[slot])) {
            cells[cell] = frame.values[slot];
        }
    }

    /** Keeps the places of lost samples with empty rows. */
    public void bridge(long samples, long nowNanos) {
        for (int i = 0; i < samples; i++) {
            added++;
            Arrays.fill(cells, at(0), at(0) + width, Double.NaN);
            cells[at(0) + SECONDS] = nowNanos * 1e-9;
        }
    }

    public void gap() {
        runStart = added;
        Arrays.fill(cells, upcomingAt, cells.length, Double.NaN);
    }

    void copyFrom(Trace other) {
        System.arraycopy(other.cells, 0, cells, 0, cells.length);
        added = other.added;
    }

    private int at(int age) {
        return ((int) (added - 1 - age) & (CAPACITY - 1)) * width;
    }

    private int at(int age, int target) {
        return at(age) + targetsAt + PER_TARGET * target;
    }
}
