package dev.tailrace.client;

import dev.tailrace.domain.source.ServerVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One session with a server. One thread uses it, and any thread may close it.
 *
 * <p>What may pass, such as a lost link or a server that is shutting down, is a {@link TransientException}, after which
 * the connection is spent. Any other error that the server reports is a {@link ServerErrorException}.
 */
public interface Connection extends AutoCloseable {
    /** Connects and logs in. Making a connection does no I/O, so another thread can close it while this blocks. */
    void open();

    String address();

    boolean isEncrypted();

    /** Whether the login, and no authority, has shown that the certificate is the server's. */
    boolean isVerifiedByPassword();

    /** As the server itself says, whatever a proxy has claimed. */
    ServerVersion version();

    /** All rows of a statement, as text. */
    List<List<@Nullable String>> query(String sql);

    /** All rows by column name, with NULL as empty text. For statements whose columns differ among versions. */
    List<Map<String, String>> records(String sql);

    /**
     * Runs a query for each item, many to a round trip, and hands over each answer while the server works on the next.
     * The two handlers must not use the connection.
     */
    <T> void queryEach(
            List<T> items,
            Function<T, String> sql,
            BiConsumer<T, List<List<@Nullable String>>> answered,
            BiConsumer<T, ServerErrorException> refused);

    /** Runs a SELECT, and hands its rows over as they arrive. Returns false if the rest was refused. */
    boolean select(String sql, BinaryRows rows);

    /** Sends a dump command, from its command byte on. The connection serves nothing else afterwards. */
    BinlogDump dump(byte[] command);

    /** Whatever the connection is waiting for then fails at once, with a {@link TransientException}. */
    @Override
    void close();

    /** The value of one expression. */
    default @Nullable String value(String expression) {
        return query("SELECT " + expression).get(0).get(0);
    }

    /** The names and values that {@code SHOW STATUS} or {@code SHOW VARIABLES} lists, given the words after SHOW. */
    default Map<String, String> show(String what) {
        Map<String, String> values = new HashMap<>();
        for (List<@Nullable String> row : query("SHOW " + what)) {
            values.put(row.get(0), row.get(1));
        }
        return values;
    }

    default void execute(String sql) {
        query(sql);
    }
}
