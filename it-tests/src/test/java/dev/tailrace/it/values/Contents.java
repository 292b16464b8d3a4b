package dev.tailrace.it.values;

import dev.tailrace.it.server.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every row of a session's database, in the bytes that the server's SELECT gives. */
final class Contents {
    private Contents() {}

    /** One line for each row, sorted. */
    static List<String> of(Sql sql) {
        Map<String, List<String>> tables = new TreeMap<>();
        for (Map<String, String> column : sql.rows("SELECT table_name AS t, column_name AS c, data_type AS d"
                + " FROM information_schema.columns WHERE table_schema = DATABASE() ORDER BY ordinal_position")) {
            tables.computeIfAbsent(column.get("t"), any -> new ArrayList<>())
                    .add(select(quote(column.get("c")), column.get("d")));
        }
        List<String> rows = new ArrayList<>();
        tables.forEach((table, columns) -> sql.rows("SELECT " + String.join(", ", columns) + " FROM " + quote(table))
                .forEach(row -> rows.add(table + " " + row)));
        Collections.sort(rows);
        return rows;
    }

    private static String select(String column, String type) {
        String value = switch (type) {
            // As a FLOAT, the server would print only six digits.
            case "float" -> column + " + 0e0";
            case "enum", "set" -> "CAST(" + column + " AS UNSIGNED)";
            case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "double" -> column;
            case "timestamp", "datetime", "date", "time" -> "CAST(" + column + " AS CHAR)";
            default -> "HEX(CAST(" + column + " AS BINARY))";
        };
        return value + " AS " + column;
    }

    static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
