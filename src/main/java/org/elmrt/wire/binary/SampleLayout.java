package org.elmrt.wire.binary;

import java.util.Arrays;
import java.util.List;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Schema;

/** Where a schema's fields lie in one board's samples. */
final class SampleLayout {
    private static final int NOT_SENT = -1;

    private final int[] positions;
    private final double[] scales;
    private final double[] offsets;
    private final boolean[] sentLate;
    private final boolean[] learned;
    private final int length;
    private final boolean learnsLate;
    private final boolean hasUnknownNames;

    SampleLayout(Hello hello, Schema schema) {
        List<Schema.Field> fields = schema.fields();
        positions = new int[fields.size()];
        scales = new double[fields.size()];
        offsets = new double[fields.size()];
        sentLate = new boolean[fields.size()];
        learned = new boolean[fields.size()];
        Arrays.fill(positions, NOT_SENT);
        int at = BinaryFormat.VALUES_AT;
        boolean late = false;
        for (BoardChannel channel : hello.channels()) {
            int field = schema.indexOf(channel.name());
            if (field >= 0 && channel.width() > 0) {
                positions[field] = at;
                scales[field] = asWritten(channel.scale());
                offsets[field] = asWritten(channel.offset());
                sentLate[field] = channel.role() == BoardChannel.Role.REFERENCE;
                learned[field] = fields.get(field).role() == Schema.Role.REFERENCE;
                late |= sentLate[field] && learned[field];
            }
            at += channel.width();
        }
        length = at;
        learnsLate = late;
        hasUnknownNames = hello.sent().stream().anyMatch(name -> schema.indexOf(name) < 0);
    }

    /** A sketch's 0.01 arrives as 0.0099999998; the shortest decimal with the same float32 is what it meant. */
    private static double asWritten(float value) {
        return Double.parseDouble(Float.toString(value));
    }

    /** The length of a sample's payload without an age. */
    int length() {
        return length;
    }

    boolean hasUnknownNames() {
        return hasUnknownNames;
    }

    /** Reads the values that lie {@code shift} bytes after those of a frame's first sample. */
    void read(PacketReader sample, int shift, double[] values) {
        for (int field = 0; field < positions.length; field++) {
            if (positions[field] == NOT_SENT) {
                continue;
            }
            int at = positions[field] + shift;
            if (scales[field] == 0) {
                float value = sample.f32(at);
                values[field] = Float.isFinite(value) ? value : Double.NaN;
            } else if (sample.i16(at) != BinaryFormat.MISSING_INT16) {
                values[field] = offsets[field] + scales[field] * sample.i16(at);
            }
        }
    }

    /**
     * Gives the frame the age of the board's references. A frame has one age, for all that it teaches, so a value that
     * would land on the wrong sample becomes missing.
     *
     * @param reachable whether the sample that they belong to is known
     */
    void date(Frame frame, int age, boolean reachable) {
        boolean aged = learnsLate && reachable;
        frame.age = aged ? age : Frame.ABSENT;
        for (int field = 0; field < positions.length; field++) {
            if (sentLate[field] != (aged && learned[field])) {
                frame.values[field] = Double.NaN;
            }
        }
    }
}
