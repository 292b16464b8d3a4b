package dev.tailrace.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tailrace.domain.text.Digits;
import dev.tailrace.domain.text.Subnormals;

/**
 * Writes numbers as Jackson does. A method that writes at an index may touch {@link #ROOM} bytes from there, and
 * returns the index after the number.
 */
final class JsonNumbers {
    static final int ROOM = 32;

    private JsonNumbers() {}

    /** In the fewest digits that read back. */
    static String spell(double value) {
        return Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
    }

    static String spell(float value) {
        return Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
    }

    static int writeLong(byte[] out, int at, long value) {
        return value < 0 ? NumberOutput.outputLong(value, out, at) : Digits.write(out, at, value);
    }
}
