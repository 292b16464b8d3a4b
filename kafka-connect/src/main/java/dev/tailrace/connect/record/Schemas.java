package dev.tailrace.connect.record;

import dev.tailrace.json.debezium.Shape;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;

/** Translates a {@link Shape} into Connect's schema. */
final class Schemas {
    private Schemas() {}

    static Schema of(Shape shape) {
        SchemaBuilder schema = switch (shape.type()) {
            case STRUCT -> struct(shape.fields());
            case ARRAY -> SchemaBuilder.array(of(shape.elements().get(0)));
            case MAP ->
                SchemaBuilder.map(
                        of(shape.elements().get(0)), of(shape.elements().get(1)));
            default -> SchemaBuilder.type(Schema.Type.valueOf(shape.type().name()));
        };
        if (shape.optional()) {
            schema.optional();
        }
        schema.name(shape.name());
        if (shape.defaultValue() instanceof Long number) {
            schema.defaultValue(integer(schema, number));
        } else if (shape.defaultValue() != null) {
            schema.defaultValue(
                    shape.defaultValue() instanceof ByteBuffer bytes ? Utils.toArray(bytes) : shape.defaultValue());
        }
        return schema.version(shape.version())
                .doc(shape.doc())
                .parameters(shape.parameters())
                .build();
    }

    /** As the class that Connect has for the schema's type. */
    static Object integer(Schema schema, long value) {
        if (Date.LOGICAL_NAME.equals(schema.name())) {
            return Date.toLogical(schema, (int) value);
        } else if (Time.LOGICAL_NAME.equals(schema.name())) {
            return Time.toLogical(schema, (int) value);
        } else if (Timestamp.LOGICAL_NAME.equals(schema.name())) {
            return Timestamp.toLogical(schema, value);
        }
        return switch (schema.type()) {
            case INT8 -> Byte.valueOf((byte) value);
            case INT16 -> Short.valueOf((short) value);
            case INT32 -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    private static SchemaBuilder struct(List<Shape.Field> fields) {
        SchemaBuilder struct = SchemaBuilder.struct();
        fields.forEach(field -> struct.field(field.name(), of(field.shape())));
        return struct;
    }
}
