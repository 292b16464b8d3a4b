package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.link.ServerErrorException;
import dev.tailrace.source.core.link.Sql;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A snapshot's questions to the followed server, on a connection of its own. None takes a lock or writes. */
final class TableQueries implements AutoCloseable {
    private static final Set<String> NEVER_LOGGED = Set.of("information_schema", "performance_schema");
    private static final Set<String> TABLE_TYPES = Set.of("BASE TABLE", "SYSTEM VERSIONED");

    /** A key is at most 3,072 bytes, and a server sorts by the first 1,024 unless told otherwise. */
    private static final int MAX_SORT_LENGTH = 4 * 3072;

    private final ServerAccess access;
    private @Nullable Server server;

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
            if (e.meansAbsent()) {
                return List.of();
            }
            throw e;
        }
    }

    static boolean isGone(TailraceException failure) {
        return failure instanceof ServerErrorException e && e.meansAbsent();
    }

    /** Fails in a way that {@link #isGone} knows if there is no such table. */
    void requirePresent(TableName table) {
        query("SHOW COLUMNS FROM " + Sql.table(table));
    }

    /** The name, type and collation of each of the key's columns. */
    String askKeyOrder(Paging paging) {
        Map<String, String> columns = new HashMap<>();
        for (List<@Nullable String> row :
                query("SHOW FULL COLUMNS FROM " + Sql.table(paging.table().name()))) {
            columns.put(
                    requireNonNull(row.get(0)).toLowerCase(Locale.ROOT),
                    row.subList(0, 3).toString());
        }
        return paging.keyNames().stream()
                .map(name -> columns.getOrDefault(name.toLowerCase(Locale.ROOT), ""))
                .collect(Collectors.joining());
    }

    long estimateRows(TableName table) {
        String estimate = server().connection()
                .value("MAX(TABLE_ROWS) FROM information_schema.TABLES WHERE TABLE_SCHEMA = "
                        + Sql.literal(table.database()) + " AND TABLE_NAME = " + Sql.literal(table.table()));
        return estimate == null ? 0 : new BigInteger(estimate).longValue();
    }

    void select(String sql, Chunk chunk) {
        server().connection().select(sql, chunk);
        if (chunk.wasCutShort()) {
            close();
        }
    }

    private List<List<@Nullable String>> query(String sql) {
        return server().connection().query(sql);
    }

    private Server server() {
        if (server == null) {
            server = access.connectBeside();
            server.connection().execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
            // Text comes as it is stored, and so is converted by the code that converts the log's.
            server.connection()
                    .execute("SET character_set_results = NULL, sql_mode = 'ALLOW_INVALID_DATES',"
                            + " max_sort_length = " + MAX_SORT_LENGTH);
        }
        return server;
    }

    /** The next question opens another connection. */
    @Override
    public void close() {
        if (server != null) {
            server.close();
            server = null;
        }
    }
}
