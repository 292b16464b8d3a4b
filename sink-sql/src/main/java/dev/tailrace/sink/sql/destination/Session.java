package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the target, always in a transaction that sees what others have committed. One thread uses it at a time,
 * but any may ping or close it.
 *
 * <p>After any failure the transaction is lost. One that may pass is a {@link TransientException}.
 */
public interface Session extends AutoCloseable {
    Dialect dialect();

    Catalogue catalogue();

    void execute(String sql);

    /** For a statement whose time grows with its table, so that no timeout applies. */
    void executeLong(String sql);

    /** Runs DDL that only makes something new, without ending the transaction. */
    void create(String sql);

    List<List<@Nullable String>> query(String sql);

    void commit();

    /** Does nothing if it exists. */
    void createSchema(String schema);

    /**
     * Takes a lock that lasts as long as the connection.
     *
     * @param evict whether to end the connection that holds it
     */
    boolean lock(String name, boolean evict);

    /** Shows the server that this process is alive, if the server cannot tell by itself. */
    void ping();

    RowStatements rows(TargetTable target, Table table);

    /** From then on, the session is set up for that and not for the sink. */
    ReadBack readBack();

    @Override
    void close();
}
