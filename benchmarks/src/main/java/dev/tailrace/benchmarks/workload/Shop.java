package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Sql;

/** The tables that every workload writes to: eleven columns of common types. */
public final class Shop {
    public static final String SCHEMA = """
            CREATE DATABASE shop CHARACTER SET utf8mb4;
            USE shop;
            CREATE TABLE orders (
              id BIGINT UNSIGNED PRIMARY KEY,
              customer INT NOT NULL,
              status ENUM('new', 'paid', 'shipped', 'returned') NOT NULL,
              total DECIMAL(12, 2),
              qty SMALLINT,
              weight DOUBLE,
              email VARCHAR(120),
              note VARCHAR(400),
              created DATETIME(6),
              updated TIMESTAMP(3) NULL,
              due DATE
            ) CHARACTER SET utf8mb4;
            CREATE TABLE events LIKE orders;
            """;

    /** The values of row number {@code seq}. */
    static final String ROW = """
            seq,
            seq * 7919 % 100000,
            1 + seq % 4,
            seq * 31 % 1000000 / 100,
            seq % 50,
            seq / 7,
            CONCAT('user', seq, '@example.com'),
            CONCAT('Order ', MD5(seq), ' für "Zoë" ', SHA1(seq)),
            '2026-01-01' + INTERVAL seq * 1234567 MICROSECOND,
            '2026-01-01' + INTERVAL seq SECOND,
            '2026-01-01' + INTERVAL seq % 900 DAY
            """;

    private Shop() {}

    /** Creates the tables, with one order for a first snapshot to find, and begins a new binlog file. */
    public static void create(Sql sql) {
        sql.execute(SCHEMA, "INSERT INTO orders VALUES (" + ROW.replace("seq", "0") + ")", "FLUSH BINARY LOGS");
    }

    public static String insertEvent(int id) {
        return "INSERT INTO events VALUES (" + ROW.replace("seq", Integer.toString(id)) + ")";
    }

    /** Whether a line is a JSON object that holds a row of these tables. */
    public static boolean isJsonRow(String line) {
        return line.startsWith("{") && line.contains("\"email\":\"user") && line.endsWith("}");
    }
}
