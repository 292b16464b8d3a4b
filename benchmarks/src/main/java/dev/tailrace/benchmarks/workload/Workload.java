package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a server is given to log, and how many changes that is. MySQL's are small, so that an emulated server can write
 * each in minutes.
 */
public enum Workload {
    BULK(2_000_000, new Churn(Table.ORDERS, 1000)),
    SINGLE(500_000, Workload::insertOneByOne),
    /** As sysbench's {@code oltp_write_only}, on four tables. */
    SYSBENCH(1_000_000, new Sysbench()),
    /** 200 columns of six types. */
    WIDE(160_000, new Churn(Table.WIDE, 100)),
    /** Nested documents of about 600 characters, which MariaDB logs as text. */
    JSON(600_000, new Churn(Table.DOCUMENTS, 100)),
    /** A blob of 1 MiB in each row. */
    BLOBS(600, new Churn(Table.FILES, 1)),
    /** Sentences in six character sets. */
    TEXT(1_200_000, new Churn(Table.TEXTS, 1000)),
    /** Six temporal columns, and four DECIMALs of up to 65 digits. */
    TEMPORAL(1_600_000, new Churn(Table.LEDGER, 1000)),
    /** Single inserts into 5,000 tables in turn. */
    TABLES(500_000, new ManyTables(Shop::createTables)),
    /** The same, but no two tables share a definition. */
    UNLIKE(500_000, new ManyTables(Shop::createUnlikeTables)),
    COMPRESSED(2_000_000, new Churn(Table.ORDERS, 1000, "GLOBAL log_bin_compress = ON")),
    /** One transaction. */
    HUGE(2_000_000, new Churn(Table.ORDERS, 1000, "autocommit = OFF")),
    /** Inserts, of which 99% go to a table that each tool is told to leave out. */
    FILTERED(4_000_000, Workload::insertFewOrders),
    /** Shows the time to start and stop. */
    TEN(10, Workload::insertOneByOne),
    MYSQL_BULK(400_000, new Churn(Table.ORDERS, 1000)),
    MYSQL_JSON(100_000, new Churn(Table.DOCUMENTS, 100)),
    MYSQL_ZSTD(400_000, new Churn(Table.ORDERS, 1000, "binlog_transaction_compression = ON")),
    KEYLESS(400_000, new Churn(Table.KEYLESS, 1000)),
    /** Orders with four items each, and deletes of orders that cascade. */
    CASCADES(500_000, new Cascades()),
    /** Rows for a snapshot to copy. */
    TABLE(5_000_000, Shop::fillUnlogged);

    private final int fullSize;

    @SuppressWarnings("ImmutableEnumChecker") // None has any state that changes.
    private final Changes changes;

    Workload(int fullSize, Changes changes) {
        this.fullSize = fullSize;
        this.changes = changes;
    }

    /** Those that leave something in the log, and are not just for mirrors. */
    public static List<Workload> logged() {
        return Stream.of(values())
                .filter(workload -> !List.of(KEYLESS, CASCADES, TABLE).contains(workload))
                .toList();
    }

    /** Those that a SQL mirror is timed on. */
    public static List<Workload> mirrored() {
        return List.of(BULK, SINGLE, SYSBENCH, WIDE, TABLES, HUGE, KEYLESS, CASCADES);
    }

    public ServerKind server() {
        return name().startsWith("MYSQL") ? ServerKind.MYSQL_8_4 : ServerKind.MARIADB;
    }

    public boolean hasManyTables() {
        return changes instanceof ManyTables;
    }

    public int rows(int percent) {
        return this == TEN ? fullSize : fullSize / 100 * percent;
    }

    /** The tables that a tool is to follow, in a form that is both a Tailrace pattern and a regular expression. */
    public String followed() {
        return this == FILTERED ? "shop.orders" : Shop.EVERY_TABLE;
    }

    /** How many of so many changes are to the tables followed. */
    public int delivered(int rows) {
        return this == FILTERED ? rows / 100 : rows;
    }

    /** Creates the tables, and begins the server's second binlog file. */
    public void prepare(Server server, int rows) {
        try (Sql sql = server.connect()) {
            Shop.create(sql);
            changes.prepare(server, rows);
            sql.execute("FLUSH BINARY LOGS");
        }
    }

    public void write(Server server, int rows) {
        if (server.kind().isMariaDb()) {
            changes.write(server, rows);
        } else {
            // This spares an emulated server much work, and changes nothing in the binlog.
            server.execute("ALTER INSTANCE DISABLE INNODB REDO_LOG");
            changes.write(server, rows);
            server.execute("ALTER INSTANCE ENABLE INNODB REDO_LOG");
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static void insertOneByOne(Server server, int rows) {
        server.execute("USE shop", "FOR seq IN 1.." + rows + " DO " + Table.EVENTS.insert("seq") + "; END FOR");
    }

    /** Orders come last, so that a tool which has them all has read the whole log. */
    private static void insertFewOrders(Server server, int rows) {
        try (Sql sql = Shop.connect(server)) {
            for (int first = 1; first <= rows; first += 1000) {
                sql.execute(Table.EVENTS.insert(first, first + 989), Table.ORDERS.insert(first + 990, first + 999));
            }
        }
    }
}
