package org.elmrt.offline.replay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import org.elmrt.offline.data.FileOrder;
import org.elmrt.offline.data.rows.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * Takes a header and then a line for each row of a table, and prints them in the order of the table's files. The lines
 * of a file that has its newest row first wait in a temporary file.
 */
public final class FileOrderOutput extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    private final PrintStream out;
    private final Deque<FileOrder.Span> spans;
    private @Nullable FileChannel waiting;

    /** The row whose line is coming; -1 is the header. */
    private long row = -1;

    public FileOrderOutput(FileOrder order, PrintStream out) {
        this.out = out;
        spans = new ArrayDeque<>(order.turned());
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        int from = offset;
        for (int at = offset; at < end && !spans.isEmpty(); at++) {
            if (bytes[at] == '\n'
                    && ++row
                            == (waiting == null
                                    ? spans.element().from()
                                    : spans.element().to())) {
                pass(bytes, from, at + 1);
                from = at + 1;
                changeOver();
            }
        }
        pass(bytes, from, end);
    }

    private void pass(byte[] bytes, int from, int to) throws IOException {
        if (waiting != null) {
            RowStore.write(waiting, ByteBuffer.wrap(bytes, from, to - from));
        } else {
            out.write(bytes, from, to - from);
        }
        if (out.checkError()) {
            throw new IOException("the output is closed or full");
        }
    }

    private void changeOver() throws IOException {
        if (waiting != null) {
            printBackwards(waiting);
            close();
            spans.remove();
        }
        if (!spans.isEmpty() && spans.element().from() == row) {
            waiting = RowStore.temporaryFile();
        }
    }

    private void printBackwards(FileChannel lines) throws IOException {
        int size = BLOCK_BYTES;
        for (long end = lines.size(); end > 0; ) {
            long start = Math.max(0, end - size);
            byte[] block = Channels.newInputStream(lines.position(start)).readNBytes((int) (end - start));
            ByteArrayOutputStream turned = new ByteArrayOutputStream(block.length);
            int rest = block.length;
            for (int at = rest - 1; at >= 0; at--) {
                if (at == 0 ? start == 0 : block[at - 1] == '\n') {
                    turned.write(block, at, rest - at);
                    rest = at;
                }
            }
            turned.writeTo(out);
            size *= rest == block.length ? 2 : 1; // One line is longer than the block.
            end = start + rest;
        }
    }

    @Override
    public void close() throws IOException {
        if (waiting != null) {
            waiting.close();
            waiting = null;
        }
    }
}
