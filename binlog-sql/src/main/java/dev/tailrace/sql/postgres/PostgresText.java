package dev.tailrace.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.Names;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.UnfitValueException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Names and literals in PostgreSQL. They mean the same whatever the session's settings. */
public final class PostgresText {
    private static final int MAX_NAME_BYTES = 63;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private PostgresText() {}

    public static String quote(String name) {
        return "\"" + name.replace("\"", "\"\"") + "\"";
    }

    /** The server would cut a longer name without a word. */
    public static String fit(String name) {
        return Names.shorten(name, shorter -> shorter.getBytes(UTF_8).length <= MAX_NAME_BYTES);
    }

    public static String fitColumn(String name) {
        return SYSTEM_COLUMNS.contains(name) ? name + "_" : fit(name);
    }

    public static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    public static String literal(byte[] bytes) {
        return literal("\\x" + HexFormat.of().formatHex(bytes));
    }

    /**
     * The literal of a value that is not a TIMESTAMP, spatial or a VECTOR.
     *
     * @throws UnfitValueException if the type cannot hold it
     */
    public static String literal(Row row, Column column, PostgresType type) {
        row.accept(column, new PostgresValues(any -> type, new SqlBuffer()));
        Object value = row.get(column.name());
        if (value == null) {
            return "NULL";
        }
        if (value instanceof byte[] bytes) {
            return literal(bytes);
        }
        if (value instanceof List<?> labels) {
            List<String> texts = labels.stream().map(Object::toString).toList();
            return literal(type == PostgresType.TEXT ? String.join(",", texts) : array(texts));
        }
        String text = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return switch (type) {
            case BYTEA -> literal(text.getBytes(UTF_8));
            case DATE, TIMESTAMP -> literal(text.startsWith("0000") ? "-infinity" : text);
            default -> literal(text);
        };
    }

    /** An array as text, not yet quoted. */
    static String array(List<String> elements) {
        return elements.stream()
                .map(element -> "\"" + element.replace("\\", "\\\\").replace("\"", "\\\"") + "\"")
                .collect(joining(",", "{", "}"));
    }
}
