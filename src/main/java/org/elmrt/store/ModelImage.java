package org.elmrt.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Model;

/**
 * The bytes of a model file, in a buffer that can be refilled without allocation. All numbers are big-endian.
 *
 * <pre>
 * magic (8) | format (4) | model | adaptation | learner state | CRC-32 of all before it (4)
 * </pre>
 */
public final class ModelImage {
    public static final int FORMAT = Estimator.FORMAT;

    // 0x89 "ELMRT" CR LF: a transfer in text mode damages these at once.
    private static final long MAGIC = 0x89454C4D52540D0AL;
    private static final int HEAD_BYTES = Long.BYTES + Integer.BYTES;

    private final ByteBuffer bytes;
    private final int stateAt;
    private final CRC32 checksum = new CRC32();
    private int stateEnd;

    /** An image of this model as it is now. */
    public ModelImage(LiveModel live) {
        ByteArrayOutputStream fixed = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(fixed)) {
            out.writeLong(MAGIC);
            out.writeInt(FORMAT);
            if (live instanceof Estimator estimator) {
                ModelCodec.write(out, estimator.model());
                ModelCodec.write(out, estimator.adaptation());
            } else if (live instanceof Forecaster forecaster) {
                ForecastCodec.write(out, forecaster);
            } else {
                DetectorCodec.write(out, (Detector) live);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        stateAt = fixed.size();
        bytes = ByteBuffer.allocate(stateAt + live.maxStateBytes() + Integer.BYTES)
                .put(fixed.toByteArray());
        capture(live);
    }

    /** Takes the present state of the same model. Call on its thread; allocates nothing. */
    public void capture(LiveModel live) {
        live.save(bytes.clear().position(stateAt));
        stateEnd = bytes.position();
    }

    /** Adds the checksum and returns the whole file, valid until the next capture. Allocates nothing. */
    public ByteBuffer seal() {
        checksum.reset();
        checksum.update(bytes.array(), 0, stateEnd);
        return bytes.clear()
                .position(stateEnd)
                .putInt((int) checksum.getValue())
                .flip();
    }

    /** Whether a file that starts with these bytes can be a model. */
    static boolean hasMagic(byte[] head) {
        return head.length >= Long.BYTES && ByteBuffer.wrap(head).getLong() == MAGIC;
    }

    /** Opens the bytes of a file, called {@code name} in messages. */
    public static LiveModel open(byte[] file, String name) {
        if (!hasMagic(file)) {
            throw new BadInputException(name + " is not an elmrt model; 'elmrt train' makes one");
        }
        int end = file.length - Integer.BYTES;
        ByteBuffer bytes = ByteBuffer.wrap(file);
        CRC32 checksum = new CRC32();
        checksum.update(file, 0, end);
        if (end < HEAD_BYTES || bytes.getInt(end) != (int) checksum.getValue()) {
            throw new BadInputException(name + " is damaged or cut short: its checksum does not match");
        }
        int format = bytes.getInt(Long.BYTES);
        if (format < 1 || format > FORMAT) {
            throw new BadInputException(name + " has model format " + format + ", which needs a newer elmrt");
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(file, HEAD_BYTES, end - HEAD_BYTES))) {
            if (bytes.getInt(HEAD_BYTES) == DetectorCodec.MARK) {
                Detector detector = DetectorCodec.read(in, format);
                detector.restore(bytes.position(end - in.available()).limit(end));
                return detector;
            }
            if (bytes.getInt(HEAD_BYTES) == ForecastCodec.MARK) {
                Forecaster forecaster = ForecastCodec.read(in, format);
                forecaster.restore(bytes.position(end - in.available()).limit(end));
                return forecaster;
            }
            Model model = ModelCodec.readModel(in, format);
            Estimator estimator = Estimator.blank(model, ModelCodec.readAdaptation(in, format));
            estimator.restore(bytes.position(end - in.available()).limit(end), format);
            return estimator;
        } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
            throw new BadInputException(name + " is malformed: " + e, e);
        }
    }
}
