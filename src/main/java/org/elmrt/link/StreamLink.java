package org.elmrt.link;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A pair of streams as a link. They belong to the caller, so closing the link leaves them open. */
public final class StreamLink implements Link {
    private final InputStream in;
    private final OutputStream out;

    public StreamLink(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    /** Standard input and output. {@code System.out} would hide that its reader has gone. */
    static StreamLink standard() {
        return new StreamLink(System.in, new FileOutputStream(FileDescriptor.out));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        try {
            return in.read(bytes, offset, length);
        } catch (IOException e) {
            return GONE;
        }
    }

    @Override
    public boolean write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {}
}
