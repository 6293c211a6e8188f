package org.elmrt.loop;

import java.nio.ByteBuffer;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Reply;

/** Encoded replies that wait to be written. */
final class Outbox {
    /** Once this much waits, it is written before more frames are answered. */
    private static final int BATCH_BYTES = 8192;

    /** Past a full batch: a held sample's reply, a prompt, an overdue reply and the last word. */
    private static final int SPARE_MESSAGES = 4;

    private final Framing framing;
    private final byte[] bytes;
    private final ByteBuffer buffer;
    private int replies;

    Outbox(Framing framing) {
        this.framing = framing;
        bytes = new byte[BATCH_BYTES + (1 + SPARE_MESSAGES) * framing.maxReplyBytes()];
        buffer = ByteBuffer.wrap(bytes);
    }

    int capacity() {
        return bytes.length;
    }

    boolean isEmpty() {
        return buffer.position() == 0;
    }

    boolean isFull() {
        return buffer.position() >= BATCH_BYTES;
    }

    void add(Reply reply) {
        framing.encode(reply, buffer);
        replies++;
    }

    void prompt() {
        if (!isFull()) {
            framing.prompt(buffer);
        }
    }

    /** Moves everything into an array of this capacity and returns its length. */
    int take(byte[] into) {
        int length = buffer.position();
        System.arraycopy(bytes, 0, into, 0, length);
        discard();
        return length;
    }

    /** Empties it and returns how many replies it held. */
    int discard() {
        int held = replies;
        replies = 0;
        buffer.clear();
        return held;
    }
}
