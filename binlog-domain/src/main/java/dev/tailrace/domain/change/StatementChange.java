package dev.tailrace.domain.change;

import dev.tailrace.domain.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A change that the log holds as SQL: DDL, a TRUNCATE, or data changed under statement logging. DDL that touches
 * several tables gives one event for each.
 *
 * @param definition after DDL, the table's new definition; null if the table is gone or unknown
 * @param context what replaying a STATEMENT needs besides its text
 */
public record StatementChange(
        ChangeType type,
        @Nullable String database,
        @Nullable String table,
        String statement,
        @Nullable Table definition,
        StatementContext context,
        Transaction transaction,
        long timestamp,
        long index,
        boolean last)
        implements ChangeEvent {

    @Override
    public StatementChange asLast() {
        return new StatementChange(
                type, database, table, statement, definition, context, transaction, timestamp, index, true);
    }
}
