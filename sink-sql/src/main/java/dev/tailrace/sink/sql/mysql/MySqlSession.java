package dev.tailrace.sink.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.Catalogue;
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
import java.util.Set;
import java.util.function.Supplier;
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

    private MySqlSession(ServerSettings server) {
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

    public static Supplier<Session> opener(ServerSettings server) {
        return () -> new MySqlSession(server);
    }

    @Override
    public MySqlDialect dialect() {
        return dialect;
    }

    @Override
    public Catalogue catalogue() {
        return new MySqlCatalogue(this, server);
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

    /** Runs a statement that is meant to fail, and says whether it did for want of a right. */
    synchronized boolean isDenied(String sql) {
        try {
            connection.execute(sql);
            return false;
        } catch (ServerErrorException e) {
            return e.isDenial();
        }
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
    List<List<@Nullable String>> show(String what, TargetName table) {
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
