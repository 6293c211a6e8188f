package org.elmrt.wire.binary;

import static org.elmrt.wire.binary.BinaryFormat.FLAGS_AT;
import static org.elmrt.wire.binary.BinaryFormat.LAYOUT_AT;
import static org.elmrt.wire.binary.BinaryFormat.MICROS_AT;
import static org.elmrt.wire.binary.BinaryFormat.SEQUENCE_AT;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.elmrt.learn.Status;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of a binary link. {@link #decode} allocates for a hello that differs from the last, and throws {@link
 * BadInputException} for one that does not fit the schema or this protocol version.
 */
public final class BinaryFraming implements Framing {
    /** After this long on the board's clock, samples that still lack their hello count as bad. */
    private static final int HELLO_PATIENCE_MICROS = 1_000_000;

    private static final byte[] CORRUPT = utf8("a binary frame that fails its CRC");
    private static final byte[] MALFORMED = utf8("a binary frame of an unexpected type or length");
    private static final byte[] NO_HELLO = utf8("binary samples but no hello; can the board receive?");

    private final PacketReader packet = new PacketReader();
    private final PacketWriter writer = new PacketWriter();
    private final HelloCollector hellos = new HelloCollector();
    private final SampleOrder order = new SampleOrder();
    private final BlockClock blockClock = new BlockClock();
    private Schema schema;
    private @Nullable BoardMatch match;
    // How many samples the last packet holds, and which of them comes next.
    private int samples;
    private int nextSample;
    private boolean frozen;
    private boolean askDue;
    private boolean asking;
    private int askingSince;
    private int askLayout;
    private int askSequence;

    public BinaryFraming(Schema schema) {
        this.schema = schema;
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Event decode(ByteBuffer in, Frame frame) {
        BoardMatch board = match;
        if (nextSample < samples && board != null && board.fits()) {
            return nextSample(board, frame);
        }
        while (true) {
            samples = 0;
            PacketReader.Result result = packet.next(in);
            if (result == PacketReader.Result.INCOMPLETE) {
                return Event.NONE;
            }
            Event event = result == PacketReader.Result.INTACT ? interpret(frame) : report(Event.BAD, CORRUPT, frame);
            if (nextSample < samples) {
                // The closing zero stays unread, so that no caller waits for more bytes before it has had the whole
                // block.
                in.position(in.position() - 1);
            }
            if (event != Event.NONE) {
                return event;
            }
        }
    }

    /** Consumes {@code in} up to the end of the first intact packet, for {@link #interpret}, if it holds one. */
    public boolean seek(ByteBuffer in) {
        PacketReader.Result result;
        do {
            result = packet.next(in);
        } while (result == PacketReader.Result.CORRUPT);
        return result == PacketReader.Result.INTACT;
    }

    /** Whether the bytes since the last zero look like the start of a board's frame. */
    public boolean isInsideFrame() {
        return packet.unfinishedStartsWith(BinaryFormat.HELLO)
                || packet.unfinishedStartsWith(BinaryFormat.SAMPLE)
                || packet.unfinishedStartsWith(BinaryFormat.BLOCK);
    }

    /** Describes the intact packet just read. A part of a hello that does not end it is {@code NONE}. */
    public Event interpret(Frame frame) {
        int type = packet.u8(0);
        if ((type == BinaryFormat.SAMPLE || type == BinaryFormat.BLOCK) && packet.length() >= BinaryFormat.VALUES_AT) {
            return sample(frame);
        }
        if (type == BinaryFormat.HELLO && hellos.add(packet)) {
            return helloPart(frame);
        }
        if (type >>> 4 != BinaryFormat.VERSION) {
            throw new BadInputException("the board speaks version " + (type >>> 4) + " of the binary protocol and this"
                    + " elmrt version " + BinaryFormat.VERSION + "; build its sketch with this elmrt's library");
        }
        return report(Event.BAD, MALFORMED, frame);
    }

    private Event helloPart(Frame frame) {
        if ((packet.u8(FLAGS_AT) & BinaryFormat.HELLO_AT_BOOT) != 0) {
            order.boot();
        }
        Hello hello = hellos.hello();
        if (hello == null) {
            forgetBoard();
            return Event.NONE;
        }
        BoardMatch current = match;
        if (current == null || !current.hello().equals(hello)) {
            forgetBoard();
            current = BoardMatch.of(hello, schema);
            match = current;
        } else if (packet.u8(BinaryFormat.INDEX_AT) + 1 < packet.u8(BinaryFormat.COUNT_AT)) {
            return Event.NONE;
        }
        if (!current.fits()) {
            throw new BadInputException(new String(current.refusal(), StandardCharsets.UTF_8));
        }
        asking = false;
        frame.clear();
        describe(current, frame);
        return Event.NAMES;
    }

    /** Other channels mean other firmware, so the board has restarted even if its first hello was lost. */
    private void forgetBoard() {
        match = null;
        order.boot();
    }

    private Event sample(Frame frame) {
        BoardMatch board = match;
        if (board == null || packet.u16(LAYOUT_AT) != hellos.layout()) {
            return askForHello(frame);
        }
        if (!board.fits()) {
            return report(Event.MISMATCH, board.refusal(), frame);
        }
        int width = board.samples().length() - BinaryFormat.VALUES_AT;
        int further = packet.length() - board.samples().length() - ageBytes();
        int count = further > 0 && width > 0 && isBlock() ? 1 + further / width : 1;
        if (further != (count - 1) * width || count > BinaryFormat.MAX_BLOCK_SAMPLES) {
            return report(Event.BAD, MALFORMED, frame);
        }
        samples = count;
        nextSample = 0;
        return nextSample(board, frame);
    }

    private boolean isBlock() {
        return packet.u8(0) == BinaryFormat.BLOCK;
    }

    private int ageBytes() {
        return (packet.u8(FLAGS_AT) & BinaryFormat.SAMPLE_HAS_AGE) != 0 ? Integer.BYTES : 0;
    }

    private Event nextSample(BoardMatch board, Frame frame) {
        SampleLayout layout = board.samples();
        int index = nextSample++;
        frame.clear();
        long period = board.hello().periodMicros();
        // A block's numbers alone tell what is missing, since its clock may be that of a burst.
        if (!order.accept(
                packet.i32(SEQUENCE_AT) + index,
                packet.i32(MICROS_AT),
                packet.checksum(),
                isBlock() ? 0 : period,
                frame)) {
            return Event.DUPLICATE;
        }
        if (isBlock()) {
            blockClock.date(frame, index, period);
        }
        describe(board, frame);
        layout.read(
                packet, index == 0 ? 0 : index * (layout.length() - BinaryFormat.VALUES_AT) + ageBytes(), frame.values);
        int age = index == 0 && ageBytes() > 0 ? packet.i32(layout.length()) : 0;
        if (age != 0) {
            layout.date(frame, age, order.reaches(age));
        }
        followFreeze((packet.u8(FLAGS_AT) & BinaryFormat.SAMPLE_FROZEN) != 0, frame);
        return Event.SAMPLE;
    }

    private static void describe(BoardMatch board, Frame frame) {
        long period = board.hello().periodMicros();
        frame.periodSeconds = period == 0 ? Double.NaN : period / 1e6;
        frame.hasUnknownNames = board.samples().hasUnknownNames();
    }

    /** A board that never froze learning says nothing, so that it does not undo an operator's freeze. */
    private void followFreeze(boolean freezes, Frame frame) {
        if (freezes || frozen) {
            frame.learning = freezes ? Frame.Learning.FREEZE : Frame.Learning.RESUME;
            frozen = freezes;
        }
    }

    private Event askForHello(Frame frame) {
        askDue = true;
        askLayout = packet.u16(LAYOUT_AT);
        askSequence = packet.i32(SEQUENCE_AT);
        askingSince = asking ? askingSince : packet.i32(MICROS_AT);
        asking = true;
        if (Integer.toUnsignedLong(packet.i32(MICROS_AT) - askingSince) > HELLO_PATIENCE_MICROS) {
            return report(Event.BAD, NO_HELLO, frame);
        }
        frame.clear();
        return Event.NOTE;
    }

    private static Event report(Event event, byte[] excerpt, Frame frame) {
        frame.clear();
        frame.quote(excerpt, 0, excerpt.length);
        return event;
    }

    @Override
    public void encode(Reply reply, ByteBuffer out) {
        boolean unprompted = reply.sequence == Frame.ABSENT;
        BoardMatch board = match;
        if (board == null || !board.fits() || !(unprompted || order.isRecent(reply.sequence))) {
            return;
        }
        ByteBuffer payload = writer.begin(
                        BinaryFormat.REPLY, hellos.layout(), unprompted ? BinaryFormat.REPLY_UNPROMPTED : 0)
                .putInt(unprompted ? 0 : order.sequence(reply.sequence))
                .putInt(unprompted ? 0 : order.clock(reply.sequence))
                .putShort((short) Status.inSixteenBits(reply.status));
        board.replies().write(reply, payload);
        writer.end(out);
    }

    @Override
    public void prompt(ByteBuffer out) {
        if (askDue) {
            askDue = false;
            writer.begin(BinaryFormat.ASK, askLayout, 0).putInt(askSequence);
            writer.end(out);
        }
    }

    @Override
    public int maxReplyBytes() {
        return BinaryFormat.MAX_WIRE_BYTES;
    }

    @Override
    public void reset() {
        samples = 0;
        packet.reset();
    }

    @Override
    public void expect(Schema schema) {
        this.schema = schema;
        match = match == null ? null : BoardMatch.of(match.hello(), schema);
    }

    /** What the board has said about itself, or null before a whole hello has come. */
    public @Nullable Hello hello() {
        return hellos.hello();
    }
}
