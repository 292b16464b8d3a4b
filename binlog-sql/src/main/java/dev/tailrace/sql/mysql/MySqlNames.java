package dev.tailrace.sql.mysql;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.Names;

/** Names of databases, tables and columns in MySQL and MariaDB. */
public final class MySqlNames {
    private static final int MAX_CHARACTERS = 64;

    private MySqlNames() {}

    public static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String quote(TableName name) {
        return quote(name.database()) + "." + quote(name.table());
    }

    public static String fit(String name) {
        return Names.shorten(name, shorter -> shorter.length() <= MAX_CHARACTERS);
    }
}
