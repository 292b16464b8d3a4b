package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.schema.sql.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that identify a row, each as an SQL literal. Keys are only told apart here; the server orders them. */
record RowKey(List<String> literals) {
    /** Null if a column is missing from the values. */
    static @Nullable RowKey of(Table table, List<String> columns, Map<String, @Nullable Object> values) {
        List<String> literals = new ArrayList<>(columns.size());
        for (String name : columns) {
            Object value = values.get(name);
            if (value == null) {
                return null;
            }
            literals.add(literal(table, name, value));
        }
        return new RowKey(literals);
    }

    /** From {@link #toLine}. */
    static RowKey parse(String line) {
        return new RowKey(List.of(line.split("\t", -1)));
    }

    /** No literal holds a tab or a line break. */
    String toLine() {
        return String.join("\t", literals);
    }

    static String literal(Table table, String column, Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof Float || value instanceof Double) {
            return Sql.literal(((Number) value).doubleValue());
        } else if (value instanceof Number) {
            return value.toString();
        } else if (value instanceof byte[] bytes) {
            return Sql.literal("binary", bytes);
        }
        DataType type = table.column(column).orElseThrow().type();
        return switch (type.name()) {
            case DATE, TIME, DATETIME, TIMESTAMP ->
                "'" + value.toString().replace('T', ' ').replace("Z", "") + "'";
            case ENUM -> Integer.toString(type.labels().indexOf(value.toString()) + 1);
            case SET -> Long.toUnsignedString(members(type, (List<?>) value));
            default -> Sql.literal(value.toString());
        };
    }

    private static long members(DataType set, List<?> labels) {
        long members = 0;
        for (Object label : labels) {
            members |= 1L << set.labels().indexOf(label.toString());
        }
        return members;
    }
}
