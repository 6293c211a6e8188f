package org.elmrt.offline.data.rows;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows of doubles in blocks: on the heap while a shared budget lasts, then in a temporary file. One thread fills it;
 * after that any number may read it.
 */
public final class RowStore implements Closeable {
    private static final int BLOCK_VALUES = 1 << 15;

    private final int width;
    private final int blockRows;
    private final AtomicLong budgetBytes;
    private final List<double[]> kept = new ArrayList<>();
    private @Nullable FileChannel spool;
    private @Nullable ByteBuffer outgoing;
    private double[] newest;
    private int used;
    private long rows;

    public RowStore(int width, AtomicLong budgetBytes) {
        this.width = width;
        this.budgetBytes = budgetBytes;
        blockRows = BLOCK_VALUES / Math.max(width, 1);
        newest = new double[blockRows * width];
    }

    /** A file that only this user can read. On Linux it has no name, so not even a killed process leaves it behind. */
    public static FileChannel temporaryFile() {
        try {
            return FileChannel.open(
                    Files.createTempFile("elmrt", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw noRoom(e);
        }
    }

    public static void write(FileChannel temporary, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                temporary.write(bytes);
            }
        } catch (IOException e) {
            throw noRoom(e);
        }
    }

    private static IllegalStateException noRoom(IOException cause) {
        return new IllegalStateException(
                "cannot write a temporary file (" + cause.getMessage()
                        + "); name another folder with ELMRT_JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                cause);
    }

    public void add(double[] row) {
        if (used == newest.length) {
            retireBlock();
        }
        System.arraycopy(row, 0, newest, used, width);
        used += width;
        rows++;
    }

    private void retireBlock() {
        if (spool == null && budgetBytes.addAndGet(-8L * used) >= 0) {
            kept.add(newest);
            newest = new double[used];
        } else {
            if (spool == null || outgoing == null) {
                spool = temporaryFile();
                outgoing = blockBuffer();
            }
            outgoing.clear().asDoubleBuffer().put(newest);
            write(spool, outgoing);
        }
        used = 0;
    }

    private ByteBuffer blockBuffer() {
        return ByteBuffer.allocate(8 * blockRows * width).order(ByteOrder.nativeOrder());
    }

    public void forgetInLastRow(int column) {
        newest[used - width + column] = Double.NaN;
    }

    /** Ends the filling and frees the room kept for more rows. */
    public void trim() {
        newest = Arrays.copyOf(newest, used);
        outgoing = null;
    }

    public long rows() {
        return rows;
    }

    /** Gives each row from the last to the first, in an array that the visitor may change. */
    public void forEachBackwards(Consumer<double[]> visitor) {
        if (rows > 0) {
            Cursor cursor = new Cursor(rows - 1);
            for (long left = rows; left > 0; left--) {
                visitor.accept(cursor.previous());
            }
        }
    }

    Cursor cursor(long firstRow) {
        return new Cursor(firstRow);
    }

    /** One thread's place among the rows. */
    final class Cursor {
        private final double[] row = new double[width];
        private @Nullable ByteBuffer incoming;
        private double[] loaded = {};
        private double[] values;
        private long block;
        private int at;

        private Cursor(long firstRow) {
            block = firstRow / blockRows;
            at = (int) (firstRow % blockRows) * width;
            values = fetch();
        }

        /** The next row, in an array that the caller may change and the next call refills. */
        double[] next() {
            if (at == values.length) {
                block++;
                at = 0;
                values = fetch();
            }
            System.arraycopy(values, at, row, 0, width);
            at += width;
            return row;
        }

        /** As {@link #next}, but the cursor then moves back. */
        private double[] previous() {
            if (at < 0) {
                block--;
                values = fetch();
                at = values.length - width;
            }
            System.arraycopy(values, at, row, 0, width);
            at -= width;
            return row;
        }

        private double[] fetch() {
            if (block < kept.size()) {
                return kept.get((int) block);
            }
            if ((block + 1) * blockRows >= rows) {
                return newest;
            }
            if (incoming == null) {
                incoming = blockBuffer();
                loaded = new double[blockRows * width];
            }
            load(block - kept.size(), incoming).asDoubleBuffer().get(loaded);
            return loaded;
        }
    }

    private ByteBuffer load(long block, ByteBuffer buffer) {
        try {
            buffer.clear();
            while (buffer.hasRemaining()) {
                if (spool == null || spool.read(buffer, block * buffer.capacity() + buffer.position()) < 0) {
                    throw new IOException("a temporary file was cut short");
                }
            }
            return buffer.flip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            if (spool != null) {
                spool.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
