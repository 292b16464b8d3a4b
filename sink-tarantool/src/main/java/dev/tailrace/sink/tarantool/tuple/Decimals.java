package dev.tailrace.sink.tarantool.tuple;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import org.msgpack.core.MessagePacker;

/** Tarantool's decimal: an extension that holds the scale, then a nibble for each digit and one for the sign. */
final class Decimals {
    static final int MAX_DIGITS = 38;
    private static final byte EXTENSION = 1;

    private Decimals() {}

    static void pack(MessagePacker packer, BigDecimal value) throws IOException {
        String nibbles = value.unscaledValue().abs() + (value.signum() < 0 ? "d" : "c");
        byte[] digits = HexFormat.of().parseHex(nibbles.length() % 2 == 0 ? nibbles : "0" + nibbles);
        // A column's scale is at most 38, which packs as one byte.
        packer.packExtensionTypeHeader(EXTENSION, 1 + digits.length)
                .packInt(value.scale())
                .writePayload(digits);
    }
}
