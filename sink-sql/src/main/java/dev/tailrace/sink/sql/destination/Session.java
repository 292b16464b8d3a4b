package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the target, always in a transaction that sees what others have committed. One thread uses it at a time,
 * but any may ping or close it.
 *
 * <p>After any failure the transaction is lost. One that may pass is a {@link TransientException}.
 */
public interface Session extends AutoCloseable {
    /** In {@link #columns}, it comes before the type of a column that the server computes. */
    String GENERATED = "generated ";

    Dialect dialect();

    void execute(String sql);

    /** For a statement whose time grows with its table, so that no timeout applies. */
    void executeLong(String sql);

    /** Runs DDL that only makes something new, without ending the transaction. */
    void create(String sql);

    List<List<@Nullable String>> query(String sql);

    void commit();

    /** Does nothing if it exists. */
    void createSchema(String schema);

    /** The types of a table's columns, by name as the server compares those. Empty if there is no such table. */
    Map<String, String> columns(TargetName table);

    /** The columns of its primary key. It fails unless this is an ordinary table with transactions. */
    List<String> primaryKey(TargetName table);

    /** Fails if a foreign key would act on the deletes by which one of these tables is updated. */
    void checkForeignKeysTo(Predicate<TargetName> tables);

    List<String> indexes(TargetName table);

    /** Changes whenever the table's definition does. Asked only where DDL is not transactional. */
    String fingerprint(TargetName table);

    /** The tables in any schema whose names begin so. */
    List<TargetName> tablesStartingWith(String prefix);

    /** Fails unless the account may create this table, or change it if it exists, and write to it. It changes nothing. */
    void checkRights(TargetName table);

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
