package dev.tailrace.sink.tarantool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.IntegerValue;
import org.msgpack.value.Value;

/** Reads a tuple's fields by what MessagePack says of them, and not by what the sink meant to write. */
final class StoredFields {
    private static final byte DECIMAL_EXTENSION = 1;

    private StoredFields() {}

    static void push(Value field, Column column, ValueVisitor values) {
        if (field.isNilValue()) {
            values.visitNull(column);
        } else if (field.isIntegerValue()) {
            IntegerValue integer = field.asIntegerValue();
            if (integer.isInLongRange()) {
                values.visitLong(column, integer.toLong());
            } else {
                values.visitUnsignedLong(column, integer.toLong());
            }
        } else if (field.isFloatValue()) {
            values.visitDouble(column, field.asFloatValue().toDouble());
        } else if (field.isArrayValue() && field.asArrayValue().list().stream().allMatch(Value::isFloatValue)) {
            float[] vector = new float[field.asArrayValue().size()];
            for (int i = 0; i < vector.length; i++) {
                vector[i] = field.asArrayValue().get(i).asFloatValue().toFloat();
            }
            values.visitVector(column, vector);
        } else {
            byte[] text = textOf(field);
            values.visitText(column, text, 0, text.length);
        }
    }

    private static byte[] textOf(Value field) {
        if (field.isRawValue()) {
            return field.asRawValue().asByteArray();
        }
        boolean decimal = field.isExtensionValue() && field.asExtensionValue().getType() == DECIMAL_EXTENSION;
        return (decimal ? decimal(field.asExtensionValue().getData()) : field.toJson()).getBytes(UTF_8);
    }

    /** The scale, then a nibble for each digit and one for the sign. */
    private static String decimal(byte[] data) {
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(data)) {
            int scale = in.unpackInt();
            String nibbles = HexFormat.of().formatHex(data, (int) in.getTotalReadBytes(), data.length);
            String sign = nibbles.endsWith("b") || nibbles.endsWith("d") ? "-" : "";
            return new BigDecimal(new BigInteger(sign + nibbles.substring(0, nibbles.length() - 1)), scale)
                    .toPlainString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
