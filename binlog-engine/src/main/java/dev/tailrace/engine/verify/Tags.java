package dev.tailrace.engine.verify;

/** The kinds of value in a {@link Sighting}. Each is followed by eight bytes. */
final class Tags {
    /** The image lacks the column. */
    static final byte UNKNOWN = 0;

    static final byte NULL = 1;
    static final byte INTEGER = 2;
    /** From 2^63 on. */
    static final byte LARGE_INTEGER = 3;
    /** The bits of a double. */
    static final byte REAL = 4;
    /** Unscaled. */
    static final byte DECIMAL = 5;
    /** Two checksums of text or bytes. */
    static final byte DIGEST = 6;
    /** Only in a key: the length of the text or bytes that follow. */
    static final byte BYTES = 7;

    private Tags() {}
}
