package dev.tailrace.schema.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.table.TableName;
import java.util.HexFormat;

/** Puts names and values into SQL so that they stay names and values, under any {@code sql_mode}. */
public final class Sql {
    private Sql() {}

    public static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String table(TableName name) {
        return identifier(name.database()) + "." + identifier(name.table());
    }

    /** In hexadecimal, because the meaning of quotes and backslashes depends on the mode. */
    public static String literal(String text) {
        return literal("utf8mb4", text.getBytes(UTF_8));
    }

    /** Without an exponent, SQL would read a DECIMAL. */
    public static String literal(double value) {
        String digits = Double.toString(value);
        return digits.contains("E") ? digits : digits + "E0";
    }

    public static String literal(String charset, byte[] bytes) {
        return "_" + charset + " X'" + HexFormat.of().formatHex(bytes) + "'";
    }
}
