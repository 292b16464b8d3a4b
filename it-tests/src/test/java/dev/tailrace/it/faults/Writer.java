package dev.tailrace.it.faults;

import static java.util.Objects.requireNonNull;

import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Unchecked;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One session's random work on a table of its own, which stays small. It carries on after each outage. */
final class Writer implements Runnable {
    private static final List<String> TYPES =
            List.of("INT UNSIGNED", "VARCHAR(9) CHARSET latin1", "DECIMAL(6, 2)", "ENUM('a', 'b', 'c')");

    /** Each is logged with a statement, or changes how the server reads one. */
    private static final List<String> SETTINGS = List.of(
            "sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'",
            "sql_mode = ''",
            "sql_mode = DEFAULT",
            "time_zone = '+05:45'",
            "character_set_client = latin1",
            "character_set_client = binary",
            "character_set_client = utf8mb4",
            "timestamp = UNIX_TIMESTAMP() - 86400",
            "timestamp = DEFAULT",
            "timestamp = DEFAULT",
            "foreign_key_checks = 0",
            "sql_quote_show_create = 0",
            "auto_increment_increment = 7");

    private static final int ROWS_KEPT = 2000;
    private static final Duration LONGEST_REST = Duration.ofMillis(500);

    /** Inserted, updated and deleted, this much text is past what a transaction may hold in memory. */
    private static final int HUGE_TEXT = 2_500_000;

    private final int id;
    private final String table;
    private final ServerPair servers;
    private final Workload workload;
    private final Random random;
    private final int scale;
    private List<String> extraColumns = List.of();
    private int nextKey = 1;
    private int names;
    private boolean wroteHuge;

    Writer(int id, ServerPair servers, Workload workload, Random random, int scale) {
        this.id = id;
        this.table = "items" + id;
        this.servers = servers;
        this.workload = workload;
        this.random = random;
        this.scale = scale;
    }

    @Override
    public void run() {
        while (true) {
            ServerPair.Term term = servers.awaitTerm();
            try (Sql sql = workload.connect()) {
                // The driver hangs up if it hears of another character set.
                sql.execute("SET session_track_system_variables = ''");
                settlePrepared(sql);
                readColumns(sql);
                if (id == 1 && servers.primary().kind().isMariaDb()) {
                    sql.execute("SET gtid_domain_id = 1");
                }
                while (!workload.isStopping()) {
                    step(sql);
                }
                return;
            } catch (IllegalStateException e) {
                if (!term.isOver()) {
                    throw e;
                }
            }
        }
    }

    private void step(Sql sql) {
        long began = System.nanoTime();
        boolean busy = workload.isInDemand();
        int rows = 1 + random.nextInt(busy && random.nextBoolean() ? scale / 10 : 5);
        int choice = random.nextInt(100);
        if (choice < 6) {
            alter(sql);
        } else if (choice < 16) {
            twoPhase(sql, rows);
        } else if (choice >= 96) {
            sql.execute("SET " + any(SETTINGS));
        } else if (choice < 20) {
            sql.execute("BEGIN");
            mixture(sql, rows);
            sql.execute("ROLLBACK");
        } else {
            boolean huge = busy && ((id == 0 && !wroteHuge) || random.nextInt(300) == 0);
            sql.execute("BEGIN");
            long changes = enter(sql, huge ? huge(sql) : mixture(sql, rows));
            servers.commit(sql, "COMMIT");
            workload.count(changes);
            wroteHuge |= huge;
        }
        if (!busy) {
            // In proportion, so that a slow standby does not fall ever further behind.
            LockSupport.parkNanos(Math.min(8 * (System.nanoTime() - began), LONGEST_REST.toNanos()));
        }
    }

    private long mixture(Sql sql, int rows) {
        long changes = insert(sql, rows, random.nextInt(20));
        if (random.nextInt(4) == 0) {
            sql.execute("SAVEPOINT s");
            update(sql, rows);
            insert(sql, 2, 5);
            sql.execute("ROLLBACK TO s");
        }
        if (random.nextInt(4) == 0) {
            changes += change(sql, "UPDATE " + table + " SET id = -id WHERE id > 0 ORDER BY id LIMIT " + rows);
        }
        return changes + update(sql, rows) + deleteOld(sql);
    }

    private long huge(Sql sql) {
        int rows = Math.max(HUGE_TEXT / 1000, random.nextInt(5 * scale));
        return insert(sql, rows, HUGE_TEXT / rows) + update(sql, rows) + deleteOld(sql);
    }

    /** The verdict waits a while, so that faults fall between it and the prepare. */
    private void twoPhase(Sql sql, int rows) {
        String xid = "'" + table + "-" + names++ + "'";
        sql.execute("XA START " + xid);
        long changes = enter(sql, mixture(sql, rows));
        sql.execute("XA END " + xid);
        servers.commitFragile(sql, "XA PREPARE " + xid);
        Unchecked.run(() -> Thread.sleep(random.nextInt(id == 0 ? 20 : 600)));
        boolean commit = random.nextInt(4) > 0;
        servers.commitFragile(sql, (commit ? "XA COMMIT " : "XA ROLLBACK ") + xid);
        workload.count(commit ? changes : 0);
    }

    private void settlePrepared(Sql sql) {
        for (Map<String, @Nullable String> prepared : sql.rows("XA RECOVER")) {
            String xid = requireNonNull(prepared.get("data"));
            if (xid.startsWith(table + "-")) {
                servers.commitFragile(sql, "XA COMMIT '" + xid + "'");
            }
        }
    }

    private void alter(Sql sql) {
        String alter = "ALTER TABLE " + table;
        String name = "extra" + names++;
        String statement;
        if (random.nextInt(10) == 0) {
            statement = "TRUNCATE " + table;
        } else if (extraColumns.size() <= random.nextInt(3)) {
            statement = alter + " ADD " + name + " " + any(TYPES) + any(List.of(" FIRST", " AFTER id", ""));
        } else if (random.nextBoolean()) {
            statement = alter + " RENAME COLUMN " + any(extraColumns) + " TO " + name;
        } else {
            statement = alter + " DROP " + any(extraColumns);
        }
        servers.commitFragile(sql, statement);
        readColumns(sql);
    }

    private void readColumns(Sql sql) {
        extraColumns = sql.column("SHOW COLUMNS FROM " + table + " LIKE 'extra%'");
    }

    private long insert(Sql sql, int rows, int noteLength) {
        int first = nextKey;
        nextKey += rows;
        return change(sql, """
                INSERT INTO %s (id, version, note)
                SELECT %d + 1000 * high.n + low.n, 0, RPAD(CONCAT('é', low.n), %d, '.')
                FROM %s high, %s low WHERE high.n <= %d AND low.n < %d AND 1000 * high.n + low.n < %d
                """.formatted(
                        table, first, noteLength, Workload.NUMBERS, Workload.NUMBERS, rows / 1000, rows, rows));
    }

    private long update(Sql sql, int rows) {
        String extra = extraColumns.isEmpty() ? "" : ", " + any(extraColumns) + " = 1 + ABS(id) % 3";
        int from = nextKey - rows - random.nextInt(ROWS_KEPT / 2);
        return change(
                sql,
                "UPDATE " + table + " SET version = version + 1" + extra + " WHERE id >= " + from
                        + " ORDER BY id LIMIT " + rows);
    }

    private long deleteOld(Sql sql) {
        int oldest = nextKey - ROWS_KEPT;
        return change(sql, "DELETE FROM " + table + " WHERE id BETWEEN " + -oldest + " AND " + oldest);
    }

    /** Enters a transaction's changes in the ledger, and returns their number, that one included. */
    private long enter(Sql sql, long changes) {
        sql.execute("UPDATE %s SET transactions = transactions + 1, changes = changes + %d WHERE id = %d"
                .formatted(Workload.LEDGER, changes + 1, id));
        return changes + 1;
    }

    private static long change(Sql sql, String text) {
        return Unchecked.get(() -> {
            try (Statement statement = sql.jdbc().createStatement()) {
                return statement.executeLargeUpdate(text);
            }
        });
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
