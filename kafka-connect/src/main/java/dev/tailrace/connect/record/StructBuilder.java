package dev.tailrace.connect.record;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tailrace.json.debezium.Shape;
import dev.tailrace.json.debezium.Target;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Builds one message at a time as a {@link Struct}. */
final class StructBuilder implements Target<Schema> {
    /** A struct, or else an array, that is still being filled, and its place in the one around it. */
    private record Open(Schema schema, List<@Nullable Object> values, int field) {
        static Open of(Schema schema, int field) {
            int fields = schema.type() == Schema.Type.STRUCT ? schema.fields().size() : 0;
            return new Open(schema, new ArrayList<>(Collections.nCopies(fields, null)), field);
        }

        boolean isArray() {
            return schema.type() == Schema.Type.ARRAY;
        }

        Schema schemaOf(int inner) {
            return isArray() ? schema.valueSchema() : schema.fields().get(inner).schema();
        }
    }

    private final Outliers outliers = new Outliers();
    private final Deque<Open> open = new ArrayDeque<>();
    private @Nullable Struct finished;

    /** @param message pushes one message to this */
    Struct build(Runnable message) {
        message.run();
        return requireNonNull(finished);
    }

    @Override
    public Schema prepare(Shape shape) {
        return Schemas.of(shape);
    }

    @Override
    public void begin(Schema schema) {
        open.clear();
        open.push(Open.of(schema, 0));
    }

    @Override
    public void open(int field) {
        open.push(Open.of(open.element().schemaOf(field), field));
    }

    @Override
    public void close() {
        Open closed = open.pop();
        if (open.isEmpty()) {
            finished = outliers.toStruct(closed.schema, closed.values, true);
        } else {
            put(
                    closed.field,
                    closed.isArray() ? closed.values : outliers.toStruct(closed.schema, closed.values, false));
        }
    }

    @Override
    public void putNull(int field) {
        put(field, null);
    }

    @Override
    public void putBoolean(int field, boolean value) {
        put(field, value);
    }

    @Override
    public void putInteger(int field, long value) {
        put(field, Schemas.integer(open.element().schemaOf(field), value));
    }

    @Override
    public void putFloat(int field, float value) {
        put(field, value);
    }

    @Override
    public void putDouble(int field, double value) {
        put(field, value);
    }

    @Override
    public void putDecimal(int field, long unscaled, int scale) {
        put(field, BigDecimal.valueOf(unscaled, scale));
    }

    @Override
    public void putWideDecimal(int field, byte[] ascii, int offset, int length) {
        put(field, new BigDecimal(new String(ascii, offset, length, US_ASCII)));
    }

    @Override
    public void putText(int field, String text) {
        put(field, text);
    }

    @Override
    public void putBytes(int field, byte[] bytes, int offset, int length) {
        put(field, Arrays.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public boolean putOutlier(int field, @Nullable Object value) {
        put(field, value == null ? Outliers.ABSENT : new Outliers.Spelled(value.toString()));
        return true;
    }

    private void put(int field, @Nullable Object value) {
        Open parent = open.element();
        if (parent.isArray()) {
            parent.values.add(value);
        } else {
            parent.values.set(field, value);
        }
    }
}
