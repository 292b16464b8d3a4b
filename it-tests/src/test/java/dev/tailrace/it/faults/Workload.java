package dev.tailrace.it.faults;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writers that work at once on whichever server is the primary. They never fall idle, but work hard only on demand. */
final class Workload implements AutoCloseable {
    /** Each transaction ends by adding its number of changes to its writer's row here, so that none can go unmissed. */
    static final String LEDGER = "ledger";

    /** The numbers below 1,000, from which rows are made. */
    static final String NUMBERS = "numbers";

    /** The table that is altered without logging. It has no writer of its own. */
    private static final String ROLLING = "items_rolling";

    private static final int WRITERS = 3;

    private final ServerPair servers;
    private final String database;
    private final AtomicLong committed = new AtomicLong();
    private final List<CompletableFuture<Void>> writers = new ArrayList<>();
    private int marks;
    private volatile long demand;
    private volatile boolean stopping;

    Workload(ServerPair servers, Database database) {
        this.servers = servers;
        this.database = database.name();
        database.execute(
                "CREATE TABLE " + LEDGER + " (id INT PRIMARY KEY, transactions INT, changes BIGINT)",
                "CREATE TABLE " + NUMBERS + " (n INT PRIMARY KEY)",
                IntStream.range(0, 1000)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(Collectors.joining(",", "INSERT INTO " + NUMBERS + " VALUES ", "")));
        for (int id = 0; id < WRITERS; id++) {
            database.execute(
                    "CREATE TABLE items" + id + " (id INT PRIMARY KEY, version INT, note VARCHAR(1000))",
                    "INSERT INTO " + LEDGER + " VALUES (" + id + ", 0, 1)");
        }
        database.execute(
                "CREATE TABLE " + ROLLING + " (id INT PRIMARY KEY, debit INT, credit INT)",
                "INSERT INTO " + LEDGER + " VALUES (" + WRITERS + ", 0, 1)");
    }

    /** Commits a transaction that no sink wants, and gives GTIDs that end with it. */
    String mark() {
        try (Sql sql = connect()) {
            sql.execute("REPLACE INTO " + NUMBERS + " VALUES (" + (2_000_000 + ++marks) + ")");
            return servers.primary().kind().isMariaDb()
                    ? sql.value("SELECT @@last_gtid")
                    : servers.primary().executedGtids();
        }
    }

    void writeRolling() {
        try (Sql sql = connect()) {
            sql.execute(
                    "BEGIN",
                    "INSERT INTO " + ROLLING + " (id, debit, credit) VALUES (" + ++marks + ", " + marks + ", 0)",
                    "UPDATE " + LEDGER + " SET transactions = transactions + 1, changes = changes + 2 WHERE id = "
                            + WRITERS,
                    "COMMIT");
            count(2);
        }
    }

    /** The table maps stay as they were, so only the catalogue can tell. */
    void swapColumnsUnlogged(Server server) {
        String table = database + "." + ROLLING;
        try (Sql sql = server.connect()) {
            String last = sql.column("SHOW COLUMNS FROM " + table).get(2);
            sql.execute("SET sql_log_bin = 0", "ALTER TABLE " + table + " MODIFY " + last + " INT AFTER id");
        }
    }

    /** @param scale about how many changes are asked for at a time */
    void start(Random random, int scale) {
        for (int id = 0; id < WRITERS; id++) {
            Writer writer = new Writer(id, servers, this, new Random(random.nextLong()), scale);
            writers.add(CompletableFuture.runAsync(writer, task -> new Thread(task, "writer").start()));
        }
    }

    void demand(long changesInAll) {
        demand = changesInAll;
    }

    /** The changes whose commit a writer saw succeed. Throws if a writer has failed. */
    long committed() {
        writers.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
        return committed.get();
    }

    /** Stops the writers, and returns the server's own count of the changes that they made. */
    long finish() {
        close();
        writers.forEach(CompletableFuture::join);
        try (Sql sql = connect()) {
            return Long.parseLong(sql.value("SELECT SUM(changes) FROM " + LEDGER));
        }
    }

    Sql connect() {
        Sql sql = servers.primary().connect();
        sql.execute("USE " + database);
        return sql;
    }

    boolean isInDemand() {
        return committed.get() < demand;
    }

    boolean isStopping() {
        return stopping;
    }

    void count(long changes) {
        committed.addAndGet(changes);
    }

    @Override
    public void close() {
        stopping = true;
    }
}
