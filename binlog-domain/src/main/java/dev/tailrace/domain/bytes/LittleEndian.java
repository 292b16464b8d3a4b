package dev.tailrace.domain.bytes;

import dev.tailrace.domain.text.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads the log's usual integers from an array, unchecked beyond the array's own bounds. */
public final class LittleEndian {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int uint16(byte[] bytes, int at) {
        return (short) SHORT.get(bytes, at) & 0xFFFF;
    }

    public static int int32(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    public static void putInt32(byte[] bytes, int at, int value) {
        INT.set(bytes, at, value);
    }

    public static long uint32(byte[] bytes, int at) {
        return int32(bytes, at) & 0xFFFF_FFFFL;
    }

    public static long int64(byte[] bytes, int at) {
        return Words.get(bytes, at);
    }

    /** An unsigned integer of up to eight bytes. */
    public static long unsigned(byte[] bytes, int at, int width) {
        if (width > 0 && at <= bytes.length - Long.BYTES) {
            // One wide load and a mask cost far less than a loop.
            return int64(bytes, at) & -1L >>> (Long.SIZE - Byte.SIZE * width);
        }
        long value = 0;
        for (int i = width - 1; i >= 0; i--) {
            value = value << 8 | (bytes[at + i] & 0xFF);
        }
        return value;
    }
}
