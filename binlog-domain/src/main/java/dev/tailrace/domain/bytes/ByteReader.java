package dev.tailrace.domain.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.DecodeException;
import java.util.Arrays;

/** A cursor over part of an array. Integers are little-endian; reading past the end is a {@link DecodeException}. */
public final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public byte[] array() {
        return bytes;
    }

    /** The index in {@link #array} of the next byte. */
    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    /** Moves past some bytes, and returns the index of the first. */
    public int skip(long length) {
        if (length < 0 || length > remaining()) {
            throw new DecodeException(
                    "The event is damaged: a field of " + Long.toUnsignedString(length) + " bytes runs past its end.");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    public int uint8() {
        return bytes[skip(1)] & 0xFF;
    }

    public int uint16() {
        return LittleEndian.uint16(bytes, skip(2));
    }

    public long uint32() {
        return LittleEndian.uint32(bytes, skip(4));
    }

    public long int64() {
        return LittleEndian.int64(bytes, skip(8));
    }

    public long unsigned(int width) {
        return LittleEndian.unsigned(bytes, skip(width), width);
    }

    /** The protocol's length-encoded integer. */
    public long packed() {
        int first = uint8();
        return switch (first) {
            case 252 -> uint16();
            case 253 -> unsigned(3);
            case 254 -> int64();
            case 251, 255 -> throw new DecodeException("The event is damaged: no length starts with " + first + ".");
            default -> first;
        };
    }

    /** A cursor over the next bytes, which this one moves past. */
    public ByteReader slice(long length) {
        int start = skip(length);
        return new ByteReader(bytes, start, position);
    }

    public byte[] bytes(long length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, position);
    }

    public String utf8(long length) {
        int start = skip(length);
        return new String(bytes, start, position - start, UTF_8);
    }
}
