package org.elmrt.telemetry;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.elmrt.control.ControlState;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Reason;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** The newest replies, each with what its sample measured. Rows are named by age, 0 being the newest; NaN is missing. */
public final class Trace {
    public static final int CAPACITY = 1024;

    // A row holds these two cells, then those of each command, then those of each target.
    private static final int SECONDS = 0;
    private static final int STATUS = 1;
    private static final int COMMANDS = 2;

    private static final int COMMAND = 0;
    private static final int APPLIED = 1;
    private static final int STATE = 2;
    private static final int PER_COMMAND = 3;

    private static final int ESTIMATE = 0;
    private static final int DEVIATION = 1;
    private static final int CONFIDENCE = 2;
    private static final int SETPOINT = 3;
    private static final int READING = 4;
    private static final int REFUSED = 5;
    private static final int PER_TARGET = 6;

    private static final Set<Reason> REFUSALS =
            EnumSet.of(Reason.IMPLAUSIBLE, Reason.JUMP, Reason.UNUSUAL, Reason.FAULT_CODE);
    private static final List<ControlState> STATES = List.of(ControlState.values());

    private final int[] readingSlots;
    private final int[] appliedSlots;
    private final int[] ahead;
    private final int targetsAt;
    private final int width;
    /** Where references wait for a reply that is still to come. */
    private final int upcomingAt;

    private final double[] cells;
    /** For each row, the number of the first row after the last gap. */
    private final long[] runStarts = new long[CAPACITY];

    private long added;
    private long runStart;

    Trace(Schema schema) {
        readingSlots = new int[schema.estimates().size()];
        appliedSlots = new int[schema.commands().size()];
        ahead = schema.estimates().stream().mapToInt(schema::ahead).toArray();
        targetsAt = COMMANDS + PER_COMMAND * appliedSlots.length;
        width = targetsAt + PER_TARGET * readingSlots.length;
        upcomingAt = CAPACITY * width;
        cells = new double[upcomingAt + readingSlots.length];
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
        return cells[atCommand(age, actuator) + COMMAND];
    }

    /** The command that the board says acted during the period before the sample. */
    public double applied(int age, int actuator) {
        return cells[atCommand(age, actuator) + APPLIED];
    }

    public ControlState state(int age, int actuator) {
        return STATES.get((int) cells[atCommand(age, actuator) + STATE]);
    }

    public double estimate(int age, int target) {
        return cells[atTarget(age, target) + ESTIMATE];
    }

    public double deviation(int age, int target) {
        return cells[atTarget(age, target) + DEVIATION];
    }

    public double confidence(int age, int target) {
        return cells[atTarget(age, target) + CONFIDENCE];
    }

    public double setpoint(int age, int target) {
        return cells[atTarget(age, target) + SETPOINT];
    }

    /** The row's own true value as the board sent it, however late it came and even if it was rejected. */
    public double reading(int age, int target) {
        return cells[atTarget(age, target) + READING];
    }

    /** Whether the controller took that reading for a fault of the sensor. */
    public boolean isRefused(int age, int target) {
        return cells[atTarget(age, target) + REFUSED] == 1;
    }

    /** What the row's estimate turned out to be: its reading, or for a forecast that of a later row. */
    public double reference(int age, int target) {
        int due = age - ahead[target];
        return due >= 0 && runStarts[slot(due)] <= added - 1 - age ? reading(due, target) : Double.NaN;
    }

    /** Follows a schema with the same estimates and other fields. */
    public void expect(Schema schema) {
        Arrays.setAll(
                readingSlots,
                t -> schema.indexOf(schema.subject(schema.estimates().get(t))));
        Arrays.setAll(appliedSlots, c -> schema.indexOf(schema.commands().get(c) + Schema.APPLIED));
    }

    public void add(Reply reply, long nowNanos) {
        addEmpty(nowNanos);
        cells[at(0) + STATUS] = reply.status;
        for (int t = 0; t < readingSlots.length; t++) {
            int cell = atTarget(0, t);
            cells[cell + ESTIMATE] = reply.estimates[t];
            cells[cell + DEVIATION] = reply.deviations[t];
            cells[cell + CONFIDENCE] = reply.confidences[t];
            cells[cell + SETPOINT] = reply.setpoints[t];
            cells[cell + READING] = cells[upcomingAt + t];
            cells[upcomingAt + t] = Double.NaN;
        }
        for (int c = 0; c < appliedSlots.length; c++) {
            Diagnosis diagnosis = reply.diagnoses[c];
            cells[atCommand(0, c) + COMMAND] = reply.commands[c];
            cells[atCommand(0, c) + STATE] = STATES.indexOf(diagnosis.state());
            if (REFUSALS.contains(diagnosis.reason())) {
                cells[atTarget(0, diagnosis.output()) + REFUSED] = 1;
            }
        }
    }

    /** Adds a reply that answers no sample, so that no late reference may count it. */
    public void addUnprompted(Reply reply, long nowNanos) {
        add(reply, nowNanos);
        gap();
    }

    public void refer(Frame frame) {
        if (frame.replyAge == Frame.NEXT_REPLY) {
            for (int t = 0; t < readingSlots.length; t++) {
                keep(frame, readingSlots[t], upcomingAt + t);
            }
            return;
        }
        int age = Math.max(0, frame.replyAge == Frame.ABSENT ? frame.age : frame.replyAge);
        for (int t = 0; t < readingSlots.length && age < Math.min(CAPACITY, added - runStart); t++) {
            keep(frame, readingSlots[t], atTarget(age, t) + READING);
        }
        for (int c = 0; c < appliedSlots.length && added > runStart; c++) {
            keep(frame, appliedSlots[c], atCommand(0, c) + APPLIED);
        }
    }

    private void keep(Frame frame, int slot, int cell) {
        if (slot >= 0 && !Double.isNaN(frame.values[slot])) {
            cells[cell] = frame.values[slot];
        }
    }

    /** Keeps the places of lost samples with empty rows. */
    public void bridge(long samples, long nowNanos) {
        for (long i = 0; i < Math.min(samples, CAPACITY); i++) {
            addEmpty(nowNanos);
        }
    }

    private void addEmpty(long nowNanos) {
        added++;
        Arrays.fill(cells, at(0), at(0) + width, Double.NaN);
        cells[at(0) + SECONDS] = nowNanos * 1e-9;
        runStarts[slot(0)] = runStart;
    }

    public void gap() {
        runStart = added;
        Arrays.fill(cells, upcomingAt, cells.length, Double.NaN);
    }

    void copyFrom(Trace other) {
        System.arraycopy(other.cells, 0, cells, 0, cells.length);
        System.arraycopy(other.runStarts, 0, runStarts, 0, CAPACITY);
        added = other.added;
    }

    private int slot(int age) {
        return (int) (added - 1 - age) & (CAPACITY - 1);
    }

    private int at(int age) {
        return slot(age) * width;
    }

    private int atCommand(int age, int actuator) {
        return at(age) + COMMANDS + PER_COMMAND * actuator;
    }

    private int atTarget(int age, int target) {
        return at(age) + targetsAt + PER_TARGET * target;
    }
}
