package dev.tailrace.it.values;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.it.server.Sql;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's rows as its server's SELECT gives them, in the documented spelling. The server does all the decoding and
 * nothing here knows about the log, so it can judge rows from any source. The table's key must be an integer, {@code id}.
 */
final class Oracle {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Sql sql;
    private final String table;
    private final Map<String, String> types = new LinkedHashMap<>();
    private final Set<String> generated = new HashSet<>();

    Oracle(Sql sql, String table) {
        this.sql = sql;
        this.table = table;
        sql.rows("SELECT column_name AS n, data_type AS t, extra AS x FROM information_schema.columns"
                        + " WHERE table_schema = DATABASE() AND table_name = '" + table + "' ORDER BY ordinal_position")
                .forEach(column -> {
                    types.put(column.get("n"), column.get("t"));
                    if (String.valueOf(column.get("x")).matches("(VIRTUAL|STORED) GENERATED.*")) {
                        generated.add(column.get("n"));
                    }
                });
    }

    boolean isGenerated(String column) {
        return generated.contains(column);
    }

    SortedMap<Long, ObjectNode> rowsById() {
        String columns = types.keySet().stream()
                .map(name -> select("`" + name + "`", types.get(name)) + " AS `" + name + "`")
                .collect(Collectors.joining(", "));
        String zone = sql.value("SELECT @@time_zone");
        sql.execute("SET time_zone = '+00:00'");
        SortedMap<Long, ObjectNode> rows = new TreeMap<>();
        for (Map<String, String> selected : sql.rows("SELECT " + columns + " FROM " + table)) {
            ObjectNode row = NODES.objectNode();
            selected.forEach(
                    (name, text) -> row.set(name, text == null ? NODES.nullNode() : spell(text, types.get(name))));
            rows.put(row.get("id").asLong(), row);
        }
        sql.execute("SET time_zone = '" + zone + "'");
        return rows;
    }

    /** A printed row, with its numbers read back as their columns' types, so that it can equal one of ours. */
    ObjectNode readBack(JsonNode printed) {
        ObjectNode row = NODES.objectNode();
        printed.properties()
                .forEach(field ->
                        row.set(field.getKey(), readBack(field.getValue(), types.getOrDefault(field.getKey(), ""))));
        return row;
    }

    private static JsonNode readBack(JsonNode value, String type) {
        if (value.isArray()) {
            return NODES.arrayNode()
                    .addAll(value.valueStream()
                            .map(element -> readBack(element, type))
                            .toList());
        }
        if (value.isObject()) {
            ObjectNode copy = NODES.objectNode();
            value.properties().forEach(field -> copy.set(field.getKey(), readBack(field.getValue(), type)));
            return copy;
        }
        if (value.isIntegralNumber()) {
            return NODES.numberNode(value.bigIntegerValue());
        }
        if (value.isNumber()) {
            return type.equals("double")
                    ? NODES.numberNode(Double.parseDouble(value.asText()))
                    : NODES.numberNode(Float.parseFloat(value.asText()));
        }
        return value;
    }

    private static String select(String column, String type) {
        return switch (kind(type)) {
            case INTEGER -> "CAST(" + column + " + 0 AS CHAR)";
            // As a FLOAT, the server would print only six digits.
            case FLOAT, DOUBLE -> column + " + 0e0";
            case PRINTED, TIMESTAMP -> "CAST(" + column + " AS CHAR)";
            case TEXT, SET, JSON -> "HEX(CONVERT(CONVERT(" + column + " USING utf8mb4) USING utf32))";
            case BYTES, GEOMETRY, VECTOR -> "HEX(CAST(" + column + " AS BINARY))";
        };
    }

    private static JsonNode spell(String text, String type) {
        return switch (kind(type)) {
            case INTEGER -> NODES.numberNode(new BigInteger(text));
            // Adding zero drops the sign of zero, as parsing the product's output does.
            case FLOAT -> NODES.numberNode((float) Double.parseDouble(text) + 0f);
            case DOUBLE -> NODES.numberNode(Double.parseDouble(text) + 0d);
            case PRINTED -> NODES.textNode(text);
            case TIMESTAMP ->
                NODES.textNode(text.startsWith("0000") ? "0000-00-00T00:00:00Z" : text.replace(' ', 'T') + "Z");
            case TEXT -> NODES.textNode(fromUtf32(text));
            // MySQL 5.7.20 forgets to escape U+001F and the line breaks in base64, which is not valid JSON.
            case JSON ->
                NODES.textNode(fromUtf32(text).replace("\037", "\\u001f").replace("\n", "\\n"));
            case SET -> members(fromUtf32(text));
            case BYTES -> base64(HexFormat.of().parseHex(text));
            case GEOMETRY -> geometry(littleEndian(text));
            case VECTOR -> vector(littleEndian(text));
        };
    }

    private enum Kind {
        INTEGER,
        FLOAT,
        DOUBLE,
        PRINTED,
        TIMESTAMP,
        TEXT,
        SET,
        JSON,
        BYTES,
        GEOMETRY,
        VECTOR
    }

    private static Kind kind(String type) {
        return switch (type) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "bit", "year" -> Kind.INTEGER;
            case "float" -> Kind.FLOAT;
            case "double" -> Kind.DOUBLE;
            case "decimal", "date", "time", "datetime", "uuid", "inet4", "inet6" -> Kind.PRINTED;
            case "timestamp" -> Kind.TIMESTAMP;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum" -> Kind.TEXT;
            case "json" -> Kind.JSON;
            case "set" -> Kind.SET;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Kind.BYTES;
            case "geometry", "point" -> Kind.GEOMETRY;
            case "vector" -> Kind.VECTOR;
            default -> throw new IllegalArgumentException("No oracle for " + type);
        };
    }

    private static String fromUtf32(String hex) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < hex.length(); at += 8) {
            text.appendCodePoint(HexFormat.fromHexDigits(hex, at, at + 8));
        }
        return text.toString();
    }

    private static JsonNode members(String joined) {
        ArrayNode members = NODES.arrayNode();
        if (!joined.isEmpty()) {
            Stream.of(joined.split(",")).forEach(members::add);
        }
        return members;
    }

    private static JsonNode geometry(ByteBuffer stored) {
        long srid = stored.hasRemaining() ? Integer.toUnsignedLong(stored.getInt()) : 0;
        byte[] wkb = new byte[stored.remaining()];
        stored.get(wkb);
        return NODES.objectNode().put("srid", BigInteger.valueOf(srid)).set("wkb", base64(wkb));
    }

    private static JsonNode vector(ByteBuffer stored) {
        ArrayNode values = NODES.arrayNode();
        while (stored.hasRemaining()) {
            values.add(stored.getFloat());
        }
        return values;
    }

    private static ByteBuffer littleEndian(String hex) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(hex)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static JsonNode base64(byte[] bytes) {
        return NODES.textNode(Base64.getEncoder().encodeToString(bytes));
    }
}
