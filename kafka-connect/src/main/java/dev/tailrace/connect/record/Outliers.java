package dev.tailrace.connect.record;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries what Debezium's types cannot hold, where the options allow it. Each record has a schema of its own, so the
 * one with a zero date declares that field a string, and the one without a column has no such field.
 */
final class Outliers {
    private static final Logger LOG = LoggerFactory.getLogger(Outliers.class);

    /** Stands among a struct's values for one that does not fit its field. */
    record Spelled(String text) {}

    /** Stands for a column that the binlog lacks. */
    static final Object ABSENT = new Object();

    private final Set<String> reported = new HashSet<>();

    /** @param outermost whether the struct is a whole key or value, which transforms know by its name */
    Struct toStruct(Schema declared, List<@Nullable Object> values, boolean outermost) {
        Struct struct = new Struct(fits(declared, values) ? declared : widen(declared, values, outermost));
        Iterator<Field> fields = struct.schema().fields().iterator();
        for (Object value : values) {
            if (value != ABSENT) {
                struct.put(fields.next(), value instanceof Spelled spelled ? spelled.text : value);
            }
        }
        return struct;
    }

    private static boolean fits(Schema declared, List<@Nullable Object> values) {
        for (Field field : declared.fields()) {
            Object value = values.get(field.index());
            if (value == ABSENT || otherSchema(field, value) != null) {
                return false;
            }
        }
        return true;
    }

    /** An inner struct is named after what changed, since Avro allows no before and after that differ under one name. */
    private Schema widen(Schema declared, List<@Nullable Object> values, boolean outermost) {
        SchemaBuilder widened =
                SchemaBuilder.struct().version(declared.version()).doc(declared.doc());
        StringBuilder name = new StringBuilder(declared.name());
        for (Field field : declared.fields()) {
            Object value = values.get(field.index());
            Schema other = otherSchema(field, value);
            if (value != ABSENT) {
                widened.field(field.name(), other == null ? field.schema() : other);
            }
            if ((value == ABSENT || other != null) && !outermost) {
                name.append('_').append(field.index());
            }
            if (value instanceof Spelled && reported.add(declared.name() + " " + field.name())) {
                LOG.warn(
                        "event=value_as_string schema=\"{}\" field=\"{}\" note=\"Its type cannot hold a value, so that"
                                + " record has a string there. For one type, set dates or unsigned-bigint.\"",
                        declared.name(),
                        field.name());
            }
        }
        if (declared.isOptional()) {
            widened.optional();
        }
        return widened.name(name.toString()).build();
    }

    /** Null if the field's own schema will do. */
    @SuppressWarnings("ReferenceEquality") // A struct that fits is made with its field's very schema.
    private static @Nullable Schema otherSchema(Field field, @Nullable Object value) {
        if (value instanceof Spelled) {
            return field.schema().isOptional() ? Schema.OPTIONAL_STRING_SCHEMA : Schema.STRING_SCHEMA;
        }
        return value instanceof Struct inner && inner.schema() != field.schema() ? inner.schema() : null;
    }
}
