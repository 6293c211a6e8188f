package org.elmrt.wire.binary;

/**
 * The numbers of protocol version 1; docs/binary-frames.md has the full layout. Payloads start alike:
 *
 * <pre>
 *   0      1        3       4          8        12
 *   | type | layout | flags | sequence | micros | ...     a sample or a reply; an ask ends after the sequence
 *   | type | layout | flags | period   | count, index, role, scale, offset, name     one part of a hello
 * </pre>
 */
final class BinaryFormat {
    static final int VERSION = 1;

    static final int HELLO = VERSION << 4 | 1;
    static final int SAMPLE = VERSION << 4 | 2;
    /** A sample, then the values of those that follow it. */
    static final int BLOCK = VERSION << 4 | 3;

    static final int ASK = VERSION << 4 | 8;
    static final int REPLY = VERSION << 4 | 9;

    static final int HELLO_AT_BOOT = 1;
    static final int SAMPLE_FROZEN = 1;
    static final int SAMPLE_HAS_AGE = 2;
    static final int REPLY_UNPROMPTED = 1;

    static final int LAYOUT_AT = 1;
    static final int FLAGS_AT = 3;
    static final int SEQUENCE_AT = 4;
    static final int MICROS_AT = 8;
    static final int VALUES_AT = 12;
    static final int STATUS_AT = 12;
    static final int OUTPUTS_AT = 14;
    static final int OUTPUT_BYTES = 5;

    static final int PERIOD_AT = 4;
    static final int COUNT_AT = 8;
    static final int INDEX_AT = 9;
    static final int ROLE_AT = 10;
    static final int SCALE_AT = 11;
    static final int OFFSET_AT = 15;
    static final int NAME_AT = 19;

    static final short MISSING_INT16 = Short.MIN_VALUE;

    static final int MAX_BLOCK_SAMPLES = 64;
    static final int MAX_CHANNELS = 255;
    static final int MAX_NAME_BYTES = 255;
    static final int CRC_BYTES = 4;

    /** The longest payload, a reply with the most outputs, with its CRC, COBS codes and delimiters. */
    static final int MAX_WIRE_BYTES = OUTPUTS_AT + OUTPUT_BYTES * MAX_CHANNELS + CRC_BYTES + 8;

    private BinaryFormat() {}
}
