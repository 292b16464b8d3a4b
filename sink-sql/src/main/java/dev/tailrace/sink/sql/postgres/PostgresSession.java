package dev.tailrace.sink.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.Catalogue;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.DuplicateKeyException;
import dev.tailrace.sink.sql.destination.ReadBack;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Names;
import java.net.URLEncoder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;

/** A connection to PostgreSQL. */
public final class PostgresSession implements Session {
    /**
     * The server finds a dead writer within half a minute, and frees its lock. DDL that waits for a reader holds up all
     * others, so it gives up. Without sequential scans every cost looks high enough to compile for.
     */
    private static final String SETTINGS = """
            SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
              ('search_path', 'pg_catalog'), ('statement_timeout', '0'), ('lock_timeout', '5s'),
              ('idle_in_transaction_session_timeout', '0'), ('idle_session_timeout', '0'), ('transaction_timeout', '0'),
              ('tcp_keepalives_idle', '15'), ('tcp_keepalives_interval', '5'), ('tcp_keepalives_count', '3'),
              ('default_transaction_isolation', 'read committed'), ('extra_float_digits', '3'), ('TimeZone', 'UTC'),
              ('enable_seqscan', 'off'), ('jit', 'off'), ('row_security', 'off')) settings (name, wanted) USING (name)""";

    private final ServerSettings server;
    private final Dialect dialect = new PostgresDialect();
    private final BaseConnection connection;

    private interface Work<T> {
        T run() throws SQLException;
    }

    private PostgresSession(ServerSettings server, String database) {
        this.server = server;
        connection = call(() -> connect(server, database));
        server.login().noteAccepted();
        try {
            run(() -> {
                query(SETTINGS);
                connection.setAutoCommit(false);
            });
            if (!"UTF8".equals(connection.getParameterStatus("server_encoding"))) {
                throw new TailraceException(
                        "The database " + database + " cannot hold all text. Create one with ENCODING 'UTF8'.");
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static Supplier<Session> opener(ServerSettings server, String database) {
        return () -> new PostgresSession(server, database);
    }

    private static BaseConnection connect(ServerSettings server, String database) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", server.login().user());
        properties.setProperty("password", server.currentPassword());
        properties.setProperty("ApplicationName", "tailrace");
        properties.setProperty("connectTimeout", "" + server.connectTimeout().toSeconds());
        properties.setProperty("socketTimeout", "" + server.readTimeout().toSeconds());
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("gssEncMode", "disable");
        properties.setProperty("sslfactory", PostgresTls.class.getName());
        properties.setProperty(
                "sslmode",
                switch (server.tls().mode()) {
                    case VERIFY_IDENTITY, VERIFY_CA, REQUIRED -> "require";
                    case PREFERRED_VERIFIED, PREFERRED -> "prefer";
                    case DISABLED -> "disable";
                });
        PostgresTls.SERVER.set(server);
        try {
            String url = "jdbc:postgresql://" + server.address() + "/" + URLEncoder.encode(database, UTF_8);
            return requireNonNull(new Driver().connect(url, properties)).unwrap(BaseConnection.class);
        } finally {
            PostgresTls.SERVER.remove();
        }
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Catalogue catalogue() {
        return new PostgresCatalogue(this, server);
    }

    @Override
    public void execute(String sql) {
        query(sql);
    }

    @Override
    public void executeLong(String sql) {
        run(() -> {
            connection.setNetworkTimeout(Runnable::run, 0);
            execute(sql);
            connection.setNetworkTimeout(
                    Runnable::run, (int) server.readTimeout().toMillis());
        });
    }

    @Override
    public void create(String sql) {
        try {
            execute(sql);
        } catch (DuplicateKeyException e) {
            throw new TransientException("Another mirror has just created the same schema or table.", e);
        }
    }

    @Override
    public List<List<@Nullable String>> query(String sql) {
        return call(() -> {
            List<List<@Nullable String>> rows = new ArrayList<>();
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
                while (result != null && result.next()) {
                    List<@Nullable String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row);
                }
            }
            return rows;
        });
    }

    @Override
    public void commit() {
        run(connection::commit);
    }

    @Override
    public void createSchema(String schema) {
        // IF NOT EXISTS would need the right to create it even so.
        if (query("SELECT 1 FROM pg_namespace WHERE nspname = " + dialect.text(schema))
                .isEmpty()) {
            create("CREATE SCHEMA IF NOT EXISTS " + dialect.quote(schema));
        }
    }

    @Override
    public boolean lock(String name, boolean evict) {
        int key = Integer.parseInt(Names.hash(name, 7), 16);
        int space = Integer.parseInt(Names.hash("tailrace" + name, 7), 16);
        if (!evict) {
            return column("SELECT pg_try_advisory_lock(" + space + ", " + key + ")")
                    .contains("t");
        }
        execute(
                "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND classid = "
                        + space + " AND objid = " + key
                        + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())");
        execute("SELECT pg_advisory_lock(" + space + ", " + key + ")");
        return true;
    }

    /** The server's own keepalives see to that. */
    @Override
    public void ping() {}

    @Override
    public RowStatements rows(TargetTable target, Table table) {
        return new PostgresRows(this, target, table);
    }

    @Override
    public ReadBack readBack() {
        return new PostgresReadBack(this);
    }

    void copyOut(String sql, Consumer<byte[]> messages) {
        run(() -> {
            CopyOut copy = connection.getCopyAPI().copyOut(sql);
            for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
                messages.accept(message);
            }
        });
    }

    /** Without a goodbye, which would wait for a statement that is under way. */
    @Override
    public void close() {
        connection.getQueryExecutor().abort();
    }

    void copy(String sql, List<byte[]> parts) {
        run(() -> {
            CopyIn copy = connection.getCopyAPI().copyIn(sql);
            for (byte[] part : parts) {
                copy.writeToCopy(part, 0, part.length);
            }
            copy.endCopy();
        });
    }

    void execute(String sql, List<PostgresRows.BinaryArray> arrays) {
        run(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < arrays.size(); i++) {
                    connection
                            .getQueryExecutor()
                            .addBinarySendOid(arrays.get(i).element().arrayOid());
                    statement.setObject(
                            i + 1,
                            new Parameter(
                                    connection
                                            .getTypeInfo()
                                            .getPGType(arrays.get(i).element().arrayOid()),
                                    arrays.get(i).bytes()));
                }
                statement.execute();
            }
        });
    }

    List<String> column(String sql) {
        return query(sql).stream().map(row -> requireNonNull(row.get(0))).toList();
    }

    private interface Action {
        void run() throws SQLException;
    }

    private void run(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    private <T> T call(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw PostgresErrors.of(e, server);
        }
    }
}
