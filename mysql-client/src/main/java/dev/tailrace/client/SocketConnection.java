package dev.tailrace.client;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.protocol.command.QueryCommand;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.TlsSettings;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection over TCP. */
public final class SocketConnection implements Connection {
    private static final byte COM_QUERY = 3;
    private static final byte COM_SET_OPTION = 27;
    private static final int QUERIES_PER_TRIP = 200;

    /**
     * The server's defaults and its init_connect must neither fail a query nor change its answer. None of these needs
     * a privilege. The mode is a number, because EMPTY_STRING_IS_NULL reads '' as NULL. Turning autocommit off and on
     * ends a transaction that init_connect has left open.
     */
    private static final String SESSION_SETTINGS = """
            SET NAMES utf8mb4, sql_mode = 0, autocommit = 0, autocommit = 1, completion_type = 0,
              time_zone = '+00:00', lc_messages = 'en_US', sql_quote_show_create = 1, sql_auto_is_null = 0,
              sql_buffer_result = 0, sql_select_limit = 18446744073709551615, sql_big_selects = 1,
              group_concat_max_len = 16777216, sort_buffer_size = 2097152,
              wait_timeout = 2147483, lock_wait_timeout = 86400
              /*!50708 , max_execution_time = 0 */
              /*!80003 , information_schema_stats_expiry = 0 */
              /*!80013 , use_secondary_engine = OFF */
              /*!80030 , show_gipk_in_create_table_and_information_schema = 1 */
              /*M!100207 , max_statement_time = 0, max_session_mem_used = 9223372036854775807,
                tmp_disk_table_size = 18446744073709551615 */
              /*M!100304 , idle_transaction_timeout = 0, idle_readonly_transaction_timeout = 0,
                system_versioning_asof = DEFAULT */""";

    private final ServerSettings server;
    private final Wire wire;
    private final PreparedStatements prepared;
    private @Nullable ServerVersion version;
    private boolean severalStatements;

    public SocketConnection(ServerSettings server) {
        this.server = server;
        wire = new Wire(server);
        prepared = new PreparedStatements(wire);
    }

    /** The certificate that a server presents, unverified, or empty if it offers no TLS. No login is tried. */
    public static Optional<X509Certificate> presentedCertificate(ServerSettings server) {
        TlsSettings tls = server.tls();
        ServerSettings anonymous = server.withTls(
                new TlsSettings(TlsSettings.Mode.PREFERRED, null, null, null, null, tls.ciphers(), tls.versions()));
        Wire wire = new Wire(anonymous);
        try {
            wire.connect();
            new Handshake(wire, anonymous).runWithoutLogin();
            return wire.isSecure() ? Optional.of(wire.certificate()) : Optional.empty();
        } catch (IOException e) {
            throw wire.failure(e);
        } finally {
            wire.close();
        }
    }

    @Override
    public void open() {
        // First, because the server would not wait long for a command that makes it.
        String password = server.currentPassword();
        try {
            wire.connect();
            new Handshake(wire, server).run(password);
            wire.establish();
        } catch (IOException e) {
            throw wire.failure(e);
        }
        server.login().noteAccepted();
        execute(SESSION_SETTINGS);
        // A proxy invents the version in its greeting. It may also answer for VERSION() or a bare @@version.
        version = ServerVersion.parse(String.valueOf(value("@@GLOBAL.version")));
    }

    @Override
    public String address() {
        return server.address();
    }

    @Override
    public boolean isEncrypted() {
        return wire.isSecure();
    }

    @Override
    public boolean isVerifiedByPassword() {
        return wire.certificateNeedsProof();
    }

    @Override
    public ServerVersion version() {
        return requireNonNull(version, "The connection is not open.");
    }

    @Override
    public List<List<@Nullable String>> query(String sql) {
        try {
            send(sql);
            return readRows();
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    @Override
    public List<Map<String, String>> records(String sql) {
        List<String> names = new ArrayList<>();
        List<Map<String, String>> records = new ArrayList<>();
        try {
            send(sql);
            for (List<@Nullable String> values : Replies.readRows(wire, names)) {
                Map<String, String> record = new HashMap<>();
                for (int i = 0; i < values.size(); i++) {
                    record.put(names.get(i), Objects.requireNonNullElse(values.get(i), ""));
                }
                records.add(record);
            }
        } catch (IOException e) {
            throw wire.failure(e);
        }
        return records;
    }

    @Override
    public <T> void queryEach(
            List<T> items,
            Function<T, String> sql,
            BiConsumer<T, List<List<@Nullable String>>> answered,
            BiConsumer<T, ServerErrorException> refused) {
        try {
            allowSeveralStatements(true);
            for (int next = 0; next < items.size(); ) {
                List<T> batch = items.subList(next, Math.min(items.size(), next + QUERIES_PER_TRIP));
                send(batch.stream().map(sql).collect(Collectors.joining(";")));
                for (T item : batch) {
                    next++;
                    try {
                        answered.accept(item, readRows());
                    } catch (ServerErrorException e) {
                        // The server gives up the rest of the batch.
                        refused.accept(item, e);
                        break;
                    }
                }
            }
            allowSeveralStatements(false);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    /** Runs statements in UTF-8 that give no rows, in one round trip. The first that is refused ends them. */
    public void executeAll(byte[] statements, int length, int count) {
        try {
            if (count > 1) {
                allowSeveralStatements(true);
            }
            byte[] command = new byte[1 + length];
            command[0] = COM_QUERY;
            System.arraycopy(statements, 0, command, 1, length);
            wire.packets().command(command);
            for (int i = 0; i < count; i++) {
                readRows();
            }
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    /**
     * Runs a statement that gives no rows as a prepared one.
     *
     * @param parameters as they end a COM_STMT_EXECUTE
     */
    public void executePrepared(String sql, byte[] parameters) {
        try {
            prepared.execute(sql, parameters);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    /** How long to wait for each answer from now on; zero is without limit. */
    public void setReadTimeout(Duration timeout) {
        try {
            wire.setTimeout(timeout);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    private void allowSeveralStatements(boolean allowed) throws IOException {
        if (allowed != severalStatements) {
            wire.packets().command(new byte[] {COM_SET_OPTION, (byte) (allowed ? 0 : 1), 0});
            wire.reply();
            severalStatements = allowed;
        }
    }

    private void send(String sql) throws IOException {
        wire.packets().command(new QueryCommand(sql).toByteArray());
    }

    private List<List<@Nullable String>> readRows() throws IOException {
        return Replies.readRows(wire, new ArrayList<>());
    }

    @Override
    public boolean select(String sql, BinaryRows rows) {
        try {
            return prepared.select(sql, rows);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    @Override
    public BinlogDump dump(byte[] command) {
        try {
            wire.packets().command(command);
        } catch (IOException e) {
            throw wire.failure(e);
        }
        return new SocketDump(wire);
    }

    @Override
    public void close() {
        wire.close();
    }
}
