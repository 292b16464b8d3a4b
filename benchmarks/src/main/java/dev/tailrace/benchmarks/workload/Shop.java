package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import java.nio.file.Path;
import java.util.List;

/** The database that every workload writes to. */
public final class Shop {
    public static final String EVERY_TABLE = "shop.*";

    private Shop() {}

    /** Creates it with two tables, and one order for a first snapshot to find. */
    public static void create(Sql sql) {
        sql.execute(
                "CREATE DATABASE shop CHARACTER SET utf8mb4",
                "USE shop",
                Table.ORDERS.create(),
                Table.EVENTS.create(),
                Table.ORDERS.insert("0"));
    }

    /** Creates the tables t1, t2 and so on, each like the orders. */
    public static void createTables(Sql sql, int count) {
        sql.execute(
                "FOR i IN 1.." + count + " DO EXECUTE IMMEDIATE CONCAT('CREATE TABLE t', i, ' LIKE orders'); END FOR");
    }

    /** As {@link #createTables}, but each has its own name for one column, so that nothing can treat them as one. */
    static void createUnlikeTables(Sql sql, int count) {
        for (int i = 1; i <= count; i++) {
            sql.execute(Table.ORDERS.named("t" + i).create().replace("due DATE", "due_" + i + " DATE"));
        }
    }

    /** Adds orders up to this count, which the binlog does not show. */
    public static void fillUnlogged(Server server, int rows) {
        try (Sql sql = connect(server)) {
            sql.execute("SET sql_log_bin = 0");
            for (int first = 1; first < rows; first += 50_000) {
                sql.execute(Table.ORDERS.insert(first, Math.min(first + 49_999, rows - 1)));
            }
        }
    }

    /** Has the server write the orders from 1 to this id, as they are first inserted, to a file of tab-separated text. */
    public static void exportOrders(Server server, int last, Path file) {
        server.execute(
                "USE shop",
                "SET sql_log_bin = 0",
                "CREATE TEMPORARY TABLE exported LIKE orders",
                Table.ORDERS.named("exported").insert(1, last),
                "SET time_zone = '+00:00'",
                "SELECT * FROM exported INTO OUTFILE '" + file + "'");
    }

    public static List<String> tables(Sql sql) {
        return sql.column("SHOW TABLES FROM shop");
    }

    public static String insertEvent(int id) {
        return Table.EVENTS.insert(Integer.toString(id));
    }

    /** Whether a line is a JSON object that holds a row of these tables. */
    public static boolean isJsonRow(String line) {
        return line.startsWith("{") && line.contains("{\"id\":") && line.endsWith("}");
    }

    static Sql connect(Server server) {
        Sql sql = server.connect();
        sql.execute("USE shop");
        return sql;
    }
}
