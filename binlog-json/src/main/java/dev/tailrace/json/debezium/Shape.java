package dev.tailrace.json.debezium;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a message or of a part of one, with all that Kafka Connect's schemas have.
 *
 * @param name the logical type, or a struct's name
 * @param defaultValue a Boolean, Long, Float, Double, BigDecimal, String or ByteBuffer, as a {@link Target} would get it
 * @param fields of a struct
 * @param elements of an array, its items; of a map, its keys and its values
 */
public record Shape(
        Type type,
        boolean optional,
        @Nullable String name,
        @Nullable Integer version,
        @Nullable String doc,
        Map<String, String> parameters,
        @Nullable Object defaultValue,
        List<Field> fields,
        List<Shape> elements) {

    /** Named as Connect names its own. */
    public enum Type {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        FLOAT32,
        FLOAT64,
        STRING,
        BYTES,
        ARRAY,
        MAP,
        STRUCT
    }

    public record Field(String name, Shape shape) {}

    static final Shape BOOLEAN = of(Type.BOOLEAN);
    static final Shape INT8 = of(Type.INT8);
    static final Shape INT16 = of(Type.INT16);
    static final Shape INT32 = of(Type.INT32);
    static final Shape INT64 = of(Type.INT64);
    static final Shape FLOAT32 = of(Type.FLOAT32);
    static final Shape FLOAT64 = of(Type.FLOAT64);
    static final Shape STRING = of(Type.STRING);
    static final Shape BYTES = of(Type.BYTES);

    static Shape of(Type type, Shape... elements) {
        return new Shape(type, false, null, null, null, Map.of(), null, List.of(), List.of(elements));
    }

    static Shape struct(String name, @Nullable Integer version, Field... fields) {
        return new Shape(Type.STRUCT, false, name, version, null, Map.of(), null, List.of(fields), List.of());
    }

    public Shape withStructure(@Nullable String newName, List<Field> newFields, List<Shape> newElements) {
        return new Shape(type, optional, newName, version, doc, parameters, defaultValue, newFields, newElements);
    }

    public Shape array() {
        return of(Type.ARRAY, this);
    }

    Shape orNull() {
        return new Shape(type, true, name, version, doc, parameters, defaultValue, fields, elements);
    }

    /** As the first version of a logical type. */
    Shape named(String logicalType) {
        return new Shape(type, optional, logicalType, 1, doc, parameters, defaultValue, fields, elements);
    }

    Shape withDoc(String text) {
        return new Shape(type, optional, name, version, text, parameters, defaultValue, fields, elements);
    }

    Shape withDefault(@Nullable Object value) {
        return new Shape(type, optional, name, version, doc, parameters, value, fields, elements);
    }

    Shape withParameter(String key, Object value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.put(key, value.toString());
        return new Shape(
                type, optional, name, version, doc, Collections.unmodifiableMap(more), defaultValue, fields, elements);
    }

    Field as(String fieldName) {
        return new Field(fieldName, this);
    }
}
