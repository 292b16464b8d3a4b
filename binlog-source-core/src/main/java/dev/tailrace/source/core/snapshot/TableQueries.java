package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.commit.FollowedLog;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A snapshot's questions to the followed server, on a connection of its own. None writes. Any thread may close it. */
final class TableQueries implements AutoCloseable {
    private static final Set<String> NEVER_LOGGED = Set.of("information_schema", "performance_schema");
    private static final Set<String> TABLE_TYPES = Set.of("BASE TABLE", "SYSTEM VERSIONED");

    private static final int MYSQL_LOCK_NOWAIT = 3572;
    private static final int USUAL_LOCK_WAIT_SECONDS = 86_400;

    /** A key is at most 3,072 bytes, and a server sorts by the first 1,024 unless told otherwise. */
    private static final int MAX_SORT_LENGTH = 4 * 3072;

    /** @param spelling its name, type and collation, in the server's words */
    record KeyColumn(String spelling, String collation) {}

    private final ServerAccess access;
    private volatile @Nullable Server server;

    TableQueries(ServerAccess access) {
        this.access = access;
    }

    FilePosition endOfLog() {
        return server().endOfLog();
    }

    /** The admitted tables that the account can see. */
    List<TableName> list(TableFilter filter, UnaryOperator<TableName> fold) {
        List<TableName> tables = new ArrayList<>();
        for (List<@Nullable String> row : query("SHOW DATABASES")) {
            String database = requireNonNull(row.get(0));
            if (!NEVER_LOGGED.contains(database) && filter.admitsAnyIn(database)) {
                tablesIn(database).stream().map(fold).filter(filter::admits).forEach(tables::add);
            }
        }
        return tables;
    }

    private List<TableName> tablesIn(String database) {
        try {
            return query("SHOW FULL TABLES FROM " + Sql.identifier(database)).stream()
                    .filter(row -> TABLE_TYPES.contains(row.get(1)))
                    .map(row -> new TableName(database, requireNonNull(row.get(0))))
                    .toList();
        } catch (ServerErrorException e) {
            if (e.meansAbsent() || e.isDenial()) {
                return List.of();
            }
            throw e;
        }
    }

    String showCreate(TableName table) {
        return requireNonNull(
                query("SHOW CREATE TABLE " + Sql.table(table)).get(0).get(1));
    }

    /** Each part of each index, the primary key's first. */
    List<Map<String, String>> indexes(TableName table) {
        return server().connection().records("SHOW INDEX FROM " + Sql.table(table));
    }

    List<KeyColumn> keyColumns(Paging paging) {
        Map<String, KeyColumn> columns = new HashMap<>();
        for (List<@Nullable String> row :
                query("SHOW FULL COLUMNS FROM " + Sql.table(paging.table().name()))) {
            columns.put(
                    requireNonNull(row.get(0)),
                    new KeyColumn(row.subList(0, 3).toString(), requireNonNullElse(row.get(2), "")));
        }
        return paging.keyNames().stream()
                .map(name -> columns.getOrDefault(name, new KeyColumn("", "")))
                .toList();
    }

    long estimateRows(TableName table) {
        String estimate = about(table, "TABLE_ROWS");
        return estimate == null ? 0 : new BigInteger(estimate).longValue();
    }

    /** Whether a locking read of the table would meet each transaction that has changed its rows and not committed. */
    boolean canLock(TableName table) {

        return !server().dialect().has(Trait.LOCKING_READ_NEEDS_WRITE_PRIVILEGE) && engineOf(table) == Engine.INNODB;
    }

    private @Nullable String about(TableName table, String column) {
        return server().connection()
                .value("MAX(" + column + ") FROM information_schema.TABLES WHERE TABLE_SCHEMA = "
                        + Sql.literal(table.database()) + " AND TABLE_NAME = " + Sql.literal(table.table()));
    }

    /** Returns false if the rows were refused before their end, which costs the connection. */
    boolean select(String sql, BinaryRows rows) {
        boolean whole = false;
        try {
            whole = server().connection().select(sql, rows);
            return whole;
        } finally {
            if (!whole) {
                close(); // After a failure, the session would keep the prepared statement.
            }
        }
    }

    /** Until the next {@link #releaseLocks}, each SELECT of an InnoDB table shows this moment. */
    void openReadView() {
        execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    }

    /** Where in the log that moment is, if the server can prove it. All before {@code readable} must be. */
    @Nullable
    FilePosition positionOfReadView(FilePosition readable) {
        Server own = server();
        return own.flavour().commits(own.connection()).positionOfReadView(readable, FollowedLog.partsOf(access));
    }

    Engine engineOf(TableName table) {
        return Engine.named(requireNonNullElse(about(table, "ENGINE"), ""));
    }

    /**
     * Waits for the inserts that are under way in a MyISAM or Aria table. They run beside a SELECT, which sees them only
     * once their statement has ended, and that is after its commit. This checks nothing of a table that was closed well.
     */
    void awaitInserts(TableName table) {
        execute("CHECK TABLE " + Sql.table(table) + " FAST QUICK");
    }

    /** Holds up the table's writers until {@link #releaseLocks}. False if the account may not, or they will not give way. */
    boolean lockTable(TableName table) {
        return tryLock("LOCK TABLES " + Sql.table(table) + " READ");
    }

    /** The same for InnoDB with no privilege but SELECT, by locking each row and each gap. That takes a scan. */
    boolean lockEveryRow(TableName table) {
        execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        execute("START TRANSACTION");
        return tryLock("SELECT 1 FROM " + Sql.table(table) + " USE INDEX () WHERE RAND() < 0 LOCK IN SHARE MODE");
    }

    private boolean tryLock(String statement) {
        try {
            execute("SET lock_wait_timeout = 1, innodb_lock_wait_timeout = 1");
            execute(statement);
            return true;
        } catch (TransientException e) {
            close(); // A timeout or a deadlock. If it was a lost server, the next question finds that too.
            return false;
        } catch (ServerErrorException e) {
            return false;
        } finally {
            if (server != null) {
                execute("SET lock_wait_timeout = " + USUAL_LOCK_WAIT_SECONDS);
            }
        }
    }

    void releaseLocks() {
        if (server != null) {
            execute("ROLLBACK");
            execute("UNLOCK TABLES");
        }
    }

    private void execute(String sql) {
        server().connection().execute(sql);
    }

    /** Takes a shared lock on the rows until they are sent. Returns false, rather than wait, if one is locked. */
    boolean selectLocking(String sql, Chunk chunk) {

        // MySQL makes that one second, which is the best that 5.7 can do.
        server().connection().execute("SET innodb_lock_wait_timeout = 0");
        try {
            select(
                    sql
                            + (server().dialect().has(Trait.FOR_SHARE_NOWAIT)
                                    ? " FOR SHARE NOWAIT"
                                    : " LOCK IN SHARE MODE"),
                    chunk);
            return true;
        } catch (TransientException e) {
            return false; // A timeout or a deadlock. If it was a lost server, the next question finds that too.
        } catch (ServerErrorException e) {
            if (e.code() == MYSQL_LOCK_NOWAIT) {
                return false;
            }
            throw e;
        }
    }

    /**
     * What may be said of a SELECT that failed, given that the server's words can quote a key or a row. If the table
     * cannot be read at all, a question that names no value gets the same error, which is then thrown.
     */
    TailraceException withoutValues(ServerErrorException refusal, TableName table) {
        if (refusal.meansAbsent() || refusal.isDenial()) {
            return refusal;
        }
        query("SELECT 1 FROM " + Sql.table(table) + " LIMIT 1");
        return new TailraceException("The server answered the SELECT of its rows with error " + refusal.code()
                + ", whose text is left out because it can quote values. Run SELECT * FROM " + Sql.table(table)
                + " or 'perror " + refusal.code() + "' to see the cause, and mend that or exclude the table.");
    }

    private List<List<@Nullable String>> query(String sql) {
        return server().connection().query(sql);
    }

    private Server server() {
        Server open = server;
        if (open == null) {
            open = access.openAnotherConnection();
            server = open;
            open.connection().execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
            // Text comes as it is stored, and so is converted by the code that converts the log's.
            open.connection()
                    .execute("SET character_set_results = NULL, sql_mode = 'ALLOW_INVALID_DATES',"
                            + " max_sort_length = " + MAX_SORT_LENGTH);
        }
        return open;
    }

    /** The next question opens another connection. */
    @Override
    public void close() {
        Server open = server;
        server = null;
        if (open != null) {
            open.close();
        }
    }
}
