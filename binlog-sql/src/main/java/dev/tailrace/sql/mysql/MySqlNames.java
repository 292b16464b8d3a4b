package dev.tailrace.sql.mysql;

import dev.tailrace.sql.Names;

/** Names of databases, tables and columns in MySQL and MariaDB. */
public final class MySqlNames {
    private static final int MAX_CHARACTERS = 64;

    private MySqlNames() {}

    public static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String fit(String name) {
        return Names.shorten(name, shorter -> shorter.length() <= MAX_CHARACTERS);
    }
}
