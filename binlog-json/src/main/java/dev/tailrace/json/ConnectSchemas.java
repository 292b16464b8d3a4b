package dev.tailrace.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.json.debezium.Shape;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The schema block of Kafka Connect's JSON converter. Made once for each table. */
final class ConnectSchemas {
    private ConnectSchemas() {}

    static String json(Shape shape) {
        return members(shape).toString();
    }

    private static ObjectNode members(Shape shape) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("type", typeName(shape.type()));
        switch (shape.type()) {
            case STRUCT -> {
                ArrayNode fields = json.putArray("fields");
                for (Shape.Field field : shape.fields()) {
                    fields.add(members(field.shape()).put("field", field.name()));
                }
            }
            case ARRAY -> json.set("items", members(shape.elements().get(0)));
            case MAP -> {
                json.set("keys", members(shape.elements().get(0)));
                json.set("values", members(shape.elements().get(1)));
            }
            default -> {}
        }
        json.put("optional", shape.optional())
                .put("name", shape.name())
                .put("version", shape.version())
                .put("doc", shape.doc());
        if (!shape.parameters().isEmpty()) {
            shape.parameters().forEach(json.putObject("parameters")::put);
        }
        return json.<ObjectNode>set("default", valueOf(shape.defaultValue())).removeNulls();
    }

    @SuppressWarnings("ByteBufferBackingArray") // It wraps the whole array.
    private static JsonNode valueOf(@Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof BigDecimal decimal) {
            return nodes.binaryNode(decimal.unscaledValue().toByteArray());
        } else if (value instanceof ByteBuffer bytes) {
            return nodes.binaryNode(bytes.array());
        }
        return value == null ? nodes.nullNode() : nodes.pojoNode(value);
    }

    private static String typeName(Shape.Type type) {
        return switch (type) {
            case FLOAT32 -> "float";
            case FLOAT64 -> "double";
            default -> type.name().toLowerCase(Locale.ROOT);
        };
    }
}
