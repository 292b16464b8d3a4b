package dev.tailrace.sink.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.DuplicateKeyException;
import dev.tailrace.sink.sql.destination.ReadBack;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Names;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.mysql.MySqlTypes;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A connection to MySQL or MariaDB, with a second one for what must stay out of the first one's transaction. */
public final class MySqlSession implements Session {
    private static final String STRICT =
            "sql_mode = 'STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'";

    /**
     * The server frees the lock of a writer that has not pinged for a minute. DDL that waits for a reader holds up all
     * others, so it gives up. A foreign key that the user adds must not act on our own deletes.
     */
    private static final String SETTINGS = "SET " + STRICT
            + ", autocommit = 0, wait_timeout = 60, lock_wait_timeout = 5, foreign_key_checks = 0, sql_safe_updates = 0";

    private static final int DUPLICATE_KEY = 1062;
    private static final int PACKET_OVERHEAD = 16;
    /** The server is read-only or full, or has lost a prepared statement's table. */
    private static final Set<Integer> MAY_PASS = Set.of(1290, 1792, 1836, 1021, 1114, 1615);

    /** These quote a value, or the statement. */
    private static final Set<Integer> QUOTE_VALUES = Set.of(DUPLICATE_KEY, 1064, 1292, 1366, 1367);

    private final ServerSettings server;
    private final SocketConnection connection;
    private final MySqlDialect dialect;
    private final long largestPacket;
    private volatile @Nullable SocketConnection second;

    public MySqlSession(ServerSettings server) {
        this.server = server;
        connection = new SocketConnection(server);
        try {
            run(connection::open);
            execute(SETTINGS);
            execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
            List<@Nullable String> variables = query("SELECT @@max_allowed_packet, @@lower_case_table_names")
                    .get(0);
            largestPacket = Long.parseLong(requireNonNull(variables.get(0))) - PACKET_OVERHEAD;
            Set<String> collations = new HashSet<>();
            query("SHOW COLLATION").forEach(row -> collations.add(MySqlTypes.canonical(requireNonNull(row.get(0)))));
            if (connection.version().mariaDb() && connection.version().atLeast(10, 10, 1)) {
                column("SELECT full_collation_name FROM information_schema.collation_character_set_applicability")
                        .forEach(collations::add);
            }
            dialect = new MySqlDialect(new MySqlTypes(connection.version(), collations), !"0".equals(variables.get(1)));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public MySqlDialect dialect() {
        return dialect;
    }

    @Override
    public void execute(String sql) {
        executeAll(sql.getBytes(UTF_8), 1, false);
    }

    @Override
    public synchronized void executeLong(String sql) {
        connection.setReadTimeout(Duration.ZERO);
        execute(sql);
        connection.setReadTimeout(server.readTimeout());
    }

    @Override
    public void create(String sql) {
        run(() -> second().execute(sql));
    }

    @Override
    public synchronized List<List<@Nullable String>> query(String sql) {
        try {
            return connection.query(sql);
        } catch (ServerErrorException e) {
            throw explain(e);
        }
    }

    @Override
    public void commit() {
        execute("COMMIT");
    }

    @Override
    public void createSchema(String schema) {
        // IF NOT EXISTS would wait for every transaction that has a lock on it.
        run(() -> {
            if (second().query("SELECT 1 FROM information_schema.schemata WHERE schema_name = " + dialect.text(schema))
                    .isEmpty()) {
                second().execute("CREATE DATABASE IF NOT EXISTS " + dialect.quote(schema));
            }
        });
    }

    @Override
    public Map<String, String> columns(TargetName table) {
        Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (List<@Nullable String> row : show("FULL COLUMNS FROM", table)) {
            boolean generated = String.valueOf(row.get(6)).matches("(VIRTUAL|STORED) GENERATED.*");
            columns.put(
                    requireNonNull(row.get(0)),
                    (generated ? GENERATED : "") + row.get(1) + (row.get(2) == null ? "" : " COLLATE " + row.get(2)));
        }
        return columns;
    }

    @Override
    public List<String> primaryKey(TargetName table) {
        if (!fingerprint(table).matches("(?s).*\n\\) ENGINE=InnoDB\\b.*")) {
            throw new TailraceException(
                    table + " exists in the target, and is not an InnoDB table. Rename it, or set another target.");
        }
        return show("INDEX FROM", table).stream()
                .filter(row -> "PRIMARY".equals(row.get(2)))
                .map(row -> requireNonNull(row.get(4)))
                .toList();
    }

    /** The session has turned them off. */
    @Override
    public void checkForeignKeysTo(Predicate<TargetName> tables) {}

    @Override
    public List<String> indexes(TargetName table) {
        return show("INDEX FROM", table).stream()
                .map(row -> requireNonNull(row.get(2)))
                .distinct()
                .toList();
    }

    @Override
    public String fingerprint(TargetName table) {
        return show("CREATE TABLE", table).stream().map(row -> row.get(1)).collect(joining());
    }

    @Override
    public List<TargetName> tablesStartingWith(String prefix) {
        return query("SELECT table_schema, table_name FROM information_schema.tables WHERE table_name LIKE "
                        + dialect.text(prefix.replace("_", "\\_") + "%"))
                .stream()
                .map(row -> new TargetName(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
    }

    /** The server checks rights before it looks for the table, so statements on one that is absent test them. */
    @Override
    public synchronized void checkRights(TargetName table) {
        String absent = dialect.quote(table.sibling("_tailrace_absent_" + Long.toHexString(System.nanoTime())));
        for (String probe : List.of(
                "SELECT 1 FROM @",
                "INSERT INTO @ VALUES (1)",
                "UPDATE @ SET a = 1",
                "DELETE FROM @",
                "CREATE TABLE @2` LIKE @`",
                "ALTER TABLE @ DROP a",
                "CREATE INDEX a ON @ (a)",
                "DROP TABLE @")) {
            try {
                connection.execute(
                        probe.replace("@", probe.contains("`") ? absent.substring(0, absent.length() - 1) : absent));
            } catch (ServerErrorException e) {
                if (e.isDenial()) {
                    throw new TailraceException("The account may not keep " + table + " at " + server.address()
                            + ". Run there: GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP ON "
                            + dialect.quote(table.schema()) + ".* TO "
                            + dialect.quote(server.login().user()) + ";");
                }
            }
        }
    }

    @Override
    public boolean lock(String name, boolean evict) {
        String lock = "'tailrace-" + Names.hash(name, 32) + "'";
        String holder =
                evict ? query("SELECT IS_USED_LOCK(" + lock + ")").get(0).get(0) : null;
        if (holder != null) {
            kill(Long.parseLong(holder));
        }
        return "1"
                .equals(query("SELECT GET_LOCK(" + lock + ", " + (evict ? 5 : 0) + ")")
                        .get(0)
                        .get(0));
    }

    @Override
    public void ping() {
        execute("DO 0");
    }

    @Override
    public RowStatements rows(TargetTable target, Table table) {
        return new MySqlRows(this, target, table);
    }

    @Override
    public ReadBack readBack() {
        return new MySqlReadBack(this);
    }

    synchronized void select(String sql, BinaryRows rows) {
        run(() -> connection.select(sql, rows));
    }

    @Override
    public void close() {
        connection.close();
        SocketConnection other = second;
        if (other != null) {
            other.close();
        }
    }

    void executeAll(byte[] sql, int statements, boolean lax) {
        send(sql.length, lax, () -> connection.executeAll(sql, sql.length, statements));
    }

    void executePrepared(String sql, byte[] parameters, boolean lax) {
        send(parameters.length, lax, () -> connection.executePrepared(sql, parameters));
    }

    /** @param lax whether a strict session would refuse one of the values */
    private synchronized void send(int bytes, boolean lax, Runnable sending) {
        if (largestPacket > 0 && bytes > largestPacket) {
            throw new TailraceException("A statement takes " + bytes + " bytes. Raise max_allowed_packet at "
                    + server.address() + " above that.");
        }
        run(() -> {
            if (lax) {
                connection.execute("SET " + MySqlLiterals.SESSION);
            }
            sending.run();
            if (lax) {
                connection.execute("SET " + STRICT);
            }
        });
    }

    private synchronized void kill(long id) {
        int unknownThread = 1094;
        try {
            connection.execute("KILL " + id);
        } catch (ServerErrorException e) {
            if (e.code() != unknownThread) {
                throw explain(e);
            }
        }
    }

    private SocketConnection second() {
        SocketConnection other = second;
        if (other == null) {
            other = new SocketConnection(server);
            second = other;
            other.open();
            other.execute("SET " + STRICT + ", lock_wait_timeout = 5");
        }
        return other;
    }

    /** No rows if there is no such table. In a transaction, MySQL 8 would keep locks that our own DDL then waits for. */
    private List<List<@Nullable String>> show(String what, TargetName table) {
        try {
            return second().query("SHOW " + what + " " + dialect.quote(table));
        } catch (ServerErrorException e) {
            if (e.meansAbsent()) {
                return List.of();
            }
            throw explain(e);
        }
    }

    private List<String> column(String sql) {
        return query(sql).stream().map(row -> requireNonNull(row.get(0))).toList();
    }

    private void run(Runnable work) {
        try {
            work.run();
        } catch (ServerErrorException e) {
            throw explain(e);
        }
    }

    /** The client's own remedies are for a source. */
    private TailraceException explain(ServerErrorException refusal) {
        String message = server.address() + " answered with error " + refusal.code() + ": "
                + withoutValues(refusal).replaceFirst("\\.?$", ".");
        if (refusal.code() == DUPLICATE_KEY) {
            return new DuplicateKeyException(message);
        }
        TailraceException sorted = MAY_PASS.contains(refusal.code())
                ? new TransientException(message)
                : new TailraceException(
                        message + " Mend that in the target or in the sink's settings, and start again.");
        return sorted.summarised("The target answered with error " + refusal.code() + ".");
    }

    private static String withoutValues(ServerErrorException refusal) {
        String text = refusal.serverText();
        return QUOTE_VALUES.contains(refusal.code()) ? text.replaceFirst("(?s)'.*'(?= (for|at) )", "(a value)") : text;
    }
}
