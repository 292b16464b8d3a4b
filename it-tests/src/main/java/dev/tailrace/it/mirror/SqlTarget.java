package dev.tailrace.it.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A place for one source database's mirror, in PostgreSQL or in MySQL. It compares the two by what each server says of its own
 * values, with none of the product's code.
 */
public final class SqlTarget implements AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final String PASSWORD = "mirrör secret";

    private final boolean postgres;
    private final String schema;
    private final String keys;
    private final int port;
    private final Supplier<Sql> sessions;
    private @Nullable Sql session;

    private SqlTarget(boolean postgres, String schema, int port, String keys, Supplier<Sql> sessions) {
        this.postgres = postgres;
        this.schema = schema;
        this.port = port;
        this.keys = keys + ", target = \"" + schema + ".{table}\"";
        this.sessions = sessions;
    }

    public static SqlTarget in(Postgres server) {
        String database = server.newDatabase();
        return new SqlTarget(true, "copy", server.port(), server.sinkKeys(database), () -> {
            Sql sql = server.connect(database);
            sql.execute("SET search_path = copy; SET TimeZone = UTC");
            return sql;
        });
    }

    /** The account has what docs/sql-mirror.md asks for, and no more. */
    public static SqlTarget in(Server server) {
        String schema = "copy" + COUNT.incrementAndGet();
        String rights = "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP ON %s.* TO " + schema;
        server.execute(
                "SET sql_log_bin = 0; CREATE DATABASE " + schema,
                "CREATE USER " + schema + " IDENTIFIED BY '" + PASSWORD + "'",
                rights.formatted(schema),
                rights.formatted(schema + "state"));
        String tls = server.kind().offersTls()
                ? "tls.ca = \"" + Authority.shared().certificate() + "\""
                : "tls.mode = disabled";
        String keys =
                "type = mysql, host = \"%s\", port = %d, user = %s, password = \"%s\", state-schema = %3$sstate, %s"
                        .formatted(Ports.HOST, server.port(), schema, PASSWORD, tls);
        return new SqlTarget(false, schema, server.port(), keys, () -> {
            Sql sql = server.connect();
            sql.execute("USE " + schema, "SET time_zone = '+00:00', sql_mode = 'ANSI_QUOTES'");
            return sql;
        });
    }

    public boolean isPostgres() {
        return postgres;
    }

    public String schema() {
        return schema;
    }

    public int port() {
        return port;
    }

    /** The keys of a sink that writes here. */
    public String sinkKeys() {
        return keys;
    }

    /** A new session as the administrator, in the mirror's schema. Names go in double quotes. */
    public Sql connect() {
        return sessions.get();
    }

    /** The same, shared until {@link #disconnect}, which a restart of the server calls for. */
    public Sql sql() {
        if (session == null) {
            session = connect();
        }
        return session;
    }

    public List<String> tables() {
        return sql().column(
                        "SELECT table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE' AND table_schema = '"
                                + schema + "'");
    }

    /** The names of a table's columns, each with its kind of type. */
    public Map<String, String> columns(String table) {
        return columnsIn(sql(), schema, table);
    }

    /** Fails unless the mirror has just the source's tables, with just their columns and rows. */
    public void assertMirrors(Database source) {
        List<String> tables = source.column(
                "SELECT table_name FROM information_schema.tables WHERE table_type <> 'VIEW' AND table_schema = DATABASE()");
        assertSame("The list of tables", tables, tables());
        tables.forEach(table -> assertMirrors(source, table));
    }

    public void assertMirrors(Database source, String table) {
        Map<String, String> columns = columnsIn(source, source.name(), table);
        Map<String, String> own = columns(table);
        assertSame("The columns of " + table, List.copyOf(columns.keySet()), List.copyOf(own.keySet()));
        List<String> expected = new ArrayList<>();
        List<String> actual = new ArrayList<>();
        columns.forEach((name, type) -> {
            expected.add(Spellings.inMySql(backticks(name), type));
            actual.add(
                    postgres
                            ? Spellings.inPostgres(quote(name), type, requireNonNull(own.get(name)))
                            : Spellings.inMySql(quote(name), type));
        });
        List<String> types = List.copyOf(columns.values());
        source.execute("SET @zone = @@time_zone, time_zone = '+00:00'");
        assertSame(
                "The mirror of " + table,
                rows(source, backticks(table), expected, types),
                rows(sql(), quote(table), actual, types));
        source.execute("SET time_zone = @zone");
    }

    /** Later tests on a shared MySQL would see the mirror's tables. */
    @Override
    public void close() {
        if (!postgres) {
            sql().execute(
                            "SET sql_log_bin = 0",
                            "DROP DATABASE " + schema,
                            "DROP DATABASE IF EXISTS " + schema + "state");
        }
        disconnect();
    }

    public void disconnect() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    @Override
    public String toString() {
        return postgres ? "postgres" : "mysql";
    }

    private static List<List<String>> rows(Sql sql, String table, List<String> expressions, List<String> types) {
        String list = IntStream.range(0, types.size())
                .mapToObj(i -> expressions.get(i) + " AS v" + i)
                .collect(joining(", "));
        return sql.rows("SELECT " + list + " FROM " + table).stream()
                .map(row -> IntStream.range(0, types.size())
                        .mapToObj(i -> Spellings.normalise(row.get("v" + i), types.get(i)))
                        .toList())
                .toList();
    }

    private static Map<String, String> columnsIn(Sql sql, String schema, String table) {
        Map<String, String> columns = new LinkedHashMap<>();
        sql
                .rows(
                        "SELECT table_name AS t, column_name AS c, data_type AS d FROM information_schema.columns WHERE table_schema = '"
                                + schema + "' ORDER BY ordinal_position")
                .stream()
                .filter(row -> table.equals(row.get("t")))
                .forEach(row -> columns.put(row.get("c"), row.get("d")));
        return columns;
    }

    private static <T> void assertSame(String what, List<T> expected, List<T> actual) {
        Map<T, Integer> surplus = new HashMap<>();
        expected.forEach(item -> surplus.merge(item, -1, Integer::sum));
        actual.forEach(item -> surplus.merge(item, 1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        if (!surplus.isEmpty()) {
            throw new AssertionError(what + " has these too often (+) or too seldom (-):\n"
                    + surplus.entrySet().stream()
                            .limit(10)
                            .map(Object::toString)
                            .sorted()
                            .collect(joining("\n")));
        }
    }

    private static String quote(String name) {
        return "\"" + name.replace("\"", "\"\"") + "\"";
    }

    private static String backticks(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
